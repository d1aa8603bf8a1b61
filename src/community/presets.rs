//! Saving and deleting a server's own weights.

use super::{Community, Member};
use crate::error::Result;
use crate::refusal::{Refusal, refuse};
use crate::scoring::{Answers, Game};
use crate::store::{Db, Deed, Event, Preset, ServerId, Stage, Terms, Tx};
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
        let _turn = self.rebuilds.take_turn(server)?;
        let mut tx = self.store.write(server).await?;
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
            None => self.create_preset(&mut tx, preset).await?,
            Some(old) if old.game != game => {
                return refuse(format!("`name`: {} has a preset of that name.", old.game.title));
            }
            Some(old) if rescored => {
                detail += &format!(" (was {})", game.show_weights(&old.weights));
                let mut preset = Preset { id: old.id, ladder: old.ladder, ..preset };
                tx = self.rescore(tx, &mut preset).await?;
                preset
            }
            Some(old) => Preset { id: old.id, ladder: old.ladder, ..preset },
        };
        tx.save_preset(&preset).await?;
        tx.touch_live_boards().await?;
        let action = if rescored { "rescored a preset" } else { "saved a preset" };
        tx.log(Some(&actor.player), self.now(), Deed::new(action).detail(detail)).await?;
        tx.commit().await?;
        Ok((preset, rescored))
    }

    pub(super) async fn create_preset(&self, tx: &mut Tx, mut preset: Preset) -> Result<Preset> {
        preset.id = tx.new_preset_id().await?;
        preset.ladder = tx.draft_ladder(terms(&preset), self.now()).await?.id;
        tx.publish_ladder(preset.ladder).await?;
        tx.save_preset(&preset).await?;
        Ok(preset)
    }

    /// Rebuilds the preset's boards and its open events. They switch when the result commits.
    async fn rescore(&self, mut tx: Tx, preset: &mut Preset) -> Result<Tx> {
        let (server, now) = (tx.server, self.now());
        let weights = Some(preset.weights.clone());
        let follows =
            |event: &Event| event.preset == Some(preset.id) && event.stage != Stage::Closed;
        let events: Vec<Event> = tx.events().await?.into_iter().filter(follows).collect();
        let mut drafts = vec![tx.draft_ladder(terms(preset), now).await?];
        for event in &events {
            drafts.push(
                tx.draft_ladder(Terms { weights: weights.clone(), ..event.terms() }, now).await?,
            );
        }
        tx.commit().await?;
        self.fill(server, &drafts).await?;

        let mut tx = self.store.write(server).await?;
        self.switch(&mut tx, &mut preset.ladder, drafts[0].id).await?;
        for (event, draft) in events.iter().zip(&drafts[1..]) {
            match tx.event(event.id).await?.filter(|event| event.stage != Stage::Closed) {
                Some(mut event) => {
                    event.weights = weights.clone();
                    self.switch(&mut tx, &mut event.ladder, draft.id).await?;
                    tx.save_event(&mut event, Some(0)).await?;
                }
                None => tx.retire_ladder(draft.id, now).await?,
            }
        }
        Ok(tx)
    }

    pub(super) async fn switch(&self, tx: &mut Tx, ladder: &mut i64, draft: i64) -> Result<()> {
        tx.retire_ladder(std::mem::replace(ladder, draft), self.now()).await?;
        tx.publish_ladder(draft).await
    }

    pub async fn delete_preset(
        &self,
        server: ServerId,
        actor: &Member,
        game: &Game,
        name: &str,
    ) -> Result<Preset> {
        let _turn = self.rebuilds.take_turn(server)?;
        let mut tx = self.store.write(server).await?;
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
