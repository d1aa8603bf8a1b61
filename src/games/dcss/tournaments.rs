//! The official tournaments. `crawl.toml` lists them, and an operator can add later ones.

use std::sync::OnceLock;

pub use super::tables::Tournament;
use super::tables::{TABLES, usual_days};
use crate::text::date;
use crate::time::{DAY, HOUR, Moment};

static ADDED: OnceLock<Vec<Tournament>> = OnceLock::new();

impl Tournament {
    pub fn starts_at(&self) -> Moment {
        date::read(&self.start, None).expect("a tournament's start is a date").moment
    }

    pub fn ends_at(&self) -> Moment {
        self.starts_at() + self.days * DAY
    }
}

/// Takes the operator's releases and first days, once and for as long as the process runs. Each
/// begins at 20:00 UTC, as they all have since 2013.
pub fn add(tournaments: &[(String, Moment)]) {
    let tournament = |(version, day): &(String, Moment)| {
        let start = date::spell(*day + 20 * HOUR);
        Tournament { version: version.clone(), start, days: usual_days(), releases_only: false }
    };
    ADDED.get_or_init(|| tournaments.iter().map(tournament).collect());
}

/// Oldest first. An operator's takes the place of ours for the same version.
pub fn all() -> Vec<&'static Tournament> {
    let added = ADDED.get().map_or(&[][..], Vec::as_slice);
    let ours =
        TABLES.tournaments.iter().filter(|it| added.iter().all(|new| new.version != it.version));
    let mut all = Vec::from_iter(ours.chain(added));
    all.sort_by_key(|tournament| &tournament.start);
    all
}

/// What follows the `t` of `t`, `t*`, `t0.16`, `t2015a` or `t9`. A year without a letter is all of its.
pub fn named(name: &str) -> Vec<&'static Tournament> {
    let all = all();
    let (year, letter) =
        name.split_at(name.find(|c: char| !c.is_ascii_digit()).unwrap_or(name.len()));
    let year = if year.len() <= 2 { format!("20{year:0>2}") } else { year.to_owned() };
    let of_the_year =
        all.iter().copied().filter(|it| year.len() == 4 && it.start.starts_with(&year));
    match (name, letter) {
        ("", _) => all.last().into_iter().copied().collect(),
        ("*", _) => all.clone(),
        (_, "") => of_the_year.collect(),
        (_, "a" | "b") if letter != name => {
            of_the_year.skip(usize::from(letter == "b")).take(1).collect()
        }
        _ => all.iter().copied().filter(|it| it.version == name).collect(),
    }
}
