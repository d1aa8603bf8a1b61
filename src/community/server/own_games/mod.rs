//! Creating, editing and deleting a server's own games.

mod census;
mod checks;

use super::tasks::Progress;
use crate::community::Community;
use crate::community::permissions::Member;
use crate::community::runs::rescoring;
use crate::error::{Refusal, Result, refuse};
use crate::model::{BoardSetSpec, Event, HistoryEntry, ServerId, Stage, Verb};
use crate::scoring::{Game, OwnGame};
use crate::store::Tx;
use crate::text::markdown::escape;
use checks::Dependants;

pub use census::Census;

/// An edit's reply waits for this much of its rescoring, which is all of it in most servers.
const STEPS_WAITED_FOR: usize = 10;

pub enum GameEdit {
    /// Nothing has changed, because some runs couldn't be scored. The edit is kept as a draft.
    Unconfirmed(Census),
    /// The rules are as they were.
    Saved,
    Rescored(Census),
    /// The rest goes on in the background.
    Rescoring(Census),
}

pub fn own(game: &Game) -> Result<&OwnGame, Refusal> {
    game.own.as_ref().ok_or_else(|| {
        Refusal::new(format!("{} is built in. Pick one of this server's own games.", game.title))
    })
}

fn describe(game: &OwnGame) -> String {
    format!("{}: {} ({} wins)", escape(&game.name), escape(&game.rules.formula), game.rules.best)
}

fn must_be_unchanged(tx: &Tx, old: &OwnGame) -> Result<(), Refusal> {
    match tx.games.iter().any(|game| game.own.as_ref() == Some(old)) {
        true => Ok(()),
        false => refuse(format!("Someone has just changed {}. Try again.", escape(&old.name))),
    }
}

/// Results that are out stay under the formula that gave them.
async fn keep_results(tx: &mut Tx, old: &OwnGame, events: Vec<Event>) -> Result<()> {
    for event in events.into_iter().filter(|it| it.stage == Stage::Closed && it.weights.is_none()) {
        let event = Event { weights: Some(old.rules.as_weights()), ..event };
        tx.save_event_spec(&event).await?;
        if let Some(board_set) = tx.board_set(event.board_set).await? {
            let spec = BoardSetSpec { weights: event.weights, ..board_set.spec };
            tx.save_board_set(board_set.id, &spec, board_set.state).await?;
        }
    }
    Ok(())
}

impl Community {
    pub async fn create_game(&self, server: ServerId, actor: &Member, game: &Game) -> Result<()> {
        let (new, mut tx) = (own(game)?, self.store.write(server).await?);
        checks::fits_among(&tx.games, new, true)?;
        tx.save_game(new).await?;
        let history_entry = HistoryEntry::new(Verb::CreatedGame).detail(describe(new));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await
    }

    /// `confirmed` is that runs which the new rules can't score may leave the boards.
    pub async fn edit_game(
        &self,
        server: ServerId,
        actor: &Member,
        old: &OwnGame,
        game: &Game,
        confirmed: bool,
    ) -> Result<GameEdit> {
        let new = own(game)?;
        let rescores = new.rules != old.rules;
        let (census, mut tx) = match rescores {
            true => self.census(server, game).await?,
            false => (Census::default(), self.store.write(server).await?),
        };
        must_be_unchanged(&tx, old)?;
        checks::fits_among(&tx.games, new, false)?;
        checks::loses_no_figure(old, new, &census)?;
        tx.save_game(new).await?;
        let dependants = Dependants::of(&mut tx, &new.key).await?;
        dependants.must_still_work(&mut tx).await?;
        if census.unscorable > 0 && !confirmed {
            drop(tx);
            let mut tx = self.store.write(server).await?;
            must_be_unchanged(&tx, old)?;
            tx.save_game_draft(new).await?;
            return tx.commit().await.map(|()| GameEdit::Unconfirmed(census));
        }

        let detail = format!("{}. It was {}", describe(new), describe(old));
        tx.log(Some(&actor.player), self.now(), HistoryEntry::new(Verb::EditedGame).detail(detail))
            .await?;
        tx.touch_live_boards().await?;
        if !rescores {
            return tx.commit().await.map(|()| GameEdit::Saved);
        }
        keep_results(&mut tx, old, dependants.events).await?;
        let task = rescoring::from_the_start(&mut tx).await?;
        let Some(task) = self.begin(tx, task).await? else { return Ok(GameEdit::Rescored(census)) };
        for _ in 0..STEPS_WAITED_FOR {
            if self.advance(server, task).await? == Progress::Done {
                return Ok(GameEdit::Rescored(census));
            }
        }
        Ok(GameEdit::Rescoring(census))
    }

    /// Returns how many runs are kept, or nothing if the game was never used and is gone.
    pub async fn delete_game(
        &self,
        server: ServerId,
        actor: &Member,
        game: &Game,
    ) -> Result<Option<i64>> {
        let old = own(game)?;
        let (census, mut tx) = self.census(server, game).await?;
        must_be_unchanged(&tx, old)?;
        let Dependants { boards, events } = Dependants::of(&mut tx, &old.key).await?;
        if let Some(open) = events.iter().find(|event| event.stage != Stage::Closed) {
            let (event, game) = (escape(&open.rules.name), &game.title);
            return refuse(format!("{event} is an event of {game}. `/event close` it first."));
        }
        let is_used = census.runs > 0 || !boards.is_empty() || !events.is_empty();
        match (is_used, old.deleted) {
            (true, true) => return refuse(format!("{} is deleted already.", game.title)),
            (true, false) => tx.save_game(&OwnGame { deleted: true, ..old.clone() }).await?,
            (false, _) => tx.erase_game(&old.key).await?,
        }
        tx.touch_live_boards().await?;
        let history_entry = HistoryEntry::new(Verb::DeletedGame).detail(describe(old));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok(is_used.then_some(census.runs))
    }
}
