//! A run as its row holds it.

use std::collections::HashMap;

use sqlx::FromRow;
use strum::{Display, EnumString};

use crate::db::Query;
use crate::db::columns::{Flag, Json, Named, corrupt};
use crate::error::Result;
use crate::model::{
    Account, EqualRows, Id, Origin, Player, PlayerId, PresetId, Run, RunNumber, Status,
};
use crate::scoring::Stats;
use crate::store::Db;
use crate::time::Moment;

/// An import's `origin` is its id, and then a count of equal rows in these bits.
const COUNT_BITS: u32 = 32;

/// The `source` column, which says what the `origin` column holds.
#[derive(Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum OriginKind {
    Typed,
    Proof,
    Morgue,
    Import,
    Online,
}

#[derive(FromRow)]
struct RunRow {
    number: RunNumber,
    player_id: PlayerId,
    player: String,
    banned: Flag,
    imported_as: Option<PlayerId>,
    game: String,
    preset_id: Option<PresetId>,
    #[sqlx(rename = "answers")]
    stats: Json<Stats>,
    revision: i64,
    score: i64,
    status: Named<Status>,
    held_for: Option<String>,
    note: Option<String>,
    started_at: Option<Moment>,
    played_at: Option<Moment>,
    submitted_at: Moment,
    seed: Option<String>,
    source: Named<OriginKind>,
    origin: i64,
    account: Option<String>,
    linked_at: Option<Moment>,
    fingerprint: i64,
}

/// SQL for [`Db::runs`]: the runs that `choice` picks, by number, in the given order.
pub fn select(choice: &str, order: &str) -> String {
    with_players(&format!("SELECT * FROM runs WHERE server_id = $1 AND {choice}"), order)
}

/// The same for the runs that a whole query gives.
pub fn with_players(runs: &str, order: &str) -> String {
    // Without the sum, SQLite walks all of a server's runs in order, to spare itself the sorting.
    format!(
        "SELECT r.*, p.name AS player, p.banned FROM ({runs}) r CROSS JOIN players p
         WHERE p.server_id = $1 AND p.player_id = r.player_id ORDER BY r.number + 0 {order}"
    )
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

pub(super) fn origin(kind: OriginKind, number: i64) -> Origin {
    match kind {
        OriginKind::Typed => Origin::Typed(Id::new(number)),
        OriginKind::Proof => Origin::Proof(Id::new(number)),
        OriginKind::Online => Origin::Online,
        OriginKind::Morgue => Origin::Morgue(Id::new(number)),
        OriginKind::Import => Origin::Import(EqualRows {
            import: Id::new(number >> COUNT_BITS),
            count: number % (1 << COUNT_BITS),
        }),
    }
}

pub(super) fn account_column(run: &Run) -> Option<String> {
    run.account.as_ref().map(|Account { source, name }| format!("{source}/{name}"))
}

impl Db {
    /// With their presets and their teams.
    pub(in crate::store) async fn runs(&mut self, query: Query<'_>) -> Result<Vec<Run>> {
        let rows = self.rows::<RunRow>(query).await?;
        let mut presets = HashMap::new();
        if rows.iter().any(|row| row.preset_id.is_some()) {
            presets.extend(self.presets().await?.into_iter().map(|preset| (preset.id, preset)));
        }
        let mut runs = Vec::with_capacity(rows.len());
        for row in rows {
            let account = row.account.as_ref().and_then(|text| text.split_once('/'));
            runs.push(Run {
                number: row.number,
                player: Player { id: row.player_id, name: row.player },
                banned: row.banned.0,
                imported_as: row.imported_as,
                mates: Vec::new(),
                game: self.games.find(&row.game).map_err(|cause| corrupt("game", cause))?,
                preset: row.preset_id.and_then(|id| presets.get(&id).cloned()),
                stats: row.stats.0,
                revision: row.revision,
                score_key: -row.score,
                status: row.status.0,
                held_for: row.held_for,
                note: row.note,
                started_at: row.started_at,
                played_at: row.played_at,
                submitted_at: row.submitted_at,
                seed: row.seed,
                origin: origin(row.source.0, row.origin),
                account: account.map(|(source, name)| Account::new(source, name)),
                linked_at: row.linked_at,
                fingerprint: row.fingerprint,
            });
        }
        let of_teams = runs.iter().filter(|run| run.game.teams.is_some());
        let mut mates = self.mates_of(of_teams.map(|run| run.number).collect()).await?;
        runs.iter_mut().for_each(|run| run.mates = mates.remove(&run.number).unwrap_or_default());
        Ok(runs)
    }
}

#[cfg(test)]
mod tests {
    use sqlx::{AssertSqlSafe, Row};

    use crate::store::Store;

    #[tokio::test]
    async fn sqlite_finds_runs_by_their_index_and_walks_no_server() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("runeboard.db").display());
        let store = Store::open(&url, crate::games::catalogues()).await.unwrap();
        for (choice, index) in [
            ("account IS NOT NULL AND account = 'a' AND started_at = 4", "online_runs_by_start"),
            ("fingerprint IN (1, 2, 3, 4)", "runs_by_fingerprint"),
            ("outing IS NOT NULL AND outing IN (1)", "runs_by_outing"),
            ("player_id IN (1, 2, 3, 4) AND source = 'import'", "runs_by_player"),
            ("status <> 'approved' AND status IN ('withdrawn', 'unlinked')", "runs_off_the_boards"),
        ] {
            let explain =
                AssertSqlSafe(format!("EXPLAIN QUERY PLAN {}", super::select(choice, "")));
            let plan = sqlx::query(explain).bind(1).fetch_all(&store.database.readers).await;
            let plan = String::from_iter(plan.unwrap().iter().map(|it| it.get::<String, _>(3)));
            assert!(plan.contains(index), "{choice}: {plan}");
        }
    }
}
