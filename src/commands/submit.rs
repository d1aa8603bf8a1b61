//! `/submit`: records a run, and says where it stands.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Context;

use super::kit::Opt;
use super::kit::morgue;
use super::kit::options::{self, PRESET};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::community::{
    Arrival, Bundle, Effort, MOST_EVIDENCE_BYTES, MOST_IMPORT_BYTES, MOST_PROOF_BYTES, Receipt,
    Submission, Submitted,
};
use crate::error::{Result, refuse};
use crate::formats::bundle::{self, MOST_MORGUE_BYTES};
use crate::games::{self, dcss};
use crate::model::{Evidence, PlayerId, Run};
use crate::runtime::fetch::Upload;
use crate::scoring::{Answers, Check, Game};
use crate::text::file_type::FileType;
use crate::text::markdown::{escape, plain};
use crate::text::{self, LONGEST_REMARK};

const NOTE: Opt<String> = Opt::text("note", "Anything to say about the run", LONGEST_REMARK);
const PROOF: Opt<Upload> = Opt::file("proof", "A screenshot or text file, up to 8 MB");

pub fn command() -> Command {
    let typed = games::built_in().iter().map(|game| {
        Action::new(&game.key, format!("Record a run of {}", game.title), move |call| {
            typed(call, game)
        })
        .takes(options::figures(game).chain([NOTE.optional(), PROOF.optional()]))
    });
    let from_morgue = Action::new("morgue", "Record a DCSS game from its morgue", from_morgue)
        .takes([
            morgue::FILE.optional().help("A morgue-….txt file, a zip of them, or your own logfile"),
            morgue::URL.optional(),
            NOTE.optional(),
        ]);
    Command {
        name: "submit",
        help: "Record a run on this server's boards",
        audience: Audience::Members,
        actions: typed.chain([from_morgue]).collect(),
    }
}

fn submission(call: &Call, game: &Arc<Game>, answers: Answers) -> Submission {
    Submission {
        interaction: call.request.id,
        player: call.caller().clone(),
        game: game.clone(),
        preset: call.get(PRESET),
        answers,
        record: None,
        note: call.get(NOTE),
        evidence: None,
    }
}

async fn typed(call: Call, game: &'static Arc<Game>) -> Result<Reply> {
    call.spend(Effort::Submission)?;
    let (arrival, submission) = (call.arrival()?, submission(&call, game, call.answers(game)?));
    let Some(upload) = call.get(PROOF) else {
        return record(&call, &arrival, submission).await;
    };
    let (content, _room) = call.load(&upload, MOST_PROOF_BYTES).await?;
    record(&call, &arrival, Submission { evidence: Some(proof(content)?), ..submission }).await
}

fn proof(content: Vec<u8>) -> Result<Evidence> {
    let extension = match FileType::of(&content) {
        FileType::Picture(extension) => extension,
        FileType::Text => "txt",
        _ => return refuse("`proof` must be a PNG, JPEG, GIF or WebP picture, or a text file."),
    };
    Ok(Evidence { extension: extension.to_owned(), content })
}

async fn from_morgue(call: Call) -> Result<Reply> {
    call.spend(Effort::Submission)?;
    let arrival = call.arrival()?;
    let upload = morgue::upload(&call)?;
    // A link to a log is a link to other people's games.
    let is_link = matches!(upload, Upload::Link(_));
    let (bytes, room) =
        call.load(&upload, if is_link { MOST_MORGUE_BYTES } else { MOST_IMPORT_BYTES }).await?;
    let look = |bytes: &[u8]| {
        dcss::GAME.readers.as_ref().is_some_and(|readers| bundle::holds_several(readers, bytes))
    };
    let (holds_several, bytes) = call.compute(move || (!is_link && look(&bytes), bytes)).await?;
    if holds_several {
        // It may wait its turn, and takes a while, so it does both from the disk.
        let file = call
            .compute(move || spool(&bytes))
            .await?
            .context("can't use the temporary folder (TMPDIR)")?;
        drop(room);
        return several(&call, &arrival, upload.file_name(), file).await;
    }
    let (game, content) = morgue::read(&call, &upload, bytes).await?;
    let game = game.neutral()?;
    if let Some(kind) = game.unranked {
        return refuse(format!(
            "That is {kind}, which boards don't take. `/score morgue` explains it."
        ));
    }
    let submission = submission(&call, &dcss::GAME, game.answers.clone());
    let evidence = Some(Evidence::text(content));
    record(&call, &arrival, Submission { record: Some(game), evidence, ..submission }).await
}

fn spool(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes).map(|()| file)
}

async fn several(
    call: &Call,
    arrival: &Arrival<'_>,
    file_name: String,
    file: File,
) -> Result<Reply> {
    let (interaction, player) = (call.request.id, call.caller().clone());
    let bundle =
        Bundle { interaction, player, game: dcss::GAME.clone(), note: call.get(NOTE), file_name };
    let _turn = call.transfer_turn().await;
    Ok(views::bundle_reply(&call.community().submit_bundle(arrival, bundle, file).await?))
}

fn attached(run: &Run) -> Reply {
    let link = "If it is yours, ask a moderator to `/mod link` that name to you.";
    Reply::card(format!("The morgue is attached to Run {}", run.number))
        .line(format!(
            "That game was here already: {} · **{}**",
            escape(&run.player.name),
            views::score(run)
        ))
        .lines(matches!(run.player.id, PlayerId::Imported(_)).then_some(link))
}

async fn record(call: &Call, arrival: &Arrival<'_>, submission: Submission) -> Result<Reply> {
    let Receipt { run, mut assessment, prospects, events, overtaken, evidence_dropped } =
        match call.community().submit(arrival, submission).await? {
            Submitted::Recorded(receipt) => *receipt,
            Submitted::Attached(run) => return Ok(attached(&run)),
        };
    let total = views::total(&run.game, &assessment);
    let mut reply = Reply::card(views::run_title(&run))
        .line(format!("{} · **{total}**", escape(&run.player.name)))
        .lines(&assessment.yields);
    if let Some(reason) = &run.held_for {
        reply = reply.paragraph([format!("**Waiting for a moderator.** {reason}")]);
        // The reason has just been given.
        assessment.check = Check::Unchecked;
    }
    let rivals = overtaken.iter().filter(|holder| holder.id != run.player.id);
    let record = match text::list(rivals.map(|holder| escape(&holder.name)), "and") {
        rivals if rivals.is_empty() => "🏆 A new server record!".to_owned(),
        rivals => format!("🏆 A new server record, taken from {rivals}!"),
    };
    let events = views::verdicts(&events, &run);
    let full = format!(
        "⚠ The file wasn't kept: this server has used its {} MB for evidence.",
        MOST_EVIDENCE_BYTES / 1_000_000
    );
    Ok(reply
        .paragraph(prospects.iter().map(|prospect| views::prospect(prospect, &run)))
        .lines((!overtaken.is_empty()).then_some(record))
        .lines(events)
        .paragraph(views::remarks(&assessment))
        .lines(evidence_dropped.then_some(full))
        .footer(plain(&views::game_title(&run.game, run.preset.as_ref()))))
}
