//! A connection or a transaction, tied to one server.

use std::collections::HashSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::pool::PoolConnection;
use sqlx::{
    Any, AnyConnection, AssertSqlSafe, Decode, FromRow, Row, SqlSafeStr, Transaction, Type,
};

use super::catalogues::KnownGames;
use super::columns::{flag, json};
use super::posts::TOUCH;
use super::server_row::{read_presence, read_setup};
use super::unsent::Unsent;
use super::{Engine, Store};
use crate::error::{Result, refuse};
use crate::model::{
    Catalogues, Id, PlayerId, Presence, RunNumber, ServerId, Setup, ShardRange, Shards,
};
use crate::runtime::gate::Pass;
use crate::scoring::Catalogue;

pub(super) type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments>;

enum Connection {
    Reading(PoolConnection<Any>),
    Writing(Transaction<'static, Any>),
}

pub struct Db {
    pub server: ServerId,
    pub games: Catalogue,
    pub(super) sqlite: bool,
    connection: Connection,
    pub(super) unsent: Unsent,
    /// Its places in the queues, given up after the connection is.
    passes: Vec<Pass>,
}

/// Holds the server's lock until it is committed, or dropped and so rolled back.
pub struct Tx {
    db: Db,
    pub setup: Setup,
    /// The number that the next run will get.
    pub next_run: RunNumber,
    /// What that was when the lock was taken.
    first_new_run: RunNumber,
    pub(super) touches_boards: bool,
    /// Whether the server has ever had a preset or an event.
    pub(super) has_ladders: bool,
    /// The players who were unknown when the lock was taken, and so were on no board.
    pub(super) newcomers: HashSet<PlayerId>,
    known_games: Arc<KnownGames>,
    games_version: i64,
}

impl Store {
    pub async fn read(&self, server: ServerId) -> Result<Db> {
        let passes = vec![self.queues.read(server).await?];
        let connection = Connection::Reading(self.readers.acquire().await?);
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
        let (games, sqlite) = (Catalogue::default(), self.engine != Engine::Postgres);
        Db { server, games, sqlite, connection, unsent: Unsent::default(), passes }
    }

    /// Seldom needs a connection, but hold none while asking.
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
        let sqlite = self.engine != Engine::Postgres;
        let passes = vec![self.queues.write(server).await?];
        // A plain BEGIN on SQLite fails, without waiting, when a reader turns writer.
        let begin = if sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" };
        let connection = Connection::Writing(self.writers.begin_with(begin).await?);
        let mut db = self.session(server, connection, passes);
        let row = db.lock_server().await?;
        let next_run = RunNumber::FIRST.plus(row.try_get("last_run")?);
        let games_version = row.try_get("games_version")?;
        db.games = db.games_at(games_version, &self.games).await?;
        Ok(Tx {
            db,
            setup: read_setup(&row)?,
            next_run,
            first_new_run: next_run,
            touches_boards: false,
            has_ladders: flag(&row, "has_ladders")?,
            newcomers: HashSet::new(),
            known_games: self.games.clone(),
            games_version,
        })
    }

    /// For one batch of a long job.
    pub async fn write_batch(&self, server: ServerId) -> Result<Tx> {
        let turn = self.queues.batch().await;
        let mut tx = self.write(server).await?;
        tx.db.passes.push(turn);
        Ok(tx)
    }

    /// Reads across servers, with `{mine}` standing for a test that a row is in these shards.
    pub(super) async fn across<'q, T>(
        &self,
        shards: Shards,
        sql: &str,
        bind: impl FnOnce(Query<'q>) -> Query<'q>,
        read: impl Fn(&AnyRow) -> Result<T>,
    ) -> Result<Vec<T>> {
        let console = ServerId::CONSOLE;
        let mine = match shards {
            Shards::Console => format!("server_id = {console}"),
            Shards::Discord(ShardRange { first, last, total }) => format!(
                "server_id <> {console} AND (server_id >> 22) % {total} BETWEEN {first} AND {last}"
            ),
        };
        let query = bind(sqlx::query(AssertSqlSafe(sql.replace("{mine}", &mine))));
        query.fetch_all(&self.readers).await?.iter().map(read).collect()
    }

    /// One statement that needs no lock, with the server bound as `$1`.
    pub(super) async fn change<'q>(
        &self,
        server: ServerId,
        sql: &'static str,
        bind: impl FnOnce(Query<'q>) -> Query<'q>,
    ) -> Result<u64> {
        let _turn = self.queues.write(server).await?;
        Ok(bind(sqlx::query(sql).bind(server)).execute(&self.writers).await?.rows_affected())
    }
}

impl Db {
    /// First sends the writes that were waiting.
    pub(super) async fn connection(&mut self) -> Result<&mut AnyConnection> {
        let connection: &mut AnyConnection = match &mut self.connection {
            Connection::Reading(connection) => connection,
            Connection::Writing(transaction) => transaction,
        };
        self.unsent.send(connection).await?;
        Ok(connection)
    }

    /// Without this lock, two PostgreSQL transactions that read and then write lose an update.
    async fn lock_server(&mut self) -> Result<AnyRow> {
        let select = match self.sqlite {
            true => "SELECT * FROM servers WHERE server_id = $1",
            false => "SELECT * FROM servers WHERE server_id = $1 FOR UPDATE",
        };
        loop {
            if let Some(row) = self.sql(select).fetch_optional(self.connection().await?).await? {
                if read_presence(&row)? == Presence::Purging {
                    return refuse(
                        "This server's old data is being erased. Try again in a minute.",
                    );
                }
                return Ok(row);
            }
            let create =
                self.sql("INSERT INTO servers (server_id) VALUES ($1) ON CONFLICT DO NOTHING");
            create.execute(self.connection().await?).await?;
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
        self.all(query, |row| json(row, "definition")).await.map(build)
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
        query.fetch_all(self.connection().await?).await?.iter().map(read).collect()
    }

    pub(super) async fn first<T>(
        &mut self,
        query: Query<'_>,
        read: impl Fn(&AnyRow) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(query, read).await?.into_iter().next())
    }

    /// Each row as a tuple of its columns.
    pub(super) async fn rows<T: for<'r> FromRow<'r, AnyRow>>(
        &mut self,
        query: Query<'_>,
    ) -> Result<Vec<T>> {
        self.all(query, |row| Ok(T::from_row(row)?)).await
    }

    pub(super) async fn column<T: Type<Any> + for<'r> Decode<'r, Any>>(
        &mut self,
        query: Query<'_>,
    ) -> Result<Vec<T>> {
        self.all(query, |row| Ok(row.try_get(0)?)).await
    }

    /// The one number that a query gives, or 0.
    pub(super) async fn number(&mut self, query: Query<'_>) -> Result<i64> {
        let number = self.first(query, |row| Ok(row.try_get::<Option<i64>, _>(0)?)).await?;
        Ok(number.flatten().unwrap_or_default())
    }
}

impl Tx {
    pub async fn commit(mut self) -> Result<()> {
        self.finish().await?;
        if let Connection::Writing(transaction) = self.db.connection {
            transaction.commit().await?;
        }
        self.known_games.keep(self.db.server, self.games_version, &self.db.games);
        Ok(())
    }

    async fn finish(&mut self) -> Result<()> {
        if self.touches_boards {
            let touch = |_| format!("{TOUCH} AND kind = 'board'");
            self.write_soon("posts", touch, |query| query).await?;
        }
        if self.next_run != self.first_new_run {
            let count = |at| format!("UPDATE servers SET last_run = ${at} WHERE server_id = $1");
            let last_run = self.next_run.plus(-1);
            self.write_soon("servers", count, |query| query.bind(last_run)).await?;
        }
        self.connection().await.map(drop)
    }

    /// After a change to the server's own games. Others see it once it is committed.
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

    pub(super) async fn rows_changed_by(&mut self, query: Query<'_>) -> Result<u64> {
        Ok(query.execute(self.connection().await?).await?.rows_affected())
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
