//! The files in what a member sends: the one itself, or those of a zip, with gzips unpacked.

use std::io::{Read, Seek};
use std::ops::ControlFlow;

use flate2::read::MultiGzDecoder;

use crate::formats::packed::{self, MAX_UNPACKED_BYTES, damaged, too_large};
use crate::text::file_type::{self, FileType};
use crate::text::lines::ReadError;

/// For any game's file that is read whole. The largest seen is a DCSS morgue of 221 kB.
pub const MAX_MORGUE_BYTES: u64 = 2_000_000;

pub struct File<'a> {
    pub name: &'a str,
    /// All of it, or else one byte more than a morgue may have.
    pub head: Vec<u8>,
    pub rest: &'a mut (dyn Read + Send),
}

impl<'a> File<'a> {
    fn open(name: &'a str, rest: &'a mut (dyn Read + Send)) -> Result<Self, ReadError> {
        let mut head = Vec::new();
        rest.take(MAX_MORGUE_BYTES + 1).read_to_end(&mut head)?;
        Ok(Self { name, head, rest })
    }
}

/// Leaves the source at its start.
pub fn type_of(source: &mut (impl Read + Seek)) -> Result<FileType, ReadError> {
    source.rewind()?;
    let file_type = FileType::of(&file_type::head(source)?);
    source.rewind()?;
    Ok(file_type)
}

/// Nothing for what is no gzip, is damaged, or unpacks to more than a morgue may have.
pub fn unpack_small_gzip(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut unpacked = Vec::new();
    MultiGzDecoder::new(bytes).take(MAX_MORGUE_BYTES + 1).read_to_end(&mut unpacked).ok()?;
    (unpacked.len() as u64 <= MAX_MORGUE_BYTES).then_some(unpacked)
}

/// Of what is packed inside a zip, only small gzips are opened, and nothing inside those.
pub fn each_file(
    name: &str,
    mut source: impl Read + Seek + Send,
    mut take: impl FnMut(File) -> Result<ControlFlow<()>, ReadError>,
) -> Result<(), ReadError> {
    match type_of(&mut source)? {
        FileType::Zip => {}
        FileType::Gzip => {
            packed::measure_gzip(&mut source)?;
            return take(File::open(name, &mut MultiGzDecoder::new(source))?).map(drop);
        }
        _ => return take(File::open(name, &mut source)?).map(drop),
    }
    let (mut zip, mut in_gzips) = (packed::open_zip(source, MAX_UNPACKED_BYTES)?, 0);
    for index in 0..zip.len() {
        let mut content = zip.by_index(index).map_err(damaged)?;
        let path = String::from_utf8_lossy(content.name_raw()).into_owned();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        // Folders, and the hidden files that macOS adds.
        if name.is_empty() || name.starts_with('.') {
            continue;
        }
        let mut file = File::open(name, &mut content)?;
        if FileType::of(&file.head) == FileType::Gzip {
            let unpacked = unpack_small_gzip(&file.head);
            in_gzips += unpacked.as_ref().map_or(MAX_MORGUE_BYTES, |bytes| bytes.len() as u64);
            if in_gzips > MAX_UNPACKED_BYTES {
                return Err(too_large(MAX_UNPACKED_BYTES).into());
            }
            file.head = unpacked.unwrap_or(file.head);
        }
        if take(file)?.is_break() {
            break;
        }
    }
    Ok(())
}
