//! Some rows, held as columns of whole numbers, and their form in a Parquet file.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{ArrayRef, Int64Array, RecordBatch};
use futures_util::TryStreamExt;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::arrow::{ArrowWriter, ProjectionMask};
use parquet::basic::{Compression, Encoding, GzipLevel};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::parts::PART_SIZE;
use crate::db::Pool;
use crate::query::MISSING;

/// Few enough for the evaluator's work on them to stay in a processor's cache.
pub const BATCH: usize = 8_192;
/// A column with more values than fit in this is stored as differences instead.
const DICTIONARY_BYTES: usize = 32_768;

pub struct Chunk {
    pub rows: usize,
    pub columns: Vec<Vec<i64>>,
}

impl Chunk {
    pub fn new(columns: usize) -> Self {
        Self { rows: 0, columns: vec![Vec::new(); columns] }
    }

    /// The statement whose rows `add` takes.
    pub fn select(table: &str, columns: &[&str], condition: &str) -> String {
        // The last is there because a count needs no column.
        let columns = [columns, &["1"]].concat().join(", ");
        format!("SELECT {columns} FROM {table} WHERE {condition}")
    }

    pub fn add(&mut self, row: &AnyRow) -> sqlx::Result<()> {
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.push(row.try_get::<Option<i64>, _>(index)?.unwrap_or(MISSING));
        }
        self.rows += 1;
        Ok(())
    }

    /// The rows with ids from `first` to `last`, in order.
    pub async fn fetch(
        pool: &Pool,
        table: &str,
        columns: &[&str],
        first: i64,
        last: i64,
    ) -> Result<Self> {
        let sql = Self::select(table, columns, "id BETWEEN $1 AND $2 ORDER BY id");
        let mut rows = sqlx::query(AssertSqlSafe(sql)).bind(first).bind(last).fetch(pool);
        let mut chunk = Self::new(columns.len());
        while let Some(row) = rows.try_next().await? {
            chunk.add(&row)?;
        }
        Ok(chunk)
    }

    /// Reads all that is wanted of a file at once, so that none of a damaged one is ever used.
    pub fn read(path: &Path, names: &[&str]) -> Result<Self> {
        let builder = ParquetRecordBatchReaderBuilder::try_new(File::open(path)?)?;
        let rows = builder.metadata().file_metadata().num_rows();
        let in_groups: i64 = builder.metadata().row_groups().iter().map(|it| it.num_rows()).sum();
        ensure!(rows == in_groups && (0..=PART_SIZE).contains(&rows), "its row count is wrong");
        let rows = rows as usize;
        let mut columns = Vec::from_iter(names.iter().map(|_| Vec::with_capacity(rows)));
        let wanted = ProjectionMask::columns(builder.parquet_schema(), names.iter().copied());
        for batch in builder.with_projection(wanted).with_batch_size(BATCH).build()? {
            let batch = batch?;
            for (name, column) in names.iter().zip(&mut columns) {
                let array = batch.column_by_name(name);
                let array = array.and_then(|array| array.as_primitive_opt::<Int64Type>());
                column.extend_from_slice(array.context("it lacks a column")?.values());
            }
        }
        ensure!(columns.iter().all(|column| column.len() == rows), "a column is cut short");
        Ok(Self { rows, columns })
    }

    pub fn into_batch(self, names: &[&str]) -> Result<RecordBatch> {
        let arrays = self.columns.into_iter().map(|it| Arc::new(Int64Array::from(it)) as ArrayRef);
        Ok(RecordBatch::try_from_iter(names.iter().zip(arrays))?)
    }
}

/// Gzip, because its checksums show damage and every tool reads it.
pub fn writer(file: File, like: &RecordBatch) -> Result<ArrowWriter<File>> {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::GZIP(GzipLevel::try_new(2)?))
        .set_statistics_enabled(EnabledStatistics::Chunk)
        // Each column holds a page in memory, and there are some seventy.
        .set_data_page_row_count_limit(BATCH)
        .set_max_row_group_row_count(Some(PART_SIZE as usize));
    for (field, array) in like.schema().fields().iter().zip(like.columns()) {
        if array.data_type().is_primitive() {
            let column = || field.name().as_str().into();
            properties = properties
                .set_column_encoding(column(), Encoding::DELTA_BINARY_PACKED)
                .set_column_dictionary_page_size_limit(column(), DICTIONARY_BYTES);
        }
    }
    Ok(ArrowWriter::try_new(file, like.schema(), Some(properties.build()))?)
}
