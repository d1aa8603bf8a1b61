//! XLSX and ODS workbooks. A tab is written out as CSV, a line for each row, and read as any sheet.

mod cell;
mod ods;

use std::io::{BufWriter, Read, Seek, Write};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use tempfile::SpooledTempFile;

use super::packed::{self, damaged};
use crate::error::refuse;
use crate::text::lines::ReadError;

/// Lower than for other archives, because a workbook's texts are held in memory.
const MOST_BYTES: u64 = 100_000_000;
const MOST_SHARED_BYTES: u64 = 20_000_000;
const MOST_TABS: usize = 20;
const MOST_ROWS: u32 = 1 << 20;
const IN_MEMORY: usize = 1 << 20;

pub struct Workbook<R> {
    sheets: Sheets<R>,
    /// How much more CSV may be written. One shared text can fill a million cells.
    room: u64,
}

impl<R: Read + Seek> Workbook<R> {
    pub fn open(source: R) -> Result<Self, ReadError> {
        let mut zip = packed::open_zip(source, MOST_BYTES)?;
        let sheets = if zip.index_for_name("content.xml").is_some() {
            ods::require_modest(zip.by_name("content.xml").map_err(damaged)?)?;
            Sheets::Ods(Ods::new(zip.into_inner()).map_err(damaged)?)
        } else if zip.index_for_name("xl/workbook.xml").is_some() {
            let mut shared = 0;
            for index in 0..zip.len() {
                let mut part = zip.by_index(index).map_err(damaged)?;
                // Only the tabs themselves are streamed.
                if !part.name_raw().starts_with(b"xl/worksheets/")
                    && part.name_raw().ends_with(b".xml")
                {
                    shared += std::io::copy(&mut part, &mut std::io::sink())?;
                }
            }
            if shared > MOST_SHARED_BYTES {
                return refuse("That workbook has over 20 MB of text and styles. Save it as CSV.");
            }
            Sheets::Xlsx(Xlsx::new(zip.into_inner()).map_err(damaged)?)
        } else {
            return refuse(
                "That is a zip, but no XLSX or ODS workbook. Unpack it, or if it holds your own \
                 morgues, use `/submit morgue`.",
            );
        };
        Ok(Self { sheets, room: MOST_BYTES })
    }

    pub fn tabs(&self) -> Vec<String> {
        let tabs = self.sheets.sheets_metadata().iter();
        let shown = tabs
            .filter(|tab| tab.visible == SheetVisible::Visible && tab.typ == SheetType::WorkSheet);
        shown.take(MOST_TABS).map(|tab| tab.name.clone()).collect()
    }

    pub fn csv(&mut self, tab: &str) -> Result<SpooledTempFile, ReadError> {
        let out = BufWriter::new(SpooledTempFile::new(IN_MEMORY));
        let mut csv = Csv { out, at: (0, 0), room: &mut self.room };
        if let Sheets::Xlsx(workbook) = &mut self.sheets {
            let mut cells = workbook.worksheet_cells_reader(tab).map_err(damaged)?;
            while let Some((found, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
                let format =
                    cells.styles().get(style).and_then(|style| style.number_format.as_ref());
                let format = format.map_or("", |format| &format.format_code);
                csv.put(
                    found.get_position(),
                    &cell::text(&Data::from(found.get_value().clone()), format),
                )?;
            }
        } else {
            let range = self.sheets.worksheet_range(tab).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                csv.put((top + row as u32, left + column as u32), &cell::text(value, ""))?;
            }
        }
        let mut file = csv.out.into_inner().map_err(std::io::IntoInnerError::into_error)?;
        file.rewind()?;
        Ok(file)
    }
}

/// Takes cells one by one, and keeps empty rows, so that a line's number is its row's.
struct Csv<'a> {
    out: BufWriter<SpooledTempFile>,
    at: (u32, u32),
    room: &'a mut u64,
}

impl Csv<'_> {
    fn put(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), ReadError> {
        if text.is_empty() {
            return Ok(());
        }
        if (row, column) < self.at || row >= MOST_ROWS || column >= MOST_ROWS {
            return Err(damaged("a cell is out of place").into());
        }
        let (rows, columns) =
            (row - self.at.0, if row > self.at.0 { column } else { column - self.at.1 });
        let gap = "\n".repeat(rows as usize) + &",".repeat(columns as usize);
        let text = format!("{gap}\"{}\"", text.replace(['\r', '\n'], " ").replace('"', "\"\""));
        *self.room = self
            .room
            .checked_sub(text.len() as u64)
            .ok_or_else(|| packed::too_large(MOST_BYTES))?;
        self.at = (row, column);
        Ok(self.out.write_all(text.as_bytes())?)
    }
}
