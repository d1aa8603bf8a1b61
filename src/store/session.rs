//! A connection or a transaction, tied to one server.

use std::fmt::Write;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Row, SqlSafeStr, Transaction};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::{Engine, ServerId, Setup, Store};
use crate::error::Result;
use crate::gate::{Gate, Pass};

/// A queue this slow means that the database has stopped answering.
const WAIT_IN_QUEUE: Duration = Duration::from_secs(20);

pub(super) type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments>;

enum Connection {
    Reading(PoolConnection<Any>),
    Writing(Transaction<'static, Any>),
}

pub struct Db {
    pub server: ServerId,
    connection: Connection,
    /// Its places in the queues, given up after the connection is.
    passes: Vec<Pass>,
}

/// Holds the server's lock until it is committed, or dropped and so rolled back.
pub struct Tx {
    db: Db,
    pub setup: Setup,
    pub last_run: i64,
    sqlite: bool,
}

/// Where work waits before it takes a connection, so that no server can hold them all.
pub(super) struct Queues {
    reads: Gate<ServerId>,
    writes: Gate<ServerId>,
    batches: Arc<Semaphore>,
}

impl Queues {
    pub(super) fn new(engine: &Engine) -> Self {
        // SQLite's one writer is a fair queue already. Another before it would let a server
        // through only once for each batch of some other server's long job.
        let (writes, batches) = match engine {
            Engine::Sqlite(_) => (Semaphore::MAX_PERMITS, 1),
            Engine::Postgres => (1, 2),
        };
        Self {
            reads: Gate::new(4),
            writes: Gate::new(writes),
            batches: Arc::new(Semaphore::new(batches)),
        }
    }
}

async fn wait_at(gate: &Gate<ServerId>, server: ServerId) -> Result<Pass> {
    Ok(timeout(WAIT_IN_QUEUE, gate.pass(server)).await.map_err(|_| sqlx::Error::PoolTimedOut)?)
}

impl Store {
    pub async fn read(&self, server: ServerId) -> Result<Db> {
        let passes = vec![wait_at(&self.queues.reads, server).await?];
        let connection = Connection::Reading(self.readers.acquire().await?);
        Ok(Db { server, connection, passes })
    }

    pub async fn write(&self, server: ServerId) -> Result<Tx> {
        let sqlite = self.engine != Engine::Postgres;
        let passes = vec![self.write_turn(server).await?];
        // A plain BEGIN on SQLite fails, without waiting, when a reader turns writer.
        let begin = if sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" };
        let connection = Connection::Writing(self.writers.begin_with(begin).await?);
        let mut db = Db { server, connection, passes };
        let (setup, last_run) = db.lock_server(sqlite).await?;
        Ok(Tx { db, setup, last_run, sqlite })
    }

    /// For one batch of a long job. However many jobs there are, a command waits for one batch.
    pub async fn write_batch(&self, server: ServerId) -> Result<Tx> {
        let turn = self.batch_turn().await;
        let mut tx = self.write(server).await?;
        tx.db.passes.push(turn);
        Ok(tx)
    }

    /// For a single statement, which could otherwise wait for a row with a connection in hand.
    pub(super) async fn write_turn(&self, server: ServerId) -> Result<Pass> {
        wait_at(&self.queues.writes, server).await
    }

    pub(super) async fn batch_turn(&self) -> Pass {
        // SQLite's waiters poll, at worst every 100 ms, so a long job in one process would
        // starve the writes of another.
        if self.beside_a_bot && self.engine != Engine::Postgres {
            tokio::time::sleep(Duration::from_millis(110)).await;
        }
        self.queues.batches.clone().acquire_owned().await.expect("the queue is never closed")
    }
}

impl Db {
    pub(super) fn connection(&mut self) -> &mut AnyConnection {
        match &mut self.connection {
            Connection::Reading(connection) => connection,
            Connection::Writing(transaction) => transaction,
        }
    }

    /// Starts a query, with this server bound as `$1`.
    pub(super) fn sql(&self, sql: impl SqlSafeStr) -> Query<'static> {
        sqlx::query(sql).bind(self.server)
    }

    /// The same for SQL assembled from our own constants. Users' text is always bound.
    pub(super) fn assembled(&self, sql: String) -> Query<'static> {
        self.sql(AssertSqlSafe(sql))
    }

    pub(super) async fn all<T>(
        &mut self,
        query: Query<'_>,
        read: impl Fn(&AnyRow) -> Result<T>,
    ) -> Result<Vec<T>> {
        query.fetch_all(self.connection()).await?.iter().map(read).collect()
    }

    pub(super) async fn first<T>(
        &mut self,
        query: Query<'_>,
        read: impl Fn(&AnyRow) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(query, read).await?.into_iter().next())
    }

    /// The one number that a query gives, or 0.
    pub(super) async fn number(&mut self, query: Query<'_>) -> Result<i64> {
        let number = self.first(query, |row| Ok(row.try_get::<Option<i64>, _>(0)?)).await?;
        Ok(number.flatten().unwrap_or_default())
    }
}

impl Tx {
    pub async fn commit(self) -> Result<()> {
        if let Connection::Writing(transaction) = self.db.connection {
            transaction.commit().await?;
        }
        Ok(())
    }

    /// Returns how many rows changed.
    pub(super) async fn execute(&mut self, query: Query<'_>) -> Result<u64> {
        Ok(query.execute(self.connection()).await?.rows_affected())
    }

    /// Inserts rows many at a time. `columns` leaves out `server_id`, and so does `bind`.
    pub(super) async fn insert<'a, T>(
        &mut self,
        (table, columns, on_conflict): (&str, &str, &str),
        mut rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Result<()> {
        let width = columns.split(',').count() + 1;
        while !rows.is_empty() {
            // A few fixed sizes, so that each statement is prepared once.
            let size = if rows.len() >= 128 { 128 } else { rows.len().min(16) };
            let (chunk, rest) = rows.split_at(size);
            let values = placeholders(size, width, self.sqlite);
            let sql =
                format!("INSERT INTO {table} (server_id, {columns}) VALUES {values} {on_conflict}");
            let query = sqlx::query(AssertSqlSafe(sql));
            let query = chunk.iter().fold(query, |query, row| bind(query.bind(self.server), row));
            self.execute(query).await?;
            rows = rest;
        }
        Ok(())
    }
}

/// `($1,$2),($3,$4)`. SQLite gets `?`, because it looks each numbered one up in a list.
pub(super) fn placeholders(rows: usize, width: usize, sqlite: bool) -> String {
    let mut text = String::new();
    for index in 0..rows * width {
        text += match index {
            0 => "(",
            _ if index % width == 0 => "),(",
            _ => ",",
        };
        if sqlite {
            text.push('?');
        } else {
            let _ = write!(text, "${}", index + 1);
        }
    }
    text + ")"
}

/// `1,2,3`, for `IN (…)`.
pub(super) fn listed(numbers: impl IntoIterator<Item = i64>) -> String {
    let numbers: Vec<String> = numbers.into_iter().map(|number| number.to_string()).collect();
    if numbers.is_empty() { "NULL".to_owned() } else { numbers.join(",") }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored values have only text keys")
}

pub(super) fn json<T: DeserializeOwned>(row: &AnyRow, column: &str) -> Result<T> {
    serde_json::from_str(row.try_get(column)?).map_err(|error| corrupt(column, error))
}

pub(super) fn flag(row: &AnyRow, column: &str) -> Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

pub(super) fn corrupt(column: &str, cause: impl std::fmt::Display) -> crate::error::Error {
    anyhow::anyhow!("the stored {column} can't be read: {cause}").into()
}

impl Deref for Tx {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.db
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.db
    }
}
