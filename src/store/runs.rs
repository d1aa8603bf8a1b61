//! Recorded runs.

use std::ops::Range;

use sqlx::Row;
use sqlx::any::AnyRow;

use super::session::{corrupt, flag, json, listed, to_json};
use super::{Db, Player, PlayerId, Preset, ServerId, Shards, Store, Tx};
use crate::error::Result;
use crate::games;
use crate::refusal::Refusal;
use crate::scoring::{Answers, Assessment, Game};
use crate::status::Status;
use crate::text::date::DAY;

pub type RunNumber = i64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Typed,
    Morgue,
    Import,
}

impl Source {
    const NAMES: [&str; 3] = ["typed", "morgue", "import"];
}

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub number: RunNumber,
    pub player: Player,
    pub banned: bool,
    pub imported_as: Option<PlayerId>,
    pub game: &'static Game,
    pub preset: Option<Preset>,
    pub answers: Answers,
    /// The revision of its game's rules that last scored it.
    pub revision: i64,
    /// The sort key of its total under those rules.
    pub score_key: i64,
    pub status: Status,
    pub held_for: Option<String>,
    pub note: Option<String>,
    /// Only a file tells this: a logfile to the second, and a morgue to the day.
    pub started_at: Option<i64>,
    pub played_at: Option<i64>,
    pub submitted_at: i64,
    pub seed: Option<String>,
    pub source: Source,
    /// The interaction that brought it, or an import's count of the rows that equal it.
    pub origin: i64,
    pub fingerprint: i64,
}

impl Run {
    pub fn weights(&self) -> Option<&Answers> {
        self.preset.as_ref().map(|preset| &preset.weights)
    }

    pub fn preset_id(&self) -> Option<i64> {
        self.preset.as_ref().map(|preset| preset.id)
    }

    pub fn assess(&self) -> Result<Assessment, Refusal> {
        self.game.assess(&self.answers, self.weights())
    }

    /// A morgue's dates have no times, and are stored as midnight.
    pub fn has_only_days(&self) -> bool {
        let is_midnight = |moment: Option<i64>| moment.is_some_and(|moment| moment % DAY == 0);
        is_midnight(self.started_at) && is_midnight(self.played_at)
    }

    pub fn is_ranked(&self) -> bool {
        self.status == Status::Approved && !self.banned
    }
}

/// Which runs to list.
#[derive(Debug, Clone, Copy)]
pub enum RunsOf {
    Everyone,
    Player(PlayerId),
    Waiting,
    Removed,
}

impl RunsOf {
    /// Always uses `$2`. The first test on `status` is what lets SQLite use its partial index.
    fn condition(self) -> (&'static str, i64) {
        match self {
            Self::Everyone => ("$2 = 0", 0),
            Self::Player(player) => ("player_id = $2", player),
            Self::Waiting => ("status <> 'approved' AND status = 'pending' AND $2 = 0", 0),
            Self::Removed => (
                "status <> 'approved' AND status IN ('rejected', 'void', 'withdrawn') AND $2 = 0",
                0,
            ),
        }
    }
}

/// Selects what [`read_run`] needs from `r`, a set of runs.
pub(super) const COLUMNS: &str =
    "r.number, r.player_id, p.name AS player, p.banned, r.game, r.answers,
    r.revision, r.score, r.status, r.held_for, r.note, r.started_at, r.played_at, r.submitted_at, r.seed,
    r.source, r.origin, r.fingerprint, r.imported_as,
    s.id, s.name, s.weights, s.ladder_id, s.deleted";
pub(super) const JOINS: &str =
    "CROSS JOIN players p LEFT JOIN presets s ON s.server_id = $1 AND s.id = r.preset_id
     WHERE p.server_id = $1 AND p.player_id = r.player_id";

pub(super) fn read_run(row: &AnyRow) -> Result<Run> {
    let source: &str = row.try_get("source")?;
    let sources = [Source::Typed, Source::Morgue, Source::Import].into_iter().zip(Source::NAMES);
    let has_preset = row.try_get::<Option<i64>, _>("id")?.is_some();
    Ok(Run {
        number: row.try_get("number")?,
        player: Player { id: row.try_get("player_id")?, name: row.try_get("player")? },
        banned: flag(row, "banned")?,
        imported_as: row.try_get("imported_as")?,
        game: read_game(row)?,
        preset: has_preset.then(|| Preset::read(row)).transpose()?,
        answers: json(row, "answers")?,
        revision: row.try_get("revision")?,
        score_key: -row.try_get::<i64, _>("score")?,
        status: read_status(row)?,
        held_for: row.try_get("held_for")?,
        note: row.try_get("note")?,
        started_at: row.try_get("started_at")?,
        played_at: row.try_get("played_at")?,
        submitted_at: row.try_get("submitted_at")?,
        seed: row.try_get("seed")?,
        source: sources
            .into_iter()
            .find_map(|(known, name)| (name == source).then_some(known))
            .ok_or_else(|| corrupt("source", source))?,
        origin: row.try_get("origin")?,
        fingerprint: row.try_get("fingerprint")?,
    })
}

fn read_status(row: &AnyRow) -> Result<Status> {
    Status::read(row.try_get("status")?).map_err(|cause| corrupt("status", cause))
}

pub(super) fn read_game(row: &AnyRow) -> Result<&'static Game> {
    games::find(row.try_get("game")?).map_err(|cause| corrupt("game", cause))
}

/// The runs that `choice` picks, with their players and presets.
fn select(choice: &str, order: &str) -> String {
    format!(
        "SELECT {COLUMNS} FROM (SELECT * FROM runs WHERE server_id = $1 AND {choice}) r {JOINS}
         ORDER BY r.number {order}"
    )
}

impl Db {
    pub async fn run(&mut self, number: RunNumber) -> Result<Option<Run>> {
        let query = self.assembled(select("number = $2", ""));
        self.first(query.bind(number), read_run).await
    }

    pub async fn runs_with_fingerprints(&mut self, fingerprints: &[i64]) -> Result<Vec<Run>> {
        let query = match *fingerprints {
            // Every typed submission asks for one, so this statement is kept prepared.
            [only] => self.assembled(select("fingerprint = $2", "")).bind(only),
            _ => {
                let choice = format!("fingerprint IN ({})", listed(fingerprints.iter().copied()));
                self.assembled(select(&choice, "")).persistent(false)
            }
        };
        self.all(query, read_run).await
    }

    /// The origin of each of these fingerprints that is stored.
    pub async fn origins(&mut self, fingerprints: &[i64]) -> Result<Vec<(i64, i64)>> {
        let sql = format!(
            "SELECT fingerprint, origin FROM runs WHERE server_id = $1 AND fingerprint IN ({})",
            listed(fingerprints.iter().copied())
        );
        let query = self.assembled(sql).persistent(false);
        self.all(query, |row| Ok((row.try_get(0)?, row.try_get(1)?))).await
    }

    /// The next runs in order of number.
    pub async fn runs_after(
        &mut self,
        of: RunsOf,
        after: RunNumber,
        most: i64,
    ) -> Result<Vec<Run>> {
        let (condition, value) = of.condition();
        let choice = format!("{condition} AND number > $3 ORDER BY number LIMIT $4");
        let query = self.assembled(select(&choice, ""));
        self.all(query.bind(value).bind(after).bind(most), read_run).await
    }

    /// The first runs of a game among some numbers, if they were played within a window.
    pub async fn runs_among(
        &mut self,
        numbers: Range<RunNumber>,
        game: &str,
        played: Option<Range<i64>>,
        most: i64,
    ) -> Result<Vec<Run>> {
        let choice = "number >= $2 AND number < $3 AND game = $4
            AND ($5 IS NULL OR (played_at >= $5 AND (played_at < $6 OR submitted_at < $6)))
            ORDER BY number LIMIT $7";
        let (from, to) = played.map(|played| (played.start, played.end)).unzip();
        let query = self.assembled(select(choice, "")).bind(numbers.start).bind(numbers.end);
        self.all(query.bind(game).bind(from).bind(to).bind(most), read_run).await
    }

    /// The next runs in order of player, and then of number.
    pub async fn runs_by_player(
        &mut self,
        after: Option<(PlayerId, RunNumber)>,
        most: i64,
    ) -> Result<Vec<Run>> {
        let choice = "(player_id, number) > ($2, $3) ORDER BY player_id, number LIMIT $4";
        let (player, number) = after.unwrap_or((i64::MIN, 0));
        let query = self.assembled(select(choice, "")).bind(player).bind(number).bind(most);
        let mut runs = self.all(query, read_run).await?;
        runs.sort_by_key(|run| (run.player.id, run.number));
        Ok(runs)
    }

    /// How many of a player's runs were imported under a name.
    pub async fn count_imported(&mut self, holder: PlayerId, name: PlayerId) -> Result<i64> {
        let query = self.sql(
            "SELECT COUNT(*) FROM runs WHERE server_id = $1 AND player_id = $2 AND imported_as = $3",
        );
        self.number(query.bind(holder).bind(name)).await
    }

    /// Newest first, except that the queue is oldest first.
    pub async fn list_runs(&mut self, of: RunsOf, skip: i64, most: i64) -> Result<Vec<Run>> {
        let (condition, value) = of.condition();
        let order = if matches!(of, RunsOf::Waiting) { "" } else { "DESC" };
        let choice = format!("{condition} ORDER BY number {order} LIMIT $4 OFFSET $3");
        let query = self.assembled(select(&choice, order));
        self.all(query.bind(value).bind(skip).bind(most), read_run).await
    }

    pub async fn count_runs(&mut self, of: RunsOf) -> Result<i64> {
        let (condition, value) = of.condition();
        let sql = format!("SELECT COUNT(*) FROM runs WHERE server_id = $1 AND {condition}");
        let query = self.assembled(sql);
        self.number(query.bind(value)).await
    }
}

impl Tx {
    /// Gives the runs their numbers and stores them.
    pub async fn add_runs(&mut self, runs: &mut [Run]) -> Result<()> {
        for run in runs.iter_mut() {
            self.last_run += 1;
            run.number = self.last_run;
        }
        let columns =
            "number, player_id, game, preset_id, answers, revision, score, status, held_for,
            note, started_at, played_at, submitted_at, seed, source, origin, fingerprint, imported_as";
        self.insert(("runs", columns, ""), runs, |query, run| {
            query
                .bind(run.number)
                .bind(run.player.id)
                .bind(run.game.key)
                .bind(run.preset_id())
                .bind(to_json(&run.answers))
                .bind(run.revision)
                .bind(-run.score_key)
                .bind(run.status.name())
                .bind(&run.held_for)
                .bind(&run.note)
                .bind(run.started_at)
                .bind(run.played_at)
                .bind(run.submitted_at)
                .bind(&run.seed)
                .bind(Source::NAMES[run.source as usize])
                .bind(run.origin)
                .bind(run.fingerprint)
                .bind(run.imported_as)
        })
        .await?;
        let count = self.sql("UPDATE servers SET last_run = $2 WHERE server_id = $1");
        self.execute(count.bind(self.last_run)).await.map(drop)
    }

    pub async fn save_origin(&mut self, fingerprints: &[i64], origin: i64) -> Result<()> {
        let query = self.assembled(format!(
            "UPDATE runs SET origin = $2 WHERE server_id = $1 AND fingerprint IN ({})",
            listed(fingerprints.iter().copied())
        ));
        self.execute(query.bind(origin).persistent(false)).await.map(drop)
    }

    pub async fn save_status(&mut self, run: &Run) -> Result<()> {
        let sql = "UPDATE runs SET status = $3, held_for = $4 WHERE server_id = $1 AND number = $2";
        let query = self.sql(sql).bind(run.number).bind(run.status.name()).bind(&run.held_for);
        self.execute(query).await.map(drop)
    }

    pub async fn save_player(&mut self, run: &Run) -> Result<()> {
        let sql = "UPDATE runs SET player_id = $3, imported_as = NULL WHERE server_id = $1 AND number = $2";
        self.execute(self.sql(sql).bind(run.number).bind(run.player.id)).await.map(drop)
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
        self.execute(query).await.map(drop)
    }

    pub async fn save_answers(&mut self, run: &Run) -> Result<()> {
        let query = self.sql(
            "UPDATE runs SET answers = $3, revision = $4, score = $5
             WHERE server_id = $1 AND number = $2",
        );
        let query = query.bind(run.number).bind(to_json(&run.answers));
        self.execute(query.bind(run.revision).bind(-run.score_key)).await.map(drop)
    }
}

impl Store {
    /// The servers that have runs which older rules scored. This reads every run.
    pub async fn servers_to_rescore(
        &self,
        shards: Shards,
        games: &[&Game],
    ) -> Result<Vec<ServerId>> {
        let revisions: String = (1..=games.len())
            .map(|nth| format!(" WHEN ${} THEN ${}", 2 * nth - 1, 2 * nth))
            .collect();
        let query = shards.sql(&format!(
            "SELECT DISTINCT server_id FROM runs WHERE {{mine}} AND revision < CASE game{revisions} END"
        ));
        let query =
            games.iter().fold(query, |query, game| query.bind(game.key).bind(game.revision));
        let rows = query.fetch_all(&self.readers).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }
}
