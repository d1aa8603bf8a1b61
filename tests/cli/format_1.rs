//! A promise to every operator: a database that the first release wrote still opens whole.

use std::fs;

use crate::harness::Site;
use crate::pinned::{kill_while_migrating, pinned};
use crate::shell::{ROGUE, morgue};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

#[tokio::test]
async fn every_kind_of_row_is_still_read() {
    is_whole(&pinned(1).await).await;
}

#[tokio::test]
async fn a_migration_that_is_killed_part_way_is_done_again() {
    let site = pinned(1).await;
    kill_while_migrating(&site, &site.database, "servers").await;
    assert_eq!(site.database.number("SELECT MAX(version) FROM _sqlx_migrations").await, 1);
    is_whole(&site).await;
}

pub async fn is_whole(site: &Site) {
    for (line, facts) in [
        ("/leaderboard rogue", &["#1 Ada · 2,788", "#2 Bo · 2,588", "#3 Old Hand", "#4 Grace"][..]),
        ("/leaderboard rogue preset:Hard", &["#1 Ada · 2,324.25"]),
        ("/leaderboard dcss species:Mi", &["#1 Ada · 29,288,437"]),
        ("/leaderboard dcss by:time", &["#1 Ada · 4:39:02"]),
        ("/leaderboard dungeoneering by:time", &["#1 Ada · 25:10"]),
        ("/leaderboard dungeoneering-remaster", &["#1 Ada · 15,750"]),
        ("/leaderboard event name:Sprint", &["#1 Ada · 2,788", "voided Run 9"]),
        ("/leaderboard event name:Century", &["Minotaur", "#1 Ada · 29,288,437"]),
        ("/preset list", &["Gone (deleted)", "Hard: levels 7.25"]),
        ("/setup", &["flagged", "Rogue N · Top scores", "DCSS · Fewest turns"]),
        ("/mod queue", &["Run 12"]),
        ("/mod history run:10", &["levels 6 → 3", "typo"]),
        ("/mod history player:Cheat", &["made-up runs"]),
        ("/run show run:1", &["naïve 'quotes' 🎲"]),
        ("/run show run:11", &["withdrawn"]),
        ("/run show run:13", &["rejected", "no morgue"]),
    ] {
        let shown = site.console(&[line]).await.succeeds();
        facts.iter().fold(shown, |shown, fact| shown.says(fact));
    }
    let rules = site.console(&["/leaderboard event name:Century", "press Rules"]).await;
    rules.succeeds().says("3 runes or more");
    assert_eq!(fs::read(site.path("run-1.png")).unwrap(), b"\x89PNG\r\n\x1a\n\0\0\xff");
    let exported = site.verb(&["export", "--server", "1"]).await.succeeds().out;
    assert_eq!(exported.lines().skip(1).count(), 16);
}

#[tokio::test]
async fn every_stored_post_is_still_drawn() {
    let site = pinned(1).await;
    site.database.execute("UPDATE posts SET due_at = 0, digest = NULL").await;
    let posts = site.database.number("SELECT COUNT(*) FROM posts").await;
    let shown = site.console(&["as Ada"]).await.succeeds().says("Results of Sprint").out;
    assert_eq!(shown.lines().filter(|line| line.starts_with("──")).count(), posts as usize);
}

#[tokio::test]
async fn its_history_carries_on() {
    let site = pinned(1).await;
    let submit = format!("/submit {ROGUE}");
    site.console(&[&submit]).await.succeeds().says("Run 17");
    site.console(&["--as", "Cheat", &submit]).await.fails().says("banned");
    let again = format!("/submit morgue file:{}", morgue("death.txt"));
    site.console(&[&again]).await.fails().says("already Run 6");
    site.verb(&["import", "--server", "1", &format!("{FIXTURES}/imported.csv")]).await.succeeds();
    assert_eq!(site.runs().await, 17);
    let logfile = site.verb(&["import", "--server", "1", &morgue("logfile.txt")]).await;
    logfile.succeeds().says("Already here: 1");
    site.console(&["/mod void run:1 reason:test"]).await.succeeds().says("Run 2 · 2,688");
}
