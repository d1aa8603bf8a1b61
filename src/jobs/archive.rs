//! Keeps up what the archive derives from its games and their files.

use super::shared::Runner;
use crate::error::Result;

pub async fn write_columns(runner: &Runner) -> Result<()> {
    Ok(runner.jobs.community.archive.write_columns().await?)
}

pub async fn reread(runner: &Runner) -> Result<()> {
    Ok(runner.jobs.community.archive.reread_added_files().await?)
}
