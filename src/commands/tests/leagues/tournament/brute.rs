//! The tournament, scored from the games themselves as crawl/dcss_tourney's queries do it.

use std::collections::{BTreeMap, BTreeSet};

use super::super::plays::{Did, End, Play};
use crate::time::Moment;

/// Each entrant's rank and points.
pub type Table = BTreeMap<String, (usize, i64)>;

/// A game as the tournament saw it.
pub struct Game<'a> {
    play: &'a Play,
    /// Each is a type, a place and a sentence.
    milestones: Vec<(&'a str, &'a str, &'a str)>,
    /// None unless it ended in time.
    ended: Option<Moment>,
}

impl<'a> Game<'a> {
    pub fn before(play: &'a Play, moment: Moment) -> Self {
        let reached =
            play.deeds.iter().enumerate().filter(|(step, _)| play.time_of(*step) < moment);
        let milestones = reached.filter_map(|(_, deed)| match *deed {
            Did::Logged(kind, place, sentence) => Some((kind, place, sentence)),
            Did::FindRune => Some(("rune", "Swamp::4", "found a decaying rune of Zot")),
            _ => None,
        });
        let ended = play.end.map(|_| play.time_of(play.deeds.len())).filter(|&end| end < moment);
        Self { play, milestones: milestones.collect(), ended }
    }

    fn is_won(&self) -> bool {
        self.ended.is_some() && self.play.end == Some(End::Won)
    }

    fn logged(&self, wanted: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let of_kind = self.milestones.iter().filter(move |(kind, ..)| *kind == wanted);
        of_kind.map(|&(_, place, sentence)| (place, sentence))
    }

    fn field(&self, name: &str) -> Option<&'a str> {
        self.play.more.split(':').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
    }

    fn first_champion(&self) -> Option<&'a str> {
        let first = self.milestones.iter().position(|(kind, ..)| *kind == "god.maxpiety")?;
        let god = self.milestones[first].2.rsplit(' ').next()?;
        let mut earlier = self.milestones[..first].iter().filter(|it| it.0 == "god.renounce");
        earlier.all(|it| it.2.ends_with(god)).then_some(god)
    }

    fn won_god(&self) -> Option<&'a str> {
        match self.field("god").unwrap_or("No God") {
            _ if !self.is_won() => None,
            god @ ("Xom" | "No God") if self.logged("god.renounce").count() == 0 => Some(god),
            _ => self.first_champion(),
        }
    }

    fn floors(&self) -> usize {
        let (mut completed, mut best) = (0, 0);
        for (kind, place, _) in self.milestones.iter().filter(|it| it.0.starts_with("zig")) {
            let mut depth: usize = place.rsplit(':').next().unwrap().parse().unwrap();
            if *kind == "zig.exit" && depth == 27 {
                (completed, depth) = (completed + 1, 0);
            }
            best = best.max(28 * completed + depth);
        }
        best
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> f64 {
    BTreeSet::from_iter(items).len() as f64
}

fn streak(games: &[&Game]) -> Option<f64> {
    let next = |win: &Game| {
        let later = games.iter().filter(|it| it.play.name == win.play.name);
        later.filter(|it| Some(it.play.start) > win.ended).min_by_key(|it| it.play.start)
    };
    let from = |first: &&Game| {
        let mut wins = vec![*first];
        while let Some(win) = next(wins[wins.len() - 1]).filter(|game| game.is_won()) {
            wins.push(win);
        }
        let part = |part: usize| distinct(wins.iter().map(|win| &win.play.character[part]));
        part(0).min(part(1))
    };
    games.iter().filter(|it| it.is_won()).map(from).filter(|&it| it >= 2.0).reduce(f64::max)
}

fn winning(wins: &[&Game], is_clan: bool) -> f64 {
    if !is_clan {
        let differ = |one: &Game, other: &Game| {
            (0..2).all(|part| one.play.character[part] != other.play.character[part])
        };
        let has_two = wins.iter().any(|one| wins.iter().any(|other| differ(one, other)));
        return if has_two { 1.0 } else { wins.len().min(1) as f64 / 2.0 };
    }
    let mut firsts = BTreeMap::<_, usize>::new();
    for win in wins {
        if !wins.iter().any(|it| it.play.character == win.play.character && it.ended < win.ended) {
            *firsts.entry(&win.play.name).or_default() += 1;
        }
    }
    firsts.values().map(|firsts| firsts.min(&4)).sum::<usize>().min(12) as f64 / 12.0
}

/// Each player's points for high scores.
fn records<'a>(all: &[Game<'a>]) -> BTreeMap<&'a str, f64> {
    let holder = |is_rival: &dyn Fn(&Play) -> bool| {
        let rivals = all.iter().filter(|it| it.ended.is_some() && is_rival(it.play));
        rivals.min_by_key(|it| (-it.play.score, it.ended))
    };
    let mut points = BTreeMap::new();
    for character in BTreeSet::from_iter(all.iter().map(|game| &game.play.character)) {
        let Some(best) = holder(&|play| play.character == *character) else { continue };
        let leads = |part: usize| {
            let leader = holder(&|play| play.character[part] == character[part]).unwrap();
            f64::from(std::ptr::eq(leader, best))
        };
        *points.entry(best.play.name.as_str()).or_default() += f64::from(best.play.level >= 9)
            + 9.0 * f64::from(best.is_won())
            + 27.0 * (leads(0) + leads(1));
    }
    points
}

/// What an entrant has of the categories that have a maximum, as a number of whole categories.
fn progress(games: &[&Game], is_clan: bool) -> f64 {
    let all = |kind| games.iter().flat_map(move |game| game.logged(kind));
    let branches = |kind| distinct(all(kind).map(|(place, _)| place.split(':').next()));
    let sentences =
        |kind| distinct(all(kind).map(|it| it.1).filter(|it| !it.starts_with("banished")));
    let gods = distinct(games.iter().filter_map(|game| game.first_champion()))
        + distinct(games.iter().filter_map(|game| game.won_god()));
    let floors = games.iter().map(|game| game.floors()).max().unwrap_or(0).min(140);
    (3.0 * sentences("rune") + branches("br.enter") + branches("br.end")) / 101.0
        + gods / 50.0
        + (sentences("uniq") + all("ghost").count().min(3) as f64) / 94.0
        + floors as f64 / 140.0
        + sentences("gem.found") / 13.0
        + winning(&Vec::from_iter(games.iter().copied().filter(|it| it.is_won())), is_clan)
}

/// The results that are compared with the leader's. Where less is better, they are inverted.
fn results(games: &[&Game], records: f64, is_clan: bool) -> [Option<f64>; 7] {
    let finished = || games.iter().filter(|game| game.ended.is_some());
    let wins = || games.iter().filter(|game| game.is_won());
    let least = |figure: fn(&Game) -> f64| wins().map(|win| 1.0 / figure(win)).reduce(f64::max);
    let rate = wins().count() as f64 / (finished().count() + 1) as f64;
    [
        (!is_clan).then_some(rate),
        streak(games),
        Some(records),
        finished().map(|game| game.play.score as f64).reduce(f64::max),
        least(|win| win.play.deeds.len() as f64 * 9_000.0),
        least(|win| win.play.deeds.len() as f64 * 600.0),
        least(|win| win.field("kills").unwrap().parse().unwrap()),
    ]
}

/// `entrants` has each one's players, and `awards` each player's points from moderators.
pub fn table(
    all: &[Game],
    entrants: &BTreeMap<String, Vec<String>>,
    awards: &BTreeMap<String, i64>,
    are_clans: bool,
) -> Table {
    let (records, mut rows) = (records(all), Vec::new());
    for (name, players) in entrants {
        let games = Vec::from_iter(all.iter().filter(|game| players.contains(&game.play.name)));
        let records = players.iter().filter_map(|player| records.get(player.as_str())).sum();
        let awarded: i64 = players.iter().filter_map(|player| awards.get(player)).sum();
        if !games.is_empty() || awarded != 0 {
            rows.push((
                name,
                progress(&games, are_clans),
                results(&games, records, are_clans),
                awarded,
            ));
        }
    }
    let leaders: [f64; 7] =
        std::array::from_fn(|at| rows.iter().filter_map(|row| row.2[at]).fold(0.0, f64::max));
    let totals = Vec::from_iter(rows.iter().map(|(name, progress, results, awarded)| {
        let scored = results.iter().zip(leaders).filter(|(_, leader)| *leader > 0.0);
        let shares: f64 = scored.filter_map(|(result, leader)| Some((*result)? / leader)).sum();
        ((*name).clone(), ((progress + shares) * 10_000.0).round() as i64 + awarded)
    }));
    let rank = |mine: i64| 1 + totals.iter().filter(|(_, other)| *other > mine).count();
    totals.iter().map(|(name, points)| (name.clone(), (rank(*points), *points))).collect()
}
