//! The databases that each release wrote.

use std::fs;

use sqlx::AssertSqlSafe;

use crate::harness::{Database, Process, Site, eventually};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

pub async fn pinned(format: u8) -> Site {
    let site = Site::new().await;
    let own = site.database.url.clone();
    let files = match site.database.is_sqlite() {
        true if format == 1 => vec![("sqlite", own)],
        true => vec![("sqlite", own), ("sqlite-archive", site.archive().url)],
        false => vec![("postgres", own)],
    };
    for (file, url) in files {
        if let Some(path) = url.strip_prefix("sqlite://") {
            fs::write(path, "").unwrap();
        }
        let sql = fs::read_to_string(format!("{FIXTURES}/format-{format}/{file}.sql")).unwrap();
        Database::at(url).execute(&sql).await;
    }
    site
}

/// Holds up the first migration that changes this table, and kills the process meanwhile.
pub async fn kill_while_migrating(site: &Site, database: &Database, table: &str) {
    let (stall, release) = match database.is_sqlite() {
        true => (
            format!(
                "CREATE TRIGGER stall AFTER UPDATE ON {table} BEGIN SELECT COUNT(*) FROM (
                    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n); END"
            ),
            "DROP TRIGGER IF EXISTS stall",
        ),
        false => (format!("BEGIN; LOCK TABLE {table}"), "ROLLBACK"),
    };
    let mut holder = database.connect().await;
    sqlx::raw_sql(AssertSqlSafe(stall)).execute(&mut holder).await.unwrap();
    let mut migrating = Process::spawn(site.command().arg("migrate"));
    let has_begun = async || match database.url.strip_prefix("sqlite://") {
        Some(path) => fs::exists(format!("{path}-journal")).unwrap(),
        None => {
            let waiting = "SELECT COUNT(*) FROM pg_stat_activity
                WHERE datname = current_database() AND wait_event_type = 'Lock'";
            database.number(waiting).await > 0
        }
    };
    eventually("the migration", has_begun).await;
    migrating.kill().await;
    assert!(!migrating.log().contains("up to date"), "it had finished");
    sqlx::raw_sql(release).execute(&mut holder).await.unwrap();
}
