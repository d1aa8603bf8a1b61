//! A quiet server's board and its look-ups of one player, beside other servers' heaviest reading.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::harness::{Site, eventually};
use crate::measure::{MEMORY, Target, judge, memory, millis, note, time};
use crate::population::{Dice, Game, Population};
use crate::standin::{CHANNEL, Member, server};
use crate::{Bench, archive, history, import};

/// In milliseconds.
const QUICK: Target = Target::AtMost(1_000.0);
/// A board, a member's own runs, and one name's games in the archive.
const LIGHT: [&str; 3] =
    ["/leaderboard dcss", "/lookup query:. s=crace", "/lookup query:Player400 s=ckiller"];
const BETWEEN_COMMANDS: Duration = Duration::from_millis(50);
const QUIET: u64 = 1;
const WITH_SEASONS: [u64; 2] = [2, 3];
/// This and the next are as many as a server may have.
const EVENTS: u64 = 10;
const LIVE_BOARDS: u64 = 15;

pub async fn figures(bench: Bench) {
    let site = bench.site().await;
    archive::load(&site, history::games, 2_000_000 / bench.shrink).await;
    let large = Population::new(bench, Game::Dcss, 100_000);
    let (site, _) = import::seed_site(site, large).await;
    let bot = site.start_with(&mut archive::command(&site)).await;
    let population = Population { runs: large.runs / 5, ..large };
    for nth in [QUIET].into_iter().chain(WITH_SEASONS) {
        let mut sheet = Vec::new();
        population.write_sheet(Dice(nth), &mut sheet).unwrap();
        let moderator = moderator(&site, nth).attach("runs.csv", sheet);
        moderator.run("/mod import file:runs.csv").await.says("Imported");
    }
    let quiet = population.member(&site, &mut Dice(1)).in_server(server(QUIET));

    season_tables(&site, &quiet).await;
    world_lookups(&site, &quiet).await;
    // Last, because the boards are still being redone when it ends.
    live_boards(&site, &quiet, large).await;
    judge("peak memory", memory(bot.id()).map_or(f64::NAN, |it| it.peak), "MB", MEMORY);
}

fn moderator(site: &Site, nth: u64) -> Member {
    site.discord.member("Moderator").manager().in_server(server(nth))
}

async fn season_tables(site: &Site, quiet: &Member) {
    for moderator in WITH_SEASONS.map(|nth| moderator(site, nth)) {
        moderator.run("/season create name:League").await.says("is open");
        for event in 0..EVENTS {
            let rules = "start:2020-01-01 end:2099-01-01 attempts:first season:League";
            let create = format!("/event create name:E{event} game:dcss {rules}");
            moderator.run(&create).await.says("is set");
        }
    }
    let tasks = "SELECT COUNT(*) FROM tasks";
    eventually("the events", async || site.database.number(tasks).await == 0).await;
    let readers = WITH_SEASONS.repeat(8).into_iter().map(|nth| moderator(site, nth));
    let tables = at_once(readers, "/leaderboard season name:League");
    beside("sixteen season tables, in two servers", quiet, tables).await;
}

async fn world_lookups(site: &Site, quiet: &Member) {
    let askers = (0..16).map(|nth| moderator(site, 10 + nth % 8));
    let lookups = at_once(askers, "/lookup query:* s=place x=avg(turn)");
    beside("sixteen world look-ups, in eight servers", quiet, lookups).await;
}

async fn live_boards(site: &Site, quiet: &Member, population: Population) {
    let moderator = moderator(site, 0);
    for nth in 0..LIVE_BOARDS {
        let channel = CHANNEL + nth;
        moderator.run(&format!("/board post game:dcss where:turn>{nth} channel:{channel}")).await;
    }
    for nth in 0..LIVE_BOARDS {
        site.discord.posted(CHANNEL + nth, "Updates by itself").await;
    }
    // The boards can show every DCSS run, and no Rogue N run.
    for game in [Game::Rogue, Game::Dcss] {
        let submissions = async {
            let mut dice = Dice(5);
            for _ in 0..10 {
                time(&population.member(site, &mut dice), &game.submission(&mut dice)).await;
                sleep(Duration::from_millis(500)).await;
            }
        };
        let what = format!("{} runs, with {LIVE_BOARDS} live DCSS boards with `where`", game.key());
        beside(&what, quiet, submissions).await;
    }
}

async fn at_once(members: impl Iterator<Item = Member>, line: &str) {
    join_all(members.map(|member| async move { time(&member, line).await })).await;
}

/// Has the quiet server's member ask for light things until the work is done.
async fn beside(what: &str, quiet: &Member, work: impl Future) {
    let took = Cell::new(None);
    let work = async {
        let started = Instant::now();
        work.await;
        took.set(Some(started.elapsed()));
    };
    let ask = async |line: &str| {
        let mut slowest = Duration::ZERO;
        loop {
            sleep(BETWEEN_COMMANDS).await;
            slowest = slowest.max(time(quiet, line).await);
            if took.get().is_some() {
                return slowest;
            }
        }
    };
    let ((), slowest) = tokio::join!(work, join_all(LIGHT.map(&ask)));
    note(what, took.get().unwrap().as_secs_f64(), "s");
    for (line, slowest) in LIGHT.iter().zip(slowest) {
        judge(&format!("  slowest {line} next door"), millis(slowest), "ms", QUICK);
    }
}
