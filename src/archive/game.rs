//! A finished game, as the archive holds it.

use sqlx::FromRow;

use super::details::StoredDetails;
use super::ingest::lines::{MAX_TEXT_LENGTH, Reading};
use crate::db::columns::Flag;
use crate::formats::xlog;
use crate::games::dcss::{LoggedGame, Mode, Outcome, grouping, logfile};
use crate::text;
use crate::time::Moment;

/// Where Sequell has another name for a field, that is given.
#[derive(Debug, Clone, PartialEq, Eq, FromRow)]
pub struct ArchivedGame {
    /// `src`.
    pub source: String,
    /// In lower case.
    pub name: String,
    /// The name as it was logged.
    pub spelling: String,
    /// `vlong`.
    pub long_version: String,
    /// `v`.
    pub version: String,
    /// `cv`: `0.33`, or `0.34-a` for trunk.
    pub series: String,
    /// `race`.
    pub logged_species: String,
    /// `crace`.
    pub species: String,
    pub logged_background: String,
    /// `cls`.
    pub background: String,
    /// `char`, of the present names.
    pub combination: String,
    pub god: Option<String>,
    pub title: Option<String>,
    /// `ktyp`.
    pub ending: String,
    pub killer: Option<String>,
    /// `ckiller`: the kind of killer, or else the ending.
    pub killer_group: String,
    /// `tmsg`, for a death.
    pub cause: Option<String>,
    pub place: Option<String>,
    /// That of its place.
    pub branch: Option<String>,
    pub started: Option<Moment>,
    pub ended: Moment,
    pub score: i64,
    pub turns: i64,
    pub seconds: i64,
    pub level: i16,
    pub runes: i16,
    pub gems: i16,
    pub kills: Option<i64>,
    pub gold: Option<i64>,
    /// The bits of an unsigned number.
    pub seed: Option<i64>,
    pub chose_seed: Flag,
    #[sqlx(flatten)]
    pub details: StoredDetails,
}

impl ArchivedGame {
    /// A logfile's name can tell its mode, which its lines may not.
    pub fn read(source: &str, file_name: &str, line: &str) -> Reading<Self> {
        let pairs = xlog::Line::read(line);
        match logfile::read_pairs(&pairs, file_name) {
            Ok(logged) if logged.unranked_as().is_some() => Reading::Unwanted,
            Ok(logged) => Self::of(source, logged, &pairs).map_or(Reading::Bad, Reading::Kept),
            Err(_) => Reading::Bad,
        }
    }

    fn of(source: &str, logged: LoggedGame, pairs: &xlog::Line) -> Option<Self> {
        let clip = |text: String| match text.len() {
            0..=MAX_TEXT_LENGTH => text,
            _ => text::clip(&text, MAX_TEXT_LENGTH),
        };
        let [spelling, long_version, logged_species, logged_background, ending] =
            [logged.name, logged.version, logged.species, logged.background, logged.raw_ending?]
                .map(clip);
        let [god, title, killer, cause, place] = [
            logged.god,
            logged.title,
            logged.killer,
            logged.cause,
            pairs.get("place").map(str::to_owned),
        ]
        .map(|text| text.map(clip));
        let place = place.as_deref().map(grouping::place);
        let species = grouping::species(&logged_species);
        let background = grouping::background(&logged_background);
        let is_unique = || pairs.get("killer_flags").is_some_and(|flags| flags.contains("unique"));
        let killer_group = match &killer {
            Some(killer) => {
                let has_bare_lords =
                    grouping::has_bare_lords(&long_version, place.as_deref().unwrap_or_default());
                grouping::killer(killer, has_bare_lords, is_unique)
            }
            None => ending.clone(),
        };
        let mut combination = grouping::combination(&species, &background);
        // Of a species or a background that we don't know, only the log has the letters.
        if combination.contains(' ')
            && let Some(logged) = pairs.get("char").filter(|it| it.len() == 4)
        {
            combination = logged.to_owned();
        }
        Some(Self {
            source: source.to_owned(),
            name: Some(text::fold(&spelling)).filter(|name| !name.is_empty())?,
            version: grouping::version(&long_version),
            series: grouping::series(&long_version),
            combination,
            god: god.as_deref().map(grouping::god),
            branch: place.as_deref().map(|place| grouping::branch(place).to_owned()),
            started: logged.started,
            ended: logged.ended?,
            score: logged.score?,
            turns: logged.turns,
            seconds: logged.seconds,
            level: logged.level.try_into().ok()?,
            runes: logged.runes.try_into().ok()?,
            gems: logged.gems.try_into().ok()?,
            kills: logged.kills,
            gold: logged.gold,
            seed: logged.seed.and_then(|seed| seed.parse().ok()).map(u64::cast_signed),
            chose_seed: Flag(logged.mode == Mode::Seeded),
            details: StoredDetails(logged.details),
            spelling,
            long_version,
            logged_species,
            species,
            logged_background,
            background,
            title,
            ending,
            killer,
            killer_group,
            cause,
            place,
        })
    }

    /// What the logfile reader made of its line, so that it becomes the same run as an import.
    pub fn logged(&self) -> LoggedGame {
        let outcome = logfile::outcome(&self.ending);
        LoggedGame {
            version: self.long_version.clone(),
            name: self.spelling.clone(),
            species: self.logged_species.clone(),
            background: self.logged_background.clone(),
            level: self.level.into(),
            turns: self.turns,
            seconds: self.seconds,
            runes: self.runes.into(),
            gems: self.gems.into(),
            gold: self.gold,
            outcome,
            score: Some(self.score),
            mode: if self.chose_seed.0 { Mode::Seeded } else { Mode::Normal },
            place: self.place.clone().filter(|_| !matches!(outcome, Outcome::Won | Outcome::Left)),
            details: self.details.0.clone(),
            cause: self.cause.clone(),
            seed: self.seed.map(|seed| seed.cast_unsigned().to_string()),
            god: self.god.clone(),
            title: self.title.clone(),
            killer: self.killer.clone(),
            kills: self.kills,
            raw_ending: Some(self.ending.clone()),
            started: self.started,
            ended: Some(self.ended),
            sacrifices: logfile::sacrifices(self.god.as_deref()),
            ..LoggedGame::default()
        }
    }
}
