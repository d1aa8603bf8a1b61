//! A step in a game that is still being played.

use sqlx::FromRow;

use super::details::StoredDetails;
use super::ingest::lines::{MAX_TEXT_LENGTH, Reading};
use crate::db::columns::Flag;
use crate::formats::xlog;
use crate::games::dcss::details::Details;
use crate::games::dcss::logfile::timestamp;
use crate::games::dcss::{LoggedGame, MAX_RUNES, Mode};
use crate::text;
use crate::time::Moment;

/// The game as it stood, in the log's own words.
#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct ArchivedMilestone {
    pub source: String,
    /// In lower case.
    pub name: String,
    /// The name as it was logged.
    pub spelling: String,
    /// With the account, this tells which game it is.
    pub started: Moment,
    pub reached: Moment,
    /// Such as `rune`, `orb`, `uniq` or `br.enter`.
    pub kind: String,
    /// Such as `found a silver rune of Zot.`
    pub sentence: String,
    #[sqlx(rename = "long_version")]
    pub version: String,
    #[sqlx(rename = "logged_species")]
    pub species: String,
    #[sqlx(rename = "logged_background")]
    pub background: String,
    #[sqlx(rename = "logged_god")]
    pub god: Option<String>,
    #[sqlx(rename = "logged_place")]
    pub place: Option<String>,
    /// Where the player came from, for a milestone of entering or leaving.
    pub oplace: Option<String>,
    pub level: i64,
    pub turns: i64,
    pub seconds: i64,
    pub runes: i64,
    pub gems: i64,
    pub chose_seed: Flag,
    pub title: Option<String>,
    pub kills: Option<i64>,
    pub gold: Option<i64>,
    #[sqlx(flatten)]
    pub details: StoredDetails,
}

impl ArchivedMilestone {
    pub fn read(source: &str, chose_seed: bool, line: &str) -> Reading<Self> {
        let pairs = xlog::Line::read(line);
        let chose_seed = match Mode::named_in(pairs.get("lv").unwrap_or_default()) {
            Mode::Normal => chose_seed,
            Mode::Seeded => true,
            _ => return Reading::Unwanted,
        };
        Self::of_pairs(source, chose_seed, &pairs).map_or(Reading::Bad, Reading::Kept)
    }

    /// Tells its line from a finished game's.
    pub fn resembles(line: &str) -> bool {
        line.contains(":milestone=")
    }

    /// The game so far, as a dump would tell it.
    pub fn logged(&self) -> LoggedGame {
        LoggedGame {
            version: self.version.clone(),
            name: self.spelling.clone(),
            title: self.title.clone(),
            details: self.details.0.clone(),
            species: self.species.clone(),
            background: self.background.clone(),
            god: self.god.clone(),
            place: self.place.clone(),
            level: self.level,
            turns: self.turns,
            seconds: self.seconds,
            runes: self.runes,
            gems: self.gems,
            started: Some(self.started),
            mode: if self.chose_seed.0 { Mode::Seeded } else { Mode::Normal },
            ..LoggedGame::default()
        }
    }

    fn of_pairs(source: &str, chose_seed: bool, pairs: &xlog::Line) -> Option<Self> {
        let words = |key| pairs.get(key).map(|words| text::clip(words, MAX_TEXT_LENGTH));
        // The game leaves out a count that is zero.
        let number = |key| pairs.get(key).unwrap_or("0").parse::<i32>().ok().map(i64::from);
        let small = |key| number(key).filter(|&number| i16::try_from(number).is_ok());
        Some(Self {
            source: source.to_owned(),
            name: text::fold(&words("name")?),
            spelling: words("name")?,
            started: timestamp(pairs.get("start")?)?,
            reached: timestamp(pairs.get("time")?)?,
            kind: words("type")?,
            sentence: words("milestone")?,
            version: words("vlong").or_else(|| words("v"))?,
            species: words("race")?,
            background: words("cls")?,
            god: words("god"),
            place: words("place"),
            oplace: words("oplace"),
            level: small("xl")?,
            turns: number("turn")?,
            seconds: number("dur")?,
            // Version 0.4 counts only the runes carried, spare ones among them.
            runes: if pairs.get("urune").is_some() {
                small("urune")?
            } else {
                small("nrune")?.min(MAX_RUNES)
            },
            gems: small("fgem")?,
            chose_seed: Flag(chose_seed),
            title: words("title"),
            kills: number("kills"),
            gold: number("gold"),
            details: StoredDetails(Some(Box::new(Details::read(pairs)))),
        })
    }
}
