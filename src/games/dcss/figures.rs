//! The figures that a run has, and their bounds.

use super::{character, god, version};
use crate::scoring::{Key, Kind};
use crate::text;

/// The game keeps its score in 32 bits.
pub const MAX_SCORE: i64 = i32::MAX as i64;
pub const TOP_LEVEL: i64 = 27;
pub const MAX_XP: i64 = 8_999_999;
pub const MAX_RUNES: i64 = 15;
pub const MAX_TURNS: i64 = 200_000_000;
pub(super) const MAX_GEMS: i64 = 11;
pub const RUNES_TO_WIN: i64 = 3;
/// The fastest public record win took 7,022 turns.
pub const MIN_TURNS_TO_WIN: i64 = 5_000;
pub(super) const MAX_PLACE_LENGTH: usize = 40;
pub(super) const MAX_CAUSE_LENGTH: usize = 120;

pub const WON: Key<bool> = Key::flag("won", "Escaped with the Orb").required();
pub const RUNES: Key<i64> = Key::count("runes", "Runes collected", 0, MAX_RUNES).required();
pub const TURNS: Key<i64> =
    Key::quantity("turns", "Turns taken, such as 50k", MAX_TURNS).required();
pub const XP: Key<i64> = Key::quantity("xp", "Experience points, if known", MAX_XP);
pub const SCORE: Key<i64> = Key::quantity("score", "The score that the game gave", MAX_SCORE);
pub const LEVEL: Key<i64> = Key::count("level", "Experience level", 1, TOP_LEVEL);
pub const SPECIES: Key<String> = Key::new(
    "species",
    "Such as Minotaur or Mi",
    Kind::Named { usual: character::all_species, read: character::read_species },
);
pub(super) const BACKGROUND: Key<String> = Key::new(
    "background",
    "Such as Fighter or Fi",
    Kind::Named { usual: character::all_backgrounds, read: character::read_background },
);
pub const GEMS: Key<i64> = Key::count("gems", "Gems found (0.31 and later)", 0, MAX_GEMS);
pub(super) const GOLD: Key<i64> =
    Key::quantity("gold", "Gold carried (scores before 0.15)", i32::MAX as i64);
pub const VERSION: Key<String> = Key::new(
    "version",
    "Such as 0.33 (default: the newest rules)",
    Kind::Named { usual: version::releases, read: version::read },
);
pub(super) const TIME: Key<i64> = Key::new("time", "Real time, such as 4:39:02", Kind::Duration);
pub(super) const PLACE: Key<String> =
    Key::new("place", "Where it ended, such as Zot:5", Kind::Text { longest: MAX_PLACE_LENGTH });
pub(super) const CAUSE: Key<String> =
    Key::new("cause", "Cause of death", Kind::Text { longest: MAX_CAUSE_LENGTH });

pub(super) const GOD: Key<String> =
    Key::new("god", "Such as Okawaru or oka", Kind::Named { usual: god::all, read: god::read });

pub(super) const TITLE: Key<String> = detail("title", "Such as Conqueror", 40);
pub(super) const KILLER: Key<String> = detail("killer", "The monster that ended it", 80);
pub const IN_GAME_NAME: Key<String> =
    detail("in_game_name", "The player's name in the game", text::MAX_NAME_LENGTH);
pub(super) const KILLS: Key<i64> = Key::quantity("kills", "Monsters killed", i32::MAX as i64);

const fn detail(name: &'static str, help: &'static str, longest: usize) -> Key<String> {
    Key::new(name, help, Kind::Text { longest })
}

// Only files tell these two, so they aren't options. They narrow the check of a score.
pub(super) const PROGRESS: Key<i64> =
    Key::count("progress", "Percent of the way to the next level", 0, 999);
pub(super) const SACRIFICES: Key<i64> =
    Key::count("sacrifices", "Experience sacrificed to Ru", 0, 3);

/// A logfile's `ktyp`, for a game that wasn't won.
pub(super) const ENDING: Key<String> = detail("end_type", "How the game ended", 40);

pub(super) const RELEASE: Key<String> = Key::new(
    "version",
    "Game version, such as 0.33",
    Kind::Named { usual: version::releases, read: version::read_release },
);
