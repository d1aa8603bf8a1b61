//! Pools and connections of either engine, which run queries that are written for sqlx's `Any`.
//!
//! `AnyPool` takes only a URL, and no URL can turn off the `extra_float_digits` parameter that
//! PgBouncer refuses. It also hides SQLite's progress handler. So the pools here are typed.

use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt, TryFutureExt, TryStreamExt};
use sqlx::any::{AnyArguments, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::pool::{PoolConnection, PoolOptions};
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{
    Any, AssertSqlSafe, Describe, Either, Execute, Executor, PgPool, Postgres, Result, SqlSafeStr,
    SqlStr, Sqlite, SqlitePool,
};
use sqlx_core::any::AnyConnectionBackend;

/// With the five seconds that a statement waits for a lock, this bounds the wait for an error.
const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(8);
/// SQLite looks at the clock after this many steps, which is about once a millisecond.
const STEPS: i32 = 100_000;

pub type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments>;

#[derive(Debug, Clone)]
pub enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// Dropping it rolls back a transaction that wasn't committed.
#[derive(Debug)]
pub struct Connection {
    pooled: Pooled,
    in_transaction: bool,
}

#[derive(Debug)]
enum Pooled {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

impl Pool {
    /// Connects only when it is used, and runs `settings` on each new connection.
    pub(super) fn new(url: &str, size: u32, settings: &str) -> Result<Self> {
        Self::waiting(url, size, settings, WAIT_FOR_CONNECTION)
    }

    /// The same, with another limit on the wait for a connection.
    pub(super) fn waiting(url: &str, size: u32, settings: &str, wait: Duration) -> Result<Self> {
        Ok(if url.starts_with("sqlite:") {
            let options: SqliteConnectOptions = url.parse()?;
            Self::Sqlite(pool_options(size, settings, wait).connect_lazy_with(options))
        } else {
            let options = url.parse::<PgConnectOptions>()?.extra_float_digits(None);
            Self::Postgres(pool_options(size, settings, wait).connect_lazy_with(options))
        })
    }

    pub async fn acquire(&self) -> Result<Connection> {
        let pooled = match self {
            Self::Sqlite(pool) => Pooled::Sqlite(pool.acquire().await?),
            Self::Postgres(pool) => Pooled::Postgres(pool.acquire().await?),
        };
        Ok(Connection { pooled, in_transaction: false })
    }

    /// A plain BEGIN on SQLite fails, without waiting, when a reader turns writer.
    pub async fn begin_writing(&self) -> Result<Connection> {
        self.begin(match self {
            Self::Sqlite(_) => "BEGIN IMMEDIATE",
            Self::Postgres(_) => "BEGIN",
        })
        .await
    }

    /// Every query in the transaction sees the same moment.
    pub(super) async fn begin_snapshot(&self) -> Result<Connection> {
        self.begin(match self {
            Self::Sqlite(_) => "BEGIN",
            Self::Postgres(_) => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        })
        .await
    }

    async fn begin(&self, statement: &'static str) -> Result<Connection> {
        let mut connection = self.acquire().await?;
        // Set first, so that it is rolled back if the caller gives up while BEGIN is on its way.
        connection.in_transaction = true;
        connection.backend().begin(Some(statement.into_sql_str())).await?;
        Ok(connection)
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

fn pool_options<Db: sqlx::Database>(size: u32, settings: &str, wait: Duration) -> PoolOptions<Db>
where
    Db::Connection: AnyConnectionBackend,
{
    let settings = AssertSqlSafe(settings).into_sql_str();
    let options = PoolOptions::<Db>::new().max_connections(size);
    options.acquire_timeout(wait).after_connect(move |connection, _| {
        connection.fetch_many(settings.clone(), false, None).try_for_each(async |_| Ok(())).boxed()
    })
}

impl Connection {
    pub fn is_sqlite(&self) -> bool {
        matches!(self.pooled, Pooled::Sqlite(_))
    }

    /// Ends a SELECT that locks its rows. On SQLite, the transaction has locked the whole file.
    pub fn for_update(&self) -> &'static str {
        if self.is_sqlite() { "" } else { "FOR UPDATE" }
    }

    pub async fn commit(mut self) -> Result<()> {
        self.backend().commit().await?;
        self.in_transaction = false;
        Ok(())
    }

    /// Ends the session when this is dropped, where it would go back to its pool.
    pub(super) fn close_on_drop(&mut self) {
        match &mut self.pooled {
            Pooled::Sqlite(connection) => connection.close_on_drop(),
            Pooled::Postgres(connection) => connection.close_on_drop(),
        }
    }

    pub(super) async fn ping(&mut self) -> Result<()> {
        self.backend().ping().await
    }

    /// Has the database cancel the next statement if it is still running at the deadline.
    pub(super) async fn cancel_at(&mut self, deadline: Instant) -> Result<()> {
        if let Pooled::Sqlite(connection) = &mut self.pooled {
            let may_go_on = move || Instant::now() < deadline;
            connection.lock_handle().await?.set_progress_handler(STEPS, may_go_on);
            return Ok(());
        }
        // A timeout of 0 would mean none.
        let left = deadline.saturating_duration_since(Instant::now()).as_millis().max(1);
        self.execute(AssertSqlSafe(format!("SET statement_timeout = {left}"))).await.map(drop)
    }

    fn backend(&mut self) -> &mut dyn AnyConnectionBackend {
        match &mut self.pooled {
            Pooled::Sqlite(connection) => &mut **connection,
            Pooled::Postgres(connection) => &mut **connection,
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.in_transaction {
            self.backend().start_rollback();
        }
    }
}

type Results<'e> = BoxStream<'e, Result<Either<AnyQueryResult, AnyRow>>>;

impl<'c> Executor<'c> for &'c mut Connection {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(self, mut query: E) -> Results<'e>
    where
        'c: 'e,
    {
        let persistent = query.persistent();
        match query.take_arguments() {
            Ok(arguments) => self.backend().fetch_many(query.sql(), persistent, arguments),
            Err(cause) => stream::iter([Err(sqlx::Error::Encode(cause))]).boxed(),
        }
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxFuture<'e, Result<Option<AnyRow>>>
    where
        'c: 'e,
    {
        self.fetch_all(query).map_ok(|rows| rows.into_iter().next()).boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        parameters: &'e [AnyTypeInfo],
    ) -> BoxFuture<'e, Result<AnyStatement>>
    where
        'c: 'e,
    {
        self.backend().prepare_with(sql, parameters)
    }

    fn describe<'e>(self, sql: SqlStr) -> BoxFuture<'e, Result<Describe<Any>>>
    where
        'c: 'e,
    {
        self.backend().describe(sql)
    }
}

/// Takes a connection for one query, and reads its whole result before handing that back.
impl<'p> Executor<'p> for &'p Pool {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(self, query: E) -> Results<'e>
    where
        'p: 'e,
    {
        let reading = async move {
            let results: Vec<_> = self.acquire().await?.fetch_many(query).collect().await;
            Ok(stream::iter(results))
        };
        reading.try_flatten_stream().boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxFuture<'e, Result<Option<AnyRow>>>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.fetch_optional(query).await }.boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        parameters: &'e [AnyTypeInfo],
    ) -> BoxFuture<'e, Result<AnyStatement>>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.prepare_with(sql, parameters).await }.boxed()
    }

    fn describe<'e>(self, sql: SqlStr) -> BoxFuture<'e, Result<Describe<Any>>>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.describe(sql).await }.boxed()
    }
}
