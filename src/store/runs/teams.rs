//! Who is on each run that several played.

use std::collections::HashMap;

use super::rows::select;
use crate::db::columns::{Flag, listed};
use crate::error::Result;
use crate::model::{Entry, Mate, Player, PlayerId, Run, RunNumber, Verb};
use crate::store::{Db, Tx};

/// SQL for the `id` of a player, and of each team that they are in unless they are banned.
pub fn sides(player: &str) -> String {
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
    pub async fn sides_of(&mut self, player: PlayerId) -> Result<Vec<PlayerId>> {
        let query = self.assembled(sides("$2"));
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

    /// Some of the team runs on which `holder` has a seat that came under an imported name.
    pub async fn seated_as(
        &mut self,
        holder: PlayerId,
        name: PlayerId,
        most: i64,
    ) -> Result<Vec<Run>> {
        let choice = "number IN (SELECT run FROM seats
            WHERE server_id = $1 AND player_id = $2 AND imported_as = $3 LIMIT $4)";
        self.runs(self.assembled(select(choice, "")).bind(holder).bind(name).bind(most)).await
    }

    /// The runs that any of these outings could be.
    pub async fn runs_of_outings(&mut self, outings: Vec<i64>) -> Result<Vec<Run>> {
        if outings.is_empty() {
            return Ok(Vec::new());
        }
        let choice = format!("outing IS NOT NULL AND outing IN ({})", listed(outings));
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

    /// The players of a run's deeds of one kind, such as those who have left it.
    pub async fn players_who(&mut self, verb: Verb, run: RunNumber) -> Result<Vec<PlayerId>> {
        let query = self.sql(
            "SELECT player_id FROM history
             WHERE server_id = $1 AND run = $2 AND action = $3 AND player_id IS NOT NULL",
        );
        self.column(query.bind(run).bind(verb.to_string())).await
    }
}

impl Tx {
    pub(in crate::store) async fn add_seats(&mut self, runs: &[Run]) -> Result<()> {
        let mut seats = Vec::new();
        for run in runs.iter().filter(|run| !run.mates.is_empty()) {
            let mates = run.mates.iter().map(|mate| (mate.player.id, mate.imported_as));
            let players = [(run.player.id, run.imported_as)].into_iter().chain(mates);
            let team = run.team_id();
            seats.extend(
                players.zip(0_i64..).map(|(player, seat)| (run.number, seat, player, team)),
            );
        }
        let columns = "run, seat, player_id, imported_as, team_id";
        self.insert("seats", columns, "", &seats, |query, &(run, seat, (player, name), team)| {
            query.bind(run).bind(seat).bind(player).bind(name).bind(team)
        })
        .await
    }

    pub(in crate::store) async fn delete_seats(&mut self, runs: &[RunNumber]) -> Result<()> {
        let query = self.assembled(format!(
            "DELETE FROM seats WHERE server_id = $1 AND run IN ({})",
            listed(runs.iter().copied())
        ));
        self.execute(query.persistent(false)).await
    }

    pub async fn save_seats(&mut self, runs: &[Run]) -> Result<()> {
        self.delete_seats(&Vec::from_iter(runs.iter().map(|run| run.number))).await?;
        self.add_seats(runs).await
    }

    /// Stores a run that has passed to a teammate.
    pub async fn save_heir(&mut self, run: &Run) -> Result<()> {
        let query = self.sql(
            "UPDATE runs SET player_id = $3, imported_as = $4, note = $5
             WHERE server_id = $1 AND number = $2",
        );
        let query = query.bind(run.number).bind(run.player.id).bind(run.imported_as);
        self.execute(query.bind(&run.note)).await?;
        self.save_answers(run).await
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
