//! Deleting a player for good, in steps that each hold the lock briefly.

use std::collections::HashMap;

use crate::db::SKIP_STORED;
use crate::db::columns::{Named, listed};
use crate::error::Result;
use crate::model::{PlayerId, Run, RunNumber, ServerId, Status};
use crate::store::runs::rows::select;
use crate::store::{Db, Store, Tx};

const RUNS_A_STEP: usize = 1_000;
/// Erased bytes are overwritten, which takes as long as writing them did.
const EVIDENCE_BYTES_A_STEP: i64 = 10_000_000;

impl Db {
    /// A player's runs that are off the boards by a ruling or wait for one, or that were edited.
    pub async fn runs_ruled_on(&mut self, player: PlayerId) -> Result<Vec<Run>> {
        let choice = "player_id = $2 AND (status NOT IN ('approved', 'unlinked') OR number IN (
            SELECT run FROM history WHERE server_id = $1 AND player_id = $2 AND action = 'edited'))";
        self.runs(self.assembled(select(choice, "")).bind(player)).await
    }
}

impl Tx {
    /// Each is a game's digest, and the status that the game has if it comes again.
    pub async fn keep_erased_games(&mut self, games: &[(i64, Status)]) -> Result<()> {
        self.insert(
            "erased_games",
            "digest, status",
            SKIP_STORED,
            games,
            |query, (digest, status)| query.bind(digest).bind(status.to_string()),
        )
        .await
    }

    /// Deletes and returns those that were kept of these digests.
    pub async fn take_erased_games(&mut self, digests: Vec<i64>) -> Result<HashMap<i64, Status>> {
        let query = self.assembled(format!(
            "DELETE FROM erased_games WHERE server_id = $1 AND digest IN ({})
             RETURNING digest, status",
            listed(digests)
        ));
        let rows = self.rows(query.persistent(false)).await?.into_iter();
        Ok(rows.map(|(digest, Named(status))| (digest, status)).collect())
    }

    /// From now on the player can't be given a run, which would be erased with the rest.
    pub async fn begin_erasing(&mut self, player: PlayerId) -> Result<()> {
        for sql in [
            "UPDATE players SET erasing = 1 WHERE server_id = $1 AND player_id = $2",
            "DELETE FROM holdings WHERE server_id = $1 AND player_id = $2",
            "DELETE FROM spent_attempts WHERE server_id = $1 AND player_id = $2",
            "DELETE FROM memberships WHERE server_id = $1 AND player_id = $2",
        ] {
            self.execute(self.sql(sql).bind(player)).await?;
        }
        self.delete_empty_clans().await?;
        self.delete_awards(player).await?;
        self.erase_milestones(player).await
    }

    /// Deletes some of a player's runs with their evidence, and says whether that was the last.
    pub async fn erase_some_runs(&mut self, player: PlayerId) -> Result<bool> {
        let query = self.assembled(format!(
            "SELECT number FROM runs WHERE server_id = $1 AND player_id = $2
             ORDER BY number LIMIT {RUNS_A_STEP}"
        ));
        let runs: Vec<RunNumber> = self.column(query.bind(player)).await?;
        Ok(self.erase_runs(&runs).await? && runs.len() < RUNS_A_STEP)
    }

    /// False if this step had room only for some of their evidence, so that the runs remain.
    pub async fn erase_runs(&mut self, runs: &[RunNumber]) -> Result<bool> {
        if !self.erase_some_evidence(runs).await? {
            return Ok(false);
        }
        let delete = self.assembled(format!(
            "DELETE FROM runs WHERE server_id = $1 AND number IN ({})",
            listed(runs.iter().copied())
        ));
        self.execute(delete.persistent(false)).await?;
        self.delete_team_members(runs).await?;
        Ok(true)
    }

    /// False if this step had room only for some of it.
    pub async fn erase_some_evidence(&mut self, runs: &[RunNumber]) -> Result<bool> {
        let mut files = self.evidence_sizes(runs.iter().copied()).await?;
        let mut freed = 0;
        while freed < EVIDENCE_BYTES_A_STEP
            && let Some((run, bytes)) = files.pop_first()
        {
            let delete = self.sql("DELETE FROM evidence WHERE server_id = $1 AND run = $2");
            self.execute(delete.bind(run)).await?;
            freed += bytes;
        }
        let free = self
            .sql("UPDATE servers SET evidence_bytes = evidence_bytes - $2 WHERE server_id = $1");
        self.execute(free.bind(freed)).await?;
        Ok(files.is_empty())
    }

    /// Deletes what is left of a player who has no runs, apart from a ban.
    pub async fn erase_name(&mut self, player: PlayerId) -> Result<()> {
        for sql in [
            // A reason is free text, and may well name them.
            "UPDATE history SET player_id = NULL, detail = NULL, reason = NULL
                WHERE server_id = $1 AND player_id = $2",
            // Anyone's search may name them, and all that is lost is the turning of its pages.
            "DELETE FROM searches WHERE server_id = $1 AND $2 <> 0",
            "UPDATE history SET actor_id = NULL WHERE server_id = $1 AND actor_id = $2",
            "DELETE FROM players WHERE server_id = $1
                AND (linked_to = $2 OR (player_id = $2 AND banned = 0))",
            "UPDATE players SET name = '', name_key = '', erasing = 0
                WHERE server_id = $1 AND player_id = $2",
        ] {
            self.execute(self.sql(sql).bind(player)).await?;
        }
        Ok(())
    }
}

impl Store {
    /// The servers that hold anything about a player, other than a ban.
    pub async fn servers_of(&self, player: PlayerId) -> Result<Vec<ServerId>> {
        let sql = "SELECT server_id FROM players WHERE player_id = $1 AND name <> '' ORDER BY 1";
        Ok(sqlx::query_scalar(sql).bind(player).fetch_all(&self.database.readers).await?)
    }

    /// Empties SQLite's write-ahead log, where erased rows can still be read. False if a long
    /// read, such as a backup, is in the way.
    pub async fn scrub(&self) -> Result<bool> {
        let _turn = self.queues.batch().await;
        Ok(self.database.empty_log().await?)
    }
}
