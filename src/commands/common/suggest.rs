//! Autocomplete.

use std::collections::BTreeSet;

use super::game_words;
use super::options::{EVENT, GAME, PLAYER};
use super::planning::NO_RUN;
use crate::commands::kit::{
    Argument, Bot, Call, Input, Parameter, Request, RunChoices, Stored, Suggestion, Takes,
};
use crate::commands::kit::{authorise, imply_game, leading_number};
use crate::commands::views;
use crate::community::{Editing, editable_names, event_names, live_boards};
use crate::error::{Error, Result};
use crate::games::dcss;
use crate::model::{Run, RunsOf};
use crate::query::{Completer, Completion, Vocabulary};
use crate::scoring::Kind;
use crate::text::markdown::{escape, plain};
use crate::text::{clip, fold};

const MAX_CHOICES: usize = 25;
const MAX_LABEL_LENGTH: usize = 100;
/// How far back a run is looked for by anything but its number.
const RUNS_SEARCHED: i64 = 100;

impl Bot {
    /// Autocomplete has no way to refuse, so someone who may not use a command gets no choices.
    pub async fn suggest(&self, request: Request, focused: &str) -> Vec<Suggestion> {
        let mut call = self.call(request);
        let Input::Command { path, .. } = &call.request.input.clone() else { return Vec::new() };
        let Some((command, action)) = self.find(path) else { return Vec::new() };
        let Some(parameter) = action.parameter(focused) else {
            return Vec::new();
        };
        let suggesting = async {
            authorise(&call, command.audience).await?;
            imply_game(&mut call, command, action).await?;
            suggest(&call, parameter).await
        };
        let mut choices = match suggesting.await {
            Ok(choices) => choices,
            Err(Error::Refusal(_)) => Vec::new(),
            Err(Error::Fault(cause)) => {
                tracing::error!(command = path, "can't autocomplete: {cause:#}");
                Vec::new()
            }
        };
        choices.truncate(MAX_CHOICES);
        choices
    }
}

fn named(name: String) -> Suggestion {
    Suggestion { label: name.clone(), value: name }
}

fn numbered(label: &str, number: impl ToString) -> Suggestion {
    Suggestion { label: clip(&plain(label), MAX_LABEL_LENGTH), value: number.to_string() }
}

async fn suggest(call: &Call, parameter: &Parameter) -> Result<Vec<Suggestion>> {
    let typed =
        fold(call.options.get(&parameter.name).and_then(Argument::text).unwrap_or_default());
    let mut choices: Vec<Suggestion> = match &parameter.takes {
        Takes::Value(Kind::Named { usual, read }) => {
            // An abbreviation such as MD is in no name, so its meaning comes first.
            let meant = read(&typed).ok().filter(|meant| usual().contains(meant));
            let others = usual()
                .into_iter()
                .filter(|name| Some(name) != meant.as_ref() && fold(name).contains(&typed));
            return Ok(meant.clone().into_iter().chain(others).map(named).collect());
        }
        Takes::Stored(Stored::Preset) => {
            let presets = call.db().await?.presets().await?;
            presets
                .into_iter()
                .filter(|preset| !preset.deleted)
                .map(|preset| named(preset.name))
                .collect()
        }
        Takes::Stored(Stored::Event) => {
            let names = event_names(&mut call.db().await?, call.community().now()).await?;
            names.into_iter().map(named).collect()
        }
        Takes::Stored(Stored::EventToEdit) => {
            editable_names(&mut call.db().await?, &typed).await?.into_iter().map(named).collect()
        }
        Takes::Stored(Stored::Clan) => {
            let clans = call.db().await?.clans().await?;
            BTreeSet::from_iter(clans.into_iter().map(|it| it.name))
                .into_iter()
                .map(named)
                .collect()
        }
        Takes::Stored(Stored::Season) => {
            call.db().await?.seasons().await?.into_iter().map(|season| named(season.name)).collect()
        }
        Takes::Stored(Stored::Goal) => return goals(call, &typed).await,
        Takes::Stored(Stored::LiveBoard) => {
            let boards = live_boards(&mut call.db().await?).await?;
            boards.iter().map(|(post, title)| numbered(title, post.id)).collect()
        }
        Takes::Stored(Stored::ImportedName) => {
            call.db().await?.unlinked_names(&typed).await?.into_iter().map(named).collect()
        }
        Takes::Stored(Stored::Account) => {
            let member = call.get(PLAYER).map_or(call.caller().id, |player| player.id);
            let account_links = call.db().await?.account_links_of(member).await?;
            let names: BTreeSet<_> =
                account_links.into_iter().map(|held| held.accounts.name).collect();
            names.into_iter().map(named).collect()
        }
        Takes::Stored(Stored::PublicName) => {
            let name = Vocabulary::of(&dcss::GAME).fact("name")?.clone();
            let names = call.community().archive.texts_beginning(&name, &typed, MAX_CHOICES as i64);
            names.await?.into_iter().map(named).collect()
        }
        Takes::Stored(Stored::Source) => {
            call.community().archive.sources().await?.into_iter().map(named).collect()
        }
        Takes::Stored(kind @ (Stored::Conditions | Stored::Lookup)) => {
            return terms(call, *kind, &parameter.name).await;
        }
        Takes::Stored(Stored::OfGames(words)) => {
            return game_words::suggest(call, *words, &parameter.name).await;
        }
        Takes::Stored(Stored::Run(which)) => return runs(call, *which, &typed).await,
        _ => Vec::new(),
    };
    choices.retain(|choice| fold(&choice.label).contains(&typed));
    Ok(choices)
}

async fn goals(call: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let event = Editing::find(&mut call.db().await?, &call.need(EVENT)?).await?.plan;
    let mut texts = Vec::from_iter(event.rules.goals.into_iter().map(|goal| goal.text));
    if event.game == *dcss::GAME {
        texts.extend(dcss::goals::usual());
    }
    texts.retain(|text| fold(text).contains(typed));
    if typed.chars().count() <= MAX_LABEL_LENGTH {
        let completions = Completer::of_conditions(&event.game, typed).finish(&[]);
        texts.extend(completions.into_iter().map(|completion| completion.text));
    }
    let mut seen = BTreeSet::new();
    texts.retain(|text| text.chars().count() <= MAX_LABEL_LENGTH && seen.insert(fold(text)));
    Ok(texts.into_iter().map(named).collect())
}

/// Discord takes no longer value than a label, so a long query goes without.
async fn terms(call: &Call, kind: Stored, option: &str) -> Result<Vec<Suggestion>> {
    let typed = call.options.get(option).and_then(Argument::text).unwrap_or_default();
    let subcommand = match &call.request.input {
        Input::Command { path, .. } => path.rsplit(' ').next().map(str::to_owned),
        Input::Press { .. } => None,
    };
    let games = call.games().await?;
    let chosen = call.get(GAME).or(subcommand).and_then(|name| games.find(&name).ok());
    let game = chosen.unwrap_or(dcss::GAME.clone());
    let completer = match kind {
        _ if typed.chars().count() > MAX_LABEL_LENGTH => return Ok(Vec::new()),
        Stored::Lookup => Completer::of_lookup(&game, typed),
        _ => Completer::of_conditions(&game, typed),
    };
    let mut stored = Vec::new();
    if let Some((fact, begun)) = completer.wanted().filter(|_| game == *dcss::GAME) {
        stored = call.community().archive.texts_beginning(fact, &begun, MAX_CHOICES as i64).await?;
    }
    if completer.wants_an_event() && call.server().is_ok() {
        let mut events = call.db().await?.events().await?;
        events.retain(|event| event.game == game && event.has_opened(call.community().now()));
        stored.extend(events.into_iter().map(|event| event.rules.name));
    }
    let mut completions = completer.finish(&stored);
    completions.retain(|completion| completion.text.chars().count() <= MAX_LABEL_LENGTH);
    let suggest = |Completion { text, label }| Suggestion {
        label: clip(&label, MAX_LABEL_LENGTH),
        value: text,
    };
    Ok(completions.into_iter().map(suggest).collect())
}

async fn runs(call: &Call, which: RunChoices, typed: &str) -> Result<Vec<Suggestion>> {
    let own = RunsOf::Profile(call.caller().id);
    let chosen = call.games().await?.find(&call.get(GAME).unwrap_or_default()).ok();
    let (of, game) = match which {
        RunChoices::OwnOfChosen => (own, chosen.as_deref()),
        RunChoices::Any => (RunsOf::Everyone, None),
        RunChoices::Own => (own, None),
        RunChoices::Teams => (RunsOf::Teams(call.caller().id), None),
        RunChoices::OwnOf(game) | RunChoices::OwnOrNone(game) => (own, Some(game)),
        RunChoices::Waiting => (RunsOf::Waiting, None),
        RunChoices::Removed => (RunsOf::Removed, None),
    };
    let none = (matches!(which, RunChoices::OwnOrNone(_) | RunChoices::OwnOfChosen)
        && NO_RUN.starts_with(typed))
    .then(|| Suggestion {
        label: format!("{NO_RUN}: only what you type"),
        value: NO_RUN.to_owned(),
    });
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
        let label = (run.game.label)(&run.stats);
        numbered(
            &crate::text::dotted([format!("Run {}", run.number), name, views::score(run), label]),
            run.number,
        )
    };
    let offered = |run: &&Run| {
        call.member().may_see(run, &setup) && game.is_none_or(|game| *game == *run.game)
    };
    let matching = recent
        .iter()
        .filter(offered)
        .map(choice)
        .filter(|choice| fold(&choice.label).contains(typed));
    let runs = exact.iter().filter(offered).map(choice).chain(matching);
    Ok(runs.take(MAX_CHOICES - none.iter().len()).chain(none).collect())
}
