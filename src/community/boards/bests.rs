//! Finding the boards that have something on them.

use std::collections::BTreeSet;

use super::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{PlayerId, Standing};
use crate::scoring::RECORD_SLOT;
use crate::store::Db;

/// A player's best on each board. Where teams are ranked, that is one for each record.
pub async fn bests_of(db: &mut Db, player: PlayerId) -> Result<Vec<(Leaderboard, Standing)>> {
    let (names, presets) = (db.boards_of(player).await?, db.presets().await?);
    let has_teams = db.entrants_of(player).await?.len() > 1;
    let standard = db.games.iter().flat_map(|game| Leaderboard::all(game, None));
    let tuned = presets.iter().flat_map(|preset| Leaderboard::all(&preset.game, Some(preset)));
    let mut bests = Vec::new();
    for board in Vec::from_iter(standard.chain(tuned)) {
        let name = board.board().name;
        if board.ranks_teams() && (has_teams || names.contains(&name)) {
            let mut records = BTreeSet::new();
            let mut entries = db.entries_with(player, &name).await?;
            entries.retain(|entry| records.insert(entry.filters[RECORD_SLOT].clone()));
            for entry in entries {
                let board = board.clone().of_record(&entry.filters);
                let best = db.standing(&board.board(), entry.player).await?;
                bests.extend(best.map(|best| (board, best)));
            }
        } else if names.contains(&name) {
            bests.extend(db.standing(&board.board(), player).await?.map(|best| (board, best)));
        }
    }
    Ok(bests)
}

/// The first of these boards that isn't empty.
pub async fn board_with_runs(db: &mut Db, boards: Vec<Leaderboard>) -> Result<Option<Leaderboard>> {
    for board in boards {
        if !db.rivals(&board.board(), None, 0, 1).await?.is_empty() {
            return Ok(Some(board));
        }
    }
    Ok(None)
}
