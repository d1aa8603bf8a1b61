//! What was done on the way through a game, which its final figures don't tell.

use std::collections::BTreeMap;
use std::fmt;

use super::{Key, Kind, Stats, Value};

/// The longest game has about 200, and 140 more for its floors of ziggurats. These keep a forged
/// file's list short enough to store.
const MAX_FEATS: usize = 400;
const MAX_FEAT_BYTES: usize = 30;
const MAX_SNAPSHOT_BYTES: usize = 80;

/// The figures that change as a game goes on, in the order in which a stage is stored.
const CHANGING: [&str; 9] =
    ["turns", "level", "time", "runes", "gems", "god", "place", "potionsused", "scrollsused"];

/// Such as `began entered=Lair@9000,11,2400,0,0,Trog,Lair:1 killed=Sigmund`.
pub const FEATS: Key<String> = Key::new(
    "feats",
    "What was done on the way",
    Kind::Text { longest: MAX_FEATS * (MAX_FEAT_BYTES + MAX_SNAPSHOT_BYTES + 2) },
);

/// How a game stood at a feat: its changing figures, with commas between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot(String);

impl Snapshot {
    fn of(so_far: &Stats) -> Self {
        let spell = |name| so_far.value(name).map(Value::to_string).unwrap_or_default();
        let figures = CHANGING.map(|name| spell(name).replace([' ', ','], "_")).join(",");
        // Only a log tells the last two. Without them, those of the game's end are the best guess.
        Self(figures.strip_suffix(",,").unwrap_or(&figures).to_owned())
    }

    pub fn turn(&self) -> i64 {
        self.0.split(',').next().and_then(|turn| turn.parse().ok()).unwrap_or(i64::MAX)
    }

    /// The run with the figures that it had then. The others are still those of its end.
    pub fn rewind(&self, mut run: Stats) -> Stats {
        for (name, figure) in CHANGING.into_iter().zip(self.0.split(',')) {
            match figure.parse() {
                Ok(number) => run.insert(name, Value::Whole(number)),
                Err(_) if figure.is_empty() => run.remove(name),
                Err(_) => run.insert(name, Value::Text(figure.replace('_', " "))),
            }
        }
        run
    }
}

/// Each with the stage at which it was first done, if that is known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Feats(BTreeMap<String, Option<Snapshot>>);

impl Feats {
    /// Without this one the rest may be incomplete, so nothing is known not to have been done.
    pub const BEGAN: &str = "began";
    /// A feat that begins with this has the stage at which it was last done.
    pub const LAST: &str = "last_";

    pub fn of(run: &Stats) -> Self {
        let read = |stored: &str| match stored.split_once('@') {
            Some((feat, snapshot)) => (feat.to_owned(), Some(Snapshot(snapshot.to_owned()))),
            None => (stored.to_owned(), None),
        };
        Self(run.or_nothing(FEATS).split_whitespace().map(read).collect())
    }

    pub fn is_complete(&self) -> bool {
        self.0.contains_key(Self::BEGAN)
    }

    /// `killed=` finds every feat of that kind. Any other finds only itself.
    pub fn find<'a>(
        &'a self,
        wanted: &'a str,
    ) -> impl Iterator<Item = (&'a str, Option<&'a Snapshot>)> {
        let is_wanted = move |feat: &str| match wanted.ends_with('=') {
            true => feat.starts_with(wanted),
            false => feat.eq_ignore_ascii_case(wanted),
        };
        let all = self.0.iter().map(|(feat, snapshot)| (feat.as_str(), snapshot.as_ref()));
        all.filter(move |(feat, _)| is_wanted(feat))
    }

    pub fn add(&mut self, feat: &str) {
        self.add_at(feat, None);
    }

    /// Keeps the same stage, in whichever order they come.
    pub fn add_at(&mut self, feat: &str, snapshot: Option<&Snapshot>) {
        let feat = feat.replace(|c: char| c.is_whitespace() || c == '@', "_");
        if feat.len() > MAX_FEAT_BYTES || (self.0.len() >= MAX_FEATS && !self.0.contains_key(&feat))
        {
            return;
        }
        let is_last = feat.starts_with(Self::LAST);
        let known = self.0.entry(feat).or_default();
        if let Some(snapshot) = snapshot.filter(|snapshot| snapshot.0.len() <= MAX_SNAPSHOT_BYTES)
            && known.as_ref().is_none_or(|known| {
                let is_earlier = (snapshot.turn(), &snapshot.0) < (known.turn(), &known.0);
                is_earlier != is_last
            })
        {
            *known = Some(snapshot.clone());
        }
    }

    pub fn extend(&mut self, more: &Self) {
        more.0.iter().for_each(|(feat, snapshot)| self.add_at(feat, snapshot.as_ref()));
    }

    /// The same feats, done when their game had these figures.
    pub fn done_at(&self, so_far: &Stats) -> Self {
        let (mut feats, snapshot) = (Self::default(), Snapshot::of(so_far));
        self.0.keys().for_each(|feat| feats.add_at(feat, Some(&snapshot)));
        feats
    }

    /// Adds these to a run, which may have some of them from another account of its game.
    pub fn given_to(&self, run: Stats) -> Stats {
        let mut all = Self::of(&run);
        all.extend(self);
        run.with(FEATS, (!all.0.is_empty()).then(|| all.to_string()))
    }
}

impl fmt::Display for Feats {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let spell = |(feat, snapshot): (&String, &Option<Snapshot>)| match snapshot {
            Some(Snapshot(figures)) => format!("{feat}@{figures}"),
            None => feat.clone(),
        };
        out.write_str(&Vec::from_iter(self.0.iter().map(spell)).join(" "))
    }
}
