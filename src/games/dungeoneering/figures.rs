//! The figures that only the classic rules have.

use crate::error::{Refusal, refuse};
use crate::games::daemonheim::{MAX_XP, depth, theme};
use crate::scoring::{Key, Stats};

pub const HIGHEST_COMPLEXITY: i64 = 6;
pub const ALL_ROOMS: i64 = 13;

pub const FLOOR_XP: Key<i64> = Key::quantity("floor_xp", "Floor XP on the end screen", MAX_XP);
pub const PRESTIGE_XP: Key<i64> =
    Key::quantity("prestige_xp", "Prestige XP on the end screen", MAX_XP);
pub const PRESTIGE: Key<i64> = Key::count("prestige", "Your prestige (default: the floor)", 1, 60);
pub const REPEATED: Key<bool> = Key::flag("repeated", "Floor already done since your last reset");
pub const OPEN_FLOOR: Key<i64> =
    Key::count("open_floor", "On a repeat: an unfinished floor of the same theme", 1, 60);
pub const BONUS_ROOMS: Key<i64> = Key::count("bonus_rooms", "Bonus rooms, in %", 0, ALL_ROOMS);
pub const LEVEL_MOD: Key<i64> = Key::count("level_mod", "Level mod, in %, such as -10", -50, 50);
pub const COMPLEXITY: Key<i64> = Key::count("complexity", "Default: 6", 1, HIGHEST_COMPLEXITY);
pub const GUIDE_MODE: Key<bool> = Key::flag("guide_mode", "Guide mode was on");

pub fn complexity(run: &Stats) -> i64 {
    run.get(COMPLEXITY).unwrap_or(HIGHEST_COMPLEXITY)
}

/// Picks from a table whose entries are numbered from 1.
pub fn nth<T: Copy>(table: &[T], number: i64) -> T {
    table[number as usize - 1]
}

/// The floor that earns the prestige XP; none on a repeat in a finished theme.
pub fn prestige_floor(run: &Stats) -> Result<Option<i64>, Refusal> {
    let floor = depth(run)?;
    match (run.get(OPEN_FLOOR), run.get(REPEATED)) {
        (None, Some(true)) => Ok(None),
        (None, _) | (_, Some(false)) => Ok(Some(floor)),
        (Some(open), _) if open != floor && theme(open) == theme(floor) => {
            Ok(Some(open.min(floor)))
        }
        (Some(_), _) => refuse(format!(
            "`open_floor` must be another {} floor. Leave it out if the theme is finished.",
            theme(floor)
        )),
    }
}
