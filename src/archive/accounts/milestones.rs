//! The milestones of the accounts that are watched.

use std::collections::HashSet;

use anyhow::Result;
use sqlx::{Any, AssertSqlSafe, Executor, FromRow};

use super::games::OF_ACCOUNT;
use crate::archive::Archive;
use crate::archive::ingest::writer::Writer;
use crate::archive::milestone::ArchivedMilestone;
use crate::model::Account;
use crate::time::Moment;

const COLUMNS: &str = "id, source, name, started, reached, kind, sentence, version, species, \
    background, god, place, level, turns, seconds, runes, gems, chose_seed";

#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct MilestoneRow {
    pub id: i64,
    #[sqlx(flatten)]
    pub milestone: ArchivedMilestone,
}

impl Archive {
    /// Keeps milestones for these accounts from now on, whichever process follows, and deletes
    /// those of any other. It writes nothing if the list is as it was.
    pub async fn watch(&self, accounts: &HashSet<Account>) -> Result<()> {
        let Some(readers) = self.database.readers().await? else { return Ok(()) };
        if watched(readers).await? == *accounts {
            return Ok(());
        }
        let mut writer = Writer::begin(&self.database).await?;
        let before = watched(writer.connection()).await?;
        for Account { source, name } in before.difference(accounts) {
            for sql in [
                "DELETE FROM watched WHERE source = $1 AND name = $2",
                "DELETE FROM milestones WHERE source = $1 AND name = $2",
            ] {
                sqlx::query(sql).bind(source).bind(name).execute(writer.connection()).await?;
            }
        }
        let new = Vec::from_iter(accounts.difference(&before));
        let adding =
            writer.connection().insert("watched", "source, name", &new, |query, account| {
                query.bind(&account.source).bind(&account.name)
            });
        adding.await?;
        writer.commit().await
    }

    /// The account's first `limit` milestones with a greater id, in the order of their ids.
    pub async fn milestones_after(
        &self,
        account: &Account,
        id: i64,
        limit: i64,
    ) -> Result<Vec<MilestoneRow>> {
        let Some(readers) = self.database.readers().await? else { return Ok(Vec::new()) };
        let query = sqlx::query_as(
            "SELECT * FROM milestones WHERE source = $1 AND name = $2 AND id > $3 ORDER BY id LIMIT $4",
        );
        let query = query.bind(&account.source).bind(&account.name).bind(id).bind(limit);
        Ok(query.fetch_all(readers).await?)
    }

    /// Those of the game that the account began at a moment, in order.
    pub async fn milestones_of_game(
        &self,
        account: &Account,
        started: Moment,
    ) -> Result<Vec<ArchivedMilestone>> {
        let Some(readers) = self.database.readers().await? else { return Ok(Vec::new()) };
        let query = sqlx::query_as(
            "SELECT * FROM milestones WHERE source = $1 AND name = $2 AND started = $3 ORDER BY turns, id",
        );
        let query = query.bind(&account.source).bind(&account.name).bind(started);
        Ok(query.fetch_all(readers).await?)
    }

    /// The account's latest milestone in a game that hasn't ended.
    pub async fn in_progress(&self, account: &Account) -> Result<Option<ArchivedMilestone>> {
        let Some(readers) = self.database.readers().await? else { return Ok(None) };
        let sql = format!(
            "SELECT * FROM milestones WHERE source = $1 AND name = $2 AND started NOT IN (
                SELECT started FROM games WHERE {OF_ACCOUNT} AND started IS NOT NULL)
             ORDER BY reached DESC, id DESC LIMIT 1"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(&account.source).bind(&account.name);
        Ok(query.fetch_optional(readers).await?)
    }
}

impl Writer<'_> {
    /// Stores those of watched accounts.
    pub async fn add_milestones(&mut self, mut milestones: Vec<ArchivedMilestone>) -> Result<()> {
        if milestones.is_empty() {
            return Ok(());
        }
        let (watched, is_welcome) = (watched(self.connection()).await?, self.welcome().await?);
        milestones.retain(|it| {
            watched.contains(&Account::new(&it.source, &it.name)) && is_welcome(&it.name)
        });
        let rows: Vec<_> = (self.head.last_milestone + 1..).zip(milestones).collect();
        self.head.last_milestone += rows.len() as i64;
        let adding = self.connection().insert("milestones", COLUMNS, &rows, |query, (id, it)| {
            let query = query.bind(id).bind(&it.source).bind(&it.name).bind(it.started);
            let query = query.bind(it.reached).bind(&it.kind).bind(&it.sentence).bind(&it.version);
            let query = query.bind(&it.species).bind(&it.background).bind(&it.god).bind(&it.place);
            let query = query.bind(it.level).bind(it.turns).bind(it.seconds).bind(it.runes);
            query.bind(it.gems).bind(it.chose_seed)
        });
        Ok(adding.await?)
    }
}

async fn watched(db: impl Executor<'_, Database = Any>) -> Result<HashSet<Account>> {
    let accounts = sqlx::query_as("SELECT source, name FROM watched").fetch_all(db).await?;
    Ok(accounts.into_iter().map(|(source, name)| Account { source, name }).collect())
}
