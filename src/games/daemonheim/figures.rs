//! The figures that describe a floor under either set of rules.

use crate::error::{Refusal, refuse};
use crate::scoring::{Key, Kind, Stats};

/// 100%, in the basis points that the game uses.
pub const WHOLE: i64 = 10_000;
pub const DEEPEST: i64 = 60;
pub const HIGHEST_LEVEL: i64 = 120;
pub const MAX_XP: i64 = 10_000_000;

pub const SIZES: [&str; 3] = ["small", "medium", "large"];
pub const USUAL_SIZE: &str = "large";
pub const THEMES: [&str; 6] =
    ["Frozen", "Abandoned 1", "Furnished", "Abandoned 2", "Occult", "Warped"];
const LAST_FLOORS: [i64; 6] = [11, 17, 29, 35, 47, 60];

pub const FLOOR: Key<i64> = Key::count("floor", "Floor number", 1, DEEPEST);
pub const SIZE: Key<String> = Key::new("size", "Dungeon size", Kind::Choice(&SIZES)).required();
pub const PARTY: Key<i64> = Key::count("party", "Players in the party", 1, 5);
pub const DESIGNED_FOR: Key<i64> =
    Key::count("designed_for", "Party size chosen as the difficulty (default: everyone)", 1, 5);
pub const DEATHS: Key<i64> = Key::count("deaths", "Times you died", 0, 100);
/// In %. The screen prints what an unbalanced party keeps, and never less than this.
pub const LEAST_KEPT: i64 = 40;
pub const UNBALANCED: Key<i64> =
    Key::count("unbalanced", "Unbalanced party: 45 for x45%", LEAST_KEPT, 100);
pub const FLOOR_BOOST: Key<i64> = Key::count("floor_boost", "Floor boost, in %", 0, 300);
pub const BOOSTS: Key<i64> = Key::count("boosts", "Or its stacks, taken as 25% each", 0, 12);
pub const DOUBLE_TOKENS: Key<bool> = Key::flag("double_tokens", "Double tokens were active");
pub const TOTAL_XP: Key<i64> = Key::quantity("total_xp", "Total XP on the end screen", MAX_XP);
pub const TIME: Key<i64> = Key::new("time", "Floor time, such as 6:53", Kind::Duration);
pub const THEME: Key<String> = Key::new("theme", "Floor theme", Kind::Choice(&THEMES));

pub fn theme(floor: i64) -> &'static str {
    THEMES[LAST_FLOORS.partition_point(|&last| last < floor)]
}

pub fn theme_of(run: &Stats) -> Option<String> {
    run.get(FLOOR).map(|floor| theme(floor).to_owned()).or(run.get(THEME))
}

/// The floor's number, or the deepest that its theme has.
pub fn depth(run: &Stats) -> Result<i64, Refusal> {
    match (run.get(FLOOR), run.get(THEME)) {
        (Some(floor), Some(named)) if theme(floor) != named => refuse(format!(
            "`theme`: floor {floor} is {}, not {named}. Give one of the two.",
            theme(floor)
        )),
        (Some(floor), _) => Ok(floor),
        (None, named) => {
            let position = THEMES.iter().position(|name| Some(*name) == named.as_deref());
            let missing = || Refusal::new("`floor` is missing. Give its number, or its `theme`.");
            position.map(|position| LAST_FLOORS[position]).ok_or_else(missing)
        }
    }
}

/// Lays a change over a run. A new floor number replaces a theme, and a new theme a number. So do
/// the floor boost and its stacks.
pub fn overlay(run: &Stats, change: &Stats) -> Stats {
    let mut run = run.clone();
    if change.has(FLOOR) {
        run.remove(THEME.name);
    } else if change.get(THEME).is_some_and(|theme| Some(theme) != theme_of(&run)) {
        run.remove(FLOOR.name);
    }
    if change.has(FLOOR_BOOST) || change.has(BOOSTS) {
        run = run.with(FLOOR_BOOST, None).with(BOOSTS, None);
    }
    run.overlaid(change)
}

/// Picks the run's entry from a table of small, medium and large.
pub fn by_size<T: Copy>(run: &Stats, table: [T; 3]) -> T {
    let size = run.or_nothing(SIZE);
    table[SIZES.iter().position(|name| *name == size).unwrap_or_default()]
}

/// The party's size, and the size that the dungeon was designed for.
pub fn party(run: &Stats) -> Result<(i64, i64), Refusal> {
    let party = run.get(PARTY).unwrap_or(1);
    let designed_for = run.get(DESIGNED_FOR).unwrap_or(party);
    if designed_for > party {
        return refuse(format!(
            "`designed_for`: a party of {party} can't enter a dungeon designed for \
             {designed_for}. Raise `party` or lower `designed_for`."
        ));
    }
    Ok((party, designed_for))
}
