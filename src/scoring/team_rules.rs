//! What follows for a game's boards and runs from its being played in teams.

use super::{Filter, Game, MAX_FILTERS, MAX_MATES, Ranking, Stats};
use crate::error::{Refusal, refuse};
use crate::text;

/// Where an entry keeps its record, so that each record's board is one stored slice.
pub const RECORD_SLOT: usize = MAX_FILTERS - 1;

impl Game {
    pub fn ranks_teams(&self, ranking: &Ranking) -> bool {
        self.teams.is_some_and(|teams| teams.rankings.contains(&&*ranking.name))
    }

    /// What an event ranks by unless it is told otherwise.
    pub fn event_ranking(&self) -> &str {
        self.teams.map_or(&self.by_score().name, |teams| teams.rankings[0])
    }

    pub fn team_run_key(&self, run: &Stats) -> Option<i64> {
        Some(text::digest(format!("{}/{}", self.key, (self.teams?.team_run_key)(run)?)))
    }

    pub fn has_records(&self, ranking: &Ranking) -> bool {
        self.teams.is_none_or(|teams| !teams.rankings[1..].contains(&&*ranking.name))
    }

    /// Whether each value of this filter has a record of its own under the ranking.
    pub fn tells_records(&self, ranking: &Ranking, filter: &Filter) -> bool {
        self.ranks_teams(ranking)
            && self.teams.is_some_and(|teams| teams.record.contains(&&*filter.field.name))
    }

    /// The record that these values of the game's filters name, if they name one.
    pub fn record(&self, ranking: &Ranking, values: &[Option<String>]) -> Option<String> {
        let values = self.filters.iter().zip(values);
        let telling = values.filter(|(filter, _)| self.tells_records(ranking, filter));
        let telling: Vec<&str> =
            telling.map(|(_, value)| value.as_deref()).collect::<Option<_>>()?;
        (!telling.is_empty()).then(|| telling.join("/"))
    }

    /// Gives a run the size of its named players, unless it states one that has room for them.
    pub fn with_team_size(&self, run: Stats, named: usize) -> Result<Stats, Refusal> {
        let Some(teams) = self.teams.filter(|_| named > 1) else { return Ok(run) };
        if named > MAX_MATES + 1 {
            return refuse(format!("That names {named} players; the most is {}.", MAX_MATES + 1));
        }
        match run.get(teams.size) {
            Some(size) if size < named as i64 => {
                refuse(format!("`{}` is {size}, but {named} players are named.", teams.size.name))
            }
            Some(_) => Ok(run),
            None => Ok(run.with(teams.size, named as i64)),
        }
    }
}
