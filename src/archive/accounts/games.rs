//! Reading an account's games, and forgetting a name.

use anyhow::Result;
use reqwest::Url;
use sqlx::{AssertSqlSafe, FromRow};

use crate::archive::Archive;
use crate::archive::game::ArchivedGame;
use crate::archive::ingest::writer::Writer;
use crate::archive::tables::{GAMES, Layout};
use crate::model::Account;
use crate::runtime::sources::{self, Version};
use crate::text::{self, date};

/// True of the games or the milestones of the source `$1` and the name `$2`.
pub const OF_ACCOUNT: &str =
    "source = (SELECT id FROM terms WHERE terms.kind = 'source' AND folded = $1)
    AND name = (SELECT id FROM terms WHERE terms.kind = 'name' AND folded = $2)";

#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct GameRow {
    pub id: i64,
    #[sqlx(flatten)]
    pub game: ArchivedGame,
}

impl Archive {
    /// The account's first `limit` games with a greater id, in the order of their ids.
    pub async fn games_after(
        &self,
        account: &Account,
        id: i64,
        limit: i64,
    ) -> Result<Vec<GameRow>> {
        let Some(readers) = self.database.readers().await? else { return Ok(Vec::new()) };
        // The sums keep a planner from walking every later game in the order of its id.
        let sql = format!(
            "SELECT {} FROM (
                SELECT * FROM games WHERE {OF_ACCOUNT} AND id + 0 > $3 ORDER BY id + 0 LIMIT $4
             ) AS games ORDER BY id",
            GAMES.spelt_out()
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(&account.source).bind(&account.name);
        Ok(query.bind(id).bind(limit).fetch_all(readers).await?)
    }

    /// A name as its latest game on the source has it.
    pub async fn spelling(&self, source: &str, name: &str) -> Result<Option<String>> {
        let Some(readers) = self.database.readers().await? else { return Ok(None) };
        let sql = format!(
            "SELECT text FROM terms WHERE kind = 'spelling' AND id = (
                SELECT spelling FROM games WHERE {OF_ACCOUNT} ORDER BY ended + 0 DESC LIMIT 1)"
        );
        let query = sqlx::query_scalar(AssertSqlSafe(sql)).bind(source).bind(text::fold(name));
        Ok(query.fetch_optional(readers).await?)
    }

    /// How many games a name has on each source, the most first.
    pub async fn games_by_source(&self, name: &str) -> Result<Vec<(Account, i64)>> {
        let Some(readers) = self.database.readers().await? else { return Ok(Vec::new()) };
        let query = sqlx::query_as::<_, (String, i64)>(
            "SELECT (SELECT text FROM terms WHERE terms.kind = 'source' AND terms.id = source), COUNT(*)
             FROM games WHERE name = (SELECT id FROM terms WHERE terms.kind = 'name' AND folded = $1)
             GROUP BY source ORDER BY 2 DESC, 1",
        );
        let counts = query.bind(text::fold(name)).fetch_all(readers).await?.into_iter();
        Ok(counts.map(|(source, games)| (Account::new(&source, name), games)).collect())
    }

    pub async fn count_games(&self) -> Result<i64> {
        let Some(readers) = self.database.readers().await? else { return Ok(0) };
        Ok(sqlx::query_scalar("SELECT games FROM head").fetch_one(readers).await?)
    }

    /// Where the game's source keeps its morgue, if that is known.
    pub fn morgue(&self, game: &ArchivedGame) -> Option<Url> {
        let source = self.source(&game.source)?;
        // A beta is played where its release will be.
        let release =
            game.series.trim_end_matches(if game.version.contains("-a") { "" } else { "-a" });
        let version = match sources::release(release) {
            Some(release) => Version::Release(release),
            None => source.versions.trunks().next().unwrap_or(Version::Trunk("trunk".into())),
        };
        let stamp = date::utc(game.ended).strftime("%Y%m%d-%H%M%S").to_string();
        Some(source.morgue.as_ref()?.of_player(&version, &game.spelling.replace(' ', ""), &stamp))
    }

    /// Deletes a name's games and milestones on every source, and takes no more of them.
    /// Returns how many games and milestones there were.
    pub async fn forget(&self, name: &str) -> Result<(u64, u64)> {
        // Texts are deleted, so a new generation tells every process to drop those that it knows.
        self.database.last_write.lock().await.take();
        let (name, mut writer) = (text::fold(name), Writer::begin(&self.database).await?);
        let bar = sqlx::query("INSERT INTO forgotten (digest) VALUES ($1) ON CONFLICT DO NOTHING");
        bar.bind(text::digest(&name)).execute(writer.connection()).await?;
        let mut counts = [0; 2];
        for (table, count) in Layout::BOTH.into_iter().zip(&mut counts) {
            let delete = sqlx::query_scalar(AssertSqlSafe(format!(
                "DELETE FROM {} WHERE name = (SELECT id FROM terms WHERE terms.kind = 'name' AND folded = $1)
                 RETURNING id",
                table.name
            )));
            let ids: Vec<i64> = delete.bind(&name).fetch_all(writer.connection()).await?;
            writer.restamp_parts_with(table, &ids).await?;
            *count = ids.len() as u64;
        }
        let [games, milestones] = counts;
        let delete =
            sqlx::query("DELETE FROM terms WHERE kind IN ('name', 'spelling') AND folded = $1");
        delete.bind(&name).execute(writer.connection()).await?;
        writer.games_gained -= games as i64;
        writer.commit().await?;
        // This process's writer has just remembered the name's id again.
        self.database.last_write.lock().await.take();
        self.write_columns().await?;
        Ok((games, milestones))
    }
}
