//! The lines of a text file in any usual encoding, read as a stream.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::file_type::{self, FileType};
use crate::error::{Error, Refusal, refuse};

pub const MAX_LINE_LENGTH: usize = 64 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Refused(refusal) => refusal.into(),
            ReadError::Io(cause) => Self::Fault(cause.into()),
        }
    }
}

pub struct Lines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    /// Told by the first line that isn't ASCII, so that a stray byte further on spoils only itself.
    encoding: Option<&'static Encoding>,
    after_return: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    /// Refuses what is plainly not a text file, saying what it is.
    pub fn open(mut source: impl Read + Send + 'a) -> Result<Self, ReadError> {
        let head = file_type::head(&mut source)?;
        match FileType::of(&head) {
            FileType::Text => {}
            other => return refuse(format!("That file is {other}.")),
        }
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.utf8_passthru(true).strip_bom(true);
        let source = Box::new(BufReader::new(decoder.build(Cursor::new(head).chain(source))));
        Ok(Self { source, encoding: None, after_return: false, number: 0 })
    }

    /// The number of the line read last, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Unlike `BufRead::lines`, this has a limit, and takes a lone CR for a line's end.
    fn read_line(&mut self) -> Result<Option<String>, ReadError> {
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n' | 0));
            let ending = end.map(|end| buffer[end]);
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            let taken = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(taken);
            if line.len() > MAX_LINE_LENGTH {
                return refuse(format!("Line {} is over 64 kB long.", self.number + 1));
            }
            match ending {
                // A game that crashed leaves NULs in its log.
                Some(0) => {}
                None if taken > 0 => {}
                Some(b'\n') if self.after_return && line.is_empty() => self.after_return = false,
                _ => {
                    (self.after_return, self.number) = (ending == Some(b'\r'), self.number + 1);
                    return Ok(Some(self.decode(&line)));
                }
            }
        }
    }

    fn decode(&mut self, line: &[u8]) -> String {
        if self.encoding.is_none() && !line.is_ascii() {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(line, true);
            // One name is little to go by, so lean to Western Europe, as a domain there does.
            self.encoding = Some(detector.guess(Some(b"uk"), Utf8Detection::Allow));
        }
        let encoding = self.encoding.unwrap_or(encoding_rs::UTF_8);
        encoding.decode_without_bom_handling(line).0.into_owned()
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
    fn a_name_alone_is_read_in_the_encoding_that_windows_saved() {
        let western = [
            "José",
            "Søren",
            "Åsa",
            "Núñez",
            "Þór",
            "João",
            "Müßig",
            "Chloë’s",
            "Œuf £5",
            "ÉLÈVE",
            "Niccolò",
            "Ægir",
        ];
        let names = western.map(|name| (name, encoding_rs::WINDOWS_1252));
        for (name, encoding) in names.into_iter().chain([("Александр", encoding_rs::WINDOWS_1251)])
        {
            let text = format!("{}{name},rogue,5", "Ann,rogue,4\n".repeat(10_000));
            let lines = lines(&encoding.encode(&text).0).unwrap();
            assert_eq!(lines[10_000], format!("{name},rogue,5"));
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
            (&[b'x'; MAX_LINE_LENGTH + 1], "Line 1 is over 64 kB"),
        ] {
            assert!(lines(bytes).unwrap_err().contains(kind), "{kind}");
        }
    }
}
