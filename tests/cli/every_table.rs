//! `copy`, `backup`, an erasure and the purge reach every table. The pinned databases have the rows.

use std::collections::BTreeSet;

use sqlx::{AssertSqlSafe, Row};

use crate::harness::{Database, Site};
use crate::pinned::pinned;
use crate::standin::SERVER;
use crate::{format_2, format_3};

/// It belongs to a user, and to no server.
const PUBLIC_NAMES: &str = "public_names";

/// How many rows each table has.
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

async fn migrated(format: u8) -> Site {
    let site = pinned(format).await;
    site.verb(&["migrate"]).await.succeeds();
    site
}

#[tokio::test]
async fn each_table_has_rows_in_some_pinned_database() {
    let mut empty = Vec::new();
    for format in [2, 3] {
        let tables = census(&migrated(format).await.database).await.into_iter();
        empty.push(BTreeSet::from_iter(tables.filter(|(_, rows)| *rows == 0)));
    }
    assert!(empty[0].is_disjoint(&empty[1]), "{empty:?}");
}

#[tokio::test]
async fn a_copy_and_a_backup_have_every_table() {
    for format in [2, 3] {
        let (site, copy) = (pinned(format).await, Site::on(Database::sqlite()).await);
        site.verb(&["copy", "--to", &copy.database.url]).await.succeeds();
        let restored = Site::on(Database::sqlite()).await;
        let file = restored.database.url.strip_prefix("sqlite://").unwrap();
        copy.verb(&["backup", file]).await.succeeds();
        let back = Site::new().await;
        restored.verb(&["copy", "--to", &back.database.url]).await.succeeds();
        assert_eq!(census(&back.database).await, census(&site.database).await);
        match format {
            2 => format_2::is_whole(&back).await,
            _ => format_3::is_whole(&back).await,
        }
    }
}

#[tokio::test]
async fn an_erasure_leaves_its_player_in_no_table() {
    let site = migrated(3).await;
    for name in ["Fay", "Gus", "Hal", "Di"] {
        let id = format!("SELECT player_id FROM players WHERE name = '{name}' AND player_id > 0");
        let id = site.database.number(&id).await;
        site.verb(&["forget", "--user", &id.to_string()]).await.succeeds();
        for (table, _) in census(&site.database).await {
            let theirs = format!("SELECT COUNT(*) FROM {table} WHERE player_id = {id}");
            // Not every table has the column.
            assert_eq!(
                site.database.try_number(&theirs).await.unwrap_or(0),
                0,
                "{name} in {table}"
            );
        }
    }
    for table in ["clans", "memberships", PUBLIC_NAMES] {
        assert_eq!(site.database.number(&format!("SELECT COUNT(*) FROM {table}")).await, 0);
    }
}

#[tokio::test]
async fn a_purge_empties_every_table() {
    for format in [2, 3] {
        let site = pinned(format).await;
        let of_servers = async || {
            census(&site.database).await.into_iter().filter(|(table, _)| table != PUBLIC_NAMES)
        };
        // The console's server is never purged.
        for (table, _) in of_servers().await {
            site.database.execute(&format!("UPDATE {table} SET server_id = {SERVER}")).await;
        }
        site.database.execute("UPDATE servers SET removed_at = 1").await;
        site.discord.world().servers.clear();
        site.start().await.logs("purged a server").await;
        let left = Vec::from_iter(of_servers().await);
        assert!(left.iter().all(|(_, rows)| *rows == 0), "{left:?}");
    }
}
