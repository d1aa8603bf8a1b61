//! Recorded runs.

mod evidence;
mod imports;
mod online;
mod rescoring;
pub(super) mod rows;
mod samples;
pub(super) mod scan;
mod teammates;
pub(super) mod teams;

use std::cmp::Reverse;
use std::ops::Range;

use crate::db::columns::{Named, listed, to_json};
use crate::error::Result;
use crate::model::{EqualRows, Origin, PlayerId, Run, RunNumber, RunsOf};
use crate::store::{Db, Tx};
use crate::time::Moment;
use rows::{account_column, origin, origin_columns, select};

/// A floor that a banned player sent is hidden from their teammates too.
const IN_PROFILE: &str = "number IN (
    SELECT number FROM runs WHERE server_id = $1 AND player_id = $2 AND status <> 'unlinked'
    UNION ALL SELECT s.run FROM seats s WHERE s.server_id = $1 AND s.player_id = $2 AND s.seat > 0
        AND (SELECT p.banned FROM seats sender CROSS JOIN players p
            WHERE sender.server_id = $1 AND sender.run = s.run AND sender.seat = 0
                AND p.server_id = $1 AND p.player_id = sender.player_id) = 0)";

/// Always uses `$2`. The first test on `status` is what lets SQLite use its partial index.
fn condition(of: RunsOf) -> (&'static str, i64) {
    match of {
        RunsOf::Everyone => ("$2 = 0", 0),
        RunsOf::Player(player) => ("player_id = $2", player.into()),
        RunsOf::Profile(player) => (IN_PROFILE, player.into()),
        RunsOf::Teams(player) => (
            "number IN (SELECT run FROM seats WHERE server_id = $1 AND player_id = $2)",
            player.into(),
        ),
        RunsOf::Waiting => ("status <> 'approved' AND status = 'pending' AND $2 = 0", 0),
        RunsOf::Removed => {
            ("status <> 'approved' AND status IN ('rejected', 'void', 'withdrawn') AND $2 = 0", 0)
        }
    }
}

impl Db {
    pub async fn run(&mut self, number: RunNumber) -> Result<Option<Run>> {
        let query = self.assembled(select("number = $2", ""));
        Ok(self.runs(query.bind(number)).await?.pop())
    }

    pub async fn runs_numbered(&mut self, numbers: Vec<RunNumber>) -> Result<Vec<Run>> {
        let choice = format!("number IN ({})", listed(numbers));
        self.runs(self.assembled(select(&choice, "")).persistent(false)).await
    }

    pub async fn runs_with_fingerprints(&mut self, fingerprints: &[i64]) -> Result<Vec<Run>> {
        let choice = format!("fingerprint IN ({})", listed(fingerprints.iter().copied()));
        let query = self.assembled(select(&choice, "")).persistent(false);
        self.runs(query).await
    }

    /// These players' imported runs that have any of these scores.
    pub async fn imported_with_scores(
        &mut self,
        players: Vec<PlayerId>,
        keys: Vec<i64>,
    ) -> Result<Vec<Run>> {
        let (players, scores) = (listed(players), listed(keys.into_iter().map(|key| -key)));
        let choice =
            format!("player_id IN ({players}) AND source = 'import' AND score IN ({scores})");
        self.runs(self.assembled(select(&choice, "")).persistent(false)).await
    }

    /// The origin of each of these fingerprints that is stored.
    pub async fn origins(&mut self, fingerprints: &[i64]) -> Result<Vec<(i64, Origin)>> {
        let sql = format!(
            "SELECT fingerprint, source, origin FROM runs WHERE server_id = $1 AND fingerprint IN ({})",
            listed(fingerprints.iter().copied())
        );
        let query = self.assembled(sql).persistent(false);
        let rows = self.rows(query).await?.into_iter();
        Ok(rows
            .map(|(fingerprint, Named(kind), number)| (fingerprint, origin(kind, number)))
            .collect())
    }

    /// The next runs in order of number.
    pub async fn runs_from(&mut self, of: RunsOf, from: RunNumber, limit: i64) -> Result<Vec<Run>> {
        let (condition, value) = condition(of);
        let choice = format!("{condition} AND number >= $3 ORDER BY number LIMIT $4");
        let query = self.assembled(select(&choice, ""));
        self.runs(query.bind(value).bind(from).bind(limit)).await
    }

    /// The first runs of a game among some numbers, if they were played within a window.
    pub async fn runs_among(
        &mut self,
        numbers: Range<RunNumber>,
        game: &str,
        played: Option<Range<Moment>>,
        limit: i64,
    ) -> Result<Vec<Run>> {
        let choice = "number >= $2 AND number < $3 AND game = $4
            AND ($5 IS NULL OR (played_at >= $5 AND (played_at < $6 OR submitted_at < $6)))
            ORDER BY number LIMIT $7";
        let (from, to) = played.map(|played| (played.start, played.end)).unzip();
        let query = self.assembled(select(choice, "")).bind(numbers.start).bind(numbers.end);
        self.runs(query.bind(game).bind(from).bind(to).bind(limit)).await
    }

    /// How many of a player's runs were imported under a name.
    pub async fn count_imported(&mut self, holder: PlayerId, name: PlayerId) -> Result<i64> {
        let query = self.sql(
            "SELECT (SELECT COUNT(*) FROM runs
                WHERE server_id = $1 AND player_id = $2 AND imported_as = $3 AND account IS NULL)
             + (SELECT COUNT(*) FROM seats
                WHERE server_id = $1 AND player_id = $2 AND imported_as = $3 AND seat > 0)",
        );
        self.number(query.bind(holder).bind(name)).await
    }

    /// Newest first, except that the queue is oldest first.
    pub async fn list_runs(&mut self, of: RunsOf, skip: i64, limit: i64) -> Result<Vec<Run>> {
        let (condition, value) = condition(of);
        let order = if matches!(of, RunsOf::Waiting) { "" } else { "DESC" };
        let choice = format!("{condition} ORDER BY number {order} LIMIT $4 OFFSET $3");
        let query = self.assembled(select(&choice, order));
        self.runs(query.bind(value).bind(skip).bind(limit)).await
    }

    /// A profile's runs, perhaps of one game: the last played first, and the undated at the end.
    pub async fn runs_by_date(
        &mut self,
        player: PlayerId,
        game: Option<&str>,
        skip: i64,
        limit: i64,
    ) -> Result<Vec<Run>> {
        let choice = format!(
            "{IN_PROFILE} AND ($3 = '' OR game = $3)
             ORDER BY COALESCE(played_at, 0) DESC, number DESC LIMIT $5 OFFSET $4"
        );
        let query = self.assembled(select(&choice, "")).bind(player).bind(game.unwrap_or_default());
        let mut runs = self.runs(query.bind(skip).bind(limit)).await?;
        runs.sort_by_key(|run| Reverse((run.played_at, run.number)));
        Ok(runs)
    }

    /// Which of two games the server's latest run of either is of.
    pub async fn latest_of(&mut self, [one, other]: [&str; 2]) -> Result<Option<String>> {
        let query = self.sql(
            "SELECT game FROM runs WHERE server_id = $1 AND game IN ($2, $3)
             ORDER BY number DESC LIMIT 1",
        );
        Ok(self.column(query.bind(one).bind(other)).await?.pop())
    }

    /// With those that have since been erased, so that nothing has to be counted.
    pub async fn runs_ever_recorded(&mut self) -> Result<i64> {
        self.number(self.sql("SELECT last_run FROM servers WHERE server_id = $1")).await
    }

    pub async fn count_runs(&mut self, of: RunsOf) -> Result<i64> {
        let (condition, value) = condition(of);
        let sql = format!("SELECT COUNT(*) FROM runs WHERE server_id = $1 AND {condition}");
        let query = self.assembled(sql);
        self.number(query.bind(value)).await
    }
}

impl Tx {
    /// Gives the runs their numbers and stores them.
    pub async fn add_runs(&mut self, runs: &mut [Run]) -> Result<()> {
        for run in runs.iter_mut() {
            run.number = self.next_run;
            self.next_run = self.next_run.plus(1);
        }
        let count = self.sql("UPDATE servers SET last_run = $2 WHERE server_id = $1");
        self.execute(count.bind(self.next_run.plus(-1))).await?;
        let columns =
            "number, player_id, game, preset_id, answers, revision, score, status, held_for,
            note, started_at, played_at, submitted_at, seed, source, origin, fingerprint, imported_as,
            account, linked_at, outing";
        self.insert("runs", columns, "", runs, |query, run| {
            let (source, origin) = origin_columns(run.origin);
            query
                .bind(run.number)
                .bind(run.player.id)
                .bind(&run.game.key)
                .bind(run.preset_id())
                .bind(to_json(&run.stats))
                .bind(run.revision)
                .bind(-run.score_key)
                .bind(run.status.to_string())
                .bind(&run.held_for)
                .bind(&run.note)
                .bind(run.started_at)
                .bind(run.played_at)
                .bind(run.submitted_at)
                .bind(&run.seed)
                .bind(source)
                .bind(origin)
                .bind(run.fingerprint)
                .bind(run.imported_as)
                .bind(account_column(run))
                .bind(run.linked_at)
                .bind(run.team_run_key())
        })
        .await?;
        self.add_team_members(runs).await
    }

    pub async fn save_equal_rows(&mut self, fingerprints: &[i64], rows: EqualRows) -> Result<()> {
        let (_, origin) = origin_columns(Origin::Import(rows));
        let query = self.assembled(format!(
            "UPDATE runs SET origin = $2 WHERE server_id = $1 AND fingerprint IN ({})",
            listed(fingerprints.iter().copied())
        ));
        self.execute(query.bind(origin).persistent(false)).await
    }

    pub async fn save_status(&mut self, run: &Run) -> Result<()> {
        let sql = "UPDATE runs SET status = $3, held_for = $4 WHERE server_id = $1 AND number = $2";
        let query = self.sql(sql).bind(run.number).bind(run.status.to_string()).bind(&run.held_for);
        self.execute(query).await
    }

    pub async fn save_player(&mut self, run: &Run) -> Result<()> {
        let sql = "UPDATE runs SET player_id = $3, imported_as = NULL WHERE server_id = $1 AND number = $2";
        self.execute(self.sql(sql).bind(run.number).bind(run.player.id)).await
    }

    /// Gives runs to another player, with the rulings on them.
    pub async fn move_runs(&mut self, runs: &[RunNumber], to: PlayerId) -> Result<()> {
        let runs = listed(runs.iter().copied());
        for (table, run) in [("history", "run"), ("runs", "number")] {
            let query = self.assembled(format!(
                "UPDATE {table} SET player_id = $2 WHERE server_id = $1 AND {run} IN ({runs})"
            ));
            self.execute(query.bind(to).persistent(false)).await?;
        }
        Ok(())
    }

    pub async fn save_dates(&mut self, run: &Run) -> Result<()> {
        let sql =
            "UPDATE runs SET started_at = $3, played_at = $4 WHERE server_id = $1 AND number = $2";
        let query = self.sql(sql).bind(run.number).bind(run.started_at).bind(run.played_at);
        self.execute(query).await
    }

    pub async fn save_stats(&mut self, run: &Run) -> Result<()> {
        let query = self.sql(
            "UPDATE runs SET answers = $3, revision = $4, score = $5, outing = $6
             WHERE server_id = $1 AND number = $2",
        );
        let query = query.bind(run.number).bind(to_json(&run.stats));
        self.execute(query.bind(run.revision).bind(-run.score_key).bind(run.team_run_key())).await
    }
}
