//! The fields of a game's line that no run needs, but that players ask about.

use super::ingest::lines::MAX_TEXT_LENGTH;
use crate::formats::xlog;
use crate::text;

const SMALL: i64 = i16::MAX as i64;
const LARGE: i64 = i32::MAX as i64;

/// Each is a key of the log and the name of its column, with the most that the column holds.
pub const NUMBERS: [(&str, i64); 29] = [
    ("nrune", SMALL),
    ("igem", SMALL),
    ("str", SMALL),
    ("int", SMALL),
    ("dex", SMALL),
    ("ac", SMALL),
    ("ev", SMALL),
    ("sh", SMALL),
    ("hp", SMALL),
    ("mhp", SMALL),
    ("mmhp", SMALL),
    ("mp", SMALL),
    ("mmp", SMALL),
    ("sklev", SMALL),
    ("piety", SMALL),
    ("pen", SMALL),
    ("scrollsused", SMALL),
    ("potionsused", SMALL),
    ("zigscompleted", SMALL),
    ("zigdeepest", SMALL),
    ("lvl", SMALL),
    ("absdepth", SMALL),
    ("tiles", SMALL),
    ("dam", LARGE),
    ("sdam", LARGE),
    ("tdam", LARGE),
    ("aut", LARGE),
    ("goldfound", LARGE),
    ("goldspent", LARGE),
];

/// Each column, with its key in the log.
pub const TEXTS: [(&str, &str); 13] = [
    ("ikiller", "ikiller"),
    ("kaux", "kaux"),
    ("kpath", "kpath"),
    ("kmod", "kmod"),
    ("map", "map"),
    ("killermap", "killermap"),
    ("explbr", "explbr"),
    ("sk", "sk"),
    ("maxskills", "maxskills"),
    ("fifteenskills", "fifteenskills"),
    ("status", "status"),
    ("logged_place", "place"),
    ("logged_branch", "br"),
];

/// True of a stored game whose details haven't been read. A number that a line lacks is 0.
pub const ARE_UNREAD: &str = "games.tiles IS NULL";

/// In the order of the lists above.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Details {
    pub numbers: [i64; NUMBERS.len()],
    pub texts: [Option<String>; TEXTS.len()],
}

impl Details {
    pub fn read(pairs: &xlog::Line) -> Self {
        let number = |(key, most): (&str, i64)| match pairs.get(key) {
            // The earliest logs with this flag have `y`.
            Some("y") => 1,
            digits => digits.and_then(|it| it.parse().ok()).unwrap_or(0_i64).clamp(-most, most),
        };
        let words = |(_, key)| {
            let stated = pairs.get(key).filter(|words| !words.is_empty());
            stated.map(|words| text::clip(words, MAX_TEXT_LENGTH))
        };
        Self { numbers: NUMBERS.map(number), texts: TEXTS.map(words) }
    }
}

pub fn columns() -> impl Iterator<Item = &'static str> {
    TEXTS.iter().map(|(column, _)| *column).chain(NUMBERS.iter().map(|(column, _)| *column))
}
