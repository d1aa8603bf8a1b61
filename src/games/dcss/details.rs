//! The fields of a log's line that no score needs, but that players ask about.

use crate::formats::xlog;
use crate::scoring::{Key, Kind, Stats, Value};
use crate::text;

const MAX_TEXT_LENGTH: usize = 200;
const SMALL: i64 = i16::MAX as i64;
const LARGE: i64 = i32::MAX as i64;

/// Each key, with the most that is kept of it. A number that a line lacks is 0.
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

pub const TEXTS: [&str; 14] = [
    "ikiller",
    "kaux",
    "kpath",
    "kmod",
    "map",
    "killermap",
    "explbr",
    "sk",
    "maxskills",
    "fifteenskills",
    "status",
    "br",
    "ltyp",
    "banisher",
];

/// The keys that no milestone has.
pub const OF_THE_END: [&str; 11] =
    ["dam", "sdam", "tdam", "pen", "piety", "ikiller", "kaux", "kpath", "kmod", "map", "killermap"];

// Contests ask about these two, so they are figures like any other.
pub const POTIONS: Key<i64> = Key::quantity("potionsused", "Potions drunk", SMALL);
pub const SCROLLS: Key<i64> = Key::quantity("scrollsused", "Scrolls read", SMALL);
/// The rest are one figure, written as a log writes them, which spares a sheet forty columns.
pub const LOG_FIELDS: Key<String> =
    Key::new("log_fields", "The rest of its line in a logfile", Kind::Text { longest: 4_000 });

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
        let words = |key| {
            let stated = pairs.get(key).filter(|words| !words.is_empty());
            stated.map(|words| text::clip(words, MAX_TEXT_LENGTH))
        };
        Self { numbers: NUMBERS.map(number), texts: TEXTS.map(words) }
    }

    /// `race` is kept among them, because a run's species has no colour.
    pub(super) fn given_to(&self, mut run: Stats, race: &str) -> Stats {
        let mut pairs = vec![format!("race={}", race.replace(':', "::"))];
        for ((key, _), number) in NUMBERS.into_iter().zip(self.numbers) {
            if [POTIONS.name, SCROLLS.name].contains(&key) {
                run.insert(key, Value::Whole(number.max(0)));
            } else if number != 0 {
                pairs.push(format!("{key}={number}"));
            }
        }
        for (key, words) in TEXTS.into_iter().zip(&self.texts) {
            pairs.extend(words.iter().map(|words| format!("{key}={}", words.replace(':', "::"))));
        }
        if let Ok(line) = LOG_FIELDS.field().read(&pairs.join(":")) {
            run.insert(LOG_FIELDS.name, line);
        }
        run
    }
}

/// One of a run's log fields. The outer None is for a run that came from no log.
pub(super) fn of_run(run: &Stats, key: &str) -> Option<Option<String>> {
    let Value::Text(line) = run.value(LOG_FIELDS.name)? else { return None };
    Some(xlog::pairs(line).find(|(name, _)| *name == key).map(|(_, value)| value.into_owned()))
}
