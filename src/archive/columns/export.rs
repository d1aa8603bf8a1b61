//! The whole archive as two Parquet files, for other tools.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use arrow_array::{
    ArrayRef, Int64Array, RecordBatch, StringArray, TimestampMillisecondArray, UInt64Array,
};

use super::chunk::{self, BATCH, Chunk};
use crate::archive::Archive;
use crate::archive::tables::{GAMES, MILESTONES, Table};
use crate::db::Pool;
use crate::query::{MISSING, Texts};

impl Archive {
    /// Returns how many games and milestones there were. It blocks, so it is for a verb alone.
    pub async fn export(&self, folder: &Path) -> Result<(usize, usize)> {
        let found = self.head().await?.zip(self.database.readers().await?);
        let (head, readers) = found.context("there is no archive to export")?;
        for table in [GAMES.name, MILESTONES.name] {
            let path = folder.join(format!("{table}.parquet"));
            ensure!(!path.exists(), "{} exists already. Name a new folder", path.display());
        }
        fs::create_dir_all(folder).with_context(|| format!("can't create {}", folder.display()))?;
        let export = Export { archive: self, readers, generation: head.generation, folder };
        let games = export.table(&GAMES, head.last_game).await?;
        Ok((games, export.table(&MILESTONES, head.last_milestone).await?))
    }
}

struct Export<'a> {
    archive: &'a Archive,
    readers: &'a Pool,
    generation: i64,
    folder: &'a Path,
}

impl Export<'_> {
    async fn table<T: 'static>(&self, table: &Table<T>, last_id: i64) -> Result<usize> {
        let (columns, mut texts) = (table.columns(), Vec::new());
        for &column in &columns {
            let reading = self.archive.texts.of(self.readers, self.generation, column);
            texts.push(if table.is_term(column) { Some(reading.await?) } else { None });
        }
        let batch =
            |chunk: Chunk| {
                let arrays = columns.iter().zip(&texts).zip(chunk.columns);
                RecordBatch::try_from_iter_with_nullable(arrays.map(|((name, texts), codes)| {
                    (name, array(name, texts.as_deref(), codes), true)
                }))
            };
        // A file gets its name only when it is whole.
        let unfinished = self.folder.join(format!("{}.unfinished", table.name));
        let empty = batch(Chunk::new(columns.len()))?;
        let (mut writer, mut rows) = (chunk::writer(File::create(&unfinished)?, &empty)?, 0);
        for first in (1..=last_id).step_by(BATCH) {
            let last = last_id.min(first + BATCH as i64 - 1);
            let chunk = Chunk::fetch(self.readers, table.name, &columns, first, last).await?;
            rows += chunk.rows;
            writer.write(&batch(chunk)?)?;
        }
        writer.close()?;
        fs::rename(&unfinished, unfinished.with_extension("parquet"))?;
        Ok(rows)
    }
}

fn array(column: &str, texts: Option<&Texts>, codes: Vec<i64>) -> ArrayRef {
    let codes = codes.into_iter().map(|code| (code != MISSING).then_some(code));
    match (texts, column) {
        (Some(texts), _) => Arc::new(StringArray::from_iter(codes.map(|id| texts.get(id?)))),
        (_, "started" | "ended" | "reached") => {
            let moments = codes.map(|second| Some(second? * 1_000));
            Arc::new(TimestampMillisecondArray::from_iter(moments).with_timezone_utc())
        }
        (_, "seed") => Arc::new(UInt64Array::from_iter(codes.map(|it| Some(it?.cast_unsigned())))),
        _ => Arc::new(Int64Array::from_iter(codes)),
    }
}
