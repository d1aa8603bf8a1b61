//! Taking a morgue from an attachment or a link, for `/score` and `/submit`.

use super::heavy::Room;
use super::{Call, Opt, Parameter};
use crate::error::{Result, refuse};
use crate::games::dcss::{self, MOST_MORGUE_BYTES, Record};
use crate::runtime::fetch::Upload;

const FILE: Opt<Upload> = Opt::file("file", "The morgue-….txt file");
const URL: Opt<String> = Opt::text("url", "Or its link on a public DCSS server", 500);

pub fn parameters() -> [Parameter; 2] {
    [FILE.optional(), URL.optional()]
}

/// The game, and the bytes that it was read from.
pub async fn read(call: &Call) -> Result<(Record, Vec<u8>, Room<'_>)> {
    let upload = match (call.get(FILE), call.get(URL)) {
        (Some(file), None) => file,
        (None, Some(url)) => Upload::Link(url),
        _ => return refuse("Give the morgue as `file` or as `url`: one of the two."),
    };
    let (bytes, room) = call.load(&upload, MOST_MORGUE_BYTES).await?;
    let (record, bytes) = call.compute(move || (dcss::read_one_game(&bytes), bytes)).await?;
    Ok((record?, bytes, room))
}
