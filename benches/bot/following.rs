//! Commands during a first load of followed games, and while a long career is linked.

use std::time::{Duration, Instant};

use crate::Bench;
use crate::gameserver::{GameServer, Logs};
use crate::harness::Site;
use crate::measure::{MEMORY, Target, judge, memory, note, time};

pub async fn figures(bench: Bench) {
    first_load(bench, 500_000 / bench.shrink).await;
    long_career(bench, 20_000 / bench.shrink).await;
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
