//! Taking a morgue from an attachment or a link, for `/score` and `/submit`.

use crate::commands::kit::{Call, Opt};
use crate::error::{Result, refuse};
use crate::games::dcss::{self, LoggedGame};
use crate::runtime::fetch::Upload;

pub const FILE: Opt<Upload> = Opt::file("file", "The morgue-….txt file");
pub const URL: Opt<String> = Opt::text("url", "Or its link on a public DCSS server", 500);

pub fn upload(call: &Call) -> Result<Upload> {
    match (call.get(FILE), call.get(URL)) {
        (Some(file), None) => Ok(file),
        (None, Some(url)) => Ok(Upload::Link(url)),
        _ => refuse("Give the morgue as `file` or as `url`: one of the two."),
    }
}

/// The one game in a file, and the file again.
pub async fn read(call: &Call, upload: &Upload, bytes: Vec<u8>) -> Result<(LoggedGame, Vec<u8>)> {
    let name = upload.file_name();
    let (logged, bytes) =
        call.compute(move || (dcss::read_named_game(&bytes, &name), bytes)).await?;
    Ok((logged?, bytes))
}
