//! A connection or a transaction, tied to one server.

use std::collections::HashSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use sqlx::any::AnyRow;
use sqlx::{Any, AssertSqlSafe, Decode, FromRow, Row, SqlSafeStr, Type};

use super::Store;
use super::catalogues::KnownGames;
use super::columns::{flag, json};
use super::posts::TOUCH;
use super::server_row::{read_presence, read_setup};
use crate::db::Connection;
pub(super) use crate::db::Query;
use crate::error::{Result, refuse};
use crate::model::{
    Catalogues, Id, PlayerId, Presence, RunNumber, ServerId, Setup, ShardRange, Shards,
};
use crate::runtime::gate::Pass;
use crate::scoring::Catalogue;

pub struct Db {
    pub server: ServerId,
    pub games: Catalogue,
    pub(super) sqlite: bool,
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
        let (games, sqlite) = (Catalogue::default(), connection.is_sqlite());
        Db { server, games, sqlite, connection, passes }
    }

    /// It may take a connection, so a caller that holds one could deadlock the pool.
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
        query.fetch_all(&self.database.readers).await?.iter().map(read).collect()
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
    async fn lock_server(&mut self) -> Result<AnyRow> {
        let select =
            format!("SELECT * FROM servers WHERE server_id = $1 {}", self.connection.for_update());
        loop {
            if let Some(row) =
                self.assembled(select.clone()).fetch_optional(self.connection()).await?
            {
                if read_presence(&row)? == Presence::Purging {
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
        query.fetch_all(self.connection()).await?.iter().map(read).collect()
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

    /// Each row as a `Row`, and then as what that stands for.
    pub(super) async fn rows_as<Row: for<'r> FromRow<'r, AnyRow>, T: From<Row>>(
        &mut self,
        query: Query<'_>,
    ) -> Result<Vec<T>> {
        Ok(self.rows::<Row>(query).await?.into_iter().map(T::from).collect())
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
        self.db.connection.commit().await?;
        self.known_games.keep(self.db.server, self.games_version, &self.db.games);
        Ok(())
    }

    async fn finish(&mut self) -> Result<()> {
        if self.touches_boards {
            self.execute(self.assembled(format!("{TOUCH} AND kind = 'board'"))).await?;
        }
        if self.next_run != self.first_new_run {
            let count = self.sql("UPDATE servers SET last_run = $2 WHERE server_id = $1");
            self.execute(count.bind(self.next_run.plus(-1))).await?;
        }
        Ok(())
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
