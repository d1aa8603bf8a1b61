//! Starting on a large database that the first release wrote.

use std::time::{Duration, Instant};

use crate::Bench;
use crate::harness::Site;
use crate::measure::{Target, judge, note, time};
use crate::population::{Dice, Game, Population};
use crate::standin::SERVER;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
/// Its posts are left out, since their channels are gone.
const TABLES: &str = "servers players runs evidence entries bests tallies ladders presets events \
                      results history amendments";

pub async fn figures(bench: Bench) {
    let population = Population::new(bench, Game::Dcss, 1_000_000);
    let site = first_release(bench, population).await;
    let started = Instant::now();
    assert!(site.command().args(["console", "/help"]).output().await.unwrap().status.success());
    note(&format!("migrating {} runs", population.runs), started.elapsed().as_secs_f64(), "s");

    let (_bot, started) = (site.start().await, Instant::now());
    let (mut dice, mut slowest) = (Dice(2), Duration::ZERO);
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let member = population.member(&site, &mut dice);
        slowest = slowest.max(time(&member, &Game::Rogue.submission(&mut dice)).await);
        if site.database.number("SELECT COUNT(*) FROM tasks").await == 0 {
            break;
        }
    }
    note("rescoring them in the background", started.elapsed().as_secs_f64(), "s");
    judge("  slowest submission meanwhile", slowest.as_secs_f64(), "s", Target::AtMost(3.0));
    let outdated = "SELECT COUNT(*) FROM runs WHERE game = 'dcss' AND revision = 1";
    assert_eq!(site.database.number(outdated).await, 0);
    let board = site.discord.member("Reader").run("/leaderboard dcss").await;
    assert!(
        board.text().replace(',', "").contains(&format!("{} players", population.players() + 1))
    );
}

/// The pinned database, in which many more players have copies of Run 6, a death.
async fn first_release(bench: Bench, population: Population) -> Site {
    let site = bench.site().await;
    if let Some(path) = site.database.url.strip_prefix("sqlite://") {
        std::fs::write(path, "").unwrap();
    }
    let engine = if site.database.is_sqlite() { "sqlite" } else { "postgres" };
    let mut sql = std::fs::read_to_string(format!("{FIXTURES}/{engine}.sql")).unwrap();
    sql.extend(TABLES.split(' ').map(|table| format!("UPDATE {table} SET server_id = {SERVER};")));
    let (runs, players) = (population.runs, population.players());
    sql += &format!(
        "DELETE FROM posts;
        CREATE TEMPORARY TABLE copies AS
            WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {runs})
            SELECT 100 + i AS copy, 100 + i % {players} AS owner FROM n;
        UPDATE servers SET last_run = 100 + {runs};
        INSERT INTO players (server_id, player_id, name, name_key)
            SELECT {SERVER}, owner, 'P' || owner, 'p' || owner FROM copies WHERE copy = owner;
        INSERT INTO runs (server_id, number, player_id, game, answers, revision, score, status,
                played_at, submitted_at, source, origin, fingerprint)
            SELECT server_id, copy, owner, game, answers, revision, score, status,
                played_at, submitted_at, 'typed', copy, copy FROM runs, copies WHERE number = 6;
        INSERT INTO entries
            SELECT server_id, board, owner, sort_key, copy, filter_0, filter_1, filter_2, filter_3
            FROM entries, copies WHERE run = 6 ORDER BY owner, copy;
        INSERT INTO bests (server_id, player_id, board, slice, sort_key, run)
            SELECT server_id, owner, board, slice, sort_key, copy FROM copies, (
                SELECT server_id, board, slice, sort_key FROM bests WHERE run = 6
                UNION SELECT server_id, board, '', sort_key FROM bests WHERE run = 6
            ) slices WHERE copy = owner;
        INSERT INTO tallies (server_id, board, last_key, players)
            SELECT server_id, board, sort_key, {players} FROM entries WHERE run = 6
            ON CONFLICT (server_id, board, last_key) DO UPDATE SET players = tallies.players + {players}"
    );
    site.database.execute(&sql).await;
    if !site.database.is_sqlite() {
        site.database.execute("VACUUM ANALYZE").await;
    }
    site
}
