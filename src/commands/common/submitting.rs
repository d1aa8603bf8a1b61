//! What the commands that record a run share.

use std::sync::Arc;

use super::options::PRESET;
use crate::commands::kit::{Call, Opt, Stored};
use crate::community::{Effort, MAX_PROOF_BYTES, Submission, Submitted};
use crate::error::{Result, refuse};
use crate::model::Evidence;
use crate::runtime::fetch::Upload;
use crate::scoring::{Game, Stats};
use crate::text::MAX_REMARK_LENGTH;
use crate::text::file_type::FileType;

pub const NOTE: Opt<String> = Opt::text("note", "Anything to say about the run", MAX_REMARK_LENGTH);
pub const PROOF: Opt<Upload> = Opt::file("proof", "A screenshot or text file, up to 8 MB");
pub const PLAYED_FOR: Opt<String> =
    Opt::stored("event", "The seeded event that you played it for", Stored::Event);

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
        let submission = Submission { evidence: Some(proof(content)?), ..submission };
        self.community().submit(&arrival, submission).await
    }
}

fn proof(content: Vec<u8>) -> Result<Evidence> {
    let extension = match FileType::of(&content) {
        FileType::Picture(extension) => extension,
        FileType::Text => "txt",
        _ => return refuse("`proof` must be a PNG, JPEG, GIF or WebP picture, or a text file."),
    };
    Ok(Evidence { extension: extension.to_owned(), content })
}
