//! The same promise for the second release. Its pinned database has rows in every table.

use std::fs;

use sqlx::{AssertSqlSafe, Row};

use crate::harness::{Database, Site};
use crate::shell::ROGUE;
use crate::standin::SERVER;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-2");

pub async fn second_release() -> Site {
    let site = Site::new().await;
    let files = match site.database.is_sqlite() {
        true => vec![("sqlite", site.database.url.clone()), ("sqlite-archive", site.archive().url)],
        false => vec![("postgres", site.database.url.clone())],
    };
    for (file, url) in files {
        if let Some(path) = url.strip_prefix("sqlite://") {
            fs::write(path, "").unwrap();
        }
        let sql = fs::read_to_string(format!("{FIXTURES}/{file}.sql")).unwrap();
        Database::at(url).execute(&sql).await;
    }
    site
}

/// How many rows each table of servers' data has.
async fn census(database: &Database) -> Vec<(String, i64)> {
    let tables = match database.is_sqlite() {
        true => "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1",
        false => {
            "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY tablename"
        }
    };
    let tables = sqlx::query(AssertSqlSafe(tables)).fetch_all(&mut database.connect().await).await;
    let mut census = Vec::new();
    for table in tables.unwrap().iter().map(|row| row.get::<String, _>(0)) {
        if table != "_sqlx_migrations" {
            let rows = database.number(&format!("SELECT COUNT(*) FROM {table}")).await;
            census.push((table, rows));
        }
    }
    census
}

async fn is_whole(site: &Site) {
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
    let site = second_release().await;
    is_whole(&site).await;
    site.verb(&["lookup", "* s=name"]).await.succeeds().says("Explorer · 3").says("Stranger · 1");
    site.verb(&["lookup", "* s=ckiller"]).await.succeeds().says("winning · 2").says("Sigmund · 1");
    site.verb(&["archive", "status"]).await.succeeds().says("4 games in all");
    site.console(&[&format!("/submit {ROGUE}")]).await.succeeds().says("Run 10");
    site.console(&["/mod undo run:8 reason:test"]).await.succeeds().says("Deleted 1 run");
}

#[tokio::test]
async fn an_archive_keeps_its_milestones_gains_column_files_and_is_read_again() {
    let site = second_release().await;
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
async fn a_copy_and_a_backup_have_every_table() {
    let (site, copy) = (second_release().await, Site::on(Database::sqlite()).await);
    let before = census(&site.database).await;
    assert!(before.iter().all(|(_, rows)| *rows > 0), "{before:?}");
    site.verb(&["copy", "--to", &copy.database.url]).await.succeeds();
    let restored = Site::on(Database::sqlite()).await;
    let file = restored.database.url.strip_prefix("sqlite://").unwrap();
    copy.verb(&["backup", file]).await.succeeds();
    let back = Site::new().await;
    restored.verb(&["copy", "--to", &back.database.url]).await.succeeds();
    let after = census(&back.database).await;
    assert!(before.iter().all(|table| after.contains(table)), "{after:?}");
    is_whole(&back).await;
}

#[tokio::test]
async fn a_purge_empties_every_table() {
    let site = second_release().await;
    // The console's server is never purged.
    for (table, _) in census(&site.database).await {
        site.database.execute(&format!("UPDATE {table} SET server_id = {SERVER}")).await;
    }
    site.database.execute("UPDATE servers SET removed_at = 1").await;
    site.discord.world().servers.clear();
    site.start().await.logs("purged a server").await;
    let left = census(&site.database).await;
    assert!(left.iter().all(|(_, rows)| *rows == 0), "{left:?}");
}
