//! Autocomplete.

use std::sync::Arc;

use super::call::leading_number;
use super::{Bot, Call, Input, Request, Stored, Suggestion, Takes, board, show};
use crate::error::{Error, Result};
use crate::games::{self, dcss};
use crate::scoring::{Game, Kind};
use crate::store::{Run, RunsOf};
use crate::text::markdown::{escape, plain};
use crate::text::{clip, fold};

const MOST_CHOICES: usize = 25;
const LONGEST_LABEL: usize = 100;
/// How far back a run is looked for by anything but its number.
const RUNS_SEARCHED: i64 = 100;

impl Bot {
    /// Autocomplete has no way to refuse, so someone who may not use a command gets no choices.
    pub async fn suggest(self: &Arc<Self>, request: Request, focused: &str) -> Vec<Suggestion> {
        let Input::Command { path, options } = request.input.clone() else {
            return Vec::new();
        };
        let call = Call { bot: Arc::clone(self), request, options };
        let mut choices = match suggest(&call, &path, focused).await {
            Ok(choices) => choices,
            Err(Error::Refusal(_)) => Vec::new(),
            Err(Error::Fault(cause)) => {
                tracing::error!(command = path, "can't autocomplete: {cause:#}");
                Vec::new()
            }
        };
        choices.truncate(MOST_CHOICES);
        choices
    }
}

fn named(name: String) -> Suggestion {
    Suggestion { label: name.clone(), value: name }
}

fn numbered(label: &str, number: i64) -> Suggestion {
    Suggestion { label: clip(&plain(label), LONGEST_LABEL), value: number.to_string() }
}

async fn suggest(call: &Call, path: &str, focused: &str) -> Result<Vec<Suggestion>> {
    let Some((command, action)) = call.bot.find(path) else {
        return Ok(Vec::new());
    };
    call.admit(command.audience).await?;
    let typed = fold(call.given(focused));
    let takes = action
        .parameters
        .iter()
        .find(|parameter| parameter.name == focused)
        .map(|found| &found.takes);
    let mut choices: Vec<Suggestion> = match takes {
        Some(Takes::Value(Kind::Named { usual, read })) => {
            // An abbreviation such as MD is in no name, so its meaning comes first.
            let meant = read(&typed).ok().filter(|meant| usual().contains(meant));
            let others = usual()
                .into_iter()
                .filter(|name| Some(name) != meant.as_ref() && fold(name).contains(&typed));
            return Ok(meant.clone().into_iter().chain(others).map(named).collect());
        }
        Some(Takes::Stored(Stored::Preset)) => {
            let presets = call.db().await?.presets().await?;
            presets
                .into_iter()
                .filter(|preset| !preset.deleted)
                .map(|preset| named(preset.name))
                .collect()
        }
        Some(Takes::Stored(Stored::Event)) => call
            .db()
            .await?
            .events()
            .await?
            .into_iter()
            .map(|event| named(event.contest.name))
            .collect(),
        Some(Takes::Stored(Stored::LiveBoard)) => {
            let boards = board::describe_all(&mut call.db().await?).await?;
            boards.iter().map(|(post, title)| numbered(title, post.id)).collect()
        }
        Some(Takes::Stored(Stored::ImportedName)) => {
            call.db().await?.unlinked_names(&typed).await?.into_iter().map(named).collect()
        }
        Some(Takes::Stored(which)) => {
            let game = if command.name == "target" {
                Some(&dcss::GAME)
            } else {
                games::find(action.name).ok()
            };
            let mut choices = runs(call, *which, game, &typed).await?;
            if command.name == "whatif" && "none".starts_with(&typed) {
                choices.truncate(MOST_CHOICES - 1);
                choices.push(Suggestion {
                    label: "none: only what you type".to_owned(),
                    value: "none".to_owned(),
                });
            }
            return Ok(choices);
        }
        _ => Vec::new(),
    };
    choices.retain(|choice| fold(&choice.label).contains(&typed));
    Ok(choices)
}

async fn runs(
    call: &Call,
    which: Stored,
    game: Option<&Game>,
    typed: &str,
) -> Result<Vec<Suggestion>> {
    let of = match which {
        Stored::OwnRun => RunsOf::Player(call.caller().id),
        Stored::WaitingRun => RunsOf::Waiting,
        Stored::RemovedRun => RunsOf::Removed,
        _ => RunsOf::Everyone,
    };
    let mut db = call.db().await?;
    let setup = db.setup().await?;
    let exact = match leading_number(typed) {
        Some(number) => db.run(number).await?,
        None => None,
    };
    let mut recent = db.list_runs(of, 0, RUNS_SEARCHED).await?;
    recent.retain(|run| Some(run) != exact.as_ref());
    let choice = |run: &Run| {
        let name = escape(&run.player.name);
        let label = (run.game.label)(&run.answers);
        numbered(
            &format!("Run {} · {name} · {} · {label}", run.number, show::score(run)),
            run.number,
        )
    };
    let offered =
        |run: &&Run| call.member().may_see(run, &setup) && game.is_none_or(|game| game == run.game);
    let matching = recent
        .iter()
        .filter(offered)
        .map(choice)
        .filter(|choice| fold(&choice.label).contains(typed));
    Ok(exact.iter().filter(offered).map(choice).chain(matching).take(MOST_CHOICES).collect())
}
