//! An event's results wait for every file that could hold a member's game.

use super::{LOG, polled};
use crate::gameserver::{Fault, GameServer, death, journey};
use crate::harness::{Process, Site};
use crate::standin::CHANNEL;

const TRUNK: &str = "/git/logfile";
const VERSIONS: [&str; 2] = ["0.32-0.34", "git"];

/// Release 0.32 is followed too, though the server has no files for it.
async fn start(site: &Site, server: &GameServer) -> Process {
    let mut command = site.command_following(&server.source("one", &VERSIONS));
    site.start_with(command.env("RUNEBOARD_FOLLOW_SINCE", "0.32")).await
}

/// Ann is linked, and the Cup is open.
async fn cup() -> (GameServer, Site, Process) {
    let (site, server) = (Site::new().await, GameServer::start().await);
    server.write(LOG, death("Explorer", 1));
    server.write(TRUNK, death("Stranger", 1));
    let bot = start(&site, &server).await;
    polled(&server, TRUNK).await;
    let owner = site.discord.member("Owner").manager();
    owner.run("/mod account player:Ann name:Explorer source:one").await.says("Linked");
    let yesterday = (jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24)).strftime("%F");
    owner
        .run(&format!("/event create name:Cup game:dcss start:{yesterday} end:7d"))
        .await
        .says("Cup");
    (server, site, bot)
}

/// A game of Ann's that has just ended, with a score of 777.
fn last_game() -> String {
    journey("Explorer", jiff::Timestamp::now().as_second().unsigned_abs() - 605, 777).1
}

#[tokio::test]
async fn one_failing_file_holds_the_results_and_the_standings_say_so() {
    let (server, site, _bot) = cup().await;
    server.fail(TRUNK, Fault::Html(503));
    server.append(TRUNK, last_game());
    let owner = site.discord.member("Owner").manager();
    owner.run("/event close name:Cup").await.says("the logs of one have been read");
    polled(&server, TRUNK).await;
    owner
        .run("/leaderboard event name:Cup")
        .await
        .says("waiting for game logs")
        .says("at the latest");

    server.mend();
    site.discord.posted(CHANNEL, "Results of Cup").await.says("Ann").says("777").omits("Amend");
}

#[tokio::test]
async fn downtime_does_not_use_up_the_wait() {
    let (server, site, mut bot) = cup().await;
    server.fail(TRUNK, Fault::Html(404));
    server.append(TRUNK, last_game());
    let owner = site.discord.member("Owner").manager();
    owner.run("/event close name:Cup").await.says("the logs of one have been read");
    bot.stop().await;
    let long_ago = r#"UPDATE events SET awaited_logs = '{"sources":["one"],"until":1}'"#;
    site.database.execute(long_ago).await;

    let _bot = start(&site, &server).await;
    polled(&server, TRUNK).await;
    polled(&server, TRUNK).await;
    server.mend();
    site.discord.posted(CHANNEL, "Results of Cup").await.says("Ann").says("777").omits("Amend");
}

#[tokio::test]
async fn no_event_waits_for_a_retired_source() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    server.fail(LOG, Fault::Html(503));
    let sources = server.source("one", &["0.34"]) + "retired = true";
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    let owner = site.discord.member("Owner").manager();
    owner.run("/mod account player:Ann name:Explorer source:one").await.says("Linked");
    owner.run("/event create name:Cup game:dcss end:7d").await.says("Cup");
    owner.run("/event close name:Cup").await.omits("the logs of one");
    site.discord.posted(CHANNEL, "Results of Cup").await;
}
