//! Long work that is killed part-way is finished after the restart.

use crate::harness::{Process, Site, eventually};
use crate::rogue;
use crate::standin::{Pending, SERVER};

const RUNS: i64 = 6_000;

/// Kills the bot once `begun` has left a task, and returns another that has finished it.
async fn interrupt(site: &Site, mut bot: Process, begun: Pending) -> Process {
    let tasks = async || site.database.number("SELECT COUNT(*) FROM tasks").await;
    while tasks().await == 0 {
        assert!(begun.answered().is_none(), "it ended before it could be interrupted");
    }
    bot.kill().await;
    assert_eq!(tasks().await, 1, "it ended before it could be interrupted");
    let bot = site.start().await;
    eventually("the task to be finished", async || tasks().await == 0).await;
    bot
}

async fn import_old_runs(site: &Site) {
    let rows: String = (1..=RUNS).map(|run| format!("Old,2020-01-01,{run},0,0,0,1\n")).collect();
    let header = "player,date,levels,items,enemies,minutes,difficulty";
    std::fs::write(site.directory.path().join("runs.csv"), format!("{header}\n{rows}")).unwrap();
    let import = ["import", "--server", &SERVER.to_string(), "runs.csv"];
    assert!(Process::spawn(site.command().args(import)).exit().await.success());
}

#[tokio::test]
async fn undoing_an_import_survives_a_kill() {
    let site = Site::new().await;
    import_old_runs(&site).await;
    let (bot, moderator) = (site.start().await, site.discord.member("Mod").moderator());
    site.discord.member("Bo").run(&rogue(1)).await;
    let _bot = interrupt(&site, bot, moderator.send("/mod undo run:1 reason:x").await).await;
    moderator.run("/leaderboard rogue").await.says("1 player").omits("Old");
    assert_eq!(site.stored_runs().await, 1);
    assert_eq!(site.database.number("SELECT COUNT(*) FROM entries").await, 1);
}

#[tokio::test]
async fn a_link_a_ban_an_edit_and_an_erasure_survive_a_kill() {
    let site = Site::new().await;
    import_old_runs(&site).await;
    let mut bot = site.start().await;
    let (ada, moderator) = (site.discord.member("Ada"), site.discord.member("Mod").moderator());
    site.discord.member("Bo").run(&rogue(1)).await;
    moderator.run("/event create name:Cup game:rogue start:2021-01-01 end:2099-01-01").await;
    let entries = async || site.database.number("SELECT COUNT(*) FROM entries").await;

    bot = interrupt(&site, bot, moderator.send("/mod link name:Old player:Ada").await).await;
    ada.run("/leaderboard rogue").await.says("Ada is **#1** with 600,100").says("2 players");
    assert_eq!(entries().await, RUNS + 2);

    bot =
        interrupt(&site, bot, moderator.send("/event edit name:Cup start:2020-01-01").await).await;
    ada.run("/leaderboard event name:Cup").await.says("Ada is **#1** with 600,100");

    bot = interrupt(&site, bot, moderator.send("/mod ban player:Ada reason:x").await).await;
    ada.run("/leaderboard rogue").await.says("1 player").omits("600,100");
    assert!(entries().await <= 3, "only Bo's are left");

    bot = interrupt(&site, bot, moderator.send("/mod unban player:Ada").await).await;
    ada.run("/leaderboard event name:Cup")
        .await
        .says("Ada is **#1** with 600,100")
        .says("2 players");

    let question = ada.run("/privacy forget").await;
    let _bot = interrupt(&site, bot, ada.tap(&question, "Erase").await).await;
    moderator.run("/leaderboard rogue").await.says("1 player").omits("Ada");
    assert_eq!(site.stored_runs().await, 1);
}
