//! Which of an account's games are stored already.

use super::games::{Lookalikes, is_row_of};
use crate::error::Result;
use crate::model::{AccountLink, Player, Run};
use crate::store::Db;

/// The stored run of each game, if it has one. A game that has none is given a free fingerprint.
pub async fn stored_runs(
    db: &mut Db,
    account_link: &AccountLink,
    games: &mut [Run],
) -> Result<Vec<Option<Run>>> {
    let mut lookalikes = Lookalikes::of(db, games.iter()).await?;
    let mut stored = Vec::new();
    for game in games.iter_mut() {
        stored.push(lookalikes.recognise(game).map(|same| {
            let before = same.clone();
            // With its exact times, no other game of this batch can be taken for it.
            (same.started_at, same.played_at) = (game.started_at, game.played_at);
            (same.account, same.status) = (game.account.clone(), game.status);
            before
        }));
    }
    // Typed runs and a sheet's rows have no fingerprint of their game.
    let unknown = games.iter().zip(&stored).filter(|(_, stored)| stored.is_none());
    let keys = Vec::from_iter(unknown.map(|(game, _)| game.score_key));
    let players = [account_link.player.id, Player::imported(&account_link.accounts.name).id];
    let mut claims = db.claimed_with_scores(&players, keys.into_iter()).await?;
    for (game, stored) in games.iter().zip(&mut stored).filter(|(_, stored)| stored.is_none()) {
        let claim = claims.iter().position(|claim| is_row_of(claim, game));
        *stored = claim.map(|claim| claims.swap_remove(claim));
    }
    Ok(stored)
}
