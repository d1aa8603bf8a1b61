//! A season's standings. They are added up at each reading, so every ruling flows through.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::placings::EventTable;
use crate::error::Result;
use crate::model::{Event, GoalScore, Placing, Player, Scoring, Season, rank_in_order};
use crate::store::Db;
use crate::time::Moment;

/// The points for each rank, from first.
pub const PLACES: [i64; 10] = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1];

pub struct SeasonTable {
    /// Those that have opened, oldest first.
    pub events: Vec<Event>,
    /// Best first.
    pub rows: Vec<SeasonRow>,
}

pub struct SeasonRow {
    pub rank: i64,
    pub player: Player,
    pub total: Decimal,
    /// For each of the table's events.
    pub points: Vec<Option<Decimal>>,
    /// Which of those `best_of` leaves out.
    pub dropped: Vec<usize>,
}

impl SeasonTable {
    pub async fn read(db: &mut Db, season: &Season, now: Moment) -> Result<Self> {
        let mut events = db.events().await?;
        events.retain(|it| it.league.season == Some(season.id) && it.has_opened(now));
        events.sort_by_key(|event| (event.rules.starts_at, event.id));
        let mut rows = BTreeMap::new();
        for (index, event) in events.iter().enumerate() {
            for placing in EventTable::read(db, event).await?.placings {
                let earned = points(season.scoring, event, &placing);
                for player in placing.holders() {
                    let row = rows.entry(player.id).or_insert_with(|| SeasonRow {
                        rank: 0,
                        player: player.clone(),
                        total: Decimal::ZERO,
                        points: vec![None; events.len()],
                        dropped: Vec::new(),
                    });
                    // Someone in several teams has the place of the best, which comes first.
                    row.points[index].get_or_insert(earned);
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
        rows.sort_by_key(|row| Reverse(row.total));
        rank_in_order(&mut rows, |row| row.total, |row, rank| row.rank = rank);
        Ok(Self { events, rows })
    }
}

fn points(scoring: Scoring, event: &Event, placing: &Placing) -> Decimal {
    match scoring {
        Scoring::Places if !event.rewards(placing.key) => Decimal::ZERO,
        Scoring::Places => PLACES.get(placing.rank as usize - 1).copied().unwrap_or(0).into(),
        Scoring::Points if event.rules.has_goals() => GoalScore::of_key(placing.key).points.into(),
        Scoring::Points => event.rules.ranking(&event.game).figure(placing.key),
    }
}
