//! Bringing a database up to this release's schema, or reading an older one without doing so.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sqlx::Executor;
use sqlx::migrate::Migrator;

use super::{Database, Engine, Pool};
use crate::time::Moment;

const COPY: &str = "before-migration";

impl Database {
    fn migrations(&self) -> &'static Migrator {
        match self.engine {
            Engine::Sqlite(_) => &self.config.sqlite_migrations,
            Engine::Postgres => &self.config.postgres_migrations,
        }
    }

    /// The numbers of the migrations that it has had, in order: none if it is missing or empty.
    /// A database from a newer release is an error.
    pub async fn applied(&self) -> Result<Vec<i64>> {
        let has_table = match self.engine {
            Engine::Sqlite(_) => "SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'",
            Engine::Postgres => "SELECT 1 WHERE to_regclass('_sqlx_migrations') IS NOT NULL",
        };
        if !self.exists().await? {
            return Ok(Vec::new());
        }
        let mut connection = self.readers.acquire().await?;
        if self.is_sqlite() {
            // After a migration, it would name the columns of `SELECT *` by the schema it has seen.
            connection.close_on_drop();
        }
        if connection.fetch_optional(has_table).await?.is_none() {
            return Ok(Vec::new());
        }
        let query = sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations ORDER BY 1");
        let applied: Vec<(i64, Vec<u8>)> = query.fetch_all(&mut connection).await?;
        for (version, checksum) in &applied {
            let Some(known) = self.migrations().iter().find(|it| it.version == *version) else {
                bail!(
                    "it was written by a newer release of Runeboard (format {version}) and has \
                     been left untouched; upgrade Runeboard"
                );
            };
            ensure!(*known.checksum == *checksum, "its migration {version} isn't Runeboard's");
        }
        Ok(applied.into_iter().map(|(version, _)| version).collect())
    }

    /// Whether it has had every migration.
    pub async fn is_current(&self) -> Result<bool> {
        Ok(self.applied().await?.len() == self.migrations().iter().len())
    }

    /// Creates and migrates the database if it needs that.
    pub async fn migrate(&self) -> Result<()> {
        self.migrate_to(i64::MAX).await
    }

    /// The same, stopping after the migration with this number.
    pub async fn migrate_to(&self, last: i64) -> Result<()> {
        self.create().await?;
        let Engine::Sqlite(path) = &self.engine else { return self.apply_missing(last).await };
        // sqlx has a lock for this on PostgreSQL only.
        let lock_path = path.canonicalize()?.with_added_extension("migration.lock");
        let lock = File::create(&lock_path)
            .with_context(|| format!("can't create {}", lock_path.display()))?;
        let _lock = tokio::task::spawn_blocking(move || lock.lock().map(|()| lock)).await??;
        self.apply_missing(last).await?;
        self.writers.execute("PRAGMA journal_mode = WAL").await?;
        // Whoever still waits for the lock will find nothing to do.
        let _ = fs::remove_file(lock_path);
        Ok(())
    }

    async fn apply_missing(&self, last: i64) -> Result<()> {
        let applied = self.applied().await?;
        let mut versions = self.migrations().iter().map(|migration| migration.version);
        let Some(next) = versions.find(|it| *it <= last && !applied.contains(it)) else {
            return Ok(());
        };
        if let Engine::Sqlite(path) = &self.engine
            && !applied.is_empty()
            && self.temporary.is_none()
        {
            self.copy_aside(&path.with_added_extension(format!("{COPY}-{next}"))).await?;
        }
        let pool = self.separate_pool()?;
        let migrated = match &pool {
            Pool::Sqlite(pool) => self.migrations().run_to(last, pool).await,
            Pool::Postgres(pool) => self.migrations().run_to(last, pool).await,
        };
        pool.close().await;
        Ok(migrated?)
    }

    /// Keeps what the older release can still open.
    async fn copy_aside(&self, copy: &Path) -> Result<()> {
        let name = self.config.name;
        if self.is_too_large_to_copy() {
            tracing::warn!("migrating the {name}, which is too large to be copied aside first");
            return Ok(());
        }
        let copied = self.back_up(copy).await;
        copied.context(
            "it must be copied aside before it is migrated, and has been left untouched",
        )?;
        tracing::warn!("migrating the {name}, which was first copied to {}", copy.display());
        Ok(())
    }

    /// Deletes the copies that migrations left before this moment.
    pub fn delete_copies_before(&self, moment: Moment) -> Result<()> {
        let Engine::Sqlite(path) = &self.engine else { return Ok(()) };
        for migration in self.migrations().iter() {
            let copy = path.with_added_extension(format!("{COPY}-{}", migration.version));
            let Ok(made) = copy.metadata().and_then(|file| file.modified()) else { continue };
            if jiff::Timestamp::try_from(made)?.as_second() < moment.unix() {
                fs::remove_file(&copy)
                    .with_context(|| format!("can't delete {}", copy.display()))?;
                tracing::info!("deleted {}, which a migration left", copy.display());
            }
        }
        Ok(())
    }

    pub fn is_too_large_to_copy(&self) -> bool {
        let Engine::Sqlite(path) = &self.engine else { return false };
        path.metadata().is_ok_and(|file| file.len() > self.config.max_bytes_to_copy)
    }

    /// For work that only reads: the database itself if it is current, and otherwise a migrated
    /// copy in the temporary folder.
    pub async fn current_or_copy(&self) -> Result<Self> {
        if self.is_current().await? {
            return Ok(self.clone());
        }
        let copying = async {
            let folder = tempfile::tempdir()?;
            let path = folder.path().join("copy.db");
            let mut copy = Self::new(&format!("sqlite://{}", path.display()), self.config)?;
            copy.temporary = Some(folder.into());
            match self.applied().await?.pop() {
                None => {}
                Some(_) if self.is_sqlite() => self.back_up(&path).await?,
                Some(last) => {
                    copy.migrate_to(last).await?;
                    let mut target = copy.writers.begin_writing().await?;
                    self.copy_rows(&mut target).await?;
                    target.commit().await?;
                }
            }
            self.close().await;
            copy.migrate().await?;
            anyhow::Ok(copy)
        };
        copying.await.context(
            "it was written by an older release, and can't be copied to the temporary folder \
             (TMPDIR) to be read there",
        )
    }
}
