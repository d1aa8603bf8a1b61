//! The same promise for the second release. Its pinned database has rows in every table that it knew.

use std::fs;

use crate::harness::Site;
use crate::pinned::{kill_while_migrating, pinned};
use crate::shell::ROGUE;

pub async fn is_whole(site: &Site) {
    site.verb(&["migrate"]).await.succeeds();
    site.console(&["as Ada"]).await.succeeds();
    for (line, facts) in [
        ("/leaderboard dcss", &["#1 Ada · 1,567,500"][..]),
        // A unique and a branch, with 3 awarded. Bo's game has a branch's bottom and a rune too.
        ("/leaderboard event name:Week", &["#1 Ada · 5 points", "#2 Bo · 4 points"]),
        ("/leaderboard event name:Century", &["#1 Bo · 15 points", "#2 Ada · 10 points"]),
        ("/leaderboard event name:Later", &["not open yet", "Repeats daily", "seed is shown"]),
        ("/leaderboard season name:Spring", &["#1 Ada · 25 points", "#2 Bo · 18 points"]),
        ("/leaderboard dungeoneering-remaster", &["#1 Ada, Bo, ivy · 3:58"]),
        ("/leaderboard custom game:delve", &["#1 Cy · 3,200.5"]),
        ("/leaderboard rogue", &["#1 Old Hand · 600"]),
        ("/leaderboard rogue preset:Hard", &["#1 Bo · 129"]),
        ("/account list player:Ada", &["Explorer on cao"]),
        ("/setup", &["Feed: notable", "Spring in", "Week in", "class=~naïve"]),
        ("/mod queue", &["Run 5", "Cy and Di"]),
        ("/mod history", &["a mistake"]),
        ("/run show run:6", &["naïve 🎲"]),
        ("/run show run:7", &["Saved run-7.png"]),
    ] {
        let shown = site.console(&[line]).await.succeeds();
        facts.iter().fold(shown, |shown, fact| shown.says(fact));
    }
    for (board, rule) in [("event name:Week", "No stairs"), ("season name:Spring", "@70")] {
        site.console(&[&format!("/leaderboard {board}"), "press Rules"])
            .await
            .succeeds()
            .says(rule);
    }
    assert_eq!(fs::read(site.path("run-7.png")).unwrap(), b"\x89PNG\r\n\x1a\n\0\0\xff");
}

#[tokio::test]
async fn every_kind_of_row_is_still_read() {
    let site = pinned(2).await;
    is_whole(&site).await;
    site.verb(&["lookup", "* s=name"]).await.succeeds().says("Explorer · 3").says("Stranger · 1");
    site.verb(&["lookup", "* s=ckiller"]).await.succeeds().says("winning · 2").says("Sigmund · 1");
    site.verb(&["archive", "status"]).await.succeeds().says("4 games in all");
    site.console(&[&format!("/submit {ROGUE}")]).await.succeeds().says("Run 10");
    site.console(&["/mod undo run:8 reason:test"]).await.succeeds().says("Deleted 1 run");
}

#[tokio::test]
async fn an_archive_keeps_its_milestones_gains_column_files_and_is_read_again() {
    let site = pinned(2).await;
    let grown = "UPDATE games SET id = 135000 WHERE id = 4; UPDATE games SET id = 140000 WHERE id = 5;
        UPDATE head SET last_game = 140000; UPDATE milestones SET level = 40000 WHERE id = 1;
        INSERT INTO files VALUES ('cao', 'http://127.0.0.1/log', '0.34', 0, 99, 1, 0, 99, 1, 0, 5, NULL)";
    site.archive().execute(grown).await;
    site.verb(&["migrate"]).await.succeeds();
    site.verb(&["lookup", "* s=ckiller"]).await.succeeds().says("winning · 2").says("Sigmund · 1");
    site.verb(&["archive", "status"]).await.succeeds().says("offset 0 of 99").says("offset 166");
    for (sql, expected) in [
        ("SELECT COUNT(*) FROM parts", 2),
        ("SELECT MAX(last_id) FROM parts", 139_264),
        ("SELECT COUNT(*) FROM files_to_reread", 1),
        ("SELECT COUNT(*) FROM milestones", 7),
    ] {
        assert_eq!(site.archive().number(sql).await, expected, "{sql}");
    }
    let pace = site.console(&["/pace name:bo score:1m"]).await.succeeds();
    pace.says("27,000");
}

#[tokio::test]
async fn migrations_that_are_killed_part_way_are_done_again() {
    let site = pinned(2).await;
    kill_while_migrating(&site, &site.database, "servers").await;
    kill_while_migrating(&site, &site.archive(), "games").await;
    is_whole(&site).await;
    site.verb(&["lookup", "* s=ckiller"]).await.succeeds().says("winning · 2").says("Sigmund · 1");
    assert_eq!(site.archive().number("SELECT COUNT(*) FROM milestones").await, 7);
}
