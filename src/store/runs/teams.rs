//! Who is on each run that several played.

use std::collections::HashMap;

use super::rows::select;
use crate::db::columns::{Flag, listed};
use crate::error::Result;
use crate::model::{Entry, Mate, Player, PlayerId, Run, RunNumber, Verb};
use crate::store::{Db, Tx};

/// SQL for the `id` of a player, and of each team that they are in unless they are banned.
pub fn entrants(player: &str) -> String {
    format!(
        "SELECT CAST({player} AS BIGINT) AS id UNION
         SELECT team_id FROM seats WHERE server_id = $1 AND player_id = {player}
            AND (SELECT banned FROM players WHERE server_id = $1 AND player_id = {player}) = 0"
    )
}

impl Db {
    pub(in crate::store) async fn mates_of(
        &mut self,
        runs: Vec<RunNumber>,
    ) -> Result<HashMap<RunNumber, Vec<Mate>>> {
        let mut mates = HashMap::<_, Vec<_>>::new();
        if runs.is_empty() {
            return Ok(mates);
        }
        let query = self.assembled(format!(
            "SELECT s.run, s.player_id, s.imported_as, p.name, p.banned
             FROM seats s CROSS JOIN players p
             WHERE s.server_id = $1 AND s.run IN ({}) AND s.seat > 0
                AND p.server_id = $1 AND p.player_id = s.player_id ORDER BY s.run, s.seat",
            listed(runs)
        ));
        for (run, id, imported_as, name, Flag(banned)) in self.rows(query.persistent(false)).await?
        {
            mates.entry(run).or_default().push(Mate {
                player: Player { id, name },
                banned,
                imported_as,
            });
        }
        Ok(mates)
    }

    /// The player, and each team that they are in.
    pub async fn entrants_of(&mut self, player: PlayerId) -> Result<Vec<PlayerId>> {
        let query = self.assembled(entrants("$2"));
        self.column(query.bind(player)).await
    }

    /// The team that each of these runs is stored under, if it has one.
    pub async fn teams_of(&mut self, runs: &[RunNumber]) -> Result<Vec<(RunNumber, PlayerId)>> {
        let query = self.assembled(format!(
            "SELECT run, team_id FROM seats WHERE server_id = $1 AND run IN ({}) AND seat = 0",
            listed(runs.iter().copied())
        ));
        self.rows(query.persistent(false)).await
    }

    /// Some of the team runs on which `holder` is named, under an imported name.
    pub async fn team_runs_under(
        &mut self,
        holder: PlayerId,
        name: PlayerId,
        limit: i64,
    ) -> Result<Vec<Run>> {
        let choice = "number IN (SELECT run FROM seats
            WHERE server_id = $1 AND player_id = $2 AND imported_as = $3 LIMIT $4)";
        self.runs(self.assembled(select(choice, "")).bind(holder).bind(name).bind(limit)).await
    }

    /// The runs that have any of these team run keys.
    pub async fn runs_of_team_run_keys(&mut self, team_run_keys: Vec<i64>) -> Result<Vec<Run>> {
        if team_run_keys.is_empty() {
            return Ok(Vec::new());
        }
        let choice = format!("outing IS NOT NULL AND outing IN ({})", listed(team_run_keys));
        self.runs(self.assembled(select(&choice, "")).persistent(false)).await
    }

    /// Whether a player or a team has any run but this one on a board.
    pub async fn has_another_entry(&mut self, entry: &Entry) -> Result<bool> {
        let query = self.sql(
            "SELECT COUNT(*) FROM entries
             WHERE server_id = $1 AND board = $2 AND player_id = $3 AND run <> $4",
        );
        Ok(self.number(query.bind(&entry.board.0).bind(entry.player).bind(entry.run)).await? > 0)
    }

    /// The players of a run's history entries of one kind, such as those who have left it.
    pub async fn players_who(&mut self, verb: Verb, run: RunNumber) -> Result<Vec<PlayerId>> {
        let query = self.sql(
            "SELECT player_id FROM history
             WHERE server_id = $1 AND run = $2 AND action = $3 AND player_id IS NOT NULL",
        );
        self.column(query.bind(run).bind(verb.to_string())).await
    }
}

impl Tx {
    pub(in crate::store) async fn add_team_members(&mut self, runs: &[Run]) -> Result<()> {
        let mut members = Vec::new();
        for run in runs.iter().filter(|run| !run.mates.is_empty()) {
            let mates = run.mates.iter().map(|mate| (mate.player.id, mate.imported_as));
            let players = [(run.player.id, run.imported_as)].into_iter().chain(mates);
            let team = run.team_id();
            members.extend(
                players.zip(0_i64..).map(|(player, position)| (run.number, position, player, team)),
            );
        }
        let columns = "run, seat, player_id, imported_as, team_id";
        self.insert(
            "seats",
            columns,
            "",
            &members,
            |query, &(run, position, (player, name), team)| {
                query.bind(run).bind(position).bind(player).bind(name).bind(team)
            },
        )
        .await
    }

    pub(in crate::store) async fn delete_team_members(&mut self, runs: &[RunNumber]) -> Result<()> {
        let query = self.assembled(format!(
            "DELETE FROM seats WHERE server_id = $1 AND run IN ({})",
            listed(runs.iter().copied())
        ));
        self.execute(query.persistent(false)).await
    }

    pub async fn save_team_members(&mut self, runs: &[Run]) -> Result<()> {
        self.delete_team_members(&Vec::from_iter(runs.iter().map(|run| run.number))).await?;
        self.add_team_members(runs).await
    }

    /// Stores a run that has passed to a teammate.
    pub async fn save_heir(&mut self, run: &Run) -> Result<()> {
        let query = self.sql(
            "UPDATE runs SET player_id = $3, imported_as = $4, note = $5
             WHERE server_id = $1 AND number = $2",
        );
        let query = query.bind(run.number).bind(run.player.id).bind(run.imported_as);
        self.execute(query.bind(&run.note)).await?;
        self.save_stats(run).await
    }

    /// For a typed run that has gained its proof, or lost it.
    pub async fn mark_proved(&mut self, run: RunNumber, proved: bool) -> Result<()> {
        let query = self.sql(
            "UPDATE runs SET source = $3
             WHERE server_id = $1 AND number = $2 AND source IN ('typed', 'proof')",
        );
        self.execute(query.bind(run).bind(if proved { "proof" } else { "typed" })).await
    }
}
