//! Saving and deleting a server's own weights.

use super::{Community, Member};
use crate::error::Result;
use crate::refusal::{Refusal, refuse};
use crate::scoring::{Answers, Game};
use crate::store::{Db, Deed, Draft, Event, Fill, LadderState, Preset, ServerId, Stage};
use crate::store::{Task, Terms, Tx};
use crate::text::markdown::{escape, quote};

/// As many as autocomplete can offer.
const MOST_PRESETS: usize = 25;

/// Deleted presets are found too: their boards can still be read.
pub async fn find_preset(db: &mut Db, game: &Game, name: &str) -> Result<Preset> {
    let named = |preset: &Preset| preset.game == game && preset.is_named(name);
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

pub(super) fn make_room(presets: &[Preset]) -> Result<(), Refusal> {
    if presets.iter().filter(|preset| !preset.deleted).count() < MOST_PRESETS {
        return Ok(());
    }
    refuse(format!("A server can have {MOST_PRESETS} presets. `/preset delete` one first."))
}

fn terms(preset: &Preset) -> Terms {
    let (game, weights) = (preset.game.key.to_owned(), Some(preset.weights.clone()));
    Terms { game, preset: Some(preset.id), weights, contest: None }
}

/// One at a time, or an event could be built on weights that are being replaced.
fn fills_a_ladder(task: &Task) -> bool {
    matches!(task, Task::Fill(_))
}

pub(super) async fn create_preset(tx: &mut Tx, mut preset: Preset) -> Result<Preset> {
    preset.id = tx.new_preset_id().await?;
    preset.ladder = tx.add_ladder(&terms(&preset), LadderState::Live).await?;
    tx.save_preset(&preset).await?;
    Ok(preset)
}

/// New ladders for the preset's boards and for its open events.
async fn draft_again(tx: &mut Tx, preset: &Preset) -> Result<Vec<Draft>> {
    let ladder = tx.add_ladder(&terms(preset), LadderState::Draft).await?;
    let mut drafts = vec![Draft { ladder, event: None }];
    for event in tx.events().await? {
        if event.preset == Some(preset.id) && event.stage != Stage::Closed {
            let terms = Terms { weights: Some(preset.weights.clone()), ..event.terms() };
            let ladder = tx.add_ladder(&terms, LadderState::Draft).await?;
            drafts.push(Draft { ladder, event: Some(event.id) });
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
        (game, name): (&'static Game, &str),
        given: &Answers,
    ) -> Result<(Preset, bool)> {
        let mut tx = self.write_after(server, fills_a_ladder).await?;
        let presets = tx.presets().await?;
        let old = presets.iter().find(|preset| preset.is_named(name));
        if old.is_none_or(|old| old.deleted) {
            make_room(&presets)?;
        }
        let weights =
            old.map_or_else(|| game.default_weights(), |old| old.weights.clone()).overlaid(given);
        let preset =
            Preset { id: 0, game, name: name.to_owned(), weights, ladder: 0, deleted: false };
        let mut detail = format!("{}: {}", escape(name), game.show_weights(&preset.weights));
        let rescored = old.is_some_and(|old| old.weights != preset.weights);
        let preset = match old {
            None => create_preset(&mut tx, preset).await?,
            Some(old) if old.game != game => {
                return refuse(format!("`name`: {} has a preset of that name.", old.game.title));
            }
            Some(old) => {
                let preset = Preset { id: old.id, ladder: old.ladder, ..preset };
                // New weights take effect together with their boards.
                tx.save_preset(&Preset { weights: old.weights.clone(), ..preset.clone() }).await?;
                if rescored {
                    detail += &format!(" (was {})", game.show_weights(&old.weights));
                }
                preset
            }
        };
        tx.touch_live_boards().await?;
        let action = if rescored { "rescored a preset" } else { "saved a preset" };
        tx.log(Some(&actor.player), self.now(), Deed::new(action).detail(detail)).await?;
        if rescored {
            let drafts = draft_again(&mut tx, &preset).await?;
            self.perform(tx, Task::Fill(Fill { drafts, after: 0, announce: false })).await?;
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
        let mut tx = self.write_after(server, fills_a_ladder).await?;
        let preset = Preset { deleted: true, ..open_preset(&mut tx, game, name).await? };
        let needs_it =
            |event: &&Event| event.preset == Some(preset.id) && event.stage != Stage::Closed;
        if let Some(event) = tx.events().await?.iter().find(needs_it) {
            return refuse(format!(
                "{} uses that preset. `/event close` it first.",
                escape(&event.contest.name)
            ));
        }
        tx.save_preset(&preset).await?;
        let deed = Deed::new("deleted a preset").detail(escape(&preset.name));
        tx.log(Some(&actor.player), self.now(), deed).await?;
        tx.commit().await?;
        Ok(preset)
    }
}
