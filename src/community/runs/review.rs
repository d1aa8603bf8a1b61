//! Which runs wait for a moderator.

use crate::error::Result;
use crate::model::{Review, Run, Status, Subject};
use crate::scoring::{Assessment, Check};
use crate::store::Tx;
use crate::text::date;
use crate::time::{DAY, Moment};

/// Why a run must wait for a moderator whatever the review mode.
pub fn doubt(assessment: &Assessment, played_at: Option<Moment>, now: Moment) -> Option<String> {
    // Some time zones are most of a day ahead.
    match (&assessment.check, played_at.filter(|&played| played > now + DAY)) {
        (Check::Impossible(reason), _) => Some(reason.clone()),
        (_, Some(played)) => Some(format!("It is dated {}, in the future.", date::show(played))),
        _ => assessment.suspicion.clone(),
    }
}

pub fn reason_to_hold(
    run: &Run,
    assessment: &Assessment,
    review: Review,
    takes_a_record: bool,
) -> Option<String> {
    doubt(assessment, run.played_at, run.submitted_at).or_else(|| {
        match (review, &assessment.warning) {
            (Review::All, _) => Some("This server reviews every run.".to_owned()),
            (Review::Flagged, Some(_)) if takes_a_record => {
                Some("It would take a server record, and it has a warning.".to_owned())
            }
            _ => None,
        }
    })
}

pub async fn ask(tx: &mut Tx, run: &Run) -> Result<()> {
    if let Some(channel) = tx.setup.review_channel.filter(|_| run.status == Status::Pending) {
        tx.queue_post(channel, &Subject::Review { run: run.number }).await?;
    }
    Ok(())
}
