//! XLSX and ODS workbooks. A tab is written out as CSV, and read as any sheet.
//!
//! There is no end to the ways in which a small workbook can ask for gigabytes, so each is opened
//! only in a child process that has limits.

mod cell;
mod child;
mod convert;

pub use child::{VERB, run_as_child};

use std::fs::File;
use std::io::{self, Read, Seek};
use std::time::Duration;

use tempfile::TempDir;
use zip::ZipArchive;

use crate::text::lines::ReadError;
use convert::{ODS_PART, XLSX_PART};

/// Tells a workbook from any other zip, and unpacks nothing.
pub fn is_workbook(source: impl Read + Seek) -> bool {
    ZipArchive::new(source)
        .is_ok_and(|zip| [ODS_PART, XLSX_PART].iter().any(|it| zip.index_for_name(it).is_some()))
}

pub struct Workbook {
    folder: TempDir,
    /// Its tabs share one limit.
    time_left: Duration,
}

pub struct Tab {
    pub csv: File,
    /// Those of all the visible tabs.
    pub names: Vec<String>,
}

impl Workbook {
    pub fn open(mut source: impl Read) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        io::copy(&mut source, &mut File::create(child::workbook_in(folder.path()))?)?;
        Ok(Self { folder, time_left: child::MAX_TIME })
    }

    /// `index` counts the visible tabs, from 0.
    pub fn tab(&mut self, index: usize) -> Result<Tab, ReadError> {
        let folder = self.folder.path();
        // The program of a unit test or a fuzzer isn't ours, so it can't be started as a child.
        let names = if cfg!(any(test, fuzzing)) {
            child::convert_in(folder, index)?
        } else {
            child::convert_within_limits(folder, index, &mut self.time_left)?
        };
        Ok(Tab { csv: File::open(child::csv_in(folder, index))?, names })
    }
}
