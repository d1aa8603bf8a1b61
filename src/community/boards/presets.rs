//! Saving and deleting a server's own weights.

use std::sync::Arc;

use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Refusal, Result, refuse};
use crate::model::{
    BoardSetSpec, BoardSetState, Draft, Event, Fill, HistoryEntry, Preset, RunNumber, ServerId,
    Stage, Task, Verb,
};
use crate::scoring::{Game, Stats};
use crate::store::{Db, Tx};
use crate::text::markdown::{escape, quote};

/// As many as autocomplete can offer.
const MAX_PRESETS: usize = 25;

/// Deleted presets are found too: their boards can still be read.
pub async fn find_preset(db: &mut Db, game: &Game, name: &str) -> Result<Preset> {
    let named = |preset: &Preset| *preset.game == *game && preset.is_named(name);
    match db.presets().await?.into_iter().find(named) {
        Some(preset) => Ok(preset),
        None => refuse(format!(
            "`preset`: {} has none named {} here. `/help` lists them.",
            game.title,
            quote(name)
        )),
    }
}

/// A preset that takes new runs.
pub async fn open_preset(db: &mut Db, game: &Game, name: &str) -> Result<Preset> {
    let preset = find_preset(db, game, name).await?;
    if preset.deleted {
        return refuse(format!("`preset`: {} was deleted. `/help` lists the others.", quote(name)));
    }
    Ok(preset)
}

pub fn make_room(presets: &[Preset], planned: usize) -> Result<(), Refusal> {
    if presets.iter().filter(|preset| !preset.deleted).count() + planned < MAX_PRESETS {
        return Ok(());
    }
    refuse(format!("A server can have {MAX_PRESETS} presets. `/preset delete` one first."))
}

/// One at a time, or an event could be built on weights that are being replaced.
fn fills_a_board_set(task: &Task) -> bool {
    matches!(task, Task::Fill(_))
}

pub async fn create_preset(
    tx: &mut Tx,
    game: Arc<Game>,
    name: String,
    weights: Stats,
) -> Result<Preset> {
    let id = tx.next_id().await?;
    let spec = BoardSetSpec {
        game: game.key.clone(),
        preset: Some(id),
        weights: Some(weights.clone()),
        rules: None,
        round: None,
    };
    let board_set = tx.add_board_set(&spec, BoardSetState::Live).await?;
    let preset = Preset { id, game, name, weights, board_set, deleted: false };
    tx.save_preset(&preset).await?;
    Ok(preset)
}

/// New board sets for the preset's boards and for its open events.
async fn draft_again(tx: &mut Tx, preset: &Preset) -> Result<Vec<Draft>> {
    let board_set = tx.add_board_set(&preset.spec(), BoardSetState::Draft).await?;
    let mut drafts = vec![Draft { board_set, event: None }];
    for event in tx.events().await? {
        if event.preset == Some(preset.id) && event.stage != Stage::Closed {
            let spec = BoardSetSpec { weights: Some(preset.weights.clone()), ..event.spec() };
            let board_set = tx.add_board_set(&spec, BoardSetState::Draft).await?;
            drafts.push(Draft { board_set, event: Some(event.id) });
        }
    }
    Ok(drafts)
}

impl Community {
    /// Weights that aren't given stay as they were, or take their defaults in a new preset.
    /// Returns the preset, and whether it replaced other weights.
    pub async fn save_preset(
        &self,
        server: ServerId,
        actor: &Member,
        game: Arc<Game>,
        name: &str,
        given: &Stats,
    ) -> Result<(Preset, bool)> {
        let mut tx = self.write_after(server, fills_a_board_set).await?;
        let presets = tx.presets().await?;
        let old = presets.iter().find(|preset| preset.is_named(name));
        if old.is_none_or(|old| old.deleted) {
            make_room(&presets, 0)?;
        }
        let weights =
            old.map_or_else(|| game.default_weights(), |old| old.weights.clone()).overlaid(given);
        let mut detail = format!("{}: {}", escape(name), game.show_weights(&weights));
        let rescored = old.is_some_and(|old| old.weights != weights);
        let preset = match old {
            None => create_preset(&mut tx, game.clone(), name.to_owned(), weights).await?,
            Some(old) if old.game != game => {
                return refuse(format!("`name`: {} has a preset of that name.", old.game.title));
            }
            Some(old) => {
                let preset =
                    Preset { name: name.to_owned(), weights, deleted: false, ..old.clone() };
                // New weights take effect together with their boards.
                tx.save_preset(&Preset { weights: old.weights.clone(), ..preset.clone() }).await?;
                if rescored {
                    detail += &format!(" (was {})", game.show_weights(&old.weights));
                }
                preset
            }
        };
        tx.touch_live_boards().await?;
        let verb = if rescored { Verb::RescoredPreset } else { Verb::SavedPreset };
        tx.log(Some(&actor.player), self.now(), HistoryEntry::new(verb).detail(detail)).await?;
        if rescored {
            let drafts = draft_again(&mut tx, &preset).await?;
            self.perform(tx, Task::Fill(Fill { drafts, from: RunNumber::FIRST, announce: false }))
                .await?;
        } else {
            tx.commit().await?;
        }
        Ok((preset, rescored))
    }

    pub async fn delete_preset(
        &self,
        server: ServerId,
        actor: &Member,
        game: &Game,
        name: &str,
    ) -> Result<Preset> {
        let mut tx = self.write_after(server, fills_a_board_set).await?;
        let preset = Preset { deleted: true, ..open_preset(&mut tx, game, name).await? };
        let needs_it =
            |event: &&Event| event.preset == Some(preset.id) && event.stage != Stage::Closed;
        if let Some(event) = tx.events().await?.iter().find(needs_it) {
            return refuse(format!(
                "{} uses that preset. `/event close` it first.",
                escape(&event.rules.name)
            ));
        }
        tx.save_preset(&preset).await?;
        let history_entry = HistoryEntry::new(Verb::DeletedPreset).detail(escape(&preset.name));
        tx.log(Some(&actor.player), self.now(), history_entry).await?;
        tx.commit().await?;
        Ok(preset)
    }
}
