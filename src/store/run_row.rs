//! A run as its row holds it.

use sqlx::Row;
use sqlx::any::AnyRow;
use strum::{Display, EnumString};

use super::Db;
use super::columns::{flag, json, named, read_game};
use super::presets::read_preset;
use super::session::Query;
use crate::error::Result;
use crate::model::{Account, EqualRows, Id, Origin, Player, Run};
use crate::scoring::Catalogue;

/// Selects what [`Db::runs`] needs from `r`, a set of runs.
pub(super) const COLUMNS: &str =
    "r.number, r.player_id, p.name AS player, p.banned, r.game, r.answers,
    r.revision, r.score, r.status, r.held_for, r.note, r.started_at, r.played_at, r.submitted_at,
    r.seed, r.source, r.origin, r.fingerprint, r.imported_as, r.account, r.linked_at,
    s.id, s.name, s.weights, s.ladder_id, s.deleted";
pub(super) const JOINS: &str =
    "CROSS JOIN players p LEFT JOIN presets s ON s.server_id = $1 AND s.id = r.preset_id
     WHERE p.server_id = $1 AND p.player_id = r.player_id";

/// An import's `origin` is its id, and then a count of equal rows in these bits.
const COUNT_BITS: u32 = 32;

/// The `source` column, which says what the `origin` column holds.
#[derive(Display, EnumString)]
#[strum(serialize_all = "lowercase")]
enum OriginKind {
    Typed,
    Proof,
    Morgue,
    Import,
    Online,
}

/// The `source` and `origin` columns.
pub(super) fn origin_columns(origin: Origin) -> (String, i64) {
    let (kind, number) = match origin {
        Origin::Typed(interaction) => (OriginKind::Typed, interaction.get()),
        Origin::Proof(interaction) => (OriginKind::Proof, interaction.get()),
        Origin::Online => (OriginKind::Online, 0),
        Origin::Morgue(interaction) => (OriginKind::Morgue, interaction.get()),
        Origin::Import(rows) => (OriginKind::Import, rows.import.get() << COUNT_BITS | rows.count),
    };
    (kind.to_string(), number)
}

pub(super) fn account_column(run: &Run) -> Option<String> {
    run.account.as_ref().map(|Account { source, name }| format!("{source}/{name}"))
}

pub(super) fn is_typed(row: &AnyRow) -> Result<bool> {
    let is_online = row.try_get::<Option<&str>, _>("account")?.is_some();
    Ok(matches!(named(row, "source")?, OriginKind::Typed) && !is_online)
}

pub(super) fn read_origin(row: &AnyRow) -> Result<Origin> {
    let number = row.try_get("origin")?;
    Ok(match named(row, "source")? {
        OriginKind::Typed => Origin::Typed(Id::new(number)),
        OriginKind::Proof => Origin::Proof(Id::new(number)),
        OriginKind::Online => Origin::Online,
        OriginKind::Morgue => Origin::Morgue(Id::new(number)),
        OriginKind::Import => Origin::Import(EqualRows {
            import: Id::new(number >> COUNT_BITS),
            count: number % (1 << COUNT_BITS),
        }),
    })
}

impl Db {
    pub(super) async fn runs(&mut self, query: Query<'_>) -> Result<Vec<Run>> {
        let games = self.games.clone();
        let mut runs = self.all(query, |row| read_run(&games, row)).await?;
        let of_teams = runs.iter().filter(|run| run.game.teams.is_some());
        let mut mates = self.mates_of(of_teams.map(|run| run.number).collect()).await?;
        runs.iter_mut().for_each(|run| run.mates = mates.remove(&run.number).unwrap_or_default());
        Ok(runs)
    }
}

fn read_run(games: &Catalogue, row: &AnyRow) -> Result<Run> {
    let game = read_game(games, row)?;
    let has_preset = row.try_get::<Option<i64>, _>("id")?.is_some();
    let account = row.try_get::<Option<&str>, _>("account")?.and_then(|text| text.split_once('/'));
    Ok(Run {
        number: row.try_get("number")?,
        player: Player { id: row.try_get("player_id")?, name: row.try_get("player")? },
        banned: flag(row, "banned")?,
        imported_as: row.try_get("imported_as")?,
        mates: Vec::new(),
        preset: has_preset.then(|| read_preset(game.clone(), row)).transpose()?,
        game,
        answers: json(row, "answers")?,
        revision: row.try_get("revision")?,
        score_key: -row.try_get::<i64, _>("score")?,
        status: named(row, "status")?,
        held_for: row.try_get("held_for")?,
        note: row.try_get("note")?,
        started_at: row.try_get("started_at")?,
        played_at: row.try_get("played_at")?,
        submitted_at: row.try_get("submitted_at")?,
        seed: row.try_get("seed")?,
        origin: read_origin(row)?,
        account: account.map(|(source, name)| Account::new(source, name)),
        linked_at: row.try_get("linked_at")?,
        fingerprint: row.try_get("fingerprint")?,
    })
}
