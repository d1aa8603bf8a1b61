//! The runs that linked accounts bring, and those that they confirm.

use super::rows::{account_column, origin_columns, select, with_players};
use crate::db::columns::{listed, to_json};
use crate::error::Result;
use crate::model::{PlayerId, Run, Status};
use crate::store::{Db, Tx};

impl Db {
    /// These players' typed and imported runs that have any of these scores.
    pub async fn claimed_with_scores(
        &mut self,
        players: &[PlayerId],
        keys: impl Iterator<Item = i64>,
    ) -> Result<Vec<Run>> {
        let choice = format!(
            "player_id IN ({}) AND source IN ('typed', 'proof', 'import') AND score IN ({})",
            listed(players.iter().copied()),
            listed(keys.map(|key| -key))
        );
        self.runs(self.assembled(select(&choice, "")).persistent(false)).await
    }

    /// The run with a typed run's fingerprint, and its player's online games with its score.
    pub async fn like_typed(&mut self, run: &Run) -> Result<Vec<Run>> {
        // The test of account links spares a player who has no account the search through their
        // runs.
        // Joining `runs` to itself here would be quadratic, by a plan kept from when it was empty.
        let query = self.assembled(with_players(
            "SELECT * FROM runs WHERE server_id = $1 AND fingerprint = $2 UNION ALL
             SELECT * FROM runs WHERE server_id = $1 AND player_id = $3
                AND EXISTS (SELECT 1 FROM holdings WHERE server_id = $1 AND player_id = $3)
                AND account IS NOT NULL AND score = $4 AND fingerprint <> $2",
            "",
        ));
        let query = query.bind(run.fingerprint);
        self.runs(query.bind(run.player.id).bind(-run.score_key)).await
    }

    /// The accounts that have brought a player runs, unless a moderator has taken them away.
    pub async fn account_names_in_runs_of(&mut self, player: PlayerId) -> Result<Vec<String>> {
        let query = self.sql(
            "SELECT DISTINCT account FROM runs WHERE server_id = $1 AND player_id = $2
                AND account IS NOT NULL AND linked_at IS NOT NULL",
        );
        let accounts: Vec<String> = self.column(query.bind(player)).await?;
        Ok(accounts.iter().filter_map(|it| Some(it.split_once('/')?.1.to_owned())).collect())
    }

    pub async fn online_with_scores(&mut self, keys: Vec<i64>) -> Result<Vec<Run>> {
        let scores = listed(keys.into_iter().map(|key| -key));
        let choice = format!("account IS NOT NULL AND score IN ({scores})");
        self.runs(self.assembled(select(&choice, "")).persistent(false)).await
    }
}

impl Tx {
    /// Stores everything about a run that linking or unlinking an account can change.
    pub async fn rewrite_run(&mut self, run: &Run) -> Result<()> {
        let query = self.sql(
            "UPDATE runs SET player_id = $3, answers = $4, revision = $5, score = $6, status = $7,
                held_for = $8, note = $9, started_at = $10, played_at = $11, seed = $12,
                source = $13, origin = $14, fingerprint = $15, account = $16, linked_at = $17,
                submitted_at = $18
             WHERE server_id = $1 AND number = $2",
        );
        let (source, origin) = origin_columns(run.origin);
        let query = query
            .bind(run.number)
            .bind(run.player.id)
            .bind(to_json(&run.stats))
            .bind(run.revision)
            .bind(-run.score_key)
            .bind(run.status.to_string())
            .bind(&run.held_for)
            .bind(&run.note)
            .bind(run.started_at)
            .bind(run.played_at)
            .bind(&run.seed)
            .bind(source)
            .bind(origin)
            .bind(run.fingerprint)
            .bind(account_column(run))
            .bind(run.linked_at)
            .bind(run.submitted_at);
        self.execute(query).await
    }

    pub async fn mark_unlinked(&mut self, runs: &[Run], by_member: bool) -> Result<()> {
        let linked_at = if by_member { "linked_at" } else { "NULL" };
        let query = self.assembled(format!(
            "UPDATE runs SET status = $2, linked_at = {linked_at}
             WHERE server_id = $1 AND number IN ({})",
            listed(runs.iter().map(|run| run.number))
        ));
        self.execute(query.bind(Status::Unlinked.to_string()).persistent(false)).await
    }
}
