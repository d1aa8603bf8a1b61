//! The figures of a player's or a clan's games: wins, streaks, records and the rest.
//!
//! The tournament's are those of `query.py` and `database-views.sql` in crawl/dcss_tourney.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::games::{EventGame, Games};
use crate::model::{Aggregate, EventRules, Goal, PlayerId};
use crate::query::Streak;
use crate::scoring::Value;

/// A character's best score earns a point from this level on.
const LEVEL_OF_A_RECORD: i64 = 9;
const FOR_A_WINNING_RECORD: i64 = 9;
/// For the best score of a species, and again for that of a background.
const FOR_A_PARTS_RECORD: i64 = 27;

/// What every entrant's figures are worked out against.
pub struct Field<'a> {
    rules: &'a EventRules,
    /// Each player's points for records.
    records: HashMap<PlayerId, i64>,
}

/// The games of one entrant: a list for each of its players, in order of their starts.
pub struct Pool<'a> {
    players: Vec<&'a [EventGame]>,
}

impl<'a> Pool<'a> {
    pub fn of(games: &'a Games, players: impl Iterator<Item = PlayerId>) -> Self {
        Self { players: players.filter_map(|id| Some(games.get(&id)?.as_slice())).collect() }
    }

    pub fn games(&self) -> impl Iterator<Item = &'a EventGame> {
        self.players.iter().copied().flatten()
    }

    pub fn wins(&self) -> impl Iterator<Item = &'a EventGame> {
        self.games().filter(|game| game.win.is_some())
    }

    /// From the goal that has this place among all of the event's.
    pub fn points(&self, index: usize, goal: &Goal) -> i64 {
        let met = self.games().flat_map(|game| &game.met).filter(|(met, _)| *met == index);
        let times = if goal.repeats { met.count() } else { HashSet::<_>::from_iter(met).len() };
        times.min(goal.each.unwrap_or(1)) as i64 * goal.points
    }

    fn characters_won(&self) -> BTreeSet<&'a Vec<String>> {
        self.wins().map(|game| &game.character).filter(|it| !it.is_empty()).collect()
    }

    fn first_wins(&self, most_a_member: usize) -> usize {
        let mut wins = Vec::from_iter(self.wins());
        wins.sort_by_key(|game| game.finish());
        let (mut won, mut firsts) = (BTreeSet::new(), HashMap::<PlayerId, usize>::new());
        for game in wins.into_iter().filter(|game| won.insert(&game.character)) {
            *firsts.entry(game.player).or_default() += 1;
        }
        firsts.into_values().map(|firsts| firsts.min(most_a_member)).sum()
    }

    /// A clan's is that of its best member.
    fn longest_streak(&self, length: impl Fn(&[&EventGame]) -> usize) -> usize {
        let all = self.players.iter().flat_map(|games| streaks(games));
        all.map(|streak| length(&streak)).max().unwrap_or(0)
    }
}

impl<'a> Field<'a> {
    pub fn of(rules: &'a EventRules, games: &Games) -> Self {
        let has_records = rules.categories.iter().any(|it| it.of == Aggregate::Records);
        Self { rules, records: if has_records { records(games) } else { HashMap::new() } }
    }

    /// None where the games give no such figure, as the fewest turns of someone with no win.
    pub fn figure(&self, aggregate: &Aggregate, pool: &Pool) -> Option<i64> {
        Some(match aggregate {
            Aggregate::Wins => pool.wins().count() as i64,
            Aggregate::Combos => pool.characters_won().len() as i64,
            Aggregate::Streak => pool.longest_streak(|wins| wins.len()) as i64,
            Aggregate::Goals(goals) => {
                let own = self.rules.all_goals().enumerate().filter(|(_, it)| goals.contains(it));
                own.map(|(index, goal)| pool.points(index, goal)).sum()
            }
            Aggregate::VariedWins => {
                let won = pool.characters_won();
                let differ = |one: &[_], other: &[_]| one.iter().zip(other).all(|(a, b)| a != b);
                let is_varied = won.iter().any(|one| won.iter().any(|other| differ(one, other)));
                if is_varied { 2 } else { pool.wins().take(1).count() as i64 }
            }
            Aggregate::FirstWins(most_a_member) => pool.first_wins(*most_a_member) as i64,
            Aggregate::VariedStreak => {
                Some(pool.longest_streak(variety) as i64).filter(|&it| it >= Streak::MIN_WINS)?
            }
            Aggregate::WinRate => {
                let over = pool.games().filter(|game| game.ended.is_some()).count() as i64 + 1;
                pool.wins().count() as i64 * Aggregate::ALL_WON / over
            }
            Aggregate::Records => {
                let players = pool.players.iter().filter_map(|games| games.first());
                players.filter_map(|game| self.records.get(&game.player)).sum()
            }
            Aggregate::Score => -pool.games().filter_map(|game| game.score_key).min()?,
            Aggregate::LeastInAWin(name) => {
                let figure = |game: &EventGame| match game.win.as_ref()?.value(name)? {
                    Value::Whole(figure) => Some(*figure),
                    _ => None,
                };
                pool.games().filter_map(figure).min()?
            }
        })
    }
}

/// One player's runs of wins. A game that was begun before a win ended neither extends nor breaks
/// the streak of that win.
fn streaks(games: &[EventGame]) -> Vec<Vec<&EventGame>> {
    let next = |at: &usize| {
        let later = &games[at + 1..];
        Some(at + 1 + later.partition_point(|game| Some(game.began) < games[*at].ended))
            .filter(|&next| games.get(next).is_some_and(|game| game.win.is_some()))
    };
    let wins = Vec::from_iter((0..games.len()).filter(|&at| games[at].win.is_some()));
    let continuing = BTreeSet::from_iter(wins.iter().filter_map(next));
    let firsts = wins.into_iter().filter(|at| !continuing.contains(at));
    firsts.map(|at| std::iter::successors(Some(at), next).map(|at| &games[at]).collect()).collect()
}

/// How many different values the least varied part of their characters has.
fn variety(wins: &[&EventGame]) -> usize {
    let parts = wins.iter().map(|game| game.character.len()).max().unwrap_or(0);
    let values = |part| BTreeSet::from_iter(wins.iter().filter_map(|it| it.character.get(part)));
    (0..parts).map(|part: usize| values(part).len()).min().unwrap_or(0)
}

/// Of two equal scores, the earlier holds the record.
fn records(games: &Games) -> HashMap<PlayerId, i64> {
    let scored = games.values().flatten().filter(|it| it.score_key.is_some());
    let mut scored = Vec::from_iter(scored.filter(|game| !game.character.is_empty()));
    scored.sort_by_key(|game| (game.score_key, game.finish()));
    let (mut characters, mut parts, mut points) =
        (BTreeSet::new(), BTreeSet::new(), HashMap::new());
    for game in scored.into_iter().filter(|game| characters.insert(&game.character)) {
        let parts_led = game.character.iter().enumerate().filter(|&part| parts.insert(part));
        *points.entry(game.player).or_default() += i64::from(game.level >= LEVEL_OF_A_RECORD)
            + i64::from(game.win.is_some()) * FOR_A_WINNING_RECORD
            + parts_led.count() as i64 * FOR_A_PARTS_RECORD;
    }
    points
}
