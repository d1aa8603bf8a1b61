//! The lines of a text file in any usual encoding, read as a stream.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::refusal::Refusal;

pub const LONGEST_LINE: usize = 64 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Lines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    after_return: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    /// Refuses what is plainly not a text file, saying what it is.
    pub fn open(mut source: impl Read + Send + 'a) -> Result<Self, ReadError> {
        let mut head = Vec::new();
        source.by_ref().take(512).read_to_end(&mut head)?;
        if let Some(kind) = not_text(&head) {
            return Err(Refusal::new(format!("That file is {kind}.")).into());
        }
        let unmarked_utf16 = match head.as_slice() {
            [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
            [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
            _ => None,
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(head).chain(source));
        Ok(Self { source: Box::new(BufReader::new(decoder)), after_return: false, number: 0 })
    }

    /// The number of the line read last, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    fn read_line(&mut self) -> Result<Option<String>, ReadError> {
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let taken = end.map_or(buffer.len(), |end| end + 1);
            line.extend(buffer[..end.unwrap_or(taken)].iter().filter(|&&byte| byte != 0));
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.source.consume(taken);
            if line.len() > LONGEST_LINE {
                let number = self.number + 1;
                return Err(Refusal::new(format!("Line {number} is over 64 kB long.")).into());
            }
            if end.is_some() || taken == 0 {
                self.number += 1;
                return Ok(Some(decode(line)));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<String, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// A code fence counts as blank: people paste files from chat.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.strip_prefix("```")
        .map_or(line.is_empty(), |language| language.chars().all(char::is_alphabetic))
}

/// UTF-8, with any bytes that aren't read as Windows-1252.
fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text += chunk.valid();
            text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
        }
        text
    })
}

/// The file extension of a picture that Discord can show.
pub fn picture_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpg"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}

fn not_text(head: &[u8]) -> Option<&'static str> {
    let start = String::from_utf8_lossy(head).replace(['\0', '\u{feff}', '\u{fffd}'], "");
    let start = start.trim_start().to_lowercase();
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26)).count();
    Some(match head {
        _ if picture_format(head).is_some() => "a screenshot or other picture, not text",
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => "a workbook or archive, not text",
        [0x1f, 0x8b, ..] | [b'B', b'Z', b'h', b'9', ..] => "compressed, not text",
        [b'%', b'P', b'D', b'F', ..] => "a PDF, not text",
        _ if start.starts_with("<!doctype") || start.starts_with("<html") => {
            "an HTML page, not plain text"
        }
        _ if start.is_empty() && head.len() < 512 => "empty",
        _ if controls > 16 && !matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => {
            "binary, not text"
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Result<Vec<String>, String> {
        Lines::open(bytes).and_then(Iterator::collect).map_err(|error| error.to_string())
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "Zoë\n\nb".into(),
            "\u{feff}Zoë\r\n\r\nb\r\n".into(),
            b"Zo\xeb\r\r\0\0b".to_vec(),
            utf16("\u{feff}Zoë\r\n\r\nb", u16::to_be_bytes),
            utf16("Zoë\n\nb\n", u16::to_le_bytes),
        ] {
            assert_eq!(lines(&bytes).unwrap(), ["Zoë", "", "b"], "{bytes:?}");
        }
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        for (bytes, kind) in [
            (&b"\x89PNG\r\n"[..], "screenshot"),
            (b"PK\x03\x04", "workbook"),
            (b"\n<!DOCTYPE html>", "HTML"),
            (b" \r\n", "empty"),
            (&[1; 100], "binary"),
            (&[b'x'; LONGEST_LINE + 1], "Line 1 is over 64 kB"),
        ] {
            assert!(lines(bytes).unwrap_err().contains(kind), "{kind}");
        }
    }
}
