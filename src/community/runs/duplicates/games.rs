//! Whether a game from a morgue or a log is one that the server has already.
//!
//! Both kinds of file give a game the same fingerprint, but so do two games that were quit at
//! once. The first keeps that fingerprint, and each other takes a narrower one.

use std::collections::HashMap;

use crate::error::Result;
use crate::model::{Provenance, Run};
use crate::scoring::Field;
use crate::store::Db;
use crate::text;
use crate::time::{DAY, HOUR, Moment};

/// The stored runs that some games could be, by fingerprint.
pub struct Lookalikes(HashMap<i64, Run>);

impl Lookalikes {
    pub async fn of<'a>(db: &mut Db, games: impl Iterator<Item = &'a Run>) -> Result<Self> {
        let fingerprints: Vec<i64> = games.flat_map(fingerprints).collect();
        let stored = db.runs_with_fingerprints(&fingerprints).await?;
        Ok(Self(stored.into_iter().map(|run| (run.fingerprint, run)).collect()))
    }

    /// The run that this game is already. If it is new, it is given a fingerprint that is free,
    /// and later games are compared with it too.
    pub fn recognise(&mut self, game: &mut Run) -> Option<&mut Run> {
        let fingerprints = fingerprints(game);
        let taken = || fingerprints.iter().filter_map(|fingerprint| self.0.get(fingerprint));
        // A logged run is a surer match than a morgue from the same day.
        let same = taken().filter(|run| is_same(run, game) && !ended_apart(run, game));
        let same = same.min_by_key(|run| run.has_only_days());
        let free = fingerprints.iter().find(|fingerprint| !self.0.contains_key(fingerprint));
        match (same.map(|run| run.fingerprint), free) {
            (None, Some(&free)) => {
                game.fingerprint = free;
                self.0.insert(free, game.clone());
                None
            }
            (same, _) => self.0.get_mut(&same.unwrap_or(fingerprints[3])),
        }
    }
}

/// Each is narrower than the one before. These are stored, so they must never change.
fn fingerprints(game: &Run) -> [i64; 4] {
    let figures = game.game.character.iter().filter_map(|field| game.stats.value(&field.name));
    let character = figures.map(ToString::to_string).collect::<Vec<_>>().join("/");
    let (started, seed) =
        (game.started_at.map_or(0, Moment::unix), game.seed.as_deref().unwrap_or(""));
    let by_day = text::digest(format!("{}/{character}/{}", game.fingerprint, started / DAY));
    let by_seed = text::digest(format!("{by_day}/{seed}"));
    let moment = game.played_at.filter(|_| is_known_by_its_end(game)).map_or(started, Moment::unix);
    [game.fingerprint, by_day, by_seed, text::digest(format!("{by_seed}/{moment}"))]
}

/// Whether a sheet's row or a typed run tells of this game. A row's date may be in any time zone,
/// and a typed run's is the day on which it was sent.
pub fn is_row_of(row: &Run, game: &Run) -> bool {
    let is_typed = matches!(row.provenance(), Provenance::Typed | Provenance::Proof);
    let dates = row.played_at.zip(game.played_at);
    row.game.key == game.game.key
        && row.score_key == game.score_key
        && game.game.agree_on_essentials(&row.stats, &game.stats)
        && dates.is_none_or(|(one, other)| {
            let later = one.midnight().unix() - other.midnight().unix();
            later >= -DAY && (later <= DAY || is_typed)
        })
        && is_same(row, game)
}

/// Brogue's files have no start and no name, so only its end tells a game from another with its
/// score. The two kinds of file, of which one has the seed, time that end apart.
fn ended_apart(stored: &Run, game: &Run) -> bool {
    let slack = match stored.seed.is_some() == game.seed.is_some() {
        true => 0,
        false if stored.player.id == game.player.id => DAY,
        false => HOUR,
    };
    let ends = stored.played_at.zip(game.played_at);
    is_known_by_its_end(game)
        && ends.is_some_and(|(one, other)| (one.unix() - other.unix()).abs() > slack)
}

fn is_known_by_its_end(game: &Run) -> bool {
    game.game.own.is_some() && game.started_at.is_none()
}

/// Only what both runs state can tell them apart.
fn is_same(one: &Run, other: &Run) -> bool {
    let starts = one.started_at.zip(other.started_at);
    if let Some((start, other_start)) =
        starts.filter(|_| !one.has_only_days() && !other.has_only_days())
    {
        return start == other_start;
    }
    let agree = |field: &Field| {
        let figures = one.stats.value(&field.name).zip(other.stats.value(&field.name));
        figures.is_none_or(|(figure, other)| figure == other)
    };
    starts.is_none_or(|(start, other)| start.midnight() == other.midnight())
        && one.seed.as_ref().zip(other.seed.as_ref()).is_none_or(|(seed, other)| seed == other)
        && one.game.character.iter().all(agree)
}
