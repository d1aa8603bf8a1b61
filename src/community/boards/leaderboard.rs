//! A leaderboard that someone asked for, checked against its game and ready to read.

use std::sync::Arc;

use crate::error::{Refusal, Result, refuse};
use crate::model::{
    Board, BoardName, BoardQuery, CareerRanking, PlayerId, Preset, RecordSpan, Run, Standing,
};
use crate::query::Conditions;
use crate::scoring::{Assessment, Filter, Game, Kind, Played, RECORD_SLOT, Ranking, Stats};
use crate::store::Db;
use crate::text::markdown::{escape, quote};

#[derive(Debug, Clone)]
pub struct Leaderboard {
    pub game: Arc<Game>,
    pub ranking: Ranking,
    pub preset: Option<Preset>,
    /// The wanted value of each of the game's filters.
    filters: Vec<Option<String>>,
    pub conditions: Conditions,
    /// Takes the place of `ranking`.
    pub career: Option<CareerRanking>,
}

impl Leaderboard {
    /// The whole board that a run with these stats competes on.
    pub fn of(game: &Arc<Game>, ranking: &Ranking, preset: Option<Preset>, run: &Stats) -> Self {
        let split = |filter: &Filter| {
            let (_, default) = ranking.split.filter(|_| ranking.splits_by(filter))?;
            Some(filter.value(run).unwrap_or(default.to_owned()))
        };
        let filters = game.filters.iter().map(split).collect();
        let (game, ranking, conditions) = (game.clone(), ranking.clone(), Conditions::default());
        Self { game, ranking, preset, filters, conditions, career: None }
    }

    /// The same, narrowed to the run's own record where a ranking has several.
    pub fn contested_by(
        game: &Arc<Game>,
        ranking: &Ranking,
        preset: Option<Preset>,
        run: &Stats,
    ) -> Self {
        let values: Vec<_> = game.filters.iter().map(|filter| filter.value(run)).collect();
        Self::of(game, ranking, preset, run).of_record(&values)
    }

    /// Narrowed to the record that these values of the game's filters name.
    pub fn of_record(mut self, values: &[Option<String>]) -> Self {
        for ((filter, wanted), value) in self.game.filters.iter().zip(&mut self.filters).zip(values)
        {
            if self.game.tells_records(&self.ranking, filter) {
                wanted.clone_from(value);
            }
        }
        self
    }

    pub fn ranks_teams(&self) -> bool {
        self.game.ranks_teams(&self.ranking)
    }

    /// Whose row stands for a player: their own, or their best team's.
    pub async fn entrant_of(&self, db: &mut Db, player: PlayerId) -> Result<PlayerId> {
        if self.ranks_teams() { db.best_entrant(&self.board(), player).await } else { Ok(player) }
    }

    pub async fn best_of(&self, db: &mut Db, player: PlayerId) -> Result<Option<Standing>> {
        let entrant = self.entrant_of(db, player).await?;
        db.standing(&self.board(), entrant).await
    }

    /// By one of the game's rankings, or by one of whole careers.
    pub fn by(game: &Arc<Game>, name: &str, preset: Option<Preset>) -> Result<Self, Refusal> {
        let career = CareerRanking::all_of(game).find(|it| it.to_string() == name.to_lowercase());
        let careers = CareerRanking::names(game);
        let ranking = match game.ranking(name) {
            _ if career.is_some() => game.by_score(),
            Err(_) if !careers.is_empty() => {
                let (title, names) = (&game.title, game.ranking_names(&careers));
                return refuse(format!("{title} ranks by {names}, not by {}.", quote(name)));
            }
            found => found?,
        };
        Ok(Self { career, ..Self::of(game, ranking, preset, &Stats::default()) })
    }

    /// Whether it is worked out from the runs each time, rather than stored.
    pub fn is_searched(&self) -> bool {
        self.career.is_some() || !self.conditions.is_empty() || !self.ranking.is_stored()
    }

    /// Whether a run passes its filters and its conditions. `team` is as for [`Conditions::hold_for`].
    pub fn takes(&self, run: &Played, team: &[&str]) -> bool {
        self.wanted().all(|(_, filter, wanted)| filter.takes(run.stats, wanted))
            && self.conditions.hold_for(run, team)
    }

    /// A game's own board under one ranking, as it is shown by default.
    pub fn standard(game: &Arc<Game>, ranking: &Ranking) -> Self {
        Self::of(game, ranking, None, &Stats::default())
    }

    pub fn of_run(run: &Run, ranking: &Ranking) -> Self {
        Self::contested_by(&run.game, ranking, run.preset.clone(), &run.stats)
    }

    /// Each board that a run competes on, with the run's key there.
    pub fn taking(run: &Run, assessment: &Assessment) -> Vec<(Self, i64)> {
        let key = |by| Some((Self::of_run(run, by), by.key(&run.stats, assessment)?));
        run.game.rankings.iter().filter_map(key).collect()
    }

    pub async fn find(db: &mut Db, query: &BoardQuery) -> Result<Self> {
        let game = db.games.find(&query.game)?;
        let preset = match query.preset {
            Some(id) => match db.presets().await?.into_iter().find(|preset| preset.id == id) {
                Some(preset) if preset.game == game => Some(preset),
                _ => return refuse(format!("`preset`: {} has no such preset here.", game.title)),
            },
            None => None,
        };
        let mut board = Self::by(&game, &query.ranking, preset)?;
        board.conditions = Conditions::parse(&game, &query.conditions)?;
        for (name, wanted) in &query.filters {
            board = board.narrowed(name, wanted)?;
        }
        Ok(board)
    }

    pub fn narrowed(mut self, name: &str, wanted: &str) -> Result<Self, Refusal> {
        let Some(slot) = self.game.filters.iter().position(|filter| filter.field.name == name)
        else {
            return refuse(format!("`{name}` doesn't apply to {}. Leave it out.", self.game.title));
        };
        self.filters[slot] = Some(self.game.filters[slot].field.read(wanted)?.to_string());
        Ok(self)
    }

    /// Every whole board of a game or of a preset.
    pub fn all(game: &Arc<Game>, preset: Option<&Preset>) -> Vec<Self> {
        let mut boards = Vec::new();
        for ranking in &game.rankings {
            let board = Self::of(game, ranking, preset.cloned(), &Stats::default());
            let split = board.wanted().next().map(|(_, filter, _)| filter.field.clone());
            match split.map(|field| (field.name, field.kind)) {
                Some((name, Kind::Choice(values))) => {
                    boards.extend(
                        values.iter().flat_map(|value| board.clone().narrowed(&name, value)),
                    );
                }
                _ => boards.push(board),
            }
        }
        boards
    }

    fn wanted(&self) -> impl Iterator<Item = (usize, &Filter, &str)> {
        let slots = self.game.filters.iter().zip(&self.filters).enumerate();
        slots.filter_map(|(slot, (filter, value))| Some((slot, filter, value.as_deref()?)))
    }

    pub fn board(&self) -> Board {
        let (split, filters): (Vec<_>, Vec<_>) =
            self.wanted().partition(|(_, filter, _)| self.ranking.splits_by(filter));
        let board_set = self.preset.as_ref().map(|preset| preset.board_set);
        let filters = match self.game.record(&self.ranking, &self.filters) {
            Some(record) => vec![(RECORD_SLOT, record)],
            None => filters.into_iter().map(|(slot, _, value)| (slot, value.to_owned())).collect(),
        };
        Board {
            name: BoardName::new(
                &self.game,
                board_set,
                &self.ranking,
                split.first().map(|(.., value)| *value),
            ),
            filters,
        }
    }

    pub fn query(&self) -> BoardQuery {
        let filters = self
            .wanted()
            .map(|(_, filter, value)| (filter.field.name.to_string(), value.to_owned()));
        BoardQuery {
            game: self.game.key.to_owned(),
            ranking: self.career.map_or(self.ranking.name.to_string(), |by| by.to_string()),
            conditions: self.conditions.text.clone(),
            preset: self.preset.as_ref().map(|preset| preset.id),
            filters: filters.collect(),
            records: None,
        }
    }

    /// `Fastest · large`, in markdown.
    pub fn heading(&self) -> String {
        let preset = self.preset.iter().map(|preset| escape(&preset.name));
        let filters = self.wanted().map(|(_, filter, value)| (filter.title)(value));
        let parts = [self.ranking_title().to_owned()].into_iter().chain(preset).chain(filters);
        parts.collect::<Vec<_>>().join(" · ")
    }

    pub fn ranking_title(&self) -> &str {
        match self.career {
            None => &self.ranking.title,
            Some(CareerRanking::Wins) => "Most wins",
            Some(CareerRanking::Winrate) => "Best win rates",
            Some(CareerRanking::Streak) => "Longest streaks",
            Some(CareerRanking::Appearances) => "Most top-ten places",
        }
    }

    /// What the filter at this position can be set to: as a rule, what the board's runs have.
    pub async fn values_of(&self, db: &mut Db, position: usize) -> Result<Vec<String>> {
        if let Kind::Choice(all) = self.game.filters[position].field.kind {
            return Ok(all.iter().map(|&value| value.to_owned()).collect());
        }
        let mut board = self.clone();
        if self.career == Some(CareerRanking::Appearances)
            && let Some(by_teams) = self.game.rankings.iter().find(|it| self.game.ranks_teams(it))
        {
            board = Self::of(&self.game, by_teams, None, &Stats::default());
        }
        let mut values = db.filter_values(&board.board().name, position).await?;
        // So that 15 comes after 3, and 0.10 after 0.9.
        let is_number = |value: &str| value.starts_with(|c: char| c.is_ascii_digit());
        values.sort_by_key(|value| (is_number(value).then_some(value.len()), value.clone()));
        Ok(values)
    }

    /// The same as [`Self::title`], unless the live board that asked for it lists records.
    pub fn live_title(&self, query: &BoardQuery) -> String {
        match query.records {
            None => self.title(),
            Some(RecordSpan::AllTime) => format!("{} · Server records", self.game.title),
            Some(RecordSpan::ThisMonth) => format!("{} · This month's records", self.game.title),
        }
    }

    /// `Dungeoneering · Fastest · large`, in markdown.
    pub fn title(&self) -> String {
        format!("{} · {}", self.game.title, self.heading())
    }
}
