//! The form in which a run's figures are changed, for a what-if that starts from a button.

use crate::commands::kit::{ButtonId, Form, Question, Reply, RunView};
use crate::error::Refusal;
use crate::games::own::typed::{self, MAX_FIGURES_LENGTH};
use crate::model::Run;
use crate::scoring::{Field, Stats};
use crate::text::clip;

/// The line is for where a form can't open.
pub fn ask(run: &Run) -> Reply {
    let line = |field: &Field| {
        let value = run.stats.value(&field.name).map(|value| field.spell(value));
        format!("{}={}", field.name, value.unwrap_or_default())
    };
    let mut fields = Vec::from_iter(&run.game.fields);
    fields.sort_by_key(|field| run.stats.value(&field.name).is_none());
    let figures = Vec::from_iter(fields.into_iter().map(line)).join("\n");
    let form = Form {
        id: ButtonId::Run { run: run.number, view: RunView::WhatIf }.to_string(),
        title: format!("What if Run {} had…", run.number),
        questions: vec![Question {
            label: "Change any figure. Nothing is recorded".to_owned(),
            answer: Some(clip(&figures, MAX_FIGURES_LENGTH)),
            longest: MAX_FIGURES_LENGTH,
            ..Question::default()
        }],
    };
    let game = match run.game.own {
        Some(_) => format!("custom game:{}", run.game.key),
        None => run.game.key.clone(),
    };
    let reply = Reply::say(format!("Give the new figures: `/whatif {game} run:{} …`", run.number));
    Reply { form: Some(form), ..reply.private() }
}

/// Only what was altered, so that a stated total which was left alone follows the rest.
pub fn change(run: &Run, typed: &str) -> Result<Stats, Refusal> {
    let mut change = typed::read(&run.game, typed)?;
    for Field { name, .. } in &run.game.fields {
        if change.value(name) == run.stats.value(name) {
            change.remove(name);
        }
    }
    Ok(change)
}
