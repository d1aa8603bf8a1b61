//! An empty database for one test.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use reqwest::Url;
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;

pub struct Database {
    pub url: String,
    _directory: Option<TempDir>,
}

impl Database {
    pub fn sqlite() -> Self {
        let directory = TempDir::new().unwrap();
        let url = format!("sqlite://{}", directory.path().join("runeboard.db").display());
        Self { url, _directory: Some(directory) }
    }

    /// A new database on a server that is itself thrown away afterwards.
    pub async fn postgres(server: &str) -> Self {
        static CREATED: AtomicU32 = AtomicU32::new(0);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_nanos();
        let name = format!("runeboard_{now}_{}", CREATED.fetch_add(1, Ordering::Relaxed));
        let server = Self::at(server.to_owned());
        server.execute(&format!("CREATE DATABASE {name}")).await;
        let mut url = Url::parse(&server.url).unwrap();
        url.set_path(&name);
        Self::at(url.into())
    }

    /// One that something else creates.
    pub fn at(url: String) -> Self {
        Self { url, _directory: None }
    }

    pub fn is_sqlite(&self) -> bool {
        self.url.starts_with("sqlite:")
    }

    pub async fn connect(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        AnyConnection::connect(&self.url).await.unwrap()
    }

    pub async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.unwrap();
    }

    /// The one number that a query selects.
    pub async fn number(&self, sql: &str) -> i64 {
        self.try_number(sql).await.unwrap()
    }

    pub async fn try_number(&self, sql: &str) -> sqlx::Result<i64> {
        sqlx::any::install_default_drivers();
        let mut connection = AnyConnection::connect(&self.url).await?;
        sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&mut connection).await
    }
}
