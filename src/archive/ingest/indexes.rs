//! The indexes that only look-ups use. They aren't in a migration, because a large load goes
//! without them: keeping them up costs more for each game as they outgrow the cache.

use anyhow::Result;
use sqlx::AssertSqlSafe;

use crate::archive::Archive;
use crate::archive::database::SQLITE_WRITING;

const SQLITE: [(&str, &str); 6] = [
    ("games_by_end", "(ended)"),
    ("games_by_combination", "(combination, score)"),
    ("games_by_killer", "(killer, ended) WHERE killer IS NOT NULL"),
    ("games_by_killer_group", "(killer_group)"),
    ("games_by_god", "(god, species, level)"),
    ("games_by_series", "(series, name, ending)"),
];

/// Fewer and narrower: an index whose keys repeat takes a third of the room of one whose keys don't.
const POSTGRES: [(&str, &str); 5] = [
    ("games_by_end", "(ended)"),
    ("games_by_combination", "(combination)"),
    ("games_by_killer", "(killer) WHERE killer IS NOT NULL"),
    ("games_by_god", "(god, species, level)"),
    ("high_scores", "(score, combination) WHERE score >= 500000"),
];

/// Spelt as the index spells it. Wins have such a score, and few other games do.
pub const IS_HIGH_SCORE: &str = "score >= 500000";

/// SQLite would otherwise sort a whole index in memory.
const SQLITE_SORTING: &str = "PRAGMA temp_store = FILE; PRAGMA cache_size = -16000";
/// A bot has other uses for this much memory, but `archive add` has none.
const SQLITE_LOADING: &str = "PRAGMA cache_size = -40000";
const USUAL_LINE: u64 = 600;

impl Archive {
    fn indexes(&self) -> &'static [(&'static str, &'static str)] {
        if self.database.is_sqlite() { &SQLITE } else { &POSTGRES }
    }

    /// Drops them if logs of this size would grow the archive by half, and no bot is following.
    pub async fn prepare_to_load(&self, bytes: u64) -> Result<()> {
        if self.database.is_sqlite() {
            self.run_each(vec![SQLITE_LOADING.into()]).await?;
        }
        let games = self.head().await?.map_or(0, |head| head.last_game.unsigned_abs());
        if bytes / USUAL_LINE <= games / 2 || self.database.lock_for_following().await?.is_none() {
            return Ok(());
        }
        let drops = self.indexes().iter().map(|(name, _)| format!("DROP INDEX IF EXISTS {name}"));
        self.run_each(drops.collect()).await
    }

    /// Builds whichever are missing.
    pub async fn build_indexes(&self) -> Result<()> {
        let create =
            |(name, keys): &_| format!("CREATE INDEX IF NOT EXISTS {name} ON games {keys}");
        let mut statements: Vec<String> = self.indexes().iter().map(create).collect();
        if self.database.is_sqlite() {
            statements.insert(0, SQLITE_SORTING.into());
            statements.push(SQLITE_WRITING.into());
        } else {
            // PostgreSQL plans for rows that came in bulk as if they weren't there, until it has looked.
            statements.push("VACUUM (ANALYZE, SKIP_LOCKED) games, terms".into());
        }
        self.run_each(statements).await
    }

    async fn run_each(&self, statements: Vec<String>) -> Result<()> {
        let _turn = self.database.last_write.lock().await;
        let mut connection = self.database.open().await?.writers.acquire().await?;
        for sql in statements {
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await?;
        }
        Ok(())
    }
}
