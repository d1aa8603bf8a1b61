//! Autocomplete from a server's games.

use std::sync::Arc;

use super::boards;
use super::options::{EVENT, GAME, choice_label};
use crate::commands::kit::{Argument, Call, GameWords, Suggestion};
use crate::error::Result;
use crate::games::own::{Listed, typed};
use crate::model::Aggregate;
use crate::scoring::{Catalogue, Game};
use crate::text::markdown::plain;
use crate::text::{fold, keyword};

pub(super) async fn suggest(
    call: &Call,
    words: GameWords,
    option: &str,
) -> Result<Vec<Suggestion>> {
    let typed = call.options.get(option).and_then(Argument::text).unwrap_or_default();
    let games = call.games().await?;
    let name = call.get(EVENT);
    let event = match (words, &name) {
        (GameWords::Rankings, Some(name)) => call.db().await?.event_named(name).await?,
        _ => None,
    };
    // An edit has no `game`. Its `name` is a game's, or an event's.
    let chosen = call.get(GAME).or(event.map(|event| event.game.key.clone())).or(name);
    let chosen = chosen.and_then(|name| games.find(&name).ok());
    let own = chosen.as_ref().and_then(|game| game.own.as_ref());
    let as_it_is = |text: String| Suggestion { label: text.clone(), value: text };
    let mut choices: Vec<Suggestion> = match words {
        GameWords::Any(others) => {
            let open = games.played().map(named);
            open.chain(others.iter().map(|&other| as_it_is(other.into()))).collect()
        }
        GameWords::Several => return Ok(lists(&games, typed).into_iter().map(as_it_is).collect()),
        GameWords::Own => games.own().map(named).collect(),
        GameWords::OwnOrDeleted => games.iter().filter(|it| it.own.is_some()).map(named).collect(),
        GameWords::Rankings | GameWords::Boards => {
            let played = Catalogue::new(games.played().cloned());
            rankings(&chosen.map_or(played, |game| Catalogue::new([game])), words)
        }
        GameWords::Figures => {
            let game = chosen.iter().filter(|game| game.own.is_some());
            return Ok(game.flat_map(|game| typed::complete(game, typed)).map(as_it_is).collect());
        }
        // Only as a start, since Enter would take it in place of what has been typed.
        GameWords::ListedFigures | GameWords::Formula => {
            let present = own.filter(|_| typed.trim().is_empty()).map(|own| match words {
                GameWords::Formula => own.rules.formula.clone(),
                _ => Listed(&own.rules.figures).to_string(),
            });
            return Ok(present.into_iter().map(as_it_is).collect());
        }
    };
    let fits = |text: &String| fold(text).contains(&fold(typed));
    choices.retain(|choice| fits(&choice.label) || fits(&choice.value));
    choices.sort_by_key(|choice| keyword(&choice.value) != keyword(typed));
    Ok(choices)
}

/// Each suggestion is the whole list. One that is good as it stands comes first, since Enter takes
/// the first.
fn lists(games: &Catalogue, typed: &str) -> Vec<String> {
    let mut names = Vec::from_iter(typed.split(',').map(str::trim));
    let begun = keyword(names.pop().unwrap_or_default());
    let open = games.iter().filter(|game| !game.is_deleted());
    let mut next = Vec::from_iter(open.map(|game| &*game.key).filter(|key| !names.contains(key)));
    if names.is_empty() {
        next.insert(0, "all");
    }
    next.retain(|key| keyword(key).contains(&begun));
    next.sort_by_key(|key| keyword(key) != begun);
    next.into_iter().map(|key| [&names[..], &[key]].concat().join(", ")).collect()
}

/// Phones sometimes send the label, so that names the game too.
fn named(game: &Arc<Game>) -> Suggestion {
    let label = if game.own.is_some() { plain(&game.title) } else { choice_label(&game.key) };
    Suggestion { label, value: game.key.clone() }
}

fn rankings(games: &Catalogue, words: GameWords) -> Vec<Suggestion> {
    let mut choices: Vec<Suggestion> = Vec::new();
    for game in games.iter() {
        let with_titles = game.all_rankings().map(|ranking| Suggestion {
            label: format!("{} · {}", ranking.name, ranking.title),
            value: ranking.name.to_string(),
        });
        let careers = match words {
            GameWords::Boards => boards::board_names(game),
            _ => Aggregate::rankings(game).into_iter().map(|(name, _)| name).collect(),
        };
        let careers =
            careers.into_iter().map(|name| Suggestion { label: name.into(), value: name.into() });
        for choice in with_titles.chain(careers) {
            if choices.iter().all(|known| known.value != choice.value) {
                choices.push(choice);
            }
        }
    }
    choices
}
