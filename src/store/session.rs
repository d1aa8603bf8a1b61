//! A connection or a transaction, tied to one server.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use sqlx::any::AnyRow;
use sqlx::{Any, AssertSqlSafe, Decode, FromRow, SqlSafeStr, Type};

use super::Store;
use super::server::catalogues::KnownGames;
use super::server::row::{self, ServerRow};
use crate::db::columns::Json;
use crate::db::{Connection, Query};
use crate::error::{Result, refuse};
use crate::model::{Catalogues, Id, Presence, RunNumber, ServerId, Setup, ShardRange, Shards};
use crate::runtime::gate::Pass;
use crate::scoring::Catalogue;

/// A type that a row is read as: a tuple, or a struct that derives `FromRow`.
pub(super) trait Row: for<'r> FromRow<'r, AnyRow> {}

impl<T: for<'r> FromRow<'r, AnyRow>> Row for T {}

pub struct Db {
    pub server: ServerId,
    pub games: Catalogue,
    connection: Connection,
    /// Its places in the queues, given up after the connection is.
    passes: Vec<Pass>,
}

/// Holds the server's lock until it is committed, or dropped and so rolled back.
pub struct Tx {
    db: Db,
    pub setup: Setup,
    /// The number that the next run will get.
    pub next_run: RunNumber,
    known_games: Arc<KnownGames>,
    games_version: i64,
}

/// SQL that is true of the rows whose servers are in these shards.
pub(super) fn in_shards(shards: Shards) -> String {
    let console = ServerId::CONSOLE;
    match shards {
        Shards::Console => format!("server_id = {console}"),
        Shards::Discord(ShardRange { first, last, total }) => format!(
            "server_id <> {console} AND (server_id >> 22) % {total} BETWEEN {first} AND {last}"
        ),
    }
}

impl Store {
    pub async fn read(&self, server: ServerId) -> Result<Db> {
        let passes = vec![self.queues.read(server).await?];
        let connection = self.database.readers.acquire().await?;
        let mut db = self.session(server, connection, passes);
        db.games = match self.trusted_games(server) {
            Some(games) => games,
            None => {
                let query = db.sql("SELECT games_version FROM servers WHERE server_id = $1");
                let version = db.number(query).await?;
                db.games_at(version, &self.games).await?
            }
        };
        Ok(db)
    }

    fn session(&self, server: ServerId, connection: Connection, passes: Vec<Pass>) -> Db {
        Db { server, games: Catalogue::default(), connection, passes }
    }

    /// It may take a connection, so calling it while holding one can deadlock the pool.
    pub async fn games(&self, server: ServerId) -> Result<Catalogue> {
        match self.trusted_games(server) {
            Some(games) => Ok(games),
            None => Ok(self.read(server).await?.games),
        }
    }

    fn trusted_games(&self, server: ServerId) -> Option<Catalogue> {
        self.games.get(server).filter(|_| !self.is_guest).map(|(_, games)| games)
    }

    pub async fn write(&self, server: ServerId) -> Result<Tx> {
        let passes = vec![self.queues.write(server).await?];
        let connection = self.database.writers.begin_writing().await?;
        let mut db = self.session(server, connection, passes);
        let row = db.lock_server().await?;
        db.games = db.games_at(row.games_version, &self.games).await?;
        Ok(Tx {
            db,
            setup: row.setup(),
            next_run: row.last_run.plus(1),
            known_games: self.games.clone(),
            games_version: row.games_version,
        })
    }

    /// For one batch of a long job.
    pub async fn write_batch(&self, server: ServerId) -> Result<Tx> {
        let turn = self.queues.batch().await;
        let mut tx = self.write(server).await?;
        tx.db.passes.push(turn);
        Ok(tx)
    }

    /// Reads across servers.
    pub(super) async fn rows<T: Row>(&self, sql: String) -> Result<Vec<T>> {
        let rows = sqlx::query(AssertSqlSafe(sql)).fetch_all(&self.database.readers).await?;
        Ok(rows.iter().map(T::from_row).collect::<sqlx::Result<_>>()?)
    }

    /// One statement that needs no lock, with the server bound as `$1`.
    pub(super) async fn change<'q>(
        &self,
        server: ServerId,
        sql: &'static str,
        bind: impl FnOnce(Query<'q>) -> Query<'q>,
    ) -> Result<u64> {
        let _turn = self.queues.write(server).await?;
        Ok(bind(sqlx::query(sql).bind(server))
            .execute(&self.database.writers)
            .await?
            .rows_affected())
    }
}

impl Db {
    pub(super) fn connection(&mut self) -> &mut Connection {
        &mut self.connection
    }

    /// Without this lock, two PostgreSQL transactions that read and then write lose an update.
    async fn lock_server(&mut self) -> Result<ServerRow> {
        let select =
            format!("SELECT * FROM servers WHERE server_id = $1 {}", self.connection.for_update());
        loop {
            if let Some(row) = self.row::<ServerRow>(self.assembled(select.clone())).await? {
                if row::presence(row.removed_at) == Presence::Purging {
                    return refuse(
                        "This server's old data is being erased. Try again in a minute.",
                    );
                }
                return Ok(row);
            }
            let create =
                self.sql("INSERT INTO servers (server_id) VALUES ($1) ON CONFLICT DO NOTHING");
            create.execute(self.connection()).await?;
        }
    }

    async fn games_at(&mut self, version: i64, known: &KnownGames) -> Result<Catalogue> {
        if let Some((_, games)) = known.get(self.server).filter(|(kept, _)| *kept == version) {
            return Ok(games);
        }
        let games = self.read_games(known.build).await?;
        known.keep(self.server, version, &games);
        Ok(games)
    }

    async fn read_games(&mut self, build: Catalogues) -> Result<Catalogue> {
        let query = self.sql("SELECT definition FROM games WHERE server_id = $1 ORDER BY game");
        let games = self.json_column(query).await.map(build)?;
        let query = self.sql("SELECT hidden_games FROM servers WHERE server_id = $1");
        Ok(games.hiding(self.json_column(query).await?.pop().unwrap_or_default()))
    }

    /// Starts a query, with this server bound as `$1`.
    pub(super) fn sql(&self, sql: impl SqlSafeStr) -> Query<'static> {
        sqlx::query(sql).bind(self.server)
    }

    /// The same for SQL assembled from our own constants. Users' text is always bound.
    pub(super) fn assembled(&self, sql: String) -> Query<'static> {
        self.sql(AssertSqlSafe(sql))
    }

    pub(super) async fn rows<T: Row>(&mut self, query: Query<'_>) -> Result<Vec<T>> {
        let rows = query.fetch_all(self.connection()).await?;
        Ok(rows.iter().map(T::from_row).collect::<sqlx::Result<_>>()?)
    }

    pub(super) async fn row<T: Row>(&mut self, query: Query<'_>) -> Result<Option<T>> {
        Ok(self.rows(query).await?.into_iter().next())
    }

    /// Each row as an `R`, and then as what that stands for.
    pub(super) async fn rows_as<R: Row, T: From<R>>(&mut self, query: Query<'_>) -> Result<Vec<T>> {
        Ok(self.rows::<R>(query).await?.into_iter().map(T::from).collect())
    }

    pub(super) async fn column<T: Type<Any> + for<'r> Decode<'r, Any>>(
        &mut self,
        query: Query<'_>,
    ) -> Result<Vec<T>> {
        Ok(self.rows(query).await?.into_iter().map(|(value,)| value).collect())
    }

    pub(super) async fn json_column<T: DeserializeOwned>(
        &mut self,
        query: Query<'_>,
    ) -> Result<Vec<T>> {
        Ok(self.column(query).await?.into_iter().map(|Json(value)| value).collect())
    }

    /// The one number that a query gives, or 0.
    pub(super) async fn number(&mut self, query: Query<'_>) -> Result<i64> {
        Ok(self.column::<Option<i64>>(query).await?.pop().flatten().unwrap_or_default())
    }
}

impl Tx {
    pub async fn commit(self) -> Result<()> {
        self.db.connection.commit().await?;
        self.known_games.keep(self.db.server, self.games_version, &self.db.games);
        Ok(())
    }

    /// After a change to the server's games. Others see it once it is committed.
    pub(super) async fn reread_games(&mut self) -> Result<()> {
        let query = self.sql(
            "UPDATE servers SET games_version = games_version + 1 WHERE server_id = $1
             RETURNING games_version",
        );
        self.games_version = self.number(query).await?;
        self.db.games = self.db.read_games(self.known_games.build).await?;
        Ok(())
    }

    pub async fn next_id<Kind>(&mut self) -> Result<Id<Kind>> {
        let sql = "UPDATE servers SET last_id = last_id + 1 WHERE server_id = $1 RETURNING last_id";
        let query = self.sql(sql);
        self.number(query).await.map(Id::new)
    }

    pub(super) async fn execute(&mut self, query: Query<'_>) -> Result<()> {
        self.rows_changed_by(query).await.map(drop)
    }

    /// Inserts many rows at a time. `columns` and `bind` leave out `server_id`.
    pub(super) async fn insert<'a, T>(
        &mut self,
        table: &str,
        columns: &str,
        on_conflict: &str,
        rows: &'a [T],
        bind: impl Fn(Query<'a>, &'a T) -> Query<'a>,
    ) -> Result<()> {
        let (server, columns) = (self.server, format!("server_id, {columns}"));
        let bind = |query: Query<'a>, row| bind(query.bind(server), row);
        self.connection().insert_with(table, &columns, on_conflict, rows, bind).await?;
        Ok(())
    }

    pub(super) async fn rows_changed_by(&mut self, query: Query<'_>) -> Result<u64> {
        Ok(query.execute(self.connection()).await?.rows_affected())
    }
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
