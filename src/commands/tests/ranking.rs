//! After any sequence of changes, every board equals a ranking worked out from nothing.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::{Club, Outcome, Text};
use crate::model::Id;

const SPECIES: [&str; 2] = ["Naga", "Troll"];
/// Enough for three pages of ten.
const PLAYERS: usize = 23;

#[derive(Debug, Clone, Copy)]
struct Win {
    player: usize,
    species: usize,
    runes: i64,
    turns: i64,
    on_the_boards: bool,
}

impl Win {
    /// The game's formula, with no experience.
    fn score(self) -> i64 {
        let r = self.runes;
        10_000 * r
            + 1_000 * r * (r + 2)
            + 254_000
            + 2_000 * r
            + 6_250_000_000 * r * r / (self.turns + 1)
    }
}

#[derive(Debug, Clone, Copy)]
enum Step {
    Submit(Win),
    Withdraw(usize),
    Void(usize),
    Restore(usize),
    Edit(usize, Win),
    ToggleBan(usize),
}

fn win(player: impl Strategy<Value = usize> + Clone) -> impl Strategy<Value = Win> + Clone {
    // Few values, so that ties are common, and two so near that they share a band.
    let turns = prop::sample::select(vec![10_000, 10_001, 20_000, 30_000]);
    (player, 0..2_usize, 3..5_i64, turns).prop_map(|(player, species, runes, turns)| Win {
        player,
        species,
        runes,
        turns,
        on_the_boards: true,
    })
}

fn step() -> impl Strategy<Value = Step> {
    // Most steps fall to a few players, so that each of those has several runs.
    let player = prop_oneof![0..3_usize, 0..PLAYERS];
    let win = win(player.clone());
    let run = || 0..100_usize;
    prop_oneof![
        6 => win.clone().prop_map(Step::Submit),
        1 => run().prop_map(Step::Withdraw),
        2 => run().prop_map(Step::Void),
        2 => run().prop_map(Step::Restore),
        2 => (run(), win).prop_map(|(run, win)| Step::Edit(run, win)),
        1 => player.prop_map(Step::ToggleBan),
    ]
}

#[derive(Default)]
struct Model {
    wins: Vec<Win>,
    banned: [bool; PLAYERS],
}

impl Model {
    /// Returns who types what. A step that the bot must refuse leaves the model as it was.
    fn apply(&mut self, step: Step) -> (String, String) {
        let figures = |win: Win| {
            format!("runes:{} turns:{} species:{}", win.runes, win.turns, SPECIES[win.species])
        };
        let (index, verb) = match step {
            Step::Submit(win) => {
                if !self.banned[win.player] {
                    self.wins.push(win);
                }
                return (
                    format!("P{}", win.player),
                    format!("/submit dcss won:true xp:0 {}", figures(win)),
                );
            }
            Step::ToggleBan(player) => {
                self.banned[player] ^= true;
                let verb = if self.banned[player] { "ban reason:x" } else { "unban" };
                return ("Mod".to_owned(), format!("/mod {verb} player:P{player}"));
            }
            _ if self.wins.is_empty() => {
                return ("Mod".to_owned(), "/mod void run:1 reason:x".to_owned());
            }
            Step::Withdraw(run) => (run, "run withdraw".to_owned()),
            Step::Void(run) => (run, "mod void reason:x".to_owned()),
            Step::Restore(run) => (run, "mod restore".to_owned()),
            Step::Edit(run, new) => {
                (run, format!("mod edit reason:x change:\"{}\"", figures(new).replace(':', "=")))
            }
        };
        let index = index % self.wins.len();
        let win = &mut self.wins[index];
        match step {
            Step::Edit(_, new) => {
                *win = Win { player: win.player, on_the_boards: win.on_the_boards, ..new }
            }
            _ => win.on_the_boards = matches!(step, Step::Restore(_)),
        }
        let who = if matches!(step, Step::Withdraw(_)) {
            format!("P{}", win.player)
        } else {
            "Mod".to_owned()
        };
        (who, format!("/{verb} run:{}", index + 1))
    }

    /// Rank, player and run number, in order; then P0's own rank, and the number of players.
    fn board(&self, key: fn(Win) -> i64, wanted: fn(Win) -> bool) -> Vec<String> {
        let counts = |win: Win| win.on_the_boards && !self.banned[win.player] && wanted(win);
        let runs = || self.wins.iter().copied().zip(1..).filter(|&(win, _)| counts(win));
        let best = |player| {
            runs()
                .filter(|(win, _)| win.player == player)
                .map(|(win, run)| (key(win), run, player))
                .min()
        };
        let mut bests: Vec<(i64, i64, usize)> = (0..PLAYERS).filter_map(best).collect();
        bests.sort_unstable();
        let rank = |key: i64| 1 + bests.iter().filter(|(other, ..)| *other < key).count();
        let rows =
            bests.iter().map(|&(key, run, player)| format!("#{} P{player} Run {run}", rank(key)));
        let own = bests.iter().find(|(.., player)| *player == 0);
        rows.chain(own.map(|&(key, ..)| format!("P0 is #{}", rank(key))))
            .chain((!bests.is_empty()).then(|| bests.len().to_string()))
            .collect()
    }
}

/// Every page's rows, and then the last page's other lines.
async fn shown(club: &Club, options: &str) -> Vec<String> {
    let mut page = club.ask("P0", &format!("/leaderboard {options} page:1")).await;
    let mut rows = Vec::new();
    while page.buttons.iter().any(|button| button.label == "Next") {
        let lines = lines_of(&Text::of(&page));
        assert_eq!(lines.iter().filter(|line| line.starts_with('#')).count(), 10);
        rows.extend_from_slice(&lines[..10]);
        page = club.press("P0", &page, "Next").await;
    }
    rows.extend(lines_of(&Text::expect(Outcome::Done, &page)));
    rows
}

fn lines_of(page: &Text) -> Vec<String> {
    let lines: Vec<&str> = page.0.lines().collect();
    let row = |pair: &[&str]| {
        Some(format!("{} {}", pair[0].split(" · ").next()?, pair[1].rsplit(" · ").next()?))
    };
    let rows = lines.windows(2).filter(|pair| pair[0].starts_with('#')).filter_map(row);
    let own = lines.iter().filter(|line| line.starts_with("P0 is #"));
    let own = own.filter_map(|line| line.split(" with").next());
    let players = lines.iter().filter_map(|line| line.split_once(" player")?.0.rsplit(' ').next());
    rows.chain(own.chain(players).map(str::to_owned)).collect()
}

async fn play(club: Club, first_wins: Vec<Win>, steps: Vec<Step>) {
    club.ok("Mod", "/event create name:Cup game:dcss month:this rank_by:turns min_runes:4").await;
    let mut model = Model::default();
    for win in first_wins {
        let (who, line) = model.apply(Step::Submit(win));
        club.ok(&who, &line).await;
    }
    for step in steps {
        let (who, line) = model.apply(step);
        club.ask(&who, &line).await;
        let (score, turns) = (|win: Win| -win.score(), |win: Win| win.turns);
        for (options, expected) in [
            ("dcss", model.board(score, |_| true)),
            ("dcss by:turns", model.board(turns, |_| true)),
            ("dcss species:Naga", model.board(score, |win| win.species == 0)),
            (
                "dcss species:Troll runes:3",
                model.board(score, |win| win.species == 1 && win.runes == 3),
            ),
            ("event name:Cup", model.board(turns, |win| win.runes == 4)),
        ] {
            assert_eq!(shown(&club, options).await, expected, "{options}, after {line}");
        }
    }
}

#[test]
fn boards_equal_a_brute_force_ranking() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let club = runtime.block_on(Club::open());
    let server = std::cell::Cell::new(1_000);
    let config = ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let first_wins: Vec<_> = (0..PLAYERS).map(|player| win(Just(player))).collect();
    let games = (first_wins, prop::collection::vec(step(), 10..40));
    let outcome = TestRunner::new(config).run(&games, |(first_wins, steps)| {
        server.set(server.get() + 1);
        runtime.block_on(play(club.elsewhere(Some(Id::new(server.get()))), first_wins, steps));
        Ok(())
    });
    outcome.unwrap();
    runtime.block_on(async { drop(club) });
}
