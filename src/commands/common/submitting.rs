//! What the commands that record a run share.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::sync::Arc;

use anyhow::Context;

use super::options::{FIGURES, PRESET};
use super::proof::with_proof;
use super::writers;
use crate::commands::kit::{Call, Opt, Reply, Stored};
use crate::commands::views;
use crate::community::{
    Arrival, Bundle, Effort, MAX_IMPORT_BYTES, MAX_PROOF_BYTES, Submission, Submitted,
};
use crate::error::{Result, refuse};
use crate::formats::bundle::{self, Contents, Holding, MAX_MORGUE_BYTES};
use crate::games::dcss;
use crate::model::Evidence;
use crate::runtime::fetch::Upload;
use crate::scoring::{Catalogue, Game, Stats};
use crate::text::MAX_REMARK_LENGTH;
use crate::text::file_type::FileType;

pub const NOTE: Opt<String> = Opt::text("note", "Anything to say about the run", MAX_REMARK_LENGTH);
pub const PROOF: Opt<Upload> = Opt::file("proof", "A screenshot or text file, up to 8 MB");
pub const PLAYED_FOR: Opt<String> =
    Opt::stored("event", "The seeded event that you played it for", Stored::Event);
pub const OWN_FILE: Opt<Upload> =
    Opt::file("file", "The game's own file, a zip of them, or your sheet");
pub const NAMES: Opt<String> = Opt::text(
    "names",
    "If the file has several names: yours, with commas, or all",
    MAX_REMARK_LENGTH,
);

const NO_TEMPORARY_FILE: &str = "can't use the temporary folder (TMPDIR)";

/// A file on its way to the boards.
struct Sent<'a> {
    call: &'a Call,
    arrival: Arrival<'a>,
    file_name: String,
    games: Catalogue,
    named: Option<&'a str>,
}

impl Call {
    pub fn submission(&self, game: &Arc<Game>, stats: Stats) -> Submission {
        Submission {
            interaction: self.request.id,
            player: self.caller().clone(),
            mates: Vec::new(),
            game: game.clone(),
            preset: self.get(PRESET),
            event: self.get(PLAYED_FOR),
            stats,
            parsed: None,
            note: self.get(NOTE),
            evidence: None,
        }
    }

    /// With the call's `proof`, if it has one.
    pub async fn submit_typed(&self, submission: Submission) -> Result<Submitted> {
        self.spend(Effort::Submission)?;
        let arrival = self.arrival()?;
        let Some(upload) = self.get(PROOF) else {
            return self.community().submit(&arrival, submission).await;
        };
        let (content, _room) = self.load(&upload, MAX_PROOF_BYTES).await?;
        let proving = move || with_proof(submission, &upload.file_name(), content);
        self.community().submit(&arrival, self.compute(proving).await??).await
    }

    /// Records the caller's runs in a game's own file, a zip of such files, or a sheet. The file
    /// tells its game. `game` is for where it can't: a sheet, or two games that take the same files.
    pub async fn submit_file(&self, upload: &Upload, game: Option<&str>) -> Result<Reply> {
        if self.has(PROOF) || self.has(PLAYED_FOR) {
            return refuse(
                "`proof` and `event` are for a typed run, so they can't go with `file`.",
            );
        }
        self.spend(Effort::Submission)?;
        let (arrival, games) = (self.arrival()?, self.games().await?);
        let sent = Sent { call: self, arrival, file_name: upload.file_name(), games, named: game };
        // Links lead only to DCSS servers, where a log is of other people's games.
        if matches!(upload, Upload::Link(_)) {
            let (bytes, _room) = self.load(upload, MAX_MORGUE_BYTES).await?;
            return sent.one_run(&dcss::GAME, bytes).await;
        }
        let (bytes, room) = self.load(upload, MAX_IMPORT_BYTES).await?;
        let look = move || {
            let writer = bundle::writer_of(writers::all(), &bytes);
            (writer.filter(|writer| bundle::is_of_one_run(writer, &bytes)), bytes)
        };
        let (writer_of_one_run, bytes) = self.compute(look).await?;
        if let Some(writer) = writer_of_one_run {
            return sent.one_run(writer, bytes).await;
        }
        // It may wait its turn, and takes a while, so it does both from the disk.
        let file = self.compute(move || spool(&bytes)).await?.context(NO_TEMPORARY_FILE)?;
        drop(room);
        let _turn = self.transfer_turn().await;
        sent.several(file).await
    }
}

fn spool(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind().map(|()| file)
}

impl Sent<'_> {
    fn named_game(&self) -> Option<Arc<Game>> {
        self.games.find(self.named?).ok()
    }

    fn games_of_a_sheet(&self) -> Catalogue {
        self.named_game().map_or(self.games.clone(), |game| Catalogue::new([game]))
    }

    /// The server's games for these writers' files, and the writers for which it has none.
    fn games_for(&self, writers: Vec<Arc<Game>>) -> Result<(Catalogue, Vec<Arc<Game>>)> {
        let (mut games, mut missing) = (Vec::new(), Vec::new());
        for writer in writers {
            match self.game_for(&writer)? {
                Some(game) => games.push(game),
                None => missing.push(writer),
            }
        }
        Ok((Catalogue::new(games), missing))
    }

    fn game_for(&self, writer: &Game) -> Result<Option<Arc<Game>>> {
        if self.call.has(FIGURES) {
            return refuse("A game's own file has its own figures. Leave out `figures`.");
        }
        Ok(writers::game_for(&self.games, writer, self.named_game().as_ref(), &self.file_name)?)
    }

    async fn one_run(self, writer: &Arc<Game>, bytes: Vec<u8>) -> Result<Reply> {
        let Some(game) = self.game_for(writer)? else {
            return Ok(views::runs::own_file::missing_game(writer));
        };
        let (reader, name) = (game.clone(), self.file_name);
        let read = move || (bundle::read_one_run(&reader, &name, &bytes), bytes);
        let (parsed, bytes) = self.call.compute(read).await?;
        let parsed = parsed.map_err(|cause| views::runs::own_file::unreadable(&game, cause))?;
        if let Some(kind) = parsed.unranked {
            let advice = if game.own.is_none() { " `/score morgue` explains it." } else { "" };
            return refuse(format!("{}{advice}", views::runs::own_file::unranked(kind)));
        }
        let submission = self.call.submission(&game, parsed.stats.clone());
        let evidence = Some(Evidence::text(bytes));
        let submission = Submission { parsed: Some(parsed), evidence, ..submission };
        let submitted = self.call.community().submit(&self.arrival, submission).await?;
        Ok(views::runs::own_file::submitted(submitted))
    }

    async fn several(self, mut file: File) -> Result<Reply> {
        let games = self.games_of_a_sheet();
        let look = move || (Contents::of(writers::all(), &games, &mut file), file);
        let (contents, file) = tokio::task::spawn_blocking(look).await.context("opening a file")?;
        // Its sender has said what it is, and the sheet's reader says best what is wrong with it.
        let is_for_a_sheet =
            self.named_game().is_some_and(|it| it.readers.is_none() && it.file_format.is_none());
        let (holding, missing) = match contents? {
            Contents::Files(found) if !(is_for_a_sheet && is_an_xlogfile(&found)) => {
                let (games, missing) = self.games_for(found)?;
                if games.is_empty() {
                    return Ok(views::runs::own_file::missing_game(&missing[0]));
                }
                (Holding::Files(games), missing)
            }
            Contents::Other(file_type) if !(is_for_a_sheet && file_type == FileType::Text) => {
                return Err(views::runs::own_file::unknown(file_type, writers::all()).into());
            }
            _ => {
                if let Some(name) = self.named {
                    self.games.find(name)?.must_take_runs()?;
                }
                (Holding::Sheet(self.games_of_a_sheet()), Vec::new())
            }
        };
        let bundle = Bundle {
            interaction: self.call.request.id,
            player: self.call.caller().clone(),
            holding,
            note: self.call.get(NOTE),
            file_name: self.file_name,
            names: self.call.get(NAMES),
            figures: self.call.get(FIGURES),
        };
        let report = self.call.community().submit_bundle(&self.arrival, bundle, file).await?;
        Ok(views::runs::own_file::with_missing_games(views::bundle_reply(report), &missing))
    }
}

fn is_an_xlogfile(found: &[Arc<Game>]) -> bool {
    matches!(found, [only] if writers::writes_an_xlogfile(only))
}
