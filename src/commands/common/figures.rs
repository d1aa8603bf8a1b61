//! Getting the figures of a server's own game: from `figures`, or else from a form.

use std::sync::Arc;

use super::options::{FIGURES, OWN_GAME};
use crate::commands::kit::FiguresForm;
use crate::commands::kit::PRIVATE;
use crate::commands::kit::{
    Argument, ButtonId, Call, Form, Outcome, Purpose, Question, Reply, Style, button,
};
use crate::error::{Error, Result, refuse};
use crate::games::own::typed;
use crate::scoring::{Field, Game};
use crate::text::markdown::{escape, plain};
use crate::text::{self, clip};

/// Discord's limit. With more figures than this, the last box takes the rest.
const MAX_BOXES: usize = 5;
const MAX_ANSWER_LENGTH: usize = 100;
const MAX_REST_LENGTH: usize = 1_000;

/// Runs the command, unless a form must ask for its figures first.
pub async fn given<F: Future<Output = Result<Reply>>>(
    call: Call,
    purpose: Purpose,
    handler: impl Fn(Call, Arc<Game>) -> F,
) -> Result<Reply> {
    let game = call.own_game().await?;
    if purpose == Purpose::Submit {
        game.must_take_runs()?;
    }
    if call.has(FIGURES) {
        return handler(call, game).await;
    }
    let purpose = if call.get(PRIVATE) == Some(true) { Purpose::PrivateScore } else { purpose };
    let has_more =
        call.options.keys().any(|name| ![OWN_GAME.name, PRIVATE.name].contains(&&**name));
    let held = has_more.then(|| call.hold_options());
    Ok(ask(&game, FiguresForm { purpose, game: game.key.clone(), held }, ""))
}

/// Runs the command with what was typed in its form. A button, which has nothing typed, opens the
/// form again as it was left.
pub async fn answered<F: Future<Output = Result<Reply>>>(
    mut call: Call,
    form: FiguresForm,
    typed: Option<String>,
    handler: impl Fn(Call, Arc<Game>) -> F,
) -> Result<Reply> {
    let game = call.find_own_game(&form.game).await?;
    if let Some(id) = form.held {
        let Some(held) = call.with_held_options(id) else {
            let typed = typed.map(|it| format!(" You typed: {}", escape(&text::tidy(&it))));
            let typed = typed.unwrap_or_default();
            return refuse(format!("That form has expired. Run the command again.{typed}"));
        };
        call = held;
    }
    let Some(typed) = typed else {
        return Ok(ask(&game, form, &call.get(FIGURES).unwrap_or_default()));
    };
    call.options.insert(FIGURES.name.to_owned(), Argument::Text(typed));
    match handler(call.clone(), game).await {
        Err(Error::Refusal(refusal)) => {
            let held = Some(call.hold_options());
            let again = ButtonId::Figures(FiguresForm { held, ..form });
            let reply = Reply { outcome: Outcome::Refused, ..Reply::say(refusal.to_string()) };
            Ok(reply.buttons([button("Try again", Style::Plain, &again)]).private())
        }
        done => done,
    }
}

/// The lines and the button are for where a form can't open by itself.
fn ask(game: &Game, form: FiguresForm, typed_before: &str) -> Reply {
    let command = if form.purpose == Purpose::Submit { "submit" } else { "score" };
    let press = ButtonId::Figures(form);
    let questions = questions(game, typed_before);
    let form = Form { id: press.to_string(), title: plain(&game.title), questions };
    let reply = Reply::say(format!("Give the figures: `/{command} {}`", game.example_options()));
    Reply { form: Some(form), ..reply.buttons([button("Fill in", Style::Plain, &press)]).private() }
}

fn questions(game: &Game, typed_before: &str) -> Vec<Question> {
    // A line at a time, so that one which can't be read loses no other.
    let given = typed_before.lines().flat_map(|line| typed::given(game, line)).flatten();
    let given: Vec<_> = given.collect();
    let before = |field: &Field| {
        let (_, answer) = given.iter().find(|(name, _)| *name == field.name)?;
        Some(clip(answer, MAX_ANSWER_LENGTH))
    };
    let mut fields: Vec<&Field> = game.fields.iter().collect();
    let mut rest = Vec::new();
    if fields.len() > MAX_BOXES {
        fields.sort_by_key(|field| !field.required);
        rest = fields.split_off(MAX_BOXES - 1);
    }
    let own_box = |field: &&Field| Question {
        label: text::capitalise(&field.name.replace('_', " ")),
        name: Some(field.name.to_string()),
        hint: Some(text::capitalise(&field.help)),
        answer: before(field),
        optional: !field.required,
        longest: MAX_ANSWER_LENGTH,
    };
    let lines = rest.iter().map(|it| format!("{}={}", it.name, before(it).unwrap_or_default()));
    let shared_box = (!rest.is_empty()).then(|| Question {
        label: "The rest: fill in those that you have".to_owned(),
        answer: Some(clip(&lines.collect::<Vec<_>>().join("\n"), MAX_REST_LENGTH)),
        optional: true,
        longest: MAX_REST_LENGTH,
        ..Question::default()
    });
    fields.iter().map(own_box).chain(shared_box).collect()
}
