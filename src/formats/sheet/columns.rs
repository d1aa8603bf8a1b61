//! The columns that every game's sheet has, and the order of an export.

use strum::VariantArray;

use crate::scoring::Catalogue;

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
            ],
            Self::Started => &["start", "starttime", "startdate", "began"],
            _ => &[],
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Exported {
    Column(Column),
    Figure(String),
}

impl Exported {
    pub fn name(&self) -> &str {
        match self {
            Self::Column(column) => column.name(),
            Self::Figure(name) => name,
        }
    }

    /// Details come last, so that a new one moves no other column.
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
        all
    }
}
