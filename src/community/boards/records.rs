//! Server records: which a run beats, and announcing that.

use super::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{Beaten, Player, Run, Subject};
use crate::scoring::Assessment;
use crate::store::{Db, Tx};

/// Asked before the run is entered. Only ranked runs hold records, so a voided one is never named.
pub async fn beaten(db: &mut Db, run: &Run, assessment: &Assessment) -> Result<Vec<Beaten>> {
    let mut beaten = Vec::new();
    for (board, key) in Leaderboard::taking(run, assessment) {
        if !board.game.has_records(&board.ranking) {
            continue;
        }
        let holder = db.rivals(&board.board(), None, 0, 1).await?.pop();
        if holder.is_none_or(|(record, _)| key < record) {
            let previous = holder.map(|(_, holder)| holder);
            beaten.push(Beaten { ranking: board.ranking.name.to_string(), previous });
        }
    }
    Ok(beaten)
}

pub async fn announce(tx: &mut Tx, run: &Run, beaten: &[Beaten]) -> Result<()> {
    if let Some(channel) = tx.setup.announce_channel.filter(|_| !beaten.is_empty()) {
        tx.queue_post(channel, &Subject::Record { run: run.number, beaten: beaten.to_vec() })
            .await?;
    }
    Ok(())
}

/// The players whose records these were.
pub async fn former_holders(db: &mut Db, beaten: &[Beaten]) -> Result<Vec<Player>> {
    let mut holders = Vec::new();
    for Beaten { ranking, previous } in beaten {
        let Some(run) = db.runs_numbered(Vec::from_iter(*previous)).await?.pop() else { continue };
        for holder in run.holders(run.game.ranking(ranking)?) {
            if !holders.contains(holder) {
                holders.push(holder.clone());
            }
        }
    }
    Ok(holders)
}
