//! Reading an account's milestones.

use anyhow::Result;
use sqlx::{AssertSqlSafe, FromRow};

use super::games::OF_ACCOUNT;
use crate::archive::Archive;
use crate::archive::milestone::ArchivedMilestone;
use crate::archive::tables::MILESTONES;
use crate::model::Account;
use crate::time::Moment;

#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct MilestoneRow {
    pub id: i64,
    #[sqlx(flatten)]
    pub milestone: ArchivedMilestone,
}

impl Archive {
    /// The account's first `limit` milestones with a greater id, in the order of their ids.
    pub async fn milestones_after(
        &self,
        account: &Account,
        id: i64,
        limit: i64,
    ) -> Result<Vec<MilestoneRow>> {
        let Some(readers) = self.database.readers().await? else { return Ok(Vec::new()) };
        // The sums keep a planner from walking every later milestone in the order of its id.
        let sql = select("id + 0 > $3 ORDER BY id + 0 LIMIT $4", "id");
        let query = sqlx::query_as(sql).bind(&account.source).bind(&account.name);
        Ok(query.bind(id).bind(limit).fetch_all(readers).await?)
    }

    /// Those of the game that the account began at a moment, in order.
    pub async fn milestones_of_game(
        &self,
        account: &Account,
        started: Moment,
    ) -> Result<Vec<ArchivedMilestone>> {
        let Some(readers) = self.database.readers().await? else { return Ok(Vec::new()) };
        let query = sqlx::query_as(select("started = $3", "turns, id"));
        let query = query.bind(&account.source).bind(&account.name).bind(started);
        Ok(query.fetch_all(readers).await?)
    }

    /// The account's latest milestone in a game that hasn't ended. A version has one saved game for
    /// each account, so a later game of it shows that this one was lost.
    pub async fn in_progress(&self, account: &Account) -> Result<Option<MilestoneRow>> {
        let Some(readers) = self.database.readers().await? else { return Ok(None) };
        let latest = format!(
            "started NOT IN (SELECT started FROM games WHERE {OF_ACCOUNT} AND started IS NOT NULL)
             AND NOT EXISTS (SELECT 1 FROM games WHERE games.name = milestones.name
                AND games.ended > milestones.reached AND games.started > milestones.started
                AND games.source = milestones.source AND games.chose_seed = milestones.chose_seed
                AND games.long_version = milestones.long_version)
             ORDER BY reached DESC, id DESC LIMIT 1"
        );
        let query = sqlx::query_as(select(&latest, "id")).bind(&account.source).bind(&account.name);
        Ok(query.fetch_optional(readers).await?)
    }
}

/// Texts are spelt out only for the account's milestones that are `chosen`.
fn select(chosen: &str, order: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "SELECT {} FROM (SELECT * FROM milestones WHERE {OF_ACCOUNT} AND {chosen}) AS milestones
         ORDER BY {order}",
        MILESTONES.spelt_out()
    ))
}
