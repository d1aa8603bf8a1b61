//! What a file is, by its first bytes and never by its name.

use std::io::{self, Read};

const HEAD_BYTES: usize = 512;

/// Displayed as the end of "That file is".
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum FileType {
    #[strum(to_string = "text")]
    Text,
    #[strum(to_string = "empty")]
    Empty,
    /// One that Discord can show, with its extension.
    #[strum(to_string = "a screenshot or other picture, not text")]
    Picture(&'static str),
    #[strum(to_string = "a workbook or archive, not text")]
    Zip,
    #[strum(to_string = "compressed, not text")]
    Gzip,
    #[strum(to_string = "in the {0} format, which can't be read here")]
    Other(&'static str),
    #[strum(to_string = "an HTML page, not plain text")]
    Html,
    #[strum(to_string = "binary, not text")]
    Binary,
}

/// As much of a file as [`FileType::of`] needs.
pub fn head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
}

impl FileType {
    pub fn of(bytes: &[u8]) -> Self {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        // Formats with a mark of two letters are left out: a sheet's title may begin with those.
        match infer::get(head).map(|kind| kind.extension()) {
            Some(extension @ ("png" | "jpg" | "gif" | "webp")) => Self::Picture(extension),
            Some("zip" | "xlsx" | "ods" | "docx" | "odt") => Self::Zip,
            Some("gz") => Self::Gzip,
            Some("pdf") => Self::Other("PDF"),
            Some("doc" | "xls" | "msi") => Self::Other("old Office"),
            Some(name @ ("bz2" | "xz" | "zst" | "7z" | "rar" | "tar" | "rtf")) => Self::Other(name),
            Some("html") => Self::Html,
            _ => {
                let text = encoding_rs::UTF_8.decode(head).0;
                let controls = text.bytes().filter(|byte| matches!(byte, 1..=8 | 14..=26));
                match controls.count() {
                    17.. => Self::Binary,
                    _ if text.trim().is_empty() && head.len() < HEAD_BYTES => Self::Empty,
                    _ => Self::Text,
                }
            }
        }
    }
}
