//! A game as a morgue or a logfile tells it.

use serde::Serialize;

use super::assess::assess;
use super::details::Details;
use super::figures::{
    BACKGROUND, CAUSE, GEMS, GOD, GOLD, IN_GAME_NAME, KILLER, KILLS, LEVEL, MAX_CAUSE_LENGTH,
    MAX_PLACE_LENGTH, PLACE, PROGRESS, RUNES, SACRIFICES, SCORE, SPECIES, TIME, TITLE, TURNS,
    VERSION, WON,
};
use crate::error::Refusal;
use crate::scoring::CHOSEN_SEED;
use crate::scoring::{self, Check, Stats};
use crate::text::{self, clip};
use crate::time::Moment;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Won,
    Died,
    Quit,
    Left,
    #[default]
    InProgress,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
pub enum Mode {
    #[default]
    Normal,
    Seeded,
    Sprint,
    Descent,
    Tutorial,
    Zotdef,
}

impl Mode {
    /// The mode that a morgue's first line, or a logfile's `lv`, names.
    pub fn named_in(text: &str) -> Self {
        let text = text::keyword(text);
        [
            ("sprint", Self::Sprint),
            ("descent", Self::Descent),
            ("tut", Self::Tutorial),
            ("zotdef", Self::Zotdef),
            ("seeded", Self::Seeded),
        ]
        .into_iter()
        .find_map(|(name, mode)| text.contains(name).then_some(mode))
        .unwrap_or_default()
    }

    /// Each mode has a logfile of its own, such as `logfile-descent`, whose lines may not say so.
    pub fn of_logfile(file_name: &str) -> Self {
        let mut words = file_name.split(|c: char| !c.is_ascii_alphabetic());
        words
            .find_map(|word| word.parse().ok().filter(|mode| *mode != Self::Normal))
            .unwrap_or_default()
    }
}

/// Its serialised fields are the output of `runeboard inspect`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct LoggedGame {
    pub version: String,
    pub name: String,
    pub species: String,
    pub background: String,
    pub level: i64,
    pub turns: i64,
    pub seconds: i64,
    pub runes: i64,
    pub gems: i64,
    pub gold: Option<i64>,
    pub outcome: Outcome,
    pub score: Option<i64>,
    pub mode: Mode,
    /// Wizard or explore mode.
    pub wizard: bool,
    pub place: Option<String>,
    pub cause: Option<String>,
    /// Text, because it can pass the largest signed 64-bit number.
    pub seed: Option<String>,
    pub god: Option<String>,
    pub title: Option<String>,
    /// As a logfile has it: `an orc priest`.
    pub killer: Option<String>,
    pub kills: Option<i64>,
    /// A logfile's `ktyp`, as written.
    #[serde(skip)]
    pub raw_ending: Option<String>,
    /// A logfile's `start`, as written. With the name and the server, it identifies a game.
    #[serde(skip)]
    pub raw_start: Option<String>,
    #[serde(skip)]
    pub started: Option<Moment>,
    #[serde(skip)]
    pub ended: Option<Moment>,
    #[serde(skip)]
    pub progress: Option<i64>,
    #[serde(skip)]
    pub sacrifices: Option<i64>,
    #[serde(skip)]
    pub feats: scoring::Feats,
    /// Only a log has them.
    #[serde(skip)]
    pub details: Option<Box<Details>>,
}

impl LoggedGame {
    /// The game's figures, through the same validation as typed ones.
    pub fn stats(&self) -> Result<Stats, Refusal> {
        let numbers = [
            (RUNES, Some(self.runes)),
            (TURNS, Some(self.turns)),
            (LEVEL, Some(self.level).filter(|&level| level > 0 || self.score.is_some())),
            (SCORE, self.score),
            (GEMS, Some(self.gems).filter(|&gems| gems > 0)),
            (GOLD, self.gold),
            (PROGRESS, self.progress),
            (SACRIFICES, self.sacrifices),
        ];
        let mut run = Stats::default().with(WON, self.outcome == Outcome::Won);
        for (key, number) in numbers {
            if let Some(number) = number {
                run.insert(key.name, key.field().read(&number.to_string())?);
            }
        }
        run.insert(VERSION.name, VERSION.field().read(&clip(&self.version, 40))?);
        // A game is still a game if one of these can't be kept.
        for (field, text) in [
            (TIME.field(), Some(format!("{}s", self.seconds))),
            (SPECIES.field(), Some(self.species.clone())),
            (BACKGROUND.field(), Some(self.background.clone())),
            (PLACE.field(), self.place.as_ref().map(|place| clip(place, MAX_PLACE_LENGTH))),
            (CAUSE.field(), self.cause.as_ref().map(|cause| clip(cause, MAX_CAUSE_LENGTH))),
            (GOD.field(), self.god.clone()),
            (TITLE.field(), self.title.clone()),
            (KILLER.field(), self.killer.clone()),
            (IN_GAME_NAME.field(), Some(self.name.clone())),
            (super::ENDING.field(), self.ending()),
            (KILLS.field(), self.kills.map(|kills| kills.to_string())),
        ] {
            if let Some(Ok(value)) = text.map(|text| field.read(&text)) {
                run.insert(&field.name, value);
            }
        }
        if let Some(details) = &self.details {
            run = details.given_to(run, &self.species);
        }
        Ok(self.feats.given_to(run).with(CHOSEN_SEED, (self.mode == Mode::Seeded).then_some(true)))
    }

    fn ending(&self) -> Option<String> {
        match self.outcome {
            Outcome::Quit => Some("quitting".to_owned()),
            Outcome::Left => Some("leaving".to_owned()),
            Outcome::Died => self.raw_ending.clone(),
            Outcome::Won | Outcome::InProgress => None,
        }
    }

    /// The game in the form that every game's files share.
    pub fn neutral(&self) -> Result<scoring::ParsedGame, Refusal> {
        let unranked = self.unranked_as();
        let stats = self.stats();
        Ok(scoring::ParsedGame {
            name: self.name.clone(),
            stats: if unranked.is_some() { stats.unwrap_or_default() } else { stats? },
            started: self.started,
            ended: self.ended,
            seed: self.seed.clone(),
            fingerprint: self.fingerprint(),
            unranked,
        })
    }

    /// Whether the ordinary formula applies.
    pub fn scores_normally(&self) -> bool {
        !self.wizard && matches!(self.mode, Mode::Normal | Mode::Seeded | Mode::Descent)
    }

    pub fn check(&self) -> Check {
        if self.score.is_none() || !self.scores_normally() {
            return Check::Unchecked;
        }
        match self.stats().and_then(|run| assess(&run)) {
            Ok(assessment) => assessment.check,
            Err(refusal) => Check::Impossible(refusal.to_string()),
        }
    }

    /// What kind of game this is, if it is a kind that boards don't take.
    pub fn unranked_as(&self) -> Option<&'static str> {
        Some(match self.mode {
            _ if self.wizard => "a wizard or explore mode game",
            _ if self.outcome == Outcome::InProgress => "a game in progress",
            Mode::Sprint => "a Sprint game",
            Mode::Descent => "a Descent game",
            Mode::Tutorial => "a tutorial",
            Mode::Zotdef => "a Zot Defence game",
            Mode::Normal | Mode::Seeded => return None,
        })
    }

    /// The same for a game's morgue and its logfile line, however they were saved.
    pub fn fingerprint(&self) -> i64 {
        let Self { turns, seconds, .. } = self;
        let (name, score) = (text::tidy(&self.name), self.score.unwrap_or_default());
        text::digest(format!("dcss/{name}/{turns}/{seconds}/{score}"))
    }
}
