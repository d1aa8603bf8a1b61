//! CSV records, each with the number of the line on which it starts.

use csv::StringRecord;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::error::refuse;
use crate::text::lines::{MAX_LINE_LENGTH, ReadError, is_blank};

/// A line in a Windows encoding can take three times its bytes as UTF-8.
const MAX_RECORD_LENGTH: usize = 3 * MAX_LINE_LENGTH + 1;

pub struct Records<L> {
    lines: L,
    number: u64,
    parser: Reader,
    /// One record's text, and where each cell of it ends. Neither grows.
    text: Vec<u8>,
    ends: Vec<usize>,
    header: StringRecord,
}

impl<L: Iterator<Item = Result<String, ReadError>>> Records<L> {
    pub fn below_header(mut lines: L, delimiter: u8, header_line: u64) -> Result<Self, ReadError> {
        for _ in 1..header_line {
            lines.next().transpose()?;
        }
        let mut records = Self {
            lines,
            number: header_line - 1,
            parser: ReaderBuilder::new().delimiter(delimiter).build(),
            text: vec![0; MAX_RECORD_LENGTH],
            ends: vec![0; MAX_LINE_LENGTH + 1],
            header: StringRecord::new(),
        };
        records.header = records.read()?.unwrap_or_default().1;
        Ok(records)
    }

    fn read(&mut self) -> Result<Option<(u64, StringRecord)>, ReadError> {
        let (mut start, mut length, mut width) = (None, 0, 0);
        while let Some(line) = self.lines.next().transpose()? {
            self.number += 1;
            if line.is_empty() && start.is_none() {
                continue;
            }
            let start = *start.get_or_insert(self.number);
            let (text, ends) = (&mut self.text[length..], &mut self.ends[width..]);
            let (result, _, bytes, cells) =
                self.parser.read_record((line + "\n").as_bytes(), text, ends);
            (length, width) = (length + bytes, width + cells);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record => return Ok(Some((start, self.cells(length, width)))),
                _ => break,
            }
        }
        start.map_or(Ok(None), |line| {
            refuse(format!("Line {line} opens a quote that is never closed. Close or remove it."))
        })
    }

    fn cells(&self, length: usize, width: usize) -> StringRecord {
        let text = String::from_utf8_lossy(&self.text[..length]);
        let (mut cells, mut start) = (StringRecord::with_capacity(length, width), 0);
        for &end in &self.ends[..width] {
            cells.push_field(&text[start..end]);
            start = end;
        }
        cells
    }
}

impl<L: Iterator<Item = Result<String, ReadError>>> Iterator for Records<L> {
    type Item = Result<(u64, StringRecord), ReadError>;

    /// Skips empty rows, and the header where sheets that were joined repeat it.
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read() {
                Ok(Some((_, cells))) if is_blank(cells.as_slice()) || cells == self.header => {}
                record => return record.transpose(),
            }
        }
    }
}
