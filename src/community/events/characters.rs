//! Which characters, such as a Minotaur Fighter, an event's rules allow.

use std::collections::BTreeSet;

use rust_decimal::Decimal;

use crate::error::Refusal;
use crate::model::EventRules;
use crate::scoring::{Game, Played, Stats, Value};

/// Those of the game's newest release.
pub fn playable(game: &Game) -> Result<Vec<Stats>, Refusal> {
    let names = || game.character.iter().map(|part| &*part.name);
    let characters = (game.wording.jargon.characters)();
    characters.iter().map(|values| game.read(names().zip(values.iter().copied()))).collect()
}

/// Every way to put their parts together, also those that the game forbids.
fn imaginable(game: &Game) -> Result<Vec<Stats>, Refusal> {
    let (characters, mut all) = ((game.wording.jargon.characters)(), vec![Vec::new()]);
    for (index, part) in game.character.iter().enumerate() {
        let values = BTreeSet::from_iter(characters.iter().map(|values| values[index]));
        let with_each = |so_far: &Vec<_>| {
            Vec::from_iter(
                values.iter().map(|value| [so_far, &[(&*part.name, *value)][..]].concat()),
            )
        };
        all = all.iter().flat_map(with_each).collect();
    }
    all.into_iter().map(|parts| game.read(parts)).collect()
}

/// Whether the rules leave nobody a character to play in the newest release.
pub fn allows_no_character(game: &Game, rules: &EventRules) -> Result<bool, Refusal> {
    let (playable, imaginable) = (playable(game)?, imaginable(game)?);
    let allowed = allowed(game, rules, &imaginable);
    Ok(!playable.is_empty() && !allowed.iter().any(|character| playable.contains(character)))
}

fn allowed<'a>(game: &Game, rules: &EventRules, characters: &'a [Stats]) -> Vec<&'a Stats> {
    let mut allowed = Vec::from_iter(characters);
    for part in &game.character {
        if let Some(wanted) = rules.filters.get(&*part.name) {
            allowed.retain(|it| it.value(&part.name).is_some_and(|it| it.to_string() == *wanted));
        }
    }
    for term in rules.criteria.conditions(game).iter().flat_map(|it| &it.terms) {
        // A term that no bare character meets is about something else, such as the god.
        if characters.iter().any(|character| term.holds(&unplayed(character))) {
            allowed.retain(|character| term.holds(&unplayed(character)));
        }
    }
    allowed
}

/// The parts of a character, such as its species, of which an event allowed only one.
pub fn prescribed_by<'a>(
    game: &'a Game,
    rules: &EventRules,
    characters: &'a [Stats],
) -> Vec<(&'a str, &'a Value)> {
    let allowed = allowed(game, rules, characters);
    let prescribed = game.character.iter().filter_map(|part| {
        let value = allowed.first()?.value(&part.name)?;
        allowed.iter().all(|it| it.value(&part.name) == Some(value)).then_some((&*part.name, value))
    });
    prescribed.collect()
}

fn unplayed(character: &Stats) -> Played<'_> {
    Played {
        stats: character,
        score: Decimal::ZERO,
        player: "",
        source: None,
        started: None,
        ended: None,
    }
}
