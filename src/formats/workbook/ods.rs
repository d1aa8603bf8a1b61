//! The size of an ODS workbook. It is loaded whole, and a few bytes can repeat a cell without end.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use crate::error::{Refusal, refuse};
use crate::formats::packed::damaged;

const MOST_CELLS: u64 = 500_000;
const MOST_TEXT_BYTES: u64 = 20_000_000;

/// Counts each tab's cells from its corner to its last filled row and column.
pub fn require_modest(content: impl Read) -> Result<(), Refusal> {
    let (mut xml, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut earlier_cells, mut text_bytes) = (0_u64, 0_u64);
    // The ends of the row and cell being read, their repeats, and the corner of all that is filled.
    let (mut end, mut repeats, mut filled) = ((0, 0), (1, 1), (0_u64, 0_u64));
    loop {
        buffer.clear();
        let bytes = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref() {
                "table:table" => {
                    earlier_cells += filled.0 * filled.1;
                    (end, filled) = ((0, 0), (0, 0));
                    0
                }
                "table:table-row" => {
                    repeats.0 = count(&tag, "table:number-rows-repeated");
                    end = (end.0 + repeats.0, 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    repeats.1 = count(&tag, "table:number-columns-repeated");
                    end.1 += repeats.1;
                    let has_value = tag.contains("value") || tag.contains("formula");
                    if has_value { tag.len() as u64 / 8 + 1 } else { 0 }
                }
                "text:s" => count(&tag, "text:c"),
                _ => 0,
            },
            Event::Text(text) => text.trim().len() as u64,
            _ => 0,
        };
        if bytes > 0 {
            filled = (filled.0.max(end.0), filled.1.max(end.1));
            text_bytes = text_bytes.saturating_add(bytes.saturating_mul(repeats.0 * repeats.1));
        }
        if filled.0.saturating_mul(filled.1) > MOST_CELLS - earlier_cells
            || text_bytes > MOST_TEXT_BYTES
        {
            return refuse(
                "That ODS workbook has over 500,000 cells or 20 MB of text. Save it as XLSX or CSV.",
            );
        }
    }
}

fn count(tag: &BytesStart, attribute: &str) -> u64 {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.map_or(1, |attribute| attribute.value.parse().unwrap_or(u32::MAX).into())
}
