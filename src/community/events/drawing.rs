//! Drawing the seed and the character, for an event that leaves them to chance.

use std::collections::BTreeMap;

use anyhow::Context;
use rust_decimal::Decimal;

use crate::error::Result;
use crate::model::{EventPlan, EventRules};
use crate::scoring::{Game, Played, Stats, Value};
use crate::store::Db;

fn random() -> anyhow::Result<u32> {
    getrandom::u32().ok().context("the system has no random numbers")
}

/// Each species and each background comes once in a season, or without one in a series, for as
/// long as any is left. Those of `prepared` rounds are kept for them.
pub async fn draw(
    db: &mut Db,
    plan: &mut EventPlan,
    prepared: &BTreeMap<i64, EventPlan>,
) -> Result<()> {
    let (league, rules) = (&plan.league, &mut plan.rules);
    if league.draws_seed && rules.seed.is_none() {
        // Some games take a signed seed, and to some 0 means none.
        rules.seed = Some((random()? / 2).max(1).to_string());
    }
    let (game, parts) = (&plan.game, &plan.game.character);
    if !league.draws_character || parts.iter().any(|part| rules.filters.contains_key(&*part.name)) {
        return Ok(());
    }
    let mut earlier = db.events().await?;
    earlier.retain(|event| match league.season {
        Some(season) => event.league.season == Some(season) && event.game == *game,
        None => event.league.series == league.series,
    });
    let names = || parts.iter().map(|part| &*part.name);
    let mut characters = Vec::new();
    for values in (game.wording.jargon.characters)() {
        characters.push(game.read(names().zip(values.iter().copied()))?);
    }
    let others = earlier.iter().map(|it| &it.rules).chain(prepared.values().map(|it| &it.rules));
    let used = Vec::from_iter(others.flat_map(|rules| prescribed_by(game, rules, &characters)));
    let repeats = |character: &Stats| {
        used.iter().filter(|&&(part, value)| character.value(part) == Some(value)).count()
    };
    let fewest = characters.iter().map(repeats).min();
    let freshest = Vec::from_iter(characters.iter().filter(|it| Some(repeats(it)) == fewest));
    let drawn = (random()? as usize).checked_rem(freshest.len()).context("no character to draw")?;
    for name in names() {
        let value = freshest[drawn].value(name).context("a character lacks a part")?;
        rules.filters.insert(name.to_owned(), value.to_string());
    }
    Ok(())
}

/// The parts of a character, such as its species, of which an event allowed only one.
fn prescribed_by<'a>(
    game: &'a Game,
    rules: &EventRules,
    characters: &'a [Stats],
) -> Vec<(&'a str, &'a Value)> {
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
