//! A site's archive of public games.

use tokio::process::Command;

use super::{Database, Site, eventually};

impl Site {
    /// Where the bot keeps it by default.
    pub fn archive(&self) -> Database {
        match self.database.is_sqlite() {
            true => Database::at(self.database.url.replace("runeboard.db", "archive.db")),
            false => Database::at(format!("{}?options=-csearch_path%3Darchive", self.database.url)),
        }
    }

    /// The binary, set to poll the sources in this TOML every second.
    pub fn command_following(&self, sources: &str) -> Command {
        std::fs::write(self.directory.path().join("sources.toml"), sources).unwrap();
        let mut command = self.command();
        command.env("RUNEBOARD_FOLLOW", "sources.toml").env("RUNEBOARD_FOLLOW_SECONDS", "1");
        command
    }

    /// Waits until a query of the archive, which may not exist yet, gives the number.
    pub async fn archive_has(&self, expected: i64, sql: &str) {
        let (archive, what) = (self.archive(), format!("{expected} from {sql}"));
        eventually(&what, async || archive.try_number(sql).await.ok() == Some(expected)).await;
    }

    pub async fn archive_has_games(&self, expected: i64) {
        self.archive_has(expected, "SELECT COUNT(*) FROM games").await;
    }
}
