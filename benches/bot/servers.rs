//! Registering the commands of thousands of servers, through a kill and a restart.

use std::time::{Duration, Instant};

use crate::Bench;
use crate::harness::Site;
use crate::measure::{MEMORY, Target, judge, memory, millis, note};
use crate::standin::server;

const REGISTER: &str = "PUT /applications/*/guilds/*/commands";
/// As many as are registered at once.
const IN_FLIGHT: f64 = 4.0;

pub async fn figures(bench: Bench) {
    let (site, servers) = (bench.site_that_keeps_replies().await, 2_000 / bench.shrink);
    site.discord.world().servers.extend((1..servers).map(server));
    let start = async || site.start_with(&mut site.command_with_limiter()).await;
    let sent = || site.discord.world().calls_to(REGISTER).len() as f64;

    let (started, mut bot) = (Instant::now(), start().await);
    registered(&site, servers / 2).await;
    bot.kill().await;
    let mut bot = start().await;
    let asked = Instant::now();
    let last = site.discord.member("Ada").in_server(server(servers - 1));
    last.run("/help").await;
    last.run("/leaderboard dcss").await;
    let what = "wait for the commands of a server that is in use";
    judge(what, millis(asked.elapsed()), "ms", Target::AtMost(3_000.0));
    registered(&site, servers).await;
    note(&format!("{servers} servers, with a kill halfway"), started.elapsed().as_secs_f64(), "s");
    judge("  registered twice", sent() - servers as f64, "", Target::AtMost(IN_FLIGHT));
    judge("  peak memory", memory(bot.id()).map_or(f64::NAN, |it| it.peak), "MB", MEMORY);

    bot.stop().await;
    let (before, _bot) = (sent(), start().await);
    tokio::time::sleep(Duration::from_secs(15)).await;
    judge("registered again after a restart", sent() - before, "", Target::AtMost(0.0));
}

async fn registered(site: &Site, servers: u64) {
    let stored = "SELECT COUNT(*) FROM servers WHERE registration IS NOT NULL";
    while site.database.number(stored).await < servers as i64 {
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}
