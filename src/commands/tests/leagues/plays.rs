//! Made-up online games, as their servers would log them.

use super::Club;
use crate::commands::tests::online;
use crate::text::date;
use crate::time::{MINUTE, Moment};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Did {
    Begin,
    KillUnique,
    EnterLair,
    Champion,
    ReachLairsEnd,
    FindRune,
    TakeOrb,
    /// Any other, by its type, its place and its sentence.
    Logged(&'static str, &'static str, &'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Died,
    Quit,
    Won,
}

#[derive(Debug, Clone)]
pub struct Play {
    pub name: String,
    pub source: &'static str,
    /// Its species and its background.
    pub character: [String; 2],
    pub start: Moment,
    /// Seconds from each milestone to the next, and from the last to the end.
    pub pace: i64,
    pub deeds: Vec<Did>,
    /// From its second milestone on.
    pub level: i64,
    /// None if it is abandoned.
    pub end: Option<End>,
    pub score: i64,
    /// How many milestones it reaches before drinking a potion.
    pub without_potions: usize,
    /// More of its logfile line's fields, each after a colon.
    pub more: String,
}

impl Play {
    /// A Minotaur Fighter on cao who dies at XL 9 with 1,000, ten minutes after the last deed.
    pub fn new(name: &str, start: &str, deeds: &[Did]) -> Self {
        Self {
            name: name.to_owned(),
            source: "cao",
            character: ["Minotaur", "Fighter"].map(str::to_owned),
            start: date::read(start, None).unwrap().moment,
            pace: 10 * MINUTE,
            deeds: [&[Did::Begin], deeds].concat(),
            level: 9,
            end: Some(End::Died),
            score: 1_000,
            without_potions: 0,
            more: String::new(),
        }
    }

    /// A win with three runes in 45,000 turns and 50 minutes, by a character such as `Naga Monk`.
    pub fn win(name: &str, start: &str, character: &str) -> Self {
        let (species, background) = character.split_once(' ').unwrap();
        Self {
            character: [species, background].map(str::to_owned),
            level: 27,
            end: Some(End::Won),
            score: 2_000_000,
            ..Self::new(name, start, &[Did::FindRune, Did::FindRune, Did::FindRune, Did::TakeOrb])
        }
    }

    /// When it reaches a milestone. The one after the last is its end.
    pub fn time_of(&self, step: usize) -> Moment {
        self.start + self.pace * step as i64
    }

    pub fn milestones(&self) -> Vec<String> {
        let line = |(step, deed): (usize, &Did)| {
            let (kind, place, sentence) = match deed {
                Did::Begin => ("begin", "D::1", "began the quest for the Orb"),
                Did::KillUnique => ("uniq", "D::3", "killed Natasha"),
                Did::EnterLair => ("br.enter", "Lair::1", "entered the Lair of Beasts"),
                Did::Champion => ("god.maxpiety", "D::9", "became the Champion of Okawaru"),
                Did::ReachLairsEnd => {
                    ("br.end", "Lair::5", "reached level 5 of the Lair of Beasts")
                }
                Did::FindRune => ("rune", "Swamp::4", "found a decaying rune of Zot"),
                Did::TakeOrb => ("orb", "Zot::5", "found the Orb of Zot"),
                &Did::Logged(kind, place, sentence) => (kind, place, sentence),
            };
            let (state, time) = (self.state(step), stamp(self.time_of(step)));
            format!("{state}:place={place}:time={time}:type={kind}:milestone={sentence}.\n")
        };
        self.deeds.iter().enumerate().map(line).collect()
    }

    pub fn line(&self) -> Option<String> {
        let ending = match self.end? {
            End::Died => "mon:killer=an ogre",
            End::Quit => "quitting",
            End::Won => "winning",
        };
        let (step, score, more) = (self.deeds.len(), self.score, &self.more);
        let (state, end) = (self.state(step), stamp(self.time_of(step)));
        Some(format!("{state}:place=D::2:sc={score}:ktyp={ending}:end={end}{more}\n"))
    }

    fn state(&self, step: usize) -> String {
        let Self { name, character: [species, background], .. } = self;
        let runes = self.deeds.iter().take(step + 1).filter(|&&did| did == Did::FindRune).count();
        let (level, start) = (if step == 0 { 1 } else { self.level }, stamp(self.start));
        let potions = usize::from(step >= self.without_potions);
        let (turns, seconds) = (step * 9_000, step * 600);
        format!(
            "v=0.34.1:lv=0.1:name={name}:race={species}:cls={background}:xl={level}:urune={runes}:\
             start={start}:turn={turns}:dur={seconds}:potionsused={potions}"
        )
    }
}

/// January is month 00.
fn stamp(moment: Moment) -> String {
    let time = date::utc(moment);
    format!("{}{:02}{}S", time.year(), time.month() - 1, time.strftime("%d%H%M%S"))
}

impl Club {
    /// Each of these members holds their own name on cao and on cdi.
    pub(super) async fn with_online(members: &[&str]) -> Self {
        let club = Self::open().await;
        for source in ["cao", "cdi"] {
            club.logged(source, online::death("Stranger", "2026-11-01 10:10", 40)).await;
        }
        for name in members {
            club.ok("Admin", &format!("/mod account player:{name} name:{name}")).await;
        }
        club
    }

    pub(super) async fn reached(&self, play: &Play, steps: std::ops::Range<usize>) {
        let lines = play.milestones()[steps].concat();
        self.bot.community.archive.load_milestones(play.source, &lines).await;
        self.settle().await;
    }

    pub(super) async fn ended(&self, play: &Play) {
        self.logged(play.source, play.line().expect("a game that ends")).await;
    }

    /// All of its milestones, and then its end if it has one.
    pub(super) async fn played(&self, play: &Play) {
        self.reached(play, 0..play.deeds.len()).await;
        if play.end.is_some() {
            self.ended(play).await;
        }
    }
}
