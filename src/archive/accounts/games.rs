//! Reading an account's games, and forgetting a name.

use anyhow::Result;
use reqwest::Url;
use sqlx::{AssertSqlSafe, FromRow};

use crate::archive::Archive;
use crate::archive::game::ArchivedGame;
use crate::archive::ingest::writer::Writer;
use crate::archive::tables::GAMES;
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

    pub async fn count_games(&self) -> Result<i64> {
        let Some(readers) = self.database.readers().await? else { return Ok(0) };
        Ok(sqlx::query_scalar("SELECT games FROM head").fetch_one(readers).await?)
    }

    /// Where the game's source keeps its morgue, if that is known.
    pub fn morgue(&self, game: &ArchivedGame) -> Option<Url> {
        let source = self.source(&game.source)?;
        let version = match sources::release(&game.series) {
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
        writer.restamp_parts_of(&name).await?;
        let mut delete = async |rows: &str| {
            let delete = sqlx::query(AssertSqlSafe(format!("DELETE FROM {rows}"))).bind(&name);
            anyhow::Ok(delete.execute(writer.connection()).await?.rows_affected())
        };
        let own = "name = (SELECT id FROM terms WHERE terms.kind = 'name' AND folded = $1)";
        let games = delete(&format!("games WHERE {own}")).await?;
        let milestones = delete(&format!("milestones WHERE {own}")).await?;
        delete("terms WHERE kind IN ('name', 'spelling') AND folded = $1").await?;
        writer.games_gained -= games as i64;
        writer.commit().await?;
        self.database.last_write.lock().await.take();
        self.write_columns().await?;
        Ok((games, milestones))
    }
}
