//! The games and milestones again, as Parquet files that look-ups scan.
//!
//! The database is the record. These files are made from it, written whole and then renamed, and
//! a look-up reads from the database whatever has no sound file.

pub mod chunk;
mod export;
pub mod fields;
pub mod parts;
pub mod texts;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tokio::task::spawn_blocking;

use super::Archive;
use super::tables::Layout;
use crate::db::Pool;
use chunk::Chunk;
use parts::Part;

const LOCK: &str = "lock";
const UNFINISHED: &str = "unfinished";
/// The driver holds a fetch's rows at once, and each takes about 3 KB.
const ROWS_A_FETCH: usize = 512;

impl Archive {
    /// Makes the files that are missing, and deletes those that are out of date.
    pub async fn write_columns(&self) -> Result<()> {
        let Some(readers) = self.database.readers().await? else { return Ok(()) };
        let folder = self.columns.to_path_buf();
        let is_there =
            |(table, part): &(Layout, Part)| folder.join(part.file_name(*table)).exists();
        if self.database.is_a_copy() || all_parts(readers).await?.iter().all(is_there) {
            return Ok(());
        }
        let writing = async {
            let _lock = lock(folder.clone()).await?;
            let parts = all_parts(readers).await?;
            delete_all_but(&folder, &parts)?;
            for (table, part) in parts.iter().filter(|part| !is_there(part)) {
                write(readers, &folder, *table, part).await?;
            }
            anyhow::Ok(())
        };
        writing.await.with_context(|| format!("can't write to {}", folder.display()))
    }

    /// None if the part has no sound file. A damaged one is deleted, so that it is made again.
    pub(super) async fn read_part(
        &self,
        table: Layout,
        part: &Part,
        columns: &[&'static str],
    ) -> Option<Chunk> {
        let path = self.columns.join(part.file_name(table));
        let (read, columns) = (path.clone(), columns.to_vec());
        // The reader may also panic at damage.
        let chunk = spawn_blocking(move || Chunk::read(&read, &columns)).await;
        let damage = match chunk.map_err(anyhow::Error::from).flatten() {
            Ok(chunk) => return Some(chunk),
            Err(damage) => damage,
        };
        if fs::remove_file(&path).is_ok() {
            tracing::warn!(path = %path.display(), "deleted a damaged column file: {damage:#}");
        }
        None
    }
}

async fn all_parts(readers: &Pool) -> Result<Vec<(Layout, Part)>> {
    let mut all = Vec::new();
    for table in Layout::BOTH {
        all.extend(parts::all(readers, table).await?.into_iter().map(|part| (table, part)));
    }
    Ok(all)
}

/// Waits for any other process that is writing there.
async fn lock(folder: PathBuf) -> Result<File> {
    spawn_blocking(move || {
        fs::create_dir_all(&folder)?;
        let file = File::create(folder.join(LOCK))?;
        file.lock()?;
        Ok(file)
    })
    .await?
}

fn delete_all_but(folder: &Path, parts: &[(Layout, Part)]) -> Result<()> {
    let current = Vec::from_iter(parts.iter().map(|(table, part)| part.file_name(*table)));
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_ours =
            Layout::BOTH.iter().any(|table| name.starts_with(&format!("{}-", table.name)));
        if is_ours && name.ends_with(".parquet") && !current.contains(&name) {
            fs::remove_file(folder.join(name))?;
        }
    }
    Ok(())
}

async fn write(readers: &Pool, folder: &Path, table: Layout, part: &Part) -> Result<()> {
    let (unfinished, columns) = (folder.join(UNFINISHED), table.columns());
    let empty = Chunk::new(columns.len()).into_batch(&columns)?;
    let mut writer = chunk::writer(File::create(&unfinished)?, &empty)?;
    for first in (part.first_id..=part.last_id).step_by(ROWS_A_FETCH) {
        let last = part.last_id.min(first + ROWS_A_FETCH as i64 - 1);
        let batch =
            Chunk::fetch(readers, table.name, &columns, first, last).await?.into_batch(&columns)?;
        writer = spawn_blocking(move || writer.write(&batch).map(|()| writer)).await??;
    }
    spawn_blocking(move || anyhow::Ok(writer.into_inner()?.sync_all()?)).await??;
    Ok(fs::rename(unfinished, folder.join(part.file_name(table)))?)
}
