//! A morgue's notes, and how the game stood at each.

use std::collections::BTreeSet;

use super::lines::{Pattern, number, regex};
use crate::games::dcss::LoggedGame;
use crate::games::dcss::figures::{GEMS, GOD, LEVEL, PLACE, RUNES, TIME, TURNS};
use crate::games::dcss::{feats, god, version};
use crate::scoring::{Feats, Stats};

const JOINED: &str = "Became a worshipper of ";

static GEM: Pattern = Pattern::new(" gem", || regex(r"^Got an? ([\w -]+) gem(?:$| with)"));
static RUNE: Pattern = Pattern::new(" rune", || regex(r"^Got (?:an?|the) (\w+) rune of Zot"));
static NEW_LEVEL: Pattern = Pattern::new("XP level", || regex(r"^Reached XP level (\d{1,2})"));

/// A `1234 | D:3 | text` line.
pub struct Note<'a> {
    pub turn: i64,
    pub place: &'a str,
    pub text: &'a str,
}

impl<'a> Note<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let mut columns = line.splitn(3, '|').map(str::trim);
        let turn = columns.next()?.parse().ok()?;
        Some(Self { turn, place: columns.next()?, text: columns.next()? })
    }
}

pub fn find<'a>(lines: &[&'a str]) -> Vec<Note<'a>> {
    lines.iter().skip_while(|line| **line != "Notes").filter_map(|line| Note::read(line)).collect()
}

pub fn gems(notes: &[Note]) -> i64 {
    let gems = notes.iter().filter_map(|note| Some(GEM.of(note.text)?[1].to_owned()));
    BTreeSet::from_iter(gems).len() as i64
}

pub fn tell_of_cheating(notes: &[Note]) -> bool {
    let cheats = ["Entered wizard mode", "Entered explore mode"];
    notes.iter().any(|note| cheats.iter().any(|cheat| note.text.starts_with(cheat)))
}

pub fn feats(notes: &[Note], game: &LoggedGame) -> Feats {
    let has_depths = version::rules_of(Some(&game.version)).iter().any(|&release| release >= 14);
    let (mut level, mut god) = (1, first_god(notes, game));
    let (mut runes, mut gems, mut all) = (BTreeSet::new(), BTreeSet::new(), Feats::default());
    for &Note { turn, place, text } in notes {
        if let Some(reached) = NEW_LEVEL.of(text) {
            level = number(&reached, 1);
        } else if let Some(rune) = RUNE.of(text) {
            runes.insert(rune[1].to_owned());
        } else if let Some(gem) = GEM.of(text) {
            gems.insert(gem[1].to_owned());
        } else if let Some(title) = text.strip_prefix(JOINED) {
            god = Some(god::in_title(title));
        } else if text.starts_with(feats::ABANDONED_IN_A_NOTE) {
            god = None;
        }
        let so_far = Stats::default()
            .with(TURNS, turn)
            .with(LEVEL, level)
            // Notes have no clock, but the whole game took no less.
            .with(TIME, game.seconds)
            .with(RUNES, runes.len() as i64)
            .with(GEMS, gems.len() as i64)
            .with(GOD, god.clone())
            .with(PLACE, feats::noted_place(place));
        all.extend(&feats::in_note(turn, place, text, has_depths).done_at(&so_far));
    }
    all
}

/// No note tells of the god that a zealot starts with, unless they leave it.
fn first_god(notes: &[Note], game: &LoggedGame) -> Option<String> {
    for Note { text, .. } in notes {
        if text.starts_with(JOINED) {
            return None;
        }
        if let Some(title) = text.strip_prefix(feats::ABANDONED_IN_A_NOTE) {
            return Some(god::in_title(title));
        }
    }
    game.god.as_deref().map(god::in_title)
}
