//! `/submit`: records a run, and says where it stands.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Context;

use super::common::options::{self, FIGURES, OWN_GAME};
use super::common::submitting::{NOTE, PLAYED_FOR, PROOF};
use super::common::{figures, morgue};
use super::kit::{Opt, Purpose};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::commands::common::strengths;
use crate::community::{Arrival, Bundle, Effort, MAX_IMPORT_BYTES, Receipt, Submission, Submitted};
use crate::error::{Result, refuse};
use crate::formats::bundle::{self, MAX_MORGUE_BYTES};
use crate::games::{self, dcss};
use crate::model::Evidence;
use crate::runtime::fetch::Upload;
use crate::scoring::Game;
use crate::text::MAX_REMARK_LENGTH;

const OWN_FILE: Opt<Upload> = Opt::file("file", "Your own sheet or xlogfile, of many runs");
const NAMES: Opt<String> = Opt::text(
    "names",
    "If the file has several names: yours, with commas, or all",
    MAX_REMARK_LENGTH,
);

pub fn command() -> Command {
    let typed = games::built_in().iter().map(|game| {
        Action::new(&game.key, format!("Record a run of {}", game.full_title()), move |call| {
            typed(call, game.clone())
        })
        .takes(options::figures(game).chain([NOTE.optional(), PROOF.optional()]))
        // A game that writes files shows its seed there.
        .takes(game.readers.is_none().then(|| PLAYED_FOR.optional()))
    });
    let from_morgue = Action::new("morgue", "Record a DCSS game from its morgue", from_morgue)
        .takes([
            morgue::FILE
                .optional()
                .help("A morgue-….txt file, a zip of them, or your logfile or sheet"),
            morgue::URL.optional(),
            NOTE.optional(),
            NAMES.optional(),
        ]);
    let custom = Action::new("custom", "Record a run of one of this server's own games", custom)
        .takes([OWN_GAME.required(), FIGURES.optional(), NOTE.optional(), PROOF.optional()])
        .takes([PLAYED_FOR.optional(), OWN_FILE.optional(), NAMES.optional()]);
    Command {
        name: "submit",
        help: "Record a run on this server's boards",
        audience: Audience::Members,
        actions: typed.chain([from_morgue, custom]).collect(),
    }
}

pub async fn typed(call: Call, game: Arc<Game>) -> Result<Reply> {
    let submitted = call.submit_typed(call.submission(&game, call.stats(&game)?)).await?;
    let strengths = match &submitted {
        Submitted::Recorded(receipt) => {
            let Receipt { run, assessment, .. } = &**receipt;
            strengths::line(&call, &run.game, run.preset.as_ref(), assessment, Some(run.number))
                .await
        }
        _ => None,
    };
    Ok(views::submitted(submitted).paragraph(strengths))
}

async fn custom(call: Call) -> Result<Reply> {
    let Some(upload) = call.get(OWN_FILE) else {
        if call.has(NAMES) {
            return refuse("`names` says which games of a `file` are yours. Add the file.");
        }
        return figures::given(call, Purpose::Submit, typed).await;
    };
    if call.has(PROOF) || call.has(PLAYED_FOR) {
        return refuse("`proof` and `event` are for one run, so they can't go with `file`.");
    }
    // Sheets of the built-in games come here too.
    let game = call.game(&call.need(OWN_GAME)?).await?;
    game.must_take_runs()?;
    call.spend(Effort::Submission)?;
    let arrival = call.arrival()?;
    let file = call.download(&upload, MAX_IMPORT_BYTES).await?.into_file().await?;
    several(&call, &arrival, game, upload.file_name(), file).await
}

async fn from_morgue(call: Call) -> Result<Reply> {
    call.spend(Effort::Submission)?;
    let arrival = call.arrival()?;
    let upload = morgue::upload(&call)?;
    // A link to a log is a link to other people's games.
    let is_link = matches!(upload, Upload::Link(_));
    let (bytes, room) =
        call.load(&upload, if is_link { MAX_MORGUE_BYTES } else { MAX_IMPORT_BYTES }).await?;
    let look = |bytes: &[u8]| bundle::holds_several(&dcss::GAME, bytes);
    let (holds_several, bytes) = call.compute(move || (!is_link && look(&bytes), bytes)).await?;
    if holds_several {
        // It may wait its turn, and takes a while, so it does both from the disk.
        let file = call
            .compute(move || spool(&bytes))
            .await?
            .context("can't use the temporary folder (TMPDIR)")?;
        drop(room);
        return several(&call, &arrival, dcss::GAME.clone(), upload.file_name(), file).await;
    }
    let (game, content) = morgue::read(&call, &upload, bytes).await?;
    let game = game.neutral()?;
    if let Some(kind) = game.unranked {
        return refuse(format!(
            "That is {kind}, which boards don't take. `/score morgue` explains it."
        ));
    }
    let submission = call.submission(&dcss::GAME, game.stats.clone());
    let evidence = Some(Evidence::text(content));
    let submission = Submission { parsed: Some(game), evidence, ..submission };
    Ok(views::submitted(call.community().submit(&arrival, submission).await?))
}

fn spool(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes).map(|()| file)
}

async fn several(
    call: &Call,
    arrival: &Arrival<'_>,
    game: Arc<Game>,
    file_name: String,
    file: File,
) -> Result<Reply> {
    let bundle = Bundle {
        interaction: call.request.id,
        player: call.caller().clone(),
        game,
        note: call.get(NOTE),
        file_name,
        names: call.get(NAMES),
        figures: call.get(FIGURES),
    };
    let _turn = call.transfer_turn().await;
    Ok(views::bundle_reply(&call.community().submit_bundle(arrival, bundle, file).await?))
}
