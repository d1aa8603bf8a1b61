//! Connections for look-ups: apart from every other command's, and with a limit on their time
//! that the database itself enforces.

use std::time::{Duration, Instant};

use futures_util::TryStreamExt;
use sqlx::any::{AnyPoolOptions, AnyRow};
use sqlx::pool::PoolConnection;
use sqlx::sqlite::SqlitePoolOptions;
use sqlx::{Any, AnyPool, AssertSqlSafe, Database, Encode, Sqlite, SqlitePool, Type};
use tokio::time::timeout;

use super::connect::checked_when_idle;
use crate::error::{Error, Refusal, Result, refuse};
use crate::model::ServerId;
use crate::runtime::gate::{Gate, Pass};

const LONGEST_LOOKUP: Duration = Duration::from_secs(10);
const CONNECTIONS: u32 = 8;
const AT_ONCE_IN_A_SERVER: usize = 2;
/// SQLite looks at the clock after this many steps, which is about once a millisecond.
const STEPS: i32 = 100_000;
/// PostgreSQL limits each statement, and is told what time is left when that has shrunk by this.
const LEEWAY: Duration = Duration::from_millis(100);
/// SQLite's `SQLITE_INTERRUPT`, and PostgreSQL's `query_canceled`.
const CANCELLED: [&str; 2] = ["9", "57014"];

/// SQLite's is typed, because `Any` hides the progress handler.
enum Pool {
    Sqlite(SqlitePool),
    Postgres(AnyPool),
}

enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    /// With when it was last told its limit.
    Postgres(PoolConnection<Any>, Option<Instant>),
}

pub struct TimedPool {
    pool: Pool,
    turns: Gate<ServerId>,
}

pub struct Timed {
    connection: Connection,
    limit: Duration,
    deadline: Instant,
    _turn: Pass,
}

/// The values of a statement whose text is put together from our own constants.
#[derive(Debug, Default)]
pub struct Bound(Vec<Value>);

#[derive(Debug)]
enum Value {
    Number(i64),
    Text(String),
}

impl Bound {
    /// Returns its placeholder.
    pub fn number(&mut self, number: impl Into<i64>) -> String {
        self.0.push(Value::Number(number.into()));
        format!("${}", self.0.len())
    }

    pub fn text(&mut self, text: &str) -> String {
        self.0.push(Value::Text(text.to_owned()));
        format!("${}", self.0.len())
    }

    fn query<Db: Database>(&self, sql: &str) -> sqlx::query::Query<'_, Db, Db::Arguments>
    where
        i64: Type<Db> + for<'q> Encode<'q, Db>,
        String: Type<Db> + for<'q> Encode<'q, Db>,
    {
        self.0.iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, value| match value {
            Value::Number(number) => query.bind(*number),
            Value::Text(text) => query.bind(text.clone()),
        })
    }
}

impl TimedPool {
    /// Connects only when it is used. `postgres_session` is run on each connection to PostgreSQL.
    pub fn new(url: &str, postgres_session: &'static str) -> sqlx::Result<Self> {
        let pool = if url.starts_with("sqlite") {
            let options = url.parse::<sqlx::sqlite::SqliteConnectOptions>()?;
            let pool = SqlitePoolOptions::new().max_connections(CONNECTIONS);
            let pool = pool.test_before_acquire(false).acquire_timeout(LONGEST_LOOKUP);
            Pool::Sqlite(pool.connect_lazy_with(options.pragma("query_only", "ON")))
        } else {
            let pool = checked_when_idle(AnyPoolOptions::new().max_connections(CONNECTIONS));
            let pool = pool.acquire_timeout(LONGEST_LOOKUP).after_connect(move |connection, _| {
                Box::pin(async move {
                    // A plan for one player or god is no plan for another.
                    let settings =
                        format!("{postgres_session}; SET plan_cache_mode = force_custom_plan");
                    sqlx::raw_sql(AssertSqlSafe(settings)).execute(connection).await.map(drop)
                })
            });
            Pool::Postgres(pool.connect_lazy(url)?)
        };
        Ok(Self { pool, turns: Gate::new(AT_ONCE_IN_A_SERVER) })
    }

    pub async fn begin(&self, server: ServerId) -> Result<Timed> {
        self.begin_within(server, LONGEST_LOOKUP).await
    }

    async fn begin_within(&self, server: ServerId, limit: Duration) -> Result<Timed> {
        let Ok(turn) = timeout(2 * LONGEST_LOOKUP, self.turns.pass(server)).await else {
            return refuse("This server has too many slow look-ups waiting. Try again shortly.");
        };
        let mut connection = match &self.pool {
            Pool::Sqlite(pool) => Connection::Sqlite(pool.acquire().await?),
            Pool::Postgres(pool) => Connection::Postgres(pool.acquire().await?, None),
        };
        let deadline = Instant::now() + limit;
        if let Connection::Sqlite(connection) = &mut connection {
            let may_go_on = move || Instant::now() < deadline;
            connection.lock_handle().await?.set_progress_handler(STEPS, may_go_on);
        }
        Ok(Timed { connection, limit, deadline, _turn: turn })
    }

    pub async fn close(&self) {
        match &self.pool {
            Pool::Sqlite(pool) => pool.close().await,
            Pool::Postgres(pool) => pool.close().await,
        }
    }
}

impl Timed {
    pub fn is_sqlite(&self) -> bool {
        matches!(self.connection, Connection::Sqlite(_))
    }

    pub async fn rows(&mut self, sql: &str, values: &Bound) -> Result<Vec<AnyRow>> {
        let mut rows = Vec::new();
        let keep = |row| {
            rows.push(row);
            Ok(())
        };
        self.each(sql, values, keep).await?;
        Ok(rows)
    }

    pub async fn each(
        &mut self,
        sql: &str,
        values: &Bound,
        each: impl FnMut(AnyRow) -> sqlx::Result<()>,
    ) -> Result<()> {
        let left = self.deadline.saturating_duration_since(Instant::now()).as_millis();
        if left == 0 {
            return Err(self.too_slow());
        }
        self.stream(sql, values, left, each).await.map_err(|error| {
            match error.as_database_error().and_then(|error| error.code()) {
                Some(code) if CANCELLED.contains(&&*code) => self.too_slow(),
                _ => error.into(),
            }
        })
    }

    async fn stream(
        &mut self,
        sql: &str,
        values: &Bound,
        milliseconds: u128,
        mut each: impl FnMut(AnyRow) -> sqlx::Result<()>,
    ) -> sqlx::Result<()> {
        match &mut self.connection {
            Connection::Sqlite(connection) => {
                let mut rows = values.query::<Sqlite>(sql).fetch(&mut **connection);
                while let Some(row) = rows.try_next().await? {
                    each(AnyRow::try_from(&row)?)?;
                }
            }
            Connection::Postgres(connection, limited_at) => {
                if limited_at.is_none_or(|then| then.elapsed() > LEEWAY) {
                    *limited_at = Some(Instant::now());
                    let limit = format!("SET statement_timeout = {milliseconds}");
                    sqlx::raw_sql(AssertSqlSafe(limit)).execute(&mut **connection).await?;
                }
                let mut rows = values.query::<Any>(sql).fetch(&mut **connection);
                while let Some(row) = rows.try_next().await? {
                    each(row)?;
                }
            }
        }
        Ok(())
    }

    fn too_slow(&self) -> Error {
        let seconds = self.limit.as_secs_f64();
        Refusal::new(format!(
            "That took over {seconds} seconds, which is the limit, so it was stopped. Narrow it \
             to a player, a version or wins."
        ))
        .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENDLESS: &str =
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n";

    #[tokio::test]
    async fn an_endless_query_is_cancelled_and_holds_up_no_other_server() {
        sqlx::any::install_default_drivers();
        let url = std::env::var("TEST_DATABASE_URL").unwrap_or("sqlite::memory:".to_owned());
        let pool = TimedPool::new(&url, "SET jit = off").unwrap();
        let (busy, other, none) = (ServerId::new(1), ServerId::new(2), Bound::default());
        let mut first = pool.begin_within(busy, Duration::from_millis(500)).await.unwrap();
        let _second = pool.begin(busy).await.unwrap();

        assert!(timeout(Duration::from_millis(20), pool.begin(busy)).await.is_err());
        let rows = pool.begin(other).await.unwrap().rows("SELECT 1", &none).await.unwrap();
        assert_eq!(rows.len(), 1);

        let Err(Error::Refusal(refusal)) = first.rows(ENDLESS, &none).await else { panic!() };
        assert!(refusal.to_string().starts_with("That took over 0.5 seconds"));
        drop(first);
        let rows = pool.begin(busy).await.unwrap().rows("SELECT 1", &none).await.unwrap();
        assert_eq!(rows.len(), 1);
    }
}
