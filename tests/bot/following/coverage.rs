//! An answer says what it covers, and claims no streak across what hasn't been read.

use super::{LOG, SINCE, polled};
use crate::gameserver::{Fault, GameServer, death, win};
use crate::harness::{Site, eventually};

const TRUNK: &str = "/git/logfile";
const ABOUT_ANN: [&str; 9] = [
    "/lookup query:*",
    "/lookup query:explorer",
    "/lookup query:.",
    "/stats",
    "/stats name:explorer",
    "/streaks",
    "/streaks scope:world",
    "/records",
    "/records scope:world",
];

async fn comes_to_say(site: &Site, line: &str, words: &str) {
    let asker = site.discord.member("Reader");
    eventually(words, async || {
        // Any quicker, and the member would be asked to wait.
        tokio::time::sleep(std::time::Duration::from_millis(500)).await;
        asker.run(line).await.text().contains(words)
    })
    .await;
}

async fn link(site: &Site, runs: i64) {
    let owner = site.discord.member("Owner").manager();
    owner.run("/mod account player:Ann name:Explorer source:one").await.says("Linked");
    has_runs(site, runs).await;
}

async fn has_runs(site: &Site, runs: i64) {
    eventually("the runs", async || site.stored_runs().await == runs).await;
}

#[tokio::test]
async fn two_wins_are_no_streak_while_a_loss_in_trunk_may_lie_between() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    server.write("/0.32/logfile", win("Explorer", 1));
    server.write("/0.33/logfile", win("Explorer", 3));
    server.write(LOG, win("Explorer", 5));
    server.write(TRUNK, death("Explorer", 4));
    let sources = server.source("one", &["0.32-0.34", "git"]);
    let mut bot = site.start_with(site.command_following(&sources).env(SINCE, "recent")).await;
    polled(&server, TRUNK).await;
    link(&site, 2).await;
    let ann = site.discord.member("Ann");
    for line in ABOUT_ANN {
        ann.run(line).await.says("Covers the two newest releases; trunk since ");
    }
    let bo = site.discord.member("Bo");
    bo.run("/stats name:explorer").await.says("in 2 games").omits("streak");
    for line in ["/streaks", "/streaks scope:world"] {
        bo.run(line).await.says("Nobody is known to have");
    }
    bo.run("/leaderboard dcss by:streak").await.says("Covers").omits("Ann");
    bo.run("/records scope:world").await.says("best known");
    bo.run("/stats").await.omits("Covers");
    bot.stop().await;

    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    has_runs(&site, 4).await;
    for line in ABOUT_ANN {
        ann.run(line).await.omits("Covers").omits("known");
    }
    ann.run("/stats").await.says("in 4 games").says("Longest streak: **2 wins**");
}

#[tokio::test]
async fn two_wins_are_no_streak_until_a_source_that_is_down_has_been_read() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    let other = GameServer::start().await;
    server.write(LOG, win("Explorer", 1) + &win("Explorer", 2));
    other.write(LOG, death("Stranger", 1));
    other.fail(LOG, Fault::Html(503));
    let sources = server.source("one", &["0.34"]) + &other.source("two", &["0.34"]);
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(2).await;
    let bo = site.discord.member("Bo");
    bo.run("/stats name:explorer").await.says("in 2 games").omits("streak");
    bo.run("/streaks scope:world").await.says("Nobody is known to have");

    other.mend();
    comes_to_say(&site, "/streaks scope:world", "2 wins").await;
}

#[tokio::test]
async fn streaks_count_from_the_oldest_unbroken_release_up_to_where_a_file_failed() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    let other = GameServer::start().await;
    other.write("/robots.txt", "User-agent: *\nDisallow: /\n");
    server.write("/0.31/logfile", win("Explorer", 1) + &win("Explorer", 2));
    server.fail("/0.32/logfile", Fault::Html(403));
    server.write("/0.33/logfile", win("Explorer", 4));
    server.write(LOG, win("Explorer", 5));
    server.write(TRUNK, "");
    let sources = server.source("one", &["0.31-0.34", "git"]) + &other.source("two", &["0.34"]);
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(4).await;
    link(&site, 4).await;
    let both = "Covers part of one (failing); no games from two (barred to robots).";
    comes_to_say(&site, "/lookup query:*", both).await;
    let ann = site.discord.member("Ann");
    ann.run("/stats").await.says("Covers part of one (failing).").says("**2 wins** · now on 2");

    server.fail(TRUNK, Fault::Html(403));
    polled(&server, TRUNK).await;
    server.append(LOG, win("Explorer", crate::accounts::upcoming()));
    has_runs(&site, 5).await;
    ann.run("/stats").await.says("Longest streak: **2 wins**").omits("now on");

    server.write("/0.32/logfile", win("Explorer", 3));
    server.mend();
    has_runs(&site, 6).await;
    polled(&server, TRUNK).await;
    ann.run("/stats").await.says("**6 wins** · now on 6").omits("Covers");
}
