//! After any sequence of changes, the teams' boards equal a ranking worked out from nothing.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::Club;
use crate::text::{self, duration};

const PLAYERS: [&str; 5] = ["Ann", "Bo", "Cy", "Di", "Ed"];

#[derive(Debug, Clone)]
enum Step {
    Floor(Vec<&'static str>),
    Leave(usize, usize),
    ToggleVoid(usize),
    ToggleBan(&'static str),
    Erase(&'static str),
}

struct Floor {
    run: usize,
    /// The sender first. Empty once it is erased.
    team: Vec<&'static str>,
    party: usize,
    seconds: i64,
    is_void: bool,
}

#[derive(Default)]
struct Model {
    floors: Vec<Floor>,
    banned: BTreeSet<&'static str>,
}

fn step() -> impl Strategy<Value = Step> {
    let player = || prop::sample::select(&PLAYERS[..]);
    prop_oneof![
        8 => prop::sample::subsequence(&PLAYERS[..], 1..=3).prop_shuffle().prop_map(Step::Floor),
        3 => (0..99_usize, 0..3_usize).prop_map(|(floor, position)| Step::Leave(floor, position)),
        2 => (0..99_usize).prop_map(Step::ToggleVoid),
        2 => player().prop_map(Step::ToggleBan),
        1 => player().prop_map(Step::Erase),
    ]
}

impl Floor {
    /// False if it can't stand without them.
    fn lose(&mut self, player: &str, banned: &BTreeSet<&str>) -> bool {
        if self.team.first() == Some(&player) {
            let heir = self.team.iter().skip(1).position(|mate| !banned.contains(mate));
            let Some(heir) = heir.filter(|_| !banned.contains(player)) else { return false };
            self.team[0] = self.team.remove(heir + 1);
        }
        self.team.retain(|name| *name != player);
        true
    }
}

impl Model {
    async fn take(&mut self, club: &Club, step: Step) {
        let count = self.floors.len();
        match step {
            Step::Floor(team) if !self.banned.contains(team[0]) => {
                // Every time differs, in no order.
                let seconds = 200 + (count as i64 * 37) % 101;
                club.floor(&team.join(" "), &duration::show(seconds)).await;
                self.floors.push(Floor {
                    run: count + 1,
                    party: team.len(),
                    team,
                    seconds,
                    is_void: false,
                });
            }
            Step::Leave(floor, position) if count > 0 => {
                let floor = &mut self.floors[floor % count];
                let Some(&who) = floor.team.get(position) else { return };
                let line = format!("/run leave run:{}", floor.run);
                match floor.lose(who, &self.banned) {
                    true => club.ok(who, &line).await,
                    false => club.refused(who, &line).await,
                };
            }
            Step::ToggleVoid(floor) if count > 0 && !self.floors[floor % count].team.is_empty() => {
                let floor = &mut self.floors[floor % count];
                floor.is_void ^= true;
                let verb = if floor.is_void { "void reason:x" } else { "restore" };
                club.ok("Mod", &format!("/mod {verb} run:{}", floor.run)).await;
            }
            Step::ToggleBan(who) => {
                let verb = if self.banned.remove(who) { "unban" } else { "ban reason:x" };
                if verb != "unban" {
                    self.banned.insert(who);
                }
                club.ok("Mod", &format!("/mod {verb} player:{who}")).await;
            }
            Step::Erase(who) => {
                club.press(who, &club.ask(who, "/privacy forget").await, "Erase").await;
                for floor in &mut self.floors {
                    if !floor.lose(who, &self.banned) {
                        floor.team.clear();
                    }
                }
            }
            _ => {}
        }
    }

    fn bests(&self, wanted: impl Fn(&Floor) -> bool) -> Vec<(i64, Vec<&str>)> {
        let mut floors = Vec::from_iter(self.floors.iter().filter(|floor| {
            wanted(floor)
                && !floor.is_void
                && floor.team.first().is_some_and(|it| !self.banned.contains(it))
        }));
        floors.sort_by_key(|floor| floor.seconds);
        let mut teams = BTreeSet::new();
        floors.retain(|floor| teams.insert(BTreeSet::from_iter(floor.team.clone())));
        let shown = |floor: &Floor| {
            floor.team.iter().copied().filter(|it| !self.banned.contains(it)).collect()
        };
        floors.into_iter().take(10).map(|floor| (floor.seconds, shown(floor))).collect()
    }

    fn rows(&self, wanted: impl Fn(&Floor) -> bool) -> Vec<String> {
        let row = |(rank, (seconds, team)): (i64, (i64, Vec<&str>))| {
            format!("#{rank} {} · {}", team.join(", "), duration::show(seconds))
        };
        (1..).zip(self.bests(wanted)).map(row).collect()
    }

    fn appearances(&self) -> BTreeSet<String> {
        let mut places = BTreeMap::<&str, i64>::new();
        let teams = (1..=3).flat_map(|party| self.bests(move |floor| floor.party == party));
        teams.flat_map(|(_, team)| team).for_each(|name| *places.entry(name).or_default() += 1);
        places
            .into_iter()
            .map(|(name, places)| format!("{name} · {}", text::count(places, "place")))
            .collect()
    }
}

#[tokio::test]
async fn teams_boards_equal_a_brute_force_ranking() {
    let (club, mut model) = (Club::open().await, Model::default());
    let steps = prop::collection::vec(step(), 140).new_tree(&mut TestRunner::deterministic());
    for step in steps.unwrap().current() {
        model.take(&club, step.clone()).await;
        assert_eq!(club.fastest().await, model.rows(|_| true), "after {step:?}");
        let board = "/leaderboard dungeoneering-remaster";
        for options in ["theme:occult party:3", "where:party=3"] {
            let record = club.ok("Zed", &format!("{board} by:time {options}")).await;
            assert_eq!(record.rows(), model.rows(|floor| floor.party == 3), "after {step:?}");
        }
        let places = club.ok("Zed", &format!("{board} by:appearances")).await;
        let places = places.rows().into_iter().map(|row| row.split_once(' ').unwrap().1.to_owned());
        assert_eq!(BTreeSet::from_iter(places), model.appearances(), "after {step:?}");
    }
}
