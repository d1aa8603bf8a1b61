//! Every table, for a purge, which must reach them all.

use sqlx::AssertSqlSafe;

use super::Store;
use crate::error::Result;
use crate::model::ServerId;

pub(super) struct Table {
    name: &'static str,
    /// Its primary key, after `server_id`.
    key: &'static str,
    /// One row can be megabytes.
    holds_files: bool,
}

const fn table(name: &'static str, key: &'static str) -> Table {
    Table { name, key, holds_files: false }
}

pub(super) const TALLIES: Table = table("tallies", "board, last_key");
pub(super) const BESTS: Table = table("bests", "board, slice, player_id");
pub(super) const ENTRIES: Table = table("entries", "board, player_id, sort_key, run");
pub(super) const BOARD_SETS: Table = table("ladders", "id");

/// In the order in which a purge empties them.
pub(super) const TABLES: &[Table] = &[
    table("tasks", "id"),
    table("holdings", "name_key, source"),
    table("posts", "id"),
    table("searches", "digest"),
    table("events", "id"),
    table("rounds", "series, round"),
    table("seasons", "id"),
    table("memberships", "clan_id, id"),
    table("clans", "id"),
    table("awards", "event_id, player_id"),
    table("spent_attempts", "event_id, player_id, began"),
    table("erased_games", "digest"),
    table("steps", "started, source, name_key, digest"),
    table("prizes", "role_id"),
    table("prize_holders", "role_id, player_id"),
    TALLIES,
    BESTS,
    ENTRIES,
    table("amendments", "event_id, history_id"),
    table("import_parts", "first_run"),
    table("history", "id"),
    Table { holds_files: true, ..table("evidence", "run") },
    table("seats", "run, seat"),
    table("runs", "number"),
    BOARD_SETS,
    table("presets", "id"),
    table("games", "game"),
    table("players", "player_id"),
    table("servers", "last_id"),
];

impl Store {
    /// One statement for a million rows would hold up every other write for seconds.
    pub(super) async fn delete_in_batches(
        &self,
        server: ServerId,
        &Table { name, key, holds_files }: &Table,
        condition: &str,
    ) -> Result<()> {
        let batch = if holds_files { 2 } else { 2_000 };
        let sql = format!(
            "DELETE FROM {name} WHERE (server_id, {key}) IN (SELECT server_id, {key} FROM {name}
                WHERE server_id = $1 AND {condition} LIMIT {batch})"
        );
        loop {
            let _turn = self.queues.batch().await;
            let delete = sqlx::query(AssertSqlSafe(sql.as_str())).bind(server);
            if delete.execute(&self.database.writers).await?.rows_affected() == 0 {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[tokio::test]
    async fn every_table_of_a_server_is_listed() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("runeboard.db").display());
        let store = Store::open(&url, crate::games::catalogues()).await.unwrap();
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%server_id%'";
        let stored: Vec<String> =
            sqlx::query_scalar(sql).fetch_all(&store.database.readers).await.unwrap();
        let listed: BTreeSet<_> = TABLES.iter().map(|table| table.name).collect();
        assert_eq!(listed, stored.iter().map(String::as_str).collect());
    }
}
