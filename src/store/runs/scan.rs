//! Reading many runs quickly, a batch at a time, for conditions to be tested on.

use sqlx::FromRow;

use crate::db::BindValues;
use crate::db::columns::{Named, corrupt};
use crate::error::Result;
use crate::model::{Board, PlayerId, RunNumber, ServerId, Status};
use crate::scoring::{FROM_LOG, Game, Played, Stats};
use crate::store::Store;
use crate::time::Moment;

/// Few enough that reading them doesn't keep a thread from other commands.
const BATCH: usize = 500;

#[derive(Debug, Clone, Copy)]
pub enum Among<'a> {
    Everyone,
    Player(PlayerId),
    Board(&'a Board),
}

/// A run of a player who isn't banned.
pub struct Scanned<'a> {
    pub number: RunNumber,
    pub player: PlayerId,
    /// Whose row it competes for: on a board of teams, the team's.
    pub entrant: PlayerId,
    /// Its key on the board, if a board is read.
    pub key: i64,
    /// False for an online game that its player withdrew or unlinked, which still breaks a streak.
    pub is_ranked: bool,
    pub played: Played<'a>,
}

/// The entrant, key and number of the last run that was read.
type Place = (i64, i64, i64);

#[derive(FromRow)]
struct ScanRow {
    entrant: PlayerId,
    sort_key: i64,
    number: RunNumber,
    player_id: PlayerId,
    /// None if they are banned.
    name: Option<String>,
    status: Named<Status>,
    score: i64,
    started_at: Option<Moment>,
    played_at: Option<Moment>,
    account: Option<String>,
    #[sqlx(rename = "answers")]
    stats: String,
}

impl Store {
    /// On the connections of look-ups, and within their time.
    pub async fn scan(
        &self,
        server: ServerId,
        game: &Game,
        among: Among<'_>,
        each: impl FnMut(&Scanned),
    ) -> Result<()> {
        self.scan_figures(server, game, among, |_| true, each).await
    }

    /// The same, with only the wanted figures in each run's stats.
    pub async fn scan_figures(
        &self,
        server: ServerId,
        game: &Game,
        among: Among<'_>,
        is_wanted: impl Fn(&str) -> bool,
        mut each: impl FnMut(&Scanned),
    ) -> Result<()> {
        let mut connection = self.database.lookups.begin(server).await?;
        let mut after = (i64::MIN, 0, 0);
        loop {
            let (sql, values) = batch(server, game, among, after);
            let rows = connection.rows(&sql, &values).await?;
            for row in &rows {
                let row = ScanRow::from_row(row)?;
                after = (row.entrant.into(), row.sort_key, row.number.into());
                let Some(name) = &row.name else { continue };
                let stats = Stats::read_some(&row.stats, &is_wanted);
                let account = row.account.as_ref().and_then(|account| account.split_once('/'));
                each(&Scanned {
                    number: row.number,
                    player: row.player_id,
                    entrant: row.entrant,
                    key: row.sort_key,
                    is_ranked: row.status.0 == Status::Approved,
                    played: Played {
                        stats: &stats.map_err(|cause| corrupt("answers", cause))?,
                        score: game.by_score().figure(-row.score),
                        player: name,
                        source: account.map(|(source, _)| source),
                        started: row.started_at,
                        ended: row.played_at,
                    },
                });
            }
            if rows.len() < BATCH {
                return Ok(());
            }
        }
    }
}

fn batch(server: ServerId, game: &Game, among: Among, after: Place) -> (String, BindValues) {
    let mut values = BindValues::default();
    let server = values.number(server);
    let run = format!(
        "r.number, r.player_id, r.status, r.score, r.started_at, r.played_at, r.account, r.answers,
         (SELECT name FROM players
          WHERE server_id = {server} AND player_id = r.player_id AND banned = 0) AS name"
    );
    let sql = if let Among::Board(Board { name, filters }) = among {
        let wanted: String = (filters.iter())
            .map(|(slot, value)| format!(" AND filter_{slot} = {}", values.text(value)))
            .collect();
        let after = [after.0, after.1, after.2].map(|part| values.number(part)).join(", ");
        format!(
            "SELECT e.player_id AS entrant, e.sort_key, {run} FROM (
                SELECT * FROM entries WHERE server_id = {server} AND board = {} {wanted}
                    AND (player_id, sort_key, run) > ({after})
                ORDER BY player_id, sort_key, run LIMIT {BATCH}
             ) e CROSS JOIN runs r WHERE r.server_id = {server} AND r.number = e.run
             ORDER BY e.player_id, e.sort_key, e.run",
            values.text(&name.0)
        )
    } else {
        let whose = match among {
            Among::Player(player) => format!("AND player_id = {}", values.number(player)),
            _ => String::new(),
        };
        let from_log = FROM_LOG.name;
        format!(
            "SELECT r.player_id AS entrant, CAST(0 AS BIGINT) AS sort_key, {run} FROM runs r
             WHERE server_id = {server} {whose} AND game = {} AND number > {}
                AND (status = 'approved' OR (status = 'withdrawn'
                        AND (account IS NOT NULL OR answers LIKE '%\"{from_log}\":true%'))
                    OR (status = 'unlinked' AND linked_at IS NOT NULL))
             ORDER BY number LIMIT {BATCH}",
            values.text(&game.key),
            values.number(after.2)
        )
    };
    (sql, values)
}
