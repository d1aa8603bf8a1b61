//! What a followed game costs when it enters many events.

use std::time::{Duration, Instant};

use sqlx::{AnyConnection, AssertSqlSafe};

use crate::Bench;
use crate::gameserver::{GameServer, death, journey};
use crate::harness::{Site, eventually};
use crate::measure::{median, millis, note, time};

const LOG: &str = "/0.34/logfile";
const MILESTONES: &str = "/0.34/milestones";
const EVENTS: usize = 10;
/// In each, every member finishes one game.
const WAVES: u64 = 5;

pub async fn figures(bench: Bench) {
    let members = (300 / bench.shrink).max(3);
    let (season, cost) = cost_of_a_game(bench, members).await;
    note(&format!("a followed game to the standings of {EVENTS} events"), cost, "ms");
    note(&format!("a season of those events, with {members} players"), season, "ms");
}

/// The time to read the season, and each game's share of the time from the bot's noticing a wave
/// to its having shown every board that the wave changed. Both are medians, in milliseconds.
async fn cost_of_a_game(bench: Bench, members: u64) -> (f64, f64) {
    let (site, server) = (bench.site().await, GameServer::start().await);
    server.write(LOG, death("Stranger", 1));
    server.write(MILESTONES, "");
    let _bot = site.start_with(&mut site.command_following(&server.source("one", &["0.34"]))).await;
    site.archive_has_games(1).await;
    let mut boards = set_up(&site, members).await;
    boards.push("/leaderboard dcss".to_owned());
    let polls = server.requests(MILESTONES).len();
    eventually("the milestones", async || server.requests(MILESTONES).len() > polls + 1).await;

    let (reader, mut dice) = (site.discord.member("P0"), fastrand::Rng::with_seed(1));
    let (yesterday, mut waves) = (jiff::Timestamp::now().as_second() as u64 - 86_400, Vec::new());
    let mut database = site.database.connect().await;
    for wave in 0..WAVES {
        let start = yesterday + wave * 3_600;
        let games =
            (0..members).map(|nth| journey(&format!("P{nth}"), start + nth, dice.u64(..9_000)));
        let (milestones, lines): (String, String) = games.unzip();
        let steps = count(&mut database, "steps").await + milestones.lines().count() as i64;
        server.append(MILESTONES, milestones);
        let mut spent = collecting(&mut database, "steps", steps).await;
        server.append(LOG, lines);
        spent += collecting(&mut database, "runs", ((wave + 1) * members) as i64).await;
        for board in &boards {
            spent += time(&reader, board).await;
        }
        waves.push(spent);
    }
    for board in &boards {
        reader.run(board).await.says(&format!("{members} players"));
    }
    let season = time(&reader, "/leaderboard season name:League").await;
    (millis(season), median(waves) / members as f64)
}

/// Returns the commands that show the events.
async fn set_up(site: &Site, members: u64) -> Vec<String> {
    let owner = site.discord.member("Owner").manager();
    for nth in 0..members {
        owner
            .run(&format!("/mod account player:P{nth} name:P{nth} source:one"))
            .await
            .says("Linked");
    }
    // Games from before a link are history, which is stored in bulk.
    site.database.execute("UPDATE holdings SET linked_at = 0").await;
    owner.run("/season create name:League").await.says("is open");
    let mut boards = Vec::new();
    for (nth, template) in (0..EVENTS).zip(["sudden-death", "cosplay"].iter().cycle()) {
        let rules =
            format!("start:2 days ago end:7d template:{template} where:MiFi|GrBe season:League");
        owner.run(&format!("/event create name:E{nth} game:dcss {rules}")).await.says("is set");
        boards.push(format!("/leaderboard event name:E{nth}"));
    }
    boards
}

async fn count(database: &mut AnyConnection, rows: &str) -> i64 {
    let sql = AssertSqlSafe(format!("SELECT COUNT(*) FROM {rows}"));
    sqlx::query_scalar(sql).fetch_one(database).await.unwrap()
}

/// Leaves out the wait for the next poll.
async fn collecting(database: &mut AnyConnection, table: &str, wanted: i64) -> Duration {
    let mut noticed = None;
    loop {
        tokio::time::sleep(Duration::from_millis(5)).await;
        let is_busy = count(database, "holdings WHERE unread > 0").await > 0;
        if is_busy {
            noticed.get_or_insert_with(Instant::now);
        } else if count(database, table).await >= wanted {
            return noticed.map(|noticed| noticed.elapsed()).unwrap_or_default();
        }
    }
}
