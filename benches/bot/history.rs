//! Made-up public games and their milestones, in pieces of one release each.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::RangeInclusive;

use fastrand::Rng;
use jiff::civil::date;

use crate::gameserver::{Logs, stamp};

pub const RELEASES: RangeInclusive<u64> = 19..=34;
pub const PIECES: u64 = *RELEASES.end() - *RELEASES.start() + 1;
/// Has [`CAREER`] games, spread over every release.
pub const VETERAN: &str = "Veteran";
pub const CAREER: u64 = 2_000;

pub type Lines = Box<dyn Iterator<Item = String>>;

const SOURCES: [&str; 4] = ["cao", "cdi", "cue", "cxc"];
const UNIQUES: [&str; 8] =
    ["Sigmund", "Ijyb", "Jessica", "Terence", "Natasha", "Menkaure", "Rupert", "Nikola"];
const BRANCHES: [&str; 8] = ["Temple", "Lair", "Orc", "Sewer", "Swamp", "Snake", "Vaults", "Zot"];

pub fn source(release: u64) -> &'static str {
    SOURCES[release as usize % SOURCES.len()]
}

pub fn games(release: u64, count: u64) -> Lines {
    let (mut logs, between) = (Logs::new(release, release, count), count * PIECES / CAREER);
    Box::new((0..count).map(move |nth| {
        if nth.is_multiple_of(between.max(1)) {
            return logs.game_of(VETERAN);
        }
        let game = logs.next().unwrap();
        // Otherwise only winners would reach the last level.
        if nth.is_multiple_of(4) { game.replacen(":xl=26:", ":xl=27:", 1) } else { game }
    }))
}

/// Those of the release's games, from the first on. A game has about six.
pub fn milestones(release: u64, games_in_release: u64) -> Lines {
    let (mut dice, mut begun) = (Rng::with_seed(release), HashSet::new());
    // By chance a few of one player's games begin in the same second, and would share milestones.
    let is_apart = move |game: &String| {
        begun.insert(format!("{} {}", field(game, "name"), field(game, "start")))
    };
    Box::new(
        games(release, games_in_release)
            .filter(is_apart)
            .flat_map(move |game| milestones_of(&game, &mut dice)),
    )
}

fn milestones_of(game: &str, dice: &mut Rng) -> Vec<String> {
    let number = |key| field(game, key).parse::<u64>().unwrap();
    let (xl, turns, seconds) = (number("xl"), number("turn"), number("dur"));
    let (started, god) = (second(field(game, "start")), field(game, "god"));
    let mut character = game[..game.find(":vsavrv=").unwrap()].to_owned();
    for key in ["name", "race", "cls", "char", "start"] {
        write!(character, ":{key}={}", field(game, key)).unwrap();
    }
    let lines = (0..xl).map(|step| {
        let (turn, dur, level) = (turns * step / xl, seconds * step / xl, step + 1);
        let (here, branch) = (format!("D::{}", step / 2 + 1), dice.choice(BRANCHES).unwrap());
        let (kind, place, sentence) = match step {
            0 => ("begin", here.clone(), "began the quest for the Orb.".to_owned()),
            3 => ("god.worship", here.clone(), format!("became a worshipper of {god}.")),
            17 | 20 | 23 => ("rune", format!("{branch}::4"), "found a silver rune of Zot.".into()),
            26 => ("orb", "Zot::5".to_owned(), "found the Orb of Zot!".to_owned()),
            _ if dice.u8(..3) == 0 => {
                ("br.enter", format!("{branch}::1"), format!("entered the {branch}."))
            }
            _ => ("uniq", here.clone(), format!("killed {}.", dice.choice(UNIQUES).unwrap())),
        };
        let mut line = format!("{character}:xl={level}:place={place}:dur={dur}:turn={turn}");
        if step >= 3 {
            write!(line, ":god={god}").unwrap();
        }
        if step >= 17 {
            write!(line, ":urune={}", ((step - 14) / 3).min(3)).unwrap();
        }
        let time = stamp(started + dur);
        writeln!(line, ":oplace={here}:time={time}:type={kind}:milestone={sentence}").unwrap();
        line
    });
    lines.collect()
}

/// A field's value as far as its first colon, or an empty text. It can't be the line's first field.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    let rest = line.split_once(&format!(":{key}=")).map_or("", |(_, rest)| rest);
    rest.split([':', '\n']).next().unwrap()
}

/// The reverse of [`stamp`].
fn second(stamp: &str) -> u64 {
    let part = |at: usize| stamp[at..at + 2].parse::<i8>().unwrap();
    let time =
        date(stamp[..4].parse().unwrap(), part(4) + 1, part(6)).at(part(8), part(10), part(12), 0);
    time.duration_since(date(1970, 1, 1).at(0, 0, 0, 0)).as_secs() as u64
}
