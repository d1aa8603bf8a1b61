//! Writing one tab of a workbook as CSV, a line for each row.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::cell;
use crate::error::refuse;
use crate::formats::packed::{self, damaged};
use crate::text::lines::ReadError;
use crate::text::{self, MAX_NAME_LENGTH};

pub(super) const XLSX_PART: &str = "xl/workbook.xml";
pub(super) const ODS_PART: &str = "content.xml";

const MAX_BYTES: u64 = 100_000_000;
const MAX_TABS: usize = 20;
const MAX_ROWS: u32 = 1 << 20;

/// Returns the names of the visible tabs, among which `index` counts.
pub fn convert(workbook: File, index: usize, out: File) -> Result<Vec<String>, ReadError> {
    let mut sheets = open(workbook)?;
    let tabs = sheets.sheets_metadata().iter();
    let shown =
        tabs.filter(|tab| tab.visible == SheetVisible::Visible && tab.typ == SheetType::WorkSheet);
    let names: Vec<String> = shown.take(MAX_TABS).map(|tab| tab.name.clone()).collect();
    let Some(tab) = names.get(index) else {
        return refuse("That workbook has no visible tab.");
    };
    let mut csv = Csv { out: BufWriter::new(out), at: (0, 0), room: MAX_BYTES };
    if let Sheets::Xlsx(workbook) = &mut sheets {
        let mut cells = workbook.worksheet_cells_reader(tab).map_err(damaged)?;
        while let Some((found, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let format = format.map_or("", |format| &format.format_code);
            let value = Data::from(found.get_value().clone());
            csv.put(found.get_position(), &cell::text(&value, format))?;
        }
    } else {
        let range = sheets.worksheet_range(tab).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            csv.put((top + row as u32, left + column as u32), &cell::text(value, ""))?;
        }
    }
    csv.out.flush()?;
    Ok(names.iter().map(|name| text::clip(name, MAX_NAME_LENGTH)).collect())
}

fn open(workbook: File) -> Result<Sheets<BufReader<File>>, ReadError> {
    let zip = packed::open_zip(BufReader::new(workbook), MAX_BYTES)?;
    if zip.index_for_name(ODS_PART).is_some() {
        Ok(Sheets::Ods(Ods::new(zip.into_inner()).map_err(damaged)?))
    } else if zip.index_for_name(XLSX_PART).is_some() {
        Ok(Sheets::Xlsx(Xlsx::new(zip.into_inner()).map_err(damaged)?))
    } else {
        refuse(
            "That is a zip, but no XLSX or ODS workbook. Unpack it, or if it holds your own \
             morgues, use `/submit morgue`.",
        )
    }
}

/// Takes cells one by one, and keeps empty rows, so that a line's number is its row's.
struct Csv {
    out: BufWriter<File>,
    at: (u32, u32),
    /// How much more may be written. One shared text can fill a million cells.
    room: u64,
}

impl Csv {
    fn put(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), ReadError> {
        if text.is_empty() {
            return Ok(());
        }
        if (row, column) < self.at || row >= MAX_ROWS || column >= MAX_ROWS {
            return Err(damaged("a cell is out of place").into());
        }
        let (rows, columns) =
            (row - self.at.0, if row > self.at.0 { column } else { column - self.at.1 });
        let gap = "\n".repeat(rows as usize) + &",".repeat(columns as usize);
        let text = format!("{gap}\"{}\"", text.replace(['\r', '\n'], " ").replace('"', "\"\""));
        self.room =
            self.room.checked_sub(text.len() as u64).ok_or_else(|| packed::too_large(MAX_BYTES))?;
        self.at = (row, column);
        Ok(self.out.write_all(text.as_bytes())?)
    }
}
