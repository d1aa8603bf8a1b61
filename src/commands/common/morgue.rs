//! Taking a morgue from an attachment or a link, for `/score` and `/submit`. The file of
//! another game serves too.

use super::writers;
use crate::commands::kit::{Call, Opt, Reply};
use crate::commands::views;
use crate::error::{Result, refuse};
use crate::formats::bundle;
use crate::games::dcss::{self, LoggedGame};
use crate::runtime::fetch::Upload;
use crate::text::file_type::FileType;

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

/// Scores a file that isn't DCSS's, or else gives it back.
pub async fn score_another_games(
    call: &Call,
    upload: &Upload,
    bytes: Vec<u8>,
) -> Result<Result<Reply, Vec<u8>>> {
    let look = move || {
        let bytes = bundle::unpack_small_gzip(&bytes).unwrap_or(bytes);
        (bundle::writer_of(writers::all(), &bytes), bytes)
    };
    let (writer, bytes) = match call.compute(look).await? {
        (Some(writer), bytes) if writer.own.is_some() => (writer, bytes),
        (None, bytes) if !matches!(upload, Upload::Link(_)) => {
            return Err(
                views::runs::own_file::unscorable(FileType::of(&bytes), writers::all()).into()
            );
        }
        (_, bytes) => return Ok(Err(bytes)),
    };
    // The server's own formula, if it has just one for this file.
    let name = upload.file_name();
    let game = writers::game_for(&call.games().await?, writer, None, &name).ok().flatten();
    let game = game.unwrap_or(writer.clone());
    let reader = game.clone();
    let runs = call.compute(move || bundle::runs_in(&reader, &name, &bytes)).await??;
    Ok(Ok(views::runs::own_file::scored(&game, runs)?))
}
