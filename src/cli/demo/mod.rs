//! `--demo`: made-up online games in a database that is thrown away afterwards.

mod made_up;

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::archive::Archive;
use crate::runtime::following::Following;
use crate::runtime::settings::Settings;
use made_up::Logs;

const SOURCE: &str = "demo";
const RELEASE: u64 = 34;
const GAMES: u64 = 20_000;

/// Points the settings at the demo's databases, which last as long as the folder.
pub async fn enter(settings: &mut Settings) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let url = |file| format!("sqlite://{}", folder.path().join(file).display());
    (settings.database_url, settings.archive_url) = (url("runeboard.db"), url("archive.db"));
    settings.columns = folder.path().join("columns");
    settings.following = Following::default();

    let archive = Archive::new(&settings.archive_url, &settings.columns, Following::default())?;
    let log = String::from_iter(Logs::new(1, RELEASE, GAMES));
    archive.load(SOURCE, Path::new("logfile"), Cursor::new(log)).await?;
    archive.write_columns().await?;
    archive.close().await;
    Ok(folder)
}
