//! What a new online win achieves, for the feed.

use super::Whose;
use crate::community::Community;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{CharacterRecord, PageChoice, Player, Run, ServerId};
use crate::query::Streak;
use crate::store::{Among, Db, Scanned};

/// Asked before the run is stored.
pub async fn character_record(db: &mut Db, run: &Run) -> Result<Option<CharacterRecord>> {
    if !run.game.is_win(&run.stats) {
        return Ok(None);
    }
    let mut board = Leaderboard::of_run(run, run.game.by_score());
    for field in &run.game.character {
        let value = run.stats.value(&field.name).map(ToString::to_string);
        match value.map(|value| board.narrowed(&field.name, &value)) {
            Some(Ok(narrower)) => board = narrower,
            _ => return Ok(None),
        }
    }
    let page = db.page(&board.board(), PageChoice::Number(1), None).await?;
    let holder = page.rows.first().map(|row| row.standing);
    let is_taken = holder.is_none_or(|holder| run.score_key < holder.key);
    Ok(is_taken.then(|| CharacterRecord { previous: holder.map(|holder| holder.run) }))
}

impl Community {
    /// The length of the streak with which this win passed the server's longest, if it did.
    /// It reads every run, so it is asked when the news is sent and not under the server's lock.
    pub async fn record_streak(&self, server: ServerId, run: &Run) -> Result<Option<i64>> {
        let Some(ended) = run.played_at.filter(|_| run.game.is_win(&run.stats)) else {
            return Ok(None);
        };
        let by_then = |other: &Scanned| other.played.ended <= Some(ended);
        let is_this = |(player, streak): &(Player, Streak)| {
            player.id == run.player.id && streak.last == ended
        };
        let coverage = self.coverage(server, &run.game, &Whose::Server).await?;
        let own = self
            .careers(server, &run.game, Among::Player(run.player.id), &coverage, by_then)
            .await?;
        // Most wins extend no streak, and are spared the reading of everyone's games.
        let Some((_, streak)) = own.streaks().find(is_this) else { return Ok(None) };
        let all = self.careers(server, &run.game, Among::Everyone, &coverage, by_then).await?;
        let others = all.streaks().filter(|other| !is_this(other));
        let longest = others.map(|(_, other)| other.wins).max().unwrap_or(1);
        Ok((streak.wins == longest + 1).then_some(streak.wins))
    }
}
