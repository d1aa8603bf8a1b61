//! The baseline for look-ups: the same games in Sequell's layout, on PostgreSQL.
//!
//! Sequell has 86 columns, most of them numbers that stand for texts, with an index each. Here
//! the columns that no query reads hold zeros and have no index, which a query never notices.
//! Texts are given by their numbers, which spares it Sequell's joins.

use std::time::Instant;

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::harness::Database;
use crate::measure::median;

const READ: &str = "id, name, ended, score, seconds, level, ending, killer, killer_group, \
    combination, species, god, place, series";
const COLUMNS: usize = 86;
const GAMES_AT_ONCE: i64 = 100_000;

pub struct Sequell(PgConnection);

impl Sequell {
    pub async fn copy_of(archive: &Database, database: &Database) -> Self {
        let mut this = Self(PgConnection::connect(&database.url).await.unwrap());
        let read: Vec<&str> = READ.split(", ").collect();
        let others = (read.len()..COLUMNS).map(|nth| format!("other_{nth} INTEGER DEFAULT 0"));
        let columns = read.iter().map(|name| format!("{name} INTEGER")).chain(others);
        this.run(&format!("CREATE UNLOGGED TABLE games ({})", Vec::from_iter(columns).join(", ")))
            .await;

        let fields = read.iter().map(|name| format!("COALESCE(CAST({name} AS TEXT), '')"));
        let line = Vec::from_iter(fields).join(" || ',' || ");
        let (last, mut source) =
            (archive.number("SELECT last_game FROM head").await, archive.connect().await);
        let mut copy =
            this.0.copy_in_raw(&format!("COPY games ({READ}) FROM STDIN CSV")).await.unwrap();
        for after in (0..last).step_by(GAMES_AT_ONCE as usize) {
            let sql =
                format!("SELECT string_agg({line}, '\n') FROM games WHERE id > $1 AND id <= $2");
            let lines =
                sqlx::query_scalar(AssertSqlSafe(sql)).bind(after).bind(after + GAMES_AT_ONCE);
            let lines: String = lines.fetch_one(&mut source).await.unwrap();
            copy.send((lines + "\n").into_bytes()).await.unwrap();
        }
        copy.finish().await.unwrap();
        this.run("VACUUM ANALYZE games").await;
        for name in read {
            this.run(&format!("CREATE INDEX ON games ({name})")).await;
        }
        this.run("SET jit = off").await;
        this
    }

    async fn run(&mut self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.0).await.unwrap();
    }

    /// The median in milliseconds, once it is warm.
    pub async fn time(&mut self, sql: &str, tries: usize) -> f64 {
        let mut times = Vec::new();
        for _ in 0..=tries {
            let started = Instant::now();
            self.run(sql).await;
            times.push(started.elapsed());
        }
        median(times.split_off(1))
    }

    /// It is gigabytes.
    pub async fn discard(mut self) {
        self.run("DROP TABLE games").await;
    }
}

/// Sequell counts the games, and then fetches one.
pub fn game(test: &str, order: &str) -> String {
    format!(
        "SELECT COUNT(*) FROM games WHERE {test}; SELECT * FROM games WHERE {test} ORDER BY {order} LIMIT 1"
    )
}

pub fn groups(test: &str, by: &str, values: &str) -> String {
    format!("SELECT {by}, COUNT(*){values} FROM games WHERE {test} GROUP BY {by} ORDER BY 2 DESC")
}
