//! What was done on the way through a game, which its final figures don't tell.

use std::collections::BTreeSet;
use std::fmt;

use super::{Answers, Key, Kind};

/// The longest real game has about 150. These keep a forged file's list short enough to store.
const MOST_FEATS: usize = 200;
const LONGEST_FEAT: usize = 30;

/// Such as `began entered=Lair killed=Sigmund`.
pub const FEATS: Key<String> = Key::new(
    "feats",
    "What was done on the way",
    Kind::Text { longest: MOST_FEATS * (LONGEST_FEAT + 1) },
);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Feats(BTreeSet<String>);

impl Feats {
    /// Without this one the rest may be incomplete, so nothing is known not to have been done.
    pub const BEGAN: &str = "began";

    pub fn of(run: &Answers) -> Self {
        Self(run.or_nothing(FEATS).split_whitespace().map(str::to_owned).collect())
    }

    pub fn is_complete(&self) -> bool {
        self.0.contains(Self::BEGAN)
    }

    /// `killed=` counts every feat of that kind. Any other counts only itself.
    pub fn count(&self, wanted: &str) -> usize {
        match wanted.ends_with('=') {
            true => self.0.iter().filter(|feat| feat.starts_with(wanted)).count(),
            false => self.0.iter().any(|feat| feat.eq_ignore_ascii_case(wanted)).into(),
        }
    }

    pub fn add(&mut self, feat: &str) {
        if self.0.len() < MOST_FEATS && feat.len() <= LONGEST_FEAT {
            self.0.insert(feat.replace(char::is_whitespace, "_"));
        }
    }

    pub fn extend(&mut self, more: &Self) {
        more.0.iter().for_each(|feat| self.add(feat));
    }

    /// Adds these to a run, which may have some of them from another account of its game.
    pub fn given_to(&self, run: Answers) -> Answers {
        let mut all = Self::of(&run);
        all.extend(self);
        run.with(FEATS, (!all.0.is_empty()).then(|| all.to_string()))
    }
}

impl fmt::Display for Feats {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&Vec::from_iter(self.0.iter().map(String::as_str)).join(" "))
    }
}
