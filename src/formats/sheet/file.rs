//! A file to import, whether it is text, gzipped text or a workbook.

use std::io::{Read, Seek};

use flate2::read::MultiGzDecoder;

use super::given::Given;
use super::survey::{Items, Survey};
use crate::error::refuse;
use crate::formats::{packed, workbook};
use crate::scoring::Catalogue;
use crate::text::file_type::{self, FileType};
use crate::text::lines::ReadError;
use crate::text::markdown::quote;

const TABS_EXPLAINED: usize = 4;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub struct Sheet<'a> {
    pub survey: Survey,
    /// For a workbook, the name of the tab that is read, then those of the others.
    pub tabs: Vec<String>,
    source: Box<dyn Source + 'a>,
    gzipped: bool,
}

impl<'a> Sheet<'a> {
    pub fn open(
        games: &Catalogue,
        given: &Given,
        name: &str,
        mut source: impl Read + Seek + Send + 'a,
    ) -> Result<Self, ReadError> {
        let file_type = FileType::of(&file_type::head(&mut source)?);
        source.rewind()?;
        let survey = match file_type {
            FileType::Zip => return Self::first_tab_with_runs(games, given, source),
            FileType::Gzip => {
                packed::measure_gzip(&mut source)?;
                Survey::of(games, given, name, MultiGzDecoder::new(&mut source))?
            }
            _ => Survey::of(games, given, name, &mut source)?,
        };
        Ok(Self {
            survey,
            tabs: Vec::new(),
            source: Box::new(source),
            gzipped: file_type == FileType::Gzip,
        })
    }

    fn first_tab_with_runs(
        games: &Catalogue,
        given: &Given,
        source: impl Read,
    ) -> Result<Self, ReadError> {
        let mut workbook = workbook::Workbook::open(source)?;
        let mut causes = Vec::new();
        for index in 0.. {
            let workbook::Tab { mut csv, names: mut tabs } = workbook.tab(index)?;
            let is_last = index + 1 == tabs.len();
            match Survey::of(games, given, "", &mut csv) {
                Ok(survey) if survey.rows > 0 || is_last => {
                    tabs[..=index].rotate_right(1);
                    return Ok(Self { survey, tabs, source: Box::new(csv), gzipped: false });
                }
                Ok(_) => {}
                Err(ReadError::Refused(cause)) => {
                    causes.push(format!("Tab {}: {cause}", quote(&tabs[index])))
                }
                Err(fault) => return Err(fault),
            }
            if is_last {
                break;
            }
        }
        causes.truncate(TABS_EXPLAINED);
        refuse(format!("No visible tab of that workbook holds runs.\n{}", causes.join("\n")))
    }

    /// Every row, from the start.
    pub fn items(&mut self) -> Result<Items<'_>, ReadError> {
        self.source.rewind()?;
        match self.gzipped {
            true => self.survey.items(MultiGzDecoder::new(&mut self.source)),
            false => self.survey.items(&mut self.source),
        }
    }
}
