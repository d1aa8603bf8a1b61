//! Recording a run.

use super::admission::{Admission, Candidate, Submission, imported_like};
use super::arrivals::Arrival;
use super::receipt::{Receipt, Verdict, receipt};
use super::review;
use super::teams::joining::{self, Joined, complete_size};
use crate::community::Community;
use crate::community::boards::records;
use crate::error::{Result, refuse};
use crate::model::{Beaten, BoardSet, HistoryOf, Player, PlayerId, Run, Verb};
use crate::scoring::Assessment;
use crate::store::{Db, Tx};
use crate::text::markdown::escape;

pub enum Submitted {
    Recorded(Box<Receipt>),
    /// The game was this run already, which has gained the morgue.
    Attached(Box<Run>),
    /// It was sent already, by someone of the same team.
    Joined(Box<Joined>),
}

impl Community {
    pub async fn submit(
        &self,
        arrival: &Arrival<'_>,
        mut submission: Submission,
    ) -> Result<Submitted> {
        let mut tx = self.store.write(arrival.server).await?;
        require_unbanned(&mut tx, &submission.player).await?;
        complete_size(&mut tx, &mut submission, arrival.sent_at).await?;
        let mut candidate = Candidate::of(&mut tx, submission, arrival.sent_at).await?;
        let joined = joining::join(
            &mut tx,
            &mut candidate.run,
            &mut candidate.assessment,
            &mut candidate.evidence,
        )
        .await?;
        let time_is_in = match joined {
            Some(joined) if joined.is_all_of_it => {
                tx.commit().await?;
                return Ok(Submitted::Joined(Box::new(joined)));
            }
            joined => joined.map(|joined| joined.run.number),
        };
        let imported = imported_like(&mut tx, std::slice::from_ref(&candidate)).await?;
        let board_sets = tx.open_board_sets().await?;
        let admission = candidate.admit(&mut tx, &imported, &board_sets).await?;
        let Candidate { run, assessment, .. } = candidate;
        let submitted = match admission {
            Admission::Attached(first) => Submitted::Attached(first),
            Admission::Known(first) if first.origin == run.origin => {
                let again = receipt(&mut tx, *first, assessment, &board_sets).await?;
                Submitted::Recorded(Box::new(again))
            }
            Admission::Known(first) => return refuse(taken_already(&first, &run.player)),
            Admission::New { beaten, evidence_dropped } => {
                let mut receipt = announce(&mut tx, run, assessment, &beaten, &board_sets).await?;
                // Its time is on the team's run, so an event by time that this one misses isn't news.
                let is_miss = |verdict: &Verdict| matches!(verdict, Verdict::Misses(_));
                receipt.events.retain(|(_, verdict)| time_is_in.is_none() || !is_miss(verdict));
                let receipt = Receipt { evidence_dropped, time_is_in, ..receipt };
                Submitted::Recorded(Box::new(receipt))
            }
        };
        tx.commit().await?;
        Ok(submitted)
    }
}

/// Queues a new run's review card or its announcement, and makes its receipt.
pub async fn announce(
    tx: &mut Tx,
    run: Run,
    assessment: Assessment,
    beaten: &[Beaten],
    board_sets: &[BoardSet],
) -> Result<Receipt> {
    review::ask(tx, &run).await?;
    records::announce(tx, &run, beaten).await?;
    let receipt = receipt(tx, run, assessment, board_sets).await?;
    Ok(Receipt { overtaken: records::former_holders(tx, beaten).await?, ..receipt })
}

/// Also stores the player's present name.
pub async fn require_unbanned(tx: &mut Tx, player: &Player) -> Result<()> {
    if tx.remember(player).await? { refuse(banned_because(tx, player).await?) } else { Ok(()) }
}

fn taken_already(first: &Run, sender: &Player) -> String {
    let (number, name, status) =
        (first.number, escape(&first.player.name), first.status.to_string());
    let remedy = match first.player.id {
        id if id == sender.id => "",
        PlayerId::Imported(_) => {
            " If it is yours, ask a moderator to `/mod link` that name to you."
        }
        PlayerId::Member(_) => " If it is yours, ask a moderator to `/mod reassign` it.",
    };
    format!("That game is already Run {number}, by {name} ({status}).{remedy}")
}

async fn banned_because(db: &mut Db, player: &Player) -> Result<String> {
    let history = db.history(HistoryOf::Player(player.id), 0, 20).await?;
    let mut entries = history.into_iter().map(|line| line.history_entry);
    let ban = entries.find(|entry| entry.verb == Verb::Banned && entry.player == Some(player.id));
    let reason =
        ban.and_then(|ban| ban.reason).map(|reason| format!(" Reason: {}", escape(&reason)));
    Ok(format!("You are banned from this server's boards.{}", reason.unwrap_or_default()))
}
