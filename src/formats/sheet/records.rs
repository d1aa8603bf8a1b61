//! CSV records, each with the number of the line on which it starts.

use std::io::{self, Cursor, Read};

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::refusal::refuse;
use crate::text::lines::{LONGEST_LINE, ReadError, is_blank};

pub fn reader<R: Read>(source: R, delimiter: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(source)
}

pub struct Records<L> {
    reader: Reader<Feed<L>>,
    header: StringRecord,
}

impl<L: Iterator<Item = Result<String, ReadError>>> Records<L> {
    pub fn below_header(mut lines: L, delimiter: u8, header_line: u64) -> Result<Self, ReadError> {
        for _ in 1..header_line {
            lines.next().transpose()?;
        }
        let feed = Feed {
            lines,
            line: Cursor::default(),
            number: header_line - 1,
            record_start: None,
            record_size: 0,
            ended: false,
            failure: None,
        };
        let mut records = Self { reader: reader(feed, delimiter), header: StringRecord::new() };
        records.header = records.read()?.unwrap_or_default().1;
        Ok(records)
    }

    fn read(&mut self) -> Result<Option<(u64, StringRecord)>, ReadError> {
        let mut cells = StringRecord::with_capacity(256, self.header.len());
        let found = self.reader.read_record(&mut cells).map_err(io::Error::from)?;
        let feed = self.reader.get_mut();
        feed.record_size = 0;
        match (feed.failure.take(), feed.record_start.take().filter(|_| found)) {
            (Some(failure), _) => Err(failure),
            // Every line is fed with its line end, so only an open quote reads past the last.
            (None, Some(line)) if feed.ended => refuse(format!(
                "Line {line} opens a quote that is never closed. Close or remove it."
            )),
            (None, line) => Ok(line.map(|line| (line, cells))),
        }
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

/// Hands the CSV reader one line at a time, so that it never reads past the record that it is on.
struct Feed<L> {
    lines: L,
    line: Cursor<String>,
    number: u64,
    record_start: Option<u64>,
    record_size: usize,
    ended: bool,
    /// Kept here because the CSV reader can only pass on I/O errors.
    failure: Option<ReadError>,
}

impl<L: Iterator<Item = Result<String, ReadError>>> Read for Feed<L> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let rest_of_line = self.line.read(buffer)?;
        if rest_of_line > 0 {
            return Ok(rest_of_line);
        }
        let next = if self.record_size > LONGEST_LINE { None } else { self.lines.next() };
        let Some(Ok(line)) = next else {
            (self.ended, self.failure) = (true, next.and_then(Result::err));
            return Ok(0);
        };
        self.number += 1;
        if self.record_start.is_some() || !line.is_empty() {
            self.record_start.get_or_insert(self.number);
            self.record_size += line.len() + 1;
        }
        self.line = Cursor::new(line + "\n");
        self.line.read(buffer)
    }
}
