//! Connections for look-ups: apart from every other command's, and with a limit on their time
//! that the database itself enforces.

use std::time::{Duration, Instant};

use futures_util::TryStreamExt;
use sqlx::AssertSqlSafe;
use sqlx::any::AnyRow;
use tokio::time::timeout;

use super::errors::{CANCELLED, has_code};
use super::{Connection, Pool, Query};
use crate::error::{Refusal, Result, refuse};
use crate::model::ServerId;
use crate::runtime::gate::{Gate, Pass};

const MAX_LOOKUP_TIME: Duration = Duration::from_secs(10);
const CONNECTIONS: u32 = 8;
const AT_ONCE_IN_A_SERVER: usize = 2;

pub struct TimeLimitedPool {
    pool: Pool,
    turns: Gate<ServerId>,
}

pub struct TimeLimited {
    connection: Connection,
    deadline: Deadline,
    _turn: Pass,
}

#[derive(Clone, Copy)]
pub struct Deadline {
    limit: Duration,
    at: Instant,
}

/// The values of a statement whose text is put together from our own constants.
#[derive(Debug, Default)]
pub struct BindValues(Vec<Value>);

#[derive(Debug)]
enum Value {
    Number(i64),
    Text(String),
}

impl BindValues {
    /// Returns its placeholder.
    pub fn number(&mut self, number: impl Into<i64>) -> String {
        self.0.push(Value::Number(number.into()));
        format!("${}", self.0.len())
    }

    pub fn text(&mut self, text: &str) -> String {
        self.0.push(Value::Text(text.to_owned()));
        format!("${}", self.0.len())
    }

    fn query(&self, sql: &str) -> Query<'_> {
        self.0.iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, value| match value {
            Value::Number(number) => query.bind(*number),
            Value::Text(text) => query.bind(text.clone()),
        })
    }
}

impl TimeLimitedPool {
    pub(super) fn new(url: &str, settings: &str) -> sqlx::Result<Self> {
        let pool = Pool::waiting(url, CONNECTIONS, settings, MAX_LOOKUP_TIME)?;
        Ok(Self { pool, turns: Gate::new(AT_ONCE_IN_A_SERVER) })
    }

    pub async fn begin(&self, server: ServerId) -> Result<TimeLimited> {
        self.begin_within(server, MAX_LOOKUP_TIME).await
    }

    async fn begin_within(&self, server: ServerId, limit: Duration) -> Result<TimeLimited> {
        let Ok(turn) = timeout(2 * MAX_LOOKUP_TIME, self.turns.pass(server)).await else {
            return refuse("This server has too many slow look-ups waiting. Try again shortly.");
        };
        let connection = self.pool.acquire().await?;
        Ok(TimeLimited {
            connection,
            deadline: Deadline { limit, at: Instant::now() + limit },
            _turn: turn,
        })
    }

    pub(super) async fn close(&self) {
        self.pool.close().await;
    }
}

impl TimeLimited {
    /// For work between statements.
    pub fn deadline(&self) -> Deadline {
        self.deadline
    }

    pub async fn rows(&mut self, sql: &str, values: &BindValues) -> Result<Vec<AnyRow>> {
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
        values: &BindValues,
        each: impl FnMut(AnyRow) -> sqlx::Result<()>,
    ) -> Result<()> {
        self.deadline.require_time()?;
        match self.stream(values.query(sql), each).await {
            Err(error) if has_code(&error, CANCELLED) => Err(self.deadline.too_slow().into()),
            other => Ok(other?),
        }
    }

    async fn stream(
        &mut self,
        query: Query<'_>,
        mut each: impl FnMut(AnyRow) -> sqlx::Result<()>,
    ) -> sqlx::Result<()> {
        self.connection.cancel_at(self.deadline.at).await?;
        let mut rows = query.fetch(&mut self.connection);
        while let Some(row) = rows.try_next().await? {
            each(row)?;
        }
        Ok(())
    }
}

impl Deadline {
    pub fn require_time(self) -> Result<(), Refusal> {
        if Instant::now() < self.at { Ok(()) } else { Err(self.too_slow()) }
    }

    fn too_slow(self) -> Refusal {
        let seconds = self.limit.as_secs_f64();
        Refusal::new(format!(
            "That took over {seconds} seconds, which is the limit, so it was stopped. Narrow it \
             to a player, a version or wins."
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    const ENDLESS: &str =
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n";

    #[tokio::test]
    async fn an_endless_query_is_cancelled_and_holds_up_no_other_server() {
        let url = std::env::var("TEST_DATABASE_URL").unwrap_or("sqlite::memory:".to_owned());
        let pool = TimeLimitedPool::new(&url, "").unwrap();
        let (busy, other, none) = (ServerId::new(1), ServerId::new(2), BindValues::default());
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
