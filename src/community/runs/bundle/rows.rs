//! The rows of a member's own sheet, each taken as if they had typed it.

use std::collections::HashMap;

use super::Bundle;
use crate::community::boards::entries;
use crate::community::runs::admission::{Candidate, Submission};
use crate::error::{Result, refuse};
use crate::formats::sheet::Row;
use crate::model::{BoardName, Run, Status};
use crate::scoring::{FEATS, MORGUE_LINK};
use crate::store::Tx;
use crate::time::Moment;

/// How many rows there have been with each digest. The third of several equal rows is the same
/// run in every file, as it is for an import.
#[derive(Default)]
pub struct Rows(HashMap<i64, i64>);

impl Rows {
    /// Nothing for a row that the server has already.
    pub async fn candidate(
        &mut self,
        tx: &mut Tx,
        bundle: &Bundle,
        mut row: Row,
        sent_at: Moment,
    ) -> Result<Option<Candidate>> {
        let as_named = row.digest();
        row.player_id = bundle.player.id.user();
        let as_senders = row.digest();
        let count = *self.0.entry(as_senders).and_modify(|count| *count += 1).or_insert(1);
        let [as_named, fingerprint] = [as_named, as_senders]
            .map(|digest| if count > 1 { Row::twin_of(digest, count) } else { digest });
        // An export's fingerprint finds its run but is never stored, since it could be any game's.
        let known_as = [fingerprint, row.fingerprint.unwrap_or(as_named)];
        if !tx.origins(&known_as).await?.is_empty() {
            return Ok(None);
        }
        if let Some(status @ (Status::Rejected | Status::Void | Status::Withdrawn)) = row.status {
            return refuse(format!("Its `status` is {status}."));
        }

        // Only the game's own files can show these.
        row.stats.remove(FEATS.name);
        row.stats.remove(MORGUE_LINK.name);
        let submission = bundle.submission(row.game, row.stats);
        let note = row.note.or(submission.note.clone());
        let submission = Submission { mates: row.mates, preset: row.preset, note, ..submission };
        let mut candidate = Candidate::of(tx, submission, sent_at).await?;
        candidate.run.fingerprint = fingerprint;
        candidate.run.played_at = row.date;
        if is_a_first_attempt(tx, &candidate.run).await? {
            return refuse(
                "Its date is within an event that counts only first attempts, and a sheet can't \
                 show which came first. Send that run by itself.",
            );
        }
        Ok(Some(candidate))
    }
}

/// An earlier date would otherwise replace the attempt that its sender has made.
async fn is_a_first_attempt(tx: &mut Tx, run: &Run) -> Result<bool> {
    let entries = entries::on_board_sets(run, &tx.open_board_sets().await?);
    let is_a_start =
        |board: &BoardName| board.board_set().map(BoardName::of_starts).as_ref() == Some(board);
    Ok(entries.iter().any(|entry| is_a_start(&entry.board)))
}
