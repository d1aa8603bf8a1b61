//! What the database takes to do the plain thing, with no bot in the way.

use std::time::Instant;

use sqlx::{AnyConnection, AssertSqlSafe, Connection};

use crate::harness::Site;
use crate::population::{Dice, Population};

const ROWS_PER_STATEMENT: u64 = 125;

/// Inserts rows into `runs`, for a server of its own, as durably as the bot does.
pub struct Inserter {
    connection: AnyConnection,
    sqlite: bool,
    population: Population,
    answers: String,
    dice: Dice,
    inserted: i64,
}

impl Inserter {
    /// Its rows are the size of those that `model` holds.
    pub async fn new(site: &Site, model: &Site, population: Population) -> Self {
        let sample = sqlx::query_scalar("SELECT answers FROM runs LIMIT 1");
        let answers = sample.fetch_one(&mut model.database.connect().await).await.unwrap();
        let (mut connection, sqlite) = (site.database.connect().await, site.database.is_sqlite());
        if sqlite {
            let as_the_bot = "PRAGMA synchronous = FULL; PRAGMA cache_size = -16000;
                PRAGMA wal_autocheckpoint = 4000; PRAGMA temp_store = MEMORY";
            sqlx::raw_sql(as_the_bot).execute(&mut connection).await.unwrap();
        }
        Self { connection, sqlite, population, answers, dice: Dice(7), inserted: 0 }
    }

    /// Inserts the population's rows in one commit, as an import does. Returns rows a second.
    pub async fn batched(mut self) -> f64 {
        let (sql, started) = (self.statement(), Instant::now());
        sqlx::raw_sql("BEGIN").execute(&mut self.connection).await.unwrap();
        for _ in 0..self.population.runs.div_ceil(ROWS_PER_STATEMENT) {
            self.insert(&sql).await;
        }
        sqlx::raw_sql("COMMIT").execute(&mut self.connection).await.unwrap();
        self.connection.close().await.unwrap();
        self.inserted as f64 / started.elapsed().as_secs_f64()
    }

    fn statement(&self) -> String {
        // SQLite is slow to bind numbered placeholders in their hundreds.
        let place = |at| if self.sqlite { "?".to_owned() } else { format!("${at}") };
        let game = self.population.game.key();
        let values = (0..ROWS_PER_STATEMENT).map(|row| {
            let bound: Vec<String> = (1..=5).map(|column| place(row * 5 + column)).collect();
            format!("(2, '{game}', 1, 'approved', 1800000000, 'import', 1, {})", bound.join(", "))
        });
        format!(
            "INSERT INTO runs (server_id, game, revision, status, submitted_at, source, origin,
                number, player_id, answers, score, fingerprint) VALUES {}",
            values.collect::<Vec<_>>().join(", ")
        )
    }

    async fn insert(&mut self, sql: &str) {
        let mut query = sqlx::query(AssertSqlSafe(sql));
        for _ in 0..ROWS_PER_STATEMENT {
            self.inserted += 1;
            let player = self.population.player_id(&mut self.dice) as i64;
            let (score, fingerprint) = (self.dice.roll(0..1 << 24), self.dice.roll(0..1 << 63));
            query = query.bind(self.inserted).bind(player).bind(&self.answers);
            query = query.bind(score as i64).bind(fingerprint as i64);
        }
        query.execute(&mut self.connection).await.unwrap();
    }
}
