//! Which milestones are read, and what members can see of them.

use super::{LOG, MILESTONES_SINCE, polled};
use crate::gameserver::{GameServer, death, milestone};
use crate::harness::{Site, eventually};

/// Ann is linked before any milestone is read.
async fn site_with_a_link(server: &GameServer, sources: &str) -> Site {
    let site = Site::new().await;
    server.write(LOG, death("Explorer", 1));
    let mut bot =
        site.start_with(site.command_following(sources).env(MILESTONES_SINCE, "now")).await;
    polled(server, "/0.34/milestones").await;
    site.discord.member("Owner").manager().run("/mod account player:Ann name:Explorer").await;
    eventually("her run", async || site.stored_runs().await == 1).await;
    polled(server, "/0.34/milestones").await;
    bot.stop().await;
    site
}

#[tokio::test]
async fn each_wider_setting_fetches_what_is_missing() {
    let server = GameServer::start().await;
    for (version, turn) in [("0.34", 1), ("0.33", 2), ("0.32", 4), ("git", 8)] {
        server.write(&format!("/{version}/milestones"), milestone("Explorer", turn, turn));
    }
    let sources = server.source("one", &["0.32-0.34", "git"]);
    let site = site_with_a_link(&server, &sources).await;
    site.archive_has(0, "SELECT COUNT(*) FROM milestones").await;
    for (since, turns) in [(None, 1), (Some("0.33"), 1 + 2), (Some("all"), 1 + 2 + 4 + 8)] {
        let mut command = site.command_following(&sources);
        let mut bot = site.start_with(command.envs(since.map(|it| (MILESTONES_SINCE, it)))).await;
        polled(&server, "/0.32/milestones").await;
        site.archive_has(turns, "SELECT CAST(SUM(turns) AS BIGINT) FROM milestones").await;
        bot.stop().await;
    }
}

#[tokio::test]
async fn a_run_lists_its_milestones_and_pace_takes_a_name() {
    let server = GameServer::start().await;
    let ended: String = (1..=400).map(|turn| milestone("Explorer", 1, turn)).collect();
    server.write("/0.34/milestones", ended + &milestone("Explorer", 2, 555));
    let sources = server.source("one", &["0.34"]);
    let site = site_with_a_link(&server, &sources).await;
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has(401, "SELECT COUNT(*) FROM milestones").await;

    let bo = site.discord.member("Bo");
    let list = bo.run("/run show run:1 milestones:true").await;
    list.says("400 milestones logged by one").says("Turn 1 · D").says("The file has");
    let file = String::from_utf8(list.files[0].bytes.clone()).unwrap();
    assert_eq!(file.lines().count(), 400);
    assert!(file.ends_with("2026-02-01T01:06:40Z · Turn 400 · D:2 · killed Ijyb.\n"));
    bo.run(&crate::rogue(1)).await;
    bo.run("/run show run:2 milestones:true").await.says("isn't an online game");

    bo.run("/pace name:EXPLORER").await.says("turn 555").says("personal best of 40");
    bo.run("/pace name:Nobody").await.says("no game of Nobody's in progress");
    bo.run("/pace name:Explorer player:Ann").await.says("not both");
}
