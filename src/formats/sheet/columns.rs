//! The columns that every game's sheet has, and the order of an export.

use strum::VariantArray;

use crate::scoring::{Catalogue, MAX_MATES};

/// How an export heads a teammate's columns, before their number.
pub const MATE: &str = "mate";
use crate::text;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    Player,
    PlayerId,
    Game,
    Date,
    Status,
    Preset,
    Weights,
    Note,
    Started,
    Seed,
    Banned,
    Fingerprint,
    Typed,
}

impl Column {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Other headings that always mean this column, as keywords.
    pub fn synonyms(self) -> &'static [&'static str] {
        match self {
            Self::Player => &[
                "playername",
                "name",
                "username",
                "user",
                "discordname",
                "discordusername",
                "discorduser",
                "discord",
                "member",
                "nickname",
                "nick",
                "ingamename",
                "ign",
                "account",
            ],
            Self::PlayerId => &["discordid", "userid"],
            Self::Date => &["timestamp"],
            Self::Note => &["notes", "comment"],
            _ => &[],
        }
    }

    /// Headings that mean this column if no other does, and no game has a figure of the name.
    pub fn likely_headings(self) -> &'static [&'static str] {
        match self {
            Self::Player => &[
                "runner",
                "runners",
                "runnername",
                "speedrunner",
                "racer",
                "players",
                "participant",
                "entrant",
                "competitor",
                "contestant",
                "displayname",
                "handle",
                "gamertag",
                "who",
                "submittedby",
            ],
            _ => &[],
        }
    }

    /// Headings that mean this column if dates are under them.
    pub fn headings_of_dates(self) -> &'static [&'static str] {
        match self {
            Self::Date => &[
                "end",
                "ended",
                "endtime",
                "enddate",
                "dateplayed",
                "played",
                "finished",
                "datetime",
                "rundate",
                "dateofrun",
                "gamedate",
                "playdate",
                "dateachieved",
                "achieved",
                "datecompleted",
                "completed",
                "completedat",
                "completedon",
                "datefinished",
                "finishedat",
                "endedat",
                "playedat",
                "playedon",
                "deathdate",
                "when",
                "day",
                "datesubmitted",
                "submissiondate",
                "submitted",
                "submittedat",
                "submittedon",
                "createdat",
            ],
            Self::Started => &["start", "starttime", "startdate", "startedat", "began"],
            _ => &[],
        }
    }
}

/// Whether a heading always means one of the columns that every sheet has.
pub fn is_own_column(heading: &str) -> bool {
    let heading = text::keyword(heading);
    Column::VARIANTS.iter().any(|column| {
        text::keyword(column.name()) == heading || column.synonyms().contains(&heading.as_str())
    })
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Exported {
    Column(Column),
    Figure(String),
    /// From 0.
    Mate(usize),
    MateId(usize),
}

impl Exported {
    pub fn name(&self) -> String {
        match self {
            Self::Column(column) => column.name().to_owned(),
            Self::Figure(name) => name.clone(),
            Self::Mate(position) => format!("{MATE}{}", position + 1),
            Self::MateId(position) => format!("{MATE}{}_id", position + 1),
        }
    }

    /// Details and teammates come last, so that a new one moves no other column.
    pub fn in_order(games: &Catalogue) -> Vec<Self> {
        let figures = |details: bool| {
            games.iter().flat_map(move |game| {
                let names = game.figures().map(|field| field.name.to_string());
                names.filter(move |name| game.is_detail(name) == details).map(Self::Figure)
            })
        };
        let columns = Column::VARIANTS.iter().copied();
        let before = columns.clone().filter(|&column| column <= Column::Status).map(Self::Column);
        let after = columns.filter(|&column| column > Column::Status).map(Self::Column);
        let mut all = Vec::new();
        for column in before.chain(figures(false)).chain(after).chain(figures(true)) {
            if !all.contains(&column) {
                all.push(column);
            }
        }
        all.extend(
            (0..MAX_MATES).flat_map(|position| [Self::Mate(position), Self::MateId(position)]),
        );
        all
    }
}
