//! A season's standings. They are added up at each reading, so every ruling flows through.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::earnings::Paid;
use super::placings::{EventTable, rosters};
use crate::error::Result;
use crate::model::{
    Entrants, Event, GoalScore, Placing, Player, PlayerId, Scoring, Season, rank_in_order,
};
use crate::store::Db;
use crate::time::Moment;

/// The points for each rank, from first.
pub const PLACES: [i64; 10] = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1];

pub struct SeasonTable {
    pub entrants: Entrants,
    pub has_clans: bool,
    /// Those that have opened, oldest first.
    pub events: Vec<Event>,
    /// Best first.
    pub rows: Vec<SeasonRow>,
}

pub struct SeasonRow {
    pub rank: i64,
    pub player: Player,
    /// If it is a clan, its roster in the latest event that it has a place in.
    pub team: Vec<Player>,
    pub total: Decimal,
    /// For each of the table's events.
    pub points: Vec<Option<Decimal>>,
    /// Which of those `best_of` leaves out.
    pub dropped: Vec<usize>,
    /// Its points from bonus goals and then its best score break ties, in a season that has those.
    bonus: i64,
    score_key: i64,
}

impl SeasonRow {
    pub fn holders(&self) -> &[Player] {
        if self.team.is_empty() { std::slice::from_ref(&self.player) } else { &self.team }
    }

    pub fn is_held_by(&self, player: PlayerId) -> bool {
        self.holders().iter().any(|holder| holder.id == player)
    }
}

impl SeasonTable {
    pub async fn read(
        db: &mut Db,
        season: &Season,
        entrants: Entrants,
        now: Moment,
    ) -> Result<Self> {
        let mut events = db.events().await?;
        events.retain(|it| it.league.season == Some(season.id) && it.has_opened(now));
        events.sort_by_key(|event| (event.rules.starts_at, event.id));
        let has_bonuses = events.iter().flat_map(|it| &it.rules.goals).any(|goal| goal.is_bonus);
        let (mut rows, mut paid) = (BTreeMap::new(), Paid::default());
        for (index, event) in events.iter().enumerate() {
            for placing in EventTable::after(db, event, entrants, Some(&mut paid)).await?.placings {
                let earned = points(season.scoring, event, &placing);
                let (players, team) = match entrants {
                    Entrants::Players => (placing.holders(), &[][..]),
                    Entrants::Clans => (std::slice::from_ref(&placing.player), &placing.team[..]),
                };
                for player in players {
                    let row = rows.entry(player.id).or_insert_with(|| SeasonRow {
                        rank: 0,
                        player: player.clone(),
                        team: Vec::new(),
                        total: Decimal::ZERO,
                        points: vec![None; events.len()],
                        dropped: Vec::new(),
                        bonus: 0,
                        score_key: i64::MAX,
                    });
                    // Someone in several teams has the place of the best, which comes first.
                    row.points[index].get_or_insert(earned);
                    row.team = team.to_vec();
                    if has_bonuses && event.rules.has_points() {
                        let score_key = GoalScore::of_key(placing.key).score_key;
                        row.bonus += placing.bonus();
                        row.score_key = row.score_key.min(score_key.unwrap_or(i64::MAX));
                    }
                }
            }
        }
        let mut rows: Vec<SeasonRow> = rows.into_values().collect();
        for row in &mut rows {
            let entered = row.points.iter().enumerate();
            let mut earned =
                Vec::from_iter(entered.filter_map(|(at, points)| Some((at, (*points)?))));
            earned.sort_by_key(|&(_, points)| Reverse(points));
            let counted =
                season.best_of.map_or(earned.len(), |best| earned.len().min(best as usize));
            row.dropped = earned.drain(counted..).map(|(at, _)| at).collect();
            row.total = earned.iter().map(|(_, points)| points).sum();
        }
        let order = |row: &SeasonRow| (-row.total, -row.bonus, row.score_key);
        rows.sort_by_key(order);
        rank_in_order(&mut rows, order, |row, rank| row.rank = rank);
        let clans = db.clans().await?;
        let has_clans = events.iter().any(|event| !rosters(&clans, event).is_empty());
        Ok(Self { entrants, has_clans, events, rows })
    }
}

fn points(scoring: Scoring, event: &Event, placing: &Placing) -> Decimal {
    match scoring {
        Scoring::Places if !event.rewards(placing.key) => Decimal::ZERO,
        Scoring::Places => PLACES.get(placing.rank as usize - 1).copied().unwrap_or(0).into(),
        Scoring::Points if event.rules.is_counted() => GoalScore::of_key(placing.key).points.into(),
        Scoring::Points => event.rules.ranking(&event.game).figure(placing.key),
    }
}
