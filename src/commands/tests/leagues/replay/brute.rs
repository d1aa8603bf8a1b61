//! The two formats and their seasons, scored from the games themselves by the published rules.

use std::collections::{BTreeMap, BTreeSet};

use super::super::plays::{Did, End, Play};
use crate::time::Moment;

/// Each player's rank and points.
pub type Table = BTreeMap<String, (usize, i64)>;

pub struct Round {
    pub name: String,
    pub window: std::ops::Range<Moment>,
    /// Sudden Death has one. Cosplay takes any Minotaur or Gargoyle.
    pub character: Option<[String; 2]>,
    /// Games, by their places in the list.
    pub excluded: BTreeSet<usize>,
    pub awards: BTreeMap<String, i64>,
}

#[derive(Default)]
pub struct World {
    pub plays: Vec<Play>,
    pub void: BTreeSet<usize>,
    pub banned: BTreeSet<String>,
}

/// A game as it stood at some moment.
struct Seen<'a> {
    deeds: &'a [Did],
    level: i64,
    end: Option<End>,
    score: i64,
}

impl<'a> Seen<'a> {
    fn before(play: &'a Play, moment: Moment) -> Self {
        let reached = (0..play.deeds.len()).filter(|&step| play.time_of(step) < moment).count();
        let end = play.end.filter(|_| play.time_of(play.deeds.len()) < moment);
        Self {
            deeds: &play.deeds[..reached],
            level: if end.is_some() || reached > 1 { play.level } else { 1 },
            end,
            score: if end.is_some() { play.score } else { 0 },
        }
    }

    /// The one feat of a season that these games are capable of.
    fn is_early_in_zot(&self) -> bool {
        self.deeds.contains(&Did::TakeOrb) && self.level <= 20
    }

    fn points(&self, is_sudden_death: bool) -> i64 {
        let did = |deed| self.deeds.contains(&deed);
        let runes = self.deeds.iter().filter(|&&deed| deed == Did::FindRune).count();
        let won = self.end == Some(End::Won);
        let shared = [did(Did::EnterLair), did(Did::ReachLairsEnd), runes >= 1, runes >= 3, won];
        let met = |own: &[bool]| shared.iter().chain(own).filter(|&&is_met| is_met).count() as i64;
        match is_sudden_death {
            true => met(&[did(Did::KillUnique), did(Did::Champion), did(Did::TakeOrb)]),
            // These games log no end of the Depths, so only the Orb shows Zot's entrance.
            false => 5 * met(&[self.level >= 3, won || did(Did::TakeOrb)]),
        }
    }
}

impl Round {
    pub fn takes(&self, play: &Play) -> bool {
        self.window.contains(&play.start)
            && match &self.character {
                Some(character) => *character == play.character,
                None => ["Minotaur", "Gargoyle"].contains(&play.character[0].as_str()),
            }
    }

    /// `paid` has those whom the season's feat has paid, and gains those whom it pays now.
    pub fn table(&self, world: &World, now: Moment, paid: &mut BTreeSet<String>) -> Table {
        let mut games = BTreeMap::<&String, Vec<&Play>>::new();
        for (index, play) in world.plays.iter().enumerate() {
            if self.takes(play) && !world.void.contains(&index) && !self.excluded.contains(&index) {
                games.entry(&play.name).or_default().push(play);
            }
        }
        let (mut results, is_sudden_death) = (BTreeMap::new(), self.character.is_some());
        for (name, mut plays) in games {
            plays.sort_by_key(|play| play.start);
            let until = self.window.end.min(now + 1);
            let mut seen = Vec::from_iter(plays.iter().map(|play| Seen::before(play, until)));
            if is_sudden_death {
                let death = plays[0].time_of(plays[0].deeds.len());
                let may_retry = seen[0].end == Some(End::Died) && seen[0].level < 5;
                let retry = plays.iter().skip(1).find(|play| may_retry && play.start >= death);
                seen.truncate(1);
                seen.extend(retry.map(|play| Seen::before(play, until)));
            }
            let best = seen.iter().map(|game| {
                let is_paid = is_sudden_death && game.is_early_in_zot() && !paid.contains(name);
                (game.points(is_sudden_death) + 3 * i64::from(is_paid), game.score, is_paid)
            });
            let (points, score, is_paid) = best.max().unwrap();
            if is_paid {
                paid.insert(name.clone());
            }
            results.insert(name.clone(), (points, score));
        }
        for (name, points) in &self.awards {
            results.entry(name.clone()).or_default().0 += points;
        }
        results.retain(|name, _| !world.banned.contains(name));
        ranked(&results)
    }
}

/// `earned` turns a rank and points in one round into the season's points.
pub fn season(rounds: &[Table], best_of: usize, earned: impl Fn(usize, i64) -> i64) -> Table {
    let mut earnings = BTreeMap::<String, Vec<i64>>::new();
    for (name, &(rank, points)) in rounds.iter().flatten() {
        earnings.entry(name.clone()).or_default().push(earned(rank, points));
    }
    let total = |(name, mut each): (String, Vec<i64>)| {
        each.sort_unstable();
        (name, (each.iter().rev().take(best_of).sum(), 0))
    };
    ranked(&earnings.into_iter().map(total).collect())
}

/// Each result is points, and a score that breaks ties.
fn ranked(results: &BTreeMap<String, (i64, i64)>) -> Table {
    let rank = |mine| 1 + results.values().filter(|&other| other > mine).count();
    results.iter().map(|(name, mine)| (name.clone(), (rank(mine), mine.0))).collect()
}
