//! The archive: `archive add`, its disk and memory, and commands during a first load.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use sqlx::{AssertSqlSafe, Connection, Row};

use crate::Bench;
use crate::gameserver::{GameServer, Logs};
use crate::harness::Site;
use crate::import::{Cost, cost_of};
use crate::measure::{GROWTH, MEMORY, Target, compare, judge, memory, note, time};

const SOURCES: [&str; 2] = ["cao", "cdi"];
const RELEASES: std::ops::RangeInclusive<u64> = 30..=34;
const ROWS_PER_STATEMENT: usize = 128;

pub async fn figures(bench: Bench) {
    let games = 5_000_000 / bench.shrink;
    let (site, small) = filled(bench, games / 10).await;
    let (bare, rate) = (bare_inserts(&site).await, (games / 10) as f64 / small.seconds);
    note(&format!("bare batched inserts of {} games", games / 10), bare, "rows/s");
    compare(
        "archive add of them",
        (rate, "rows/s"),
        rate / bare,
        "that rate",
        Target::two_thirds_of(if site.database.is_sqlite() { 0.80 } else { 0.85 }),
    );
    drop(site);

    let (site, Cost { seconds, peak_memory }) = filled(bench, games).await;
    let what = format!("archive add of {games} games");
    compare(&what, (seconds, "s"), seconds / small.seconds, "the time", GROWTH);
    judge("  its peak memory", peak_memory, "MB", MEMORY);
    note("  disk for each game", disk(&site).await / games as f64, "bytes");
}

pub async fn following(bench: Bench) {
    first_load(bench, 500_000 / bench.shrink).await;
    long_career(bench, 20_000 / bench.shrink).await;
}

/// A site whose archive has the games of two sources over the same five releases.
pub async fn filled(bench: Bench, games: u64) -> (Site, Cost) {
    let site = bench.site().await;
    let each = games / SOURCES.len() as u64 / RELEASES.count() as u64;
    let mut total = Cost { seconds: 0.0, peak_memory: 0.0 };
    for (source, seed) in SOURCES.into_iter().zip(1..) {
        let path = site.directory.path().join("logfile");
        let mut file = BufWriter::new(File::create(&path).unwrap());
        for line in RELEASES.flat_map(|release| Logs::new(seed * 100 + release, release, each)) {
            file.write_all(line.as_bytes()).unwrap();
        }
        file.flush().unwrap();
        let cost =
            cost_of(site.command().args(["archive", "add", "--source", source, "logfile"])).await;
        total.seconds += cost.seconds;
        total.peak_memory = total.peak_memory.max(cost.peak_memory);
        std::fs::remove_file(path).unwrap();
    }
    let stored = site.archive().number("SELECT COUNT(*) FROM games").await as u64;
    assert_eq!(stored, each * (SOURCES.len() * RELEASES.count()) as u64);
    (site, total)
}

async fn disk(site: &Site) -> f64 {
    let bytes = match site.database.is_sqlite() {
        true => "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        false => {
            "SELECT CAST(SUM(pg_total_relation_size(oid)) AS BIGINT) FROM pg_class
            WHERE relnamespace = CAST('archive' AS regnamespace) AND relkind = 'r'"
        }
    };
    site.archive().number(bytes).await as f64
}

/// Empties `games`, and puts the same rows back in one commit, with every index in place. Returns rows a second.
async fn bare_inserts(site: &Site) -> f64 {
    let (mut connection, sqlite) = (site.archive().connect().await, site.database.is_sqlite());
    let read = sqlx::query("SELECT * FROM games ORDER BY id").try_map(|row: sqlx::any::AnyRow| {
        (0..row.len()).map(|column| row.try_get(column)).collect::<Result<Vec<Option<i64>>, _>>()
    });
    let rows = read.fetch_all(&mut connection).await.unwrap();
    let prepare = match sqlite {
        true => {
            "DELETE FROM games; VACUUM; PRAGMA synchronous = FULL; PRAGMA cache_size = -40000;
            PRAGMA temp_store = MEMORY; BEGIN"
        }
        false => "TRUNCATE games; BEGIN",
    };
    sqlx::raw_sql(prepare).execute(&mut connection).await.unwrap();

    let width = rows[0].len();
    let place = |at| if sqlite { "?".to_owned() } else { format!("${}", at + 1) };
    let values = (0..ROWS_PER_STATEMENT).map(|row| {
        format!("({})", Vec::from_iter((row * width..).take(width).map(place)).join(","))
    });
    let sql = format!("INSERT INTO games VALUES {}", Vec::from_iter(values).join(","));
    let (statements, started) = (rows.chunks_exact(ROWS_PER_STATEMENT), Instant::now());
    let inserted = statements.len() * ROWS_PER_STATEMENT;
    for rows in statements {
        let query = sqlx::query(AssertSqlSafe(sql.as_str()));
        let query = rows.iter().flatten().fold(query, |query, &value| query.bind(value));
        query.execute(&mut connection).await.unwrap();
    }
    sqlx::raw_sql("COMMIT").execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    inserted as f64 / started.elapsed().as_secs_f64()
}

/// Ten hosts at once, while a member submits runs and reads the board.
async fn first_load(bench: Bench, games: u64) {
    let (site, mut sources) = (bench.site().await, String::new());
    for host in 0..10 {
        let server = GameServer::start().await;
        server.write("/0.34/logfile", Logs::new(host, 34, games / 10).collect::<String>());
        sources += &server.source(&format!("host{host}"), &["0.34"]);
    }
    let bot = site.start_with(&mut site.command_following(&sources)).await;
    let (archive, started) = (site.archive(), Instant::now());
    let slowest = slowest_command_until(&site, async || {
        let loaded = archive.try_number("SELECT CAST(SUM(games) AS BIGINT) FROM files").await;
        loaded.is_ok_and(|loaded| loaded as u64 == games / 10 * 10)
    })
    .await;
    note(
        &format!("first load of {games} games from ten hosts"),
        started.elapsed().as_secs_f64(),
        "s",
    );
    judge("  slowest command meanwhile", slowest.as_secs_f64(), "s", Target::AtMost(3.0));
    judge("  peak memory", memory(bot.id()).map_or(f64::NAN, |it| it.peak), "MB", MEMORY);
}

/// One account's history becomes runs, while other members of the same server carry on.
async fn long_career(bench: Bench, games: u64) {
    let (site, server) = (bench.site().await, GameServer::start().await);
    let mut logs = Logs::new(1, 34, games);
    server.write("/0.34/logfile", (0..games).map(|_| logs.game_of("Veteran")).collect::<String>());
    let _bot = site.start_with(&mut site.command_following(&server.source("one", &["0.34"]))).await;
    site.archive_has_games(games as i64).await;

    let (owner, started) = (site.discord.member("Owner").manager(), Instant::now());
    let linking = owner.run("/mod account player:Ann name:Veteran source:one").await;
    linking.says("Linked");
    let unread = "SELECT COUNT(*) FROM holdings WHERE unread > 0";
    let slowest =
        slowest_command_until(&site, async || site.database.number(unread).await == 0).await;
    note(&format!("linking an account of {games} games"), started.elapsed().as_secs_f64(), "s");
    let slowest = slowest.max(linking.answered_after).as_secs_f64();
    judge("  slowest command meanwhile", slowest, "s", Target::AtMost(3.0));
    let online = site.database.number("SELECT COUNT(*) FROM runs WHERE source = 'online'").await;
    assert_eq!(online as u64, games);
}

async fn slowest_command_until(site: &Site, is_done: impl AsyncFn() -> bool) -> Duration {
    let mut slowest = Duration::ZERO;
    for player in 0.. {
        let member = site.discord.member(&format!("Member{player}"));
        for line in ["/submit dcss won:true runes:3 turns:90k xp:1m", "/leaderboard dcss"] {
            slowest = slowest.max(time(&member, line).await);
        }
        if is_done().await {
            break;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    slowest
}
