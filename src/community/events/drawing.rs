//! Drawing the seed and the character, for an event that leaves them to chance.

use std::collections::BTreeMap;

use anyhow::Context;

use super::characters;
use crate::error::Result;
use crate::model::EventPlan;
use crate::scoring::Stats;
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
    let characters = characters::playable(game)?;
    let others = earlier.iter().map(|it| &it.rules).chain(prepared.values().map(|it| &it.rules));
    let used = Vec::from_iter(
        others.flat_map(|rules| characters::prescribed_by(game, rules, &characters)),
    );
    let repeats = |character: &Stats| {
        used.iter().filter(|&&(part, value)| character.value(part) == Some(value)).count()
    };
    let fewest = characters.iter().map(repeats).min();
    let freshest = Vec::from_iter(characters.iter().filter(|it| Some(repeats(it)) == fewest));
    let drawn = (random()? as usize).checked_rem(freshest.len()).context("no character to draw")?;
    for name in parts.iter().map(|part| &*part.name) {
        let value = freshest[drawn].value(name).context("a character lacks a part")?;
        rules.filters.insert(name.to_owned(), value.to_string());
    }
    Ok(())
}
