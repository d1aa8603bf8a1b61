//! How floors are ranked, narrowed, named and read from a clan's sheet.

use rust_decimal::Decimal;

use super::figures::{
    DESIGNED_FOR, FLOOR, LEAST_KEPT, PARTY, SIZE, SIZES, THEME, THEMES, TIME, UNBALANCED,
    USUAL_SIZE, depth, theme_of,
};
use super::teams::{FASTEST, FASTEST_REDUCED};
use crate::error::Refusal;
use crate::scoring::{
    Assessment, Category, Filter, Measure, Phrase, Ranking, Stats, Unit, Value, Wording,
};
use crate::text;

pub fn filters() -> Vec<Filter> {
    vec![
        Filter {
            field: THEME.field(),
            of: |run| theme_of(run).map(Value::Text),
            title: str::to_owned,
        },
        Filter {
            field: SIZE.field(),
            of: |run| run.get(SIZE).map(Value::Text),
            title: str::to_owned,
        },
        Filter {
            field: PARTY.field(),
            of: |run| Some(Value::Whole(run.get(PARTY).unwrap_or(1))),
            title: party_title,
        },
    ]
}

pub const WORDING: Wording = Wording {
    headings: &[
        (&["floornumber"], FLOOR.field()),
        (&["dungeonsize", "floorsize"], SIZE.field()),
        (&["partysize", "teamsize", "players"], PARTY.field()),
        (&["duration", "floortime", "realtime"], TIME.field()),
    ],
    // A speed clan's sheet has a theme and a time, and every floor in it is large.
    phrases: &[Phrase {
        headings: &["theme", "floortheme"],
        meaning: "theme",
        replaces: &[FLOOR.field(), SIZE.field()],
        read: read_theme,
    }],
    complete: |row, has_column| match has_column(SIZE.name) || !row.has(THEME) {
        true => row,
        false => row.with(SIZE, USUAL_SIZE.to_owned()),
    },
    fingerprinted,
    shorthand,
    records: &[
        Category {
            title: "Fastest",
            ranking: FASTEST,
            facts: &[SIZE.name, PARTY.name, THEME.name],
        },
        Category { title: "Most XP", ranking: "score", facts: &[] },
    ],
    ..Wording::PLAIN
};

fn fingerprinted(row: &Stats) -> Option<Stats> {
    let mut row = row.clone();
    if let Some(depth) = depth(&row).ok().filter(|_| row.has(THEME)) {
        row = row.with(THEME, None).with(FLOOR, depth);
    }
    // A sheet that gives the loss stays the same runs.
    if let Some(loss) = row.get(UNBALANCED).map(|kept| 100 - kept).filter(|&it| it < LEAST_KEPT) {
        row = row.with(UNBALANCED, loss);
    }
    Some(row)
}

/// A clan's sheet has `Frozen` for a floor, `Duo` or `5-man` for a party, and `Med` for a size.
fn shorthand(name: &str, text: &str) -> Option<Stats> {
    let word = text::keyword(text);
    match name {
        _ if name == THEME.name || name == FLOOR.name => read_theme(text).ok(),
        _ if name == PARTY.name => {
            let named =
                ["solo", "duo", "trio", "quad"].iter().zip(1..).find(|(it, _)| **it == word);
            let counted = word.strip_suffix("man").and_then(|size| size.parse().ok());
            let size: i64 =
                named.map(|(_, size)| size).or(counted.filter(|it| (1..=5).contains(it)))?;
            Some(Stats::default().with(PARTY, size))
        }
        _ if name == SIZE.name => {
            let size = SIZES.iter().find(|size| !word.is_empty() && size.starts_with(&word))?;
            Some(Stats::default().with(SIZE, (*size).to_owned()))
        }
        _ if name == UNBALANCED.name => {
            let percent: u8 = text.trim_matches(['x', 'X', '×', '%', ' ']).parse().ok()?;
            // So low a figure can only be what was lost.
            let kept = match i64::from(percent) {
                loss @ ..LEAST_KEPT => 100 - loss,
                kept @ ..=100 => kept,
                _ => return None,
            };
            Some(Stats::default().with(UNBALANCED, kept))
        }
        _ => None,
    }
}

/// Also as clans shorten it: `occ`, `furn`, `aba1`, `abd2`.
fn read_theme(text: &str) -> Result<Stats, Refusal> {
    let typed = text::keyword(text);
    let stem = typed.trim_end_matches(|c: char| c.is_ascii_digit());
    let (start, number) = (if stem == "abd" { "aba" } else { stem }, &typed[stem.len()..]);
    let is_meant = |theme: &&str| {
        let (name, its_number) = theme.split_once(' ').unwrap_or((theme, ""));
        start.len() >= 3 && text::keyword(name).starts_with(start) && number == its_number
    };
    let theme = THEMES.into_iter().find(is_meant).unwrap_or(text);
    Ok(Stats::default().with(THEME, THEME.kind.read(theme)?.to_string()))
}

pub fn rankings() -> Vec<Ranking> {
    let fastest = Ranking {
        name: FASTEST.into(),
        title: "Fastest".into(),
        unit: Unit::Seconds,
        measure: Measure::Derived(|run, result| time(result).filter(|_| reduced_to(run).is_none())),
        takes: "timed floors at the highest complexity and full difficulty".into(),
        split: Some((SIZE.name, USUAL_SIZE)),
    };
    let reduced = Ranking {
        name: FASTEST_REDUCED.into(),
        title: "Fastest at reduced difficulty".into(),
        measure: Measure::Derived(|run, result| time(result).filter(|_| reduced_to(run).is_some())),
        takes: "timed floors that were designed for fewer than the party".into(),
        ..fastest.clone()
    };
    vec![Ranking::score("Most XP", 0, " XP"), fastest, reduced]
}

fn time(result: &Assessment) -> Option<Decimal> {
    result.time.map(Decimal::from)
}

/// The size that the dungeon was designed for, if that is fewer than the party.
fn reduced_to(run: &Stats) -> Option<i64> {
    run.get(DESIGNED_FOR).filter(|&fewer| fewer < run.get(PARTY).unwrap_or(1))
}

pub fn label(run: &Stats) -> String {
    let place = run.get(FLOOR).map_or(run.or_nothing(THEME), |floor| format!("Floor {floor}"));
    let party = party_title(&run.get(PARTY).unwrap_or(1).to_string());
    let reduced = reduced_to(run).map(|fewer| format!(", designed for {fewer}"));
    format!("{place} · {} · {party}{}", run.or_nothing(SIZE), reduced.unwrap_or_default())
}

pub fn party_title(players: &str) -> String {
    if players == "1" { "solo".to_owned() } else { format!("party of {players}") }
}
