//! Zip and gzip files, and the limits on what they may unpack to.
//!
//! The sizes that an archive declares can be false, so each is unpacked once into nothing, to be
//! measured, before anything is read from it.

use std::fmt::Display;
use std::io::{self, Read, Seek, SeekFrom};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::error::{Refusal, refuse};
use crate::text::lines::ReadError;
use crate::text::{markdown::quote, number};

pub const MAX_UNPACKED_BYTES: u64 = 200_000_000;
pub const MAX_FILES: usize = 2_000;
/// The operator can import a gzip of any size. Real logs shrink about eight times.
const MAX_GROWTH: u64 = 20;

pub fn damaged(cause: impl Display) -> Refusal {
    let cause = quote(&cause.to_string());
    Refusal::new(format!("That file is damaged, cut off or locked by a password: {cause}."))
}

pub fn too_large(most: u64) -> Refusal {
    let megabytes = number::show(most / 1_000_000);
    Refusal::new(format!("That file unpacks to over {megabytes} MB. Split it, and send the parts."))
}

/// Leaves the source at its start.
pub fn measure_gzip(source: &mut (impl Read + Seek)) -> Result<(), ReadError> {
    let most = MAX_UNPACKED_BYTES.max(MAX_GROWTH * source.seek(SeekFrom::End(0))?);
    source.rewind()?;
    if size_of(MultiGzDecoder::new(&mut *source), most)? > most {
        return Err(too_large(most).into());
    }
    Ok(source.rewind()?)
}

/// A zip whose files come to no more than `most` bytes.
pub fn open_zip<R: Read + Seek>(source: R, most: u64) -> Result<ZipArchive<R>, Refusal> {
    let mut zip = ZipArchive::new(source).map_err(damaged)?;
    if zip.len() > MAX_FILES {
        let most = number::show(MAX_FILES as u64);
        return refuse(format!("That zip holds over {most} files. Split it, and send the parts."));
    }
    let mut room = most;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        let size = if file.size() > room { file.size() } else { size_of(file, room)? };
        room = room.checked_sub(size).ok_or_else(|| too_large(most))?;
    }
    Ok(zip)
}

/// Stops just past `most`.
fn size_of(unpacked: impl Read, most: u64) -> Result<u64, Refusal> {
    io::copy(&mut unpacked.take(most + 1), &mut io::sink()).map_err(damaged)
}

#[cfg(test)]
pub fn zip_of(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        io::Write::write_all(&mut zip, content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
