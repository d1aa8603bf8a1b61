//! Finds where to go on in a log that has been replaced, by the times in its lines.

use reqwest::Url;
use tokio::io::AsyncReadExt;

use super::part::{Part, WRONG_PART};
use crate::archive::host::{FetchError, Hosts};
use crate::archive::ingest::lines::{Bookmark, Cutter, TAIL};
use crate::formats::xlog;
use crate::games::dcss::logfile::timestamp;
use crate::text::lines::MAX_LINE_LENGTH;
use crate::time::Moment;

/// Enough bytes to hold the start of a line, and a bookmark's tail before it.
pub const SAMPLE: u64 = (MAX_LINE_LENGTH + TAIL) as u64;

pub enum Place {
    Found(Bookmark),
    /// The file is empty, or is long and ends earlier. This is at or near its end.
    NotYetReached(Bookmark),
}

struct Sample {
    first_byte: u64,
    bytes: Vec<u8>,
}

/// A place before every line from `moment` on. It is looked for from the end, in steps that double.
pub async fn before(hosts: &Hosts, address: &Url, moment: Moment) -> Result<Place, FetchError> {
    let mut sample = Sample::fetch(hosts, address, &format!("bytes=-{SAMPLE}")).await?;
    if sample.bytes.is_empty() {
        return Ok(Place::NotYetReached(Bookmark::beginning()));
    }
    let mut step = SAMPLE;
    while sample.first_byte > 0 {
        if let Some((bookmark, lines)) = sample.whole_lines() {
            if step == SAMPLE && times(lines).next_back().is_some_and(|last| last < moment) {
                return Ok(Place::NotYetReached(bookmark));
            }
            if times(lines).next().is_some_and(|first| first < moment) {
                return Ok(Place::Found(bookmark));
            }
        }
        let from = sample.first_byte.saturating_sub(step);
        sample = Sample::fetch(hosts, address, &format!("bytes={from}-{}", from + SAMPLE)).await?;
        if sample.first_byte > from {
            return Err(WRONG_PART);
        }
        step = step.saturating_mul(2);
    }
    Ok(Place::Found(Bookmark::beginning()))
}

pub async fn is_empty(hosts: &Hosts, address: &Url) -> Result<bool, FetchError> {
    Ok(Sample::fetch(hosts, address, "bytes=0-0").await?.bytes.is_empty())
}

/// When each milestone was reached, or each game ended.
pub fn times(lines: &[u8]) -> impl DoubleEndedIterator<Item = Moment> {
    lines.split(|&byte| byte == b'\n').filter_map(|line| {
        let pairs = xlog::Line::read(str::from_utf8(line).ok()?.trim());
        timestamp(pairs.get("time").or(pairs.get("end"))?)
    })
}

impl Sample {
    async fn fetch(hosts: &Hosts, address: &Url, range: &str) -> Result<Self, FetchError> {
        let (mut part, mut bytes) = (Part::fetch(hosts, address, range).await?, Vec::new());
        (&mut part.answer.body).take(2 * SAMPLE).read_to_end(&mut bytes).await?;
        Ok(Self { first_byte: part.first_byte, bytes })
    }

    /// The first place in it that can have a bookmark, and what follows that.
    fn whole_lines(&self) -> Option<(Bookmark, &[u8])> {
        let start = TAIL + self.bytes.get(TAIL..)?.iter().position(|&byte| byte == b'\n')? + 1;
        let tail = self.bytes[start - TAIL..start].to_vec();
        Some((Cutter::after(tail, self.first_byte + start as u64).bookmark(), &self.bytes[start..]))
    }
}
