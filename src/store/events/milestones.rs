//! The milestones of members' online games.

use sqlx::FromRow;

use crate::db::columns::{Json, listed, to_json};
use crate::error::Result;
use crate::model::{Account, EventRules, Milestone, Player, PlayerId, Run};
use crate::scoring::Stats;
use crate::store::runs::rows::select;
use crate::store::{Db, Tx};
use crate::time::Moment;

const IN_ORDER: &str = "ORDER BY s.started, s.source, s.name_key, s.reached, s.turn, s.digest";
const MILESTONES_ERASED_AT_ONCE: u64 = 5_000;

#[derive(FromRow)]
struct MilestoneRow {
    source: String,
    name_key: String,
    started: Moment,
    reached: Moment,
    turn: i64,
    digest: i64,
    #[sqlx(rename = "answers")]
    stats: Json<Stats>,
    player_id: PlayerId,
    #[sqlx(default)]
    player: String,
}

impl From<MilestoneRow> for Milestone {
    fn from(row: MilestoneRow) -> Self {
        let MilestoneRow { source, name_key, started, reached, turn, digest, stats, .. } = row;
        let account = Account { source, name: name_key };
        Self { account, started, reached, turn, digest, stats: stats.0 }
    }
}

impl Db {
    /// The milestones of every game that began at one of these moments, a game at a time.
    pub async fn milestones_begun_at(&mut self, starts: &[Moment]) -> Result<Vec<Milestone>> {
        let starts = listed(starts.iter().map(|start| start.unix()));
        let sql = format!(
            "SELECT * FROM steps s WHERE server_id = $1 AND started IN ({starts}) {IN_ORDER}"
        );
        self.rows_as::<MilestoneRow, _>(self.assembled(sql).persistent(false)).await
    }

    pub async fn milestones_of(
        &mut self,
        player: PlayerId,
        skip: i64,
        limit: i64,
    ) -> Result<Vec<Milestone>> {
        let sql = format!(
            "SELECT * FROM steps s WHERE server_id = $1 AND player_id = $2 {IN_ORDER} LIMIT $4 OFFSET $3"
        );
        self.rows_as::<MilestoneRow, _>(self.assembled(sql).bind(player).bind(skip).bind(limit))
            .await
    }

    /// The milestones reached during an event, of the games that began in it and have no run that
    /// could stand for them. A ruling on a run that came too late still holds.
    pub async fn unfinished_milestones(
        &mut self,
        rules: &EventRules,
        only: Option<PlayerId>,
    ) -> Result<Vec<(Player, Milestone)>> {
        let excluded = listed(rules.excluded.iter().copied());
        let query = self.assembled(format!(
            "SELECT s.*, p.name AS player
             FROM (SELECT DISTINCT started, source, name_key, player_id FROM steps
                   WHERE server_id = $1 AND started >= $2 AND started < $3
                   AND ($6 IS NULL OR player_id = $6)) g
             CROSS JOIN players p CROSS JOIN steps s
             WHERE NOT EXISTS (
                 SELECT 1 FROM runs r WHERE r.server_id = $1 AND r.account IS NOT NULL
                 AND r.account = g.source || '/' || g.name_key AND r.started_at = g.started
                 AND ((r.played_at < $3 AND (r.number <= $5 OR r.linked_at < $4))
                      OR r.number IN ({excluded})
                      OR r.status IN ('void', 'rejected') OR r.player_id <> g.player_id))
             AND p.server_id = $1 AND p.player_id = g.player_id AND p.banned = 0
             AND s.server_id = $1 AND s.started = g.started AND s.source = g.source
             AND s.name_key = g.name_key AND s.reached < $3
             AND EXISTS (
                 SELECT 1 FROM holdings h WHERE h.server_id = $1 AND h.name_key = g.name_key
                 AND h.source IN ('', g.source) AND h.player_id = g.player_id
                 AND h.unlinked_at IS NULL AND (s.stored_at <= $4 OR h.linked_at < $4))
             {IN_ORDER}"
        ));
        let query = query.bind(rules.starts_at).bind(rules.ends_at);
        let query = query.bind(rules.closed_at.map_or(i64::MAX, Moment::unix));
        let query = query.bind(rules.last_run.map_or(i64::MAX, i64::from)).bind(only);
        let rows = self.rows::<MilestoneRow>(query.persistent(rules.excluded.is_empty())).await?;
        let player = |row: &MilestoneRow| Player { id: row.player_id, name: row.player.clone() };
        Ok(rows.into_iter().map(|row| (player(&row), row.into())).collect())
    }

    /// The run of the game that a milestone is of, once that has ended.
    pub async fn run_after(&mut self, milestone: &Milestone) -> Result<Option<Run>> {
        let choice = "account IS NOT NULL AND account = $2 || '/' || $3 AND started_at = $4";
        let query = self.assembled(select(choice, ""));
        let query = query
            .bind(&milestone.account.source)
            .bind(&milestone.account.name)
            .bind(milestone.started);
        Ok(self.runs(query).await?.pop())
    }
}

impl Tx {
    /// One that is stored already goes to the account's present holder.
    pub async fn add_milestones(
        &mut self,
        player: PlayerId,
        milestones: &[Milestone],
        now: Moment,
    ) -> Result<()> {
        let columns =
            "started, source, name_key, digest, player_id, reached, turn, stored_at, answers";
        let again = "ON CONFLICT (server_id, started, source, name_key, digest)
                     DO UPDATE SET player_id = excluded.player_id";
        self.insert("steps", columns, again, milestones, |query, milestone| {
            let query = query
                .bind(milestone.started)
                .bind(&milestone.account.source)
                .bind(&milestone.account.name);
            let query = query
                .bind(milestone.digest)
                .bind(player)
                .bind(milestone.reached)
                .bind(milestone.turn);
            query.bind(now).bind(to_json(&milestone.stats))
        })
        .await
    }

    /// Says whether those were the last.
    pub async fn erase_some_milestones(&mut self, player: PlayerId) -> Result<bool> {
        let key = "server_id, started, source, name_key, digest";
        let query = self.assembled(format!(
            "DELETE FROM steps WHERE ({key}) IN (SELECT {key} FROM steps
             WHERE server_id = $1 AND player_id = $2 LIMIT {MILESTONES_ERASED_AT_ONCE})"
        ));
        Ok(self.rows_changed_by(query.bind(player)).await? < MILESTONES_ERASED_AT_ONCE)
    }
}
