//! Asks for a range of a log's bytes, and checks that the answer is one.

use headers::{ContentEncoding, ContentLength, ContentRange, HeaderMapExt};
use reqwest::{StatusCode, Url};
use tokio::io::{self, AsyncBufReadExt, AsyncReadExt};

use crate::archive::host::{Answer, Asker, FetchError, Hosts};

/// A first load asks for this much at a time, so that the host's other files get their turns.
pub const SEGMENT: u64 = 3_000_000;
pub const WRONG_PART: FetchError = FetchError::Unusable("not the part that was asked for");

/// The part of a file that an answer holds.
pub struct Part {
    pub answer: Answer,
    pub first_byte: u64,
    pub file_size: Option<u64>,
}

impl Part {
    pub async fn fetch(hosts: &Hosts, address: &Url, range: &str) -> Result<Self, FetchError> {
        let mut answer = hosts.get(address, Some(range), Asker::Follower).await?;
        let headers = &answer.headers;
        let (first_byte, file_size) = match answer.status {
            StatusCode::OK => (0, headers.typed_get().map(|ContentLength(length)| length)),
            StatusCode::PARTIAL_CONTENT => headers
                .typed_get::<ContentRange>()
                .and_then(|range| Some((range.bytes_range()?.0, range.bytes_len())))
                .filter(|&(first_byte, _)| i64::try_from(first_byte).is_ok())
                .ok_or(FetchError::Unusable("a part that doesn't say which"))?,
            // The file ends before the range, which is as good as an empty one.
            StatusCode::RANGE_NOT_SATISFIABLE => {
                io::copy(&mut (&mut answer.body).take(SEGMENT), &mut io::sink()).await?;
                answer.body = Box::new(io::empty());
                (0, Some(0))
            }
            other => {
                // A page that is left unread costs the connection.
                io::copy(&mut (&mut answer.body).take(SEGMENT), &mut io::sink()).await?;
                return Err(FetchError::Refused(other));
            }
        };
        let encoding = answer.headers.typed_get::<ContentEncoding>();
        if encoding.is_some_and(|encoding| !encoding.contains("identity")) {
            return Err(FetchError::Unusable("compressed, so it can't be read in parts"));
        }
        if first_byte == 0 && answer.body.fill_buf().await?.trim_ascii_start().starts_with(b"<") {
            return Err(FetchError::Unusable("a web page, not a log"));
        }
        Ok(Self { answer, first_byte, file_size })
    }

    /// True if the server has ignored the range.
    pub fn is_whole_file(&self) -> bool {
        self.answer.status == StatusCode::OK
    }
}
