//! The median time of single commands, each asked by a different player.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use crate::Bench;
use crate::harness::Site;
use crate::import::{self, Cost};
use crate::measure::{GROWTH, MEMORY, Target, compare, everyday, judge, median, note, time};
use crate::population::{Dice, Game, Population};
use crate::standin::{CHANNEL, Member};

const SAMPLES: usize = 51;

#[derive(Clone)]
enum Ask {
    Command(String),
    Autocomplete(&'static str),
    Submission(Game),
}

struct Timing {
    what: String,
    is_everyday: bool,
    /// This and `help` are in milliseconds.
    time: f64,
    help: f64,
}

pub async fn hundred_thousand(bench: Bench) {
    for game in [Game::Rogue, Game::Dcss] {
        let population = Population::new(bench, game, 100_000);
        let (site, _) = import::seed(bench, population).await;
        for timing in timings(&site, population).await {
            timing.print();
        }
    }
}

pub async fn million(bench: Bench) {
    let population = Population::new(bench, Game::Dcss, 1_000_000);
    let tenth = Population { runs: population.runs / 10, ..population };
    let (site, small) = import::seed(bench, tenth).await;
    note(&format!("import of {} rows", tenth.runs), small.seconds, "s");
    let of_a_tenth = timings(&site, tenth).await;

    let (site, Cost { seconds, peak_memory }) = import::seed(bench, population).await;
    let what = format!("import of {} rows", population.runs);
    compare(&what, (seconds, "s"), seconds / small.seconds, "the time", GROWTH);
    judge("  its peak memory", peak_memory, "MB", MEMORY);
    for (timing, small) in timings(&site, population).await.iter().zip(of_a_tenth) {
        timing.print();
        let growth = timing.time / small.time;
        compare("  with a tenth of the runs", (small.time, "ms"), growth, "growth", GROWTH);
    }
}

async fn timings(site: &Site, population: Population) -> Vec<Timing> {
    let _bot = site.start().await;
    println!(
        "  {} {} runs by {} players",
        population.runs,
        population.game.key(),
        population.players()
    );
    if let Game::Dcss = population.game {
        create_event(site).await;
    }
    let (mut dice, mut timings) = (Dice(2), Vec::new());
    let lists = [(true, everyday_commands(population)), (false, rarer_commands(population))];
    for (is_everyday, asks) in lists {
        for ask in asks {
            let (mut helps, mut times) = (Vec::new(), Vec::new());
            // Taking turns spreads the machine's noise over a figure and its baseline alike.
            for _ in 0..SAMPLES {
                let member = population.member(site, &mut dice);
                helps.push(time(&member, "/help").await);
                times.push(ask.time(&member, &mut dice).await);
            }
            let (time, help) = (median(times), median(helps));
            timings.push(Timing { what: ask.name(), is_everyday, time, help });
        }
    }
    timings
}

fn everyday_commands(population: Population) -> Vec<Ask> {
    let (game, last) = (population.game.key(), population.players().div_ceil(10));
    let command = |line: &str| Ask::Command(line.to_owned());
    let mut asks = vec![
        command(&format!("/leaderboard {game}")),
        command(&format!("/leaderboard {game} page:{last}")),
        command("/run show run:12"),
        Ask::Autocomplete("/run show run:12"),
    ];
    match population.game {
        Game::Dcss => asks.extend([
            command("/leaderboard dcss by:turns"),
            command("/leaderboard dcss species:Mi"),
            command("/leaderboard event name:Season"),
            Ask::Autocomplete("/whatif dcss run:"),
            Ask::Autocomplete("/leaderboard event name:Se"),
        ]),
        _ => asks.push(command("/whatif rogue levels:40")),
    }
    asks.push(Ask::Submission(population.game));
    asks
}

/// These draw a chart, or count their way through a filtered board.
fn rarer_commands(population: Population) -> Vec<Ask> {
    let Game::Dcss = population.game else { return Vec::new() };
    let last = population.players().div_ceil(10);
    let lines = [
        "/profile",
        &format!("/leaderboard dcss version:0.33 page:{last}"),
        "/leaderboard dcss species:Mi background:Fi",
        "/leaderboard dcss runes:0 version:0.33",
    ];
    lines.map(|line| Ask::Command(line.to_owned())).to_vec()
}

async fn create_event(site: &Site) {
    let day =
        |offset: i64| (Timestamp::now() + SignedDuration::from_hours(24 * offset)).strftime("%F");
    let create = format!("/event create name:Season game:dcss start:{} end:{}", day(-90), day(7));
    let started = Instant::now();
    let created = site.discord.member("Moderator").manager().run(&create).await;
    let acknowledged = created.acknowledged_after.as_secs_f64();
    judge("/event create over 90 days, acknowledged", acknowledged, "s", Target::AtMost(3.0));
    if created.text().contains("still being entered") {
        site.discord.posted(CHANNEL, "Season is ready").await;
    }
    note("  until it is ready", started.elapsed().as_secs_f64(), "s");
}

impl Ask {
    fn name(&self) -> String {
        match self {
            Self::Command(line) => line.clone(),
            Self::Autocomplete(line) => format!("autocomplete of {line}"),
            Self::Submission(game) => format!("/submit {}", game.key()),
        }
    }

    async fn time(&self, member: &Member, dice: &mut Dice) -> Duration {
        match self {
            Self::Command(line) => time(member, line).await,
            Self::Submission(game) => time(member, &game.submission(dice)).await,
            Self::Autocomplete(line) => {
                let answer = member.complete(line).await;
                assert!(!answer.choices().is_empty(), "nothing completes {line}");
                answer.answered_after
            }
        }
    }
}

impl Timing {
    fn print(&self) {
        if self.is_everyday {
            everyday(&self.what, self.time, self.help);
        } else {
            note(&self.what, self.time, "ms");
        }
    }
}
