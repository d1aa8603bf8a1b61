//! RuneScape's Dungeoneering under the classic rules, with prestige.

mod estimate;
mod figures;
mod rules;
mod suppose;

use std::sync::{Arc, LazyLock};

pub use estimate::prestige;
use figures::{BONUS_ROOMS, COMPLEXITY, FLOOR_XP, GUIDE_MODE, OPEN_FLOOR};
pub use figures::{LEVEL_MOD, PRESTIGE, PRESTIGE_XP, REPEATED};
pub use rules::floor;

use super::daemonheim::{self, DEATHS, DESIGNED_FOR, DOUBLE_TOKENS, FLOOR, PARTY, SIZE};
use super::daemonheim::{THEME, TIME, TOTAL_XP, UNBALANCED};
use crate::scoring::Game;

pub static GAME: LazyLock<Arc<Game>> = LazyLock::new(|| Arc::new(game()));

fn game() -> Game {
    Game {
        key: "dungeoneering".into(),
        title: "Dungeoneering".into(),
        edition: Some("the rules before May 2026"),
        own: None,
        revision: 3,
        fields: vec![
            FLOOR.field(),
            SIZE.field(),
            FLOOR_XP.field(),
            PRESTIGE_XP.field(),
            PRESTIGE.field(),
            REPEATED.field(),
            OPEN_FLOOR.field(),
            PARTY.field(),
            DESIGNED_FOR.field(),
            BONUS_ROOMS.field(),
            LEVEL_MOD.field(),
            COMPLEXITY.field(),
            GUIDE_MODE.field(),
            DEATHS.field(),
            UNBALANCED.field(),
            DOUBLE_TOKENS.field(),
            TOTAL_XP.field(),
            TIME.field(),
            THEME.field(),
        ],
        details: vec![THEME.field()],
        wording: daemonheim::WORDING,
        weights: vec![],
        rankings: daemonheim::rankings(),
        figure_rankings: vec![],
        filters: daemonheim::filters(),
        character: vec![],
        threshold: None,
        readers: None,
        file_format: None,
        teams: Some(&daemonheim::TEAMS),
        formula: "The classic rules, with prestige, from before May 2026.\n\
              Base XP is the mean of floor XP and prestige XP.\n\
              Size, bonus rooms, difficulty and level mod add to 100%.\n\
              Complexity, guide mode, deaths and an unbalanced party then multiply it.\n\
              Tokens are a tenth of the XP.\n\
              Leave out `floor_xp` and `prestige_xp` to plan a floor from an estimate."
            .into(),
        example: "floor:20 size:large party:5 floor_xp:11,922 prestige_xp:76,441 bonus_rooms:13"
            .into(),
        exact_needs: "the screen's `total_xp`, its `floor_xp` and `prestige_xp`, or a `time`"
            .into(),
        score: Box::new(rules::score),
        revise: Box::new(|run, change| Ok(daemonheim::overlay(run, change))),
        suppose: Some(Box::new(suppose::suppose)),
        label: Box::new(daemonheim::label),
    }
}
