//! Places that are earned by games together: under `attempts:all`, in a clan, or across a season.

use std::collections::BTreeSet;

use rust_decimal::{Decimal, RoundingStrategy};

use super::aggregates::{Field, Pool};
use super::attempts::{AttemptsByPlayer, attempts};
use super::games::{EventGame, Games, read_games};
use super::seasons::MAX_EVENTS;
use crate::error::Result;
use crate::model::{Earnings, Entrants, Event, EventRules, GoalScore, Placing, Player, PlayerId};
use crate::store::Db;
use crate::text::fold;

/// The once-a-season goals that have paid each player, by their texts.
#[derive(Default)]
pub struct Paid(BTreeSet<(PlayerId, String)>);

impl Paid {
    /// In the earlier events of an event's season, or without one of its series. They are read only
    /// if one of its own games meets such a goal.
    pub async fn before(db: &mut Db, event: &Event, games: &Games) -> Result<Self> {
        let mut paid = Self::default();
        let mut met = games.values().flatten().flat_map(|game| &game.met);
        if !met.any(|(goal, _)| once_a_season(&event.rules, *goal).is_some()) {
            return Ok(paid);
        }
        let (league, order) = (&event.league, |it: &Event| (it.rules.starts_at, it.id));
        let mut earlier = db.events().await?;
        earlier.retain(|other| {
            let is_together = other.league.season == league.season
                && (league.season.is_some()
                    || (league.series.is_some() && other.league.series == league.series));
            let pays_once = other.rules.goals.iter().any(|goal| goal.once_a_season);
            is_together && pays_once && order(other) < order(event)
        });
        earlier.sort_by_key(order);
        for other in &earlier[earlier.len().saturating_sub(MAX_EVENTS)..] {
            let attempts = attempts(db, other, None).await?;
            paid.settle(&other.rules, read_games(db, other, &attempts).await?);
        }
        Ok(paid)
    }

    /// Leaves each player the games that count, without the goals that have paid them before, and
    /// notes those that pay them now.
    pub fn settle(&mut self, rules: &EventRules, mut games: Games) -> Games {
        for (&player, theirs) in &mut games {
            let payment = |goal: &usize| Some((player, once_a_season(rules, *goal)?));
            for game in theirs.iter_mut() {
                game.met.retain(|(goal, _)| payment(goal).is_none_or(|it| !self.0.contains(&it)));
            }
            if !rules.is_pooled() {
                theirs.sort_by_key(|game| merit(rules, game));
                theirs.truncate(1);
            }
            let met = theirs.iter().flat_map(|game| &game.met);
            self.0.extend(met.filter_map(|(goal, _)| payment(goal)));
        }
        games
    }
}

fn once_a_season(rules: &EventRules, goal: usize) -> Option<String> {
    rules.goals.get(goal).filter(|goal| goal.once_a_season).map(|goal| fold(&goal.text))
}

/// Smaller is better.
fn merit(rules: &EventRules, game: &EventGame) -> (i64, i64, i64) {
    let goals = || game.met.iter().filter_map(|(goal, _)| rules.goals.get(*goal));
    let points: i64 = goals().map(|goal| goal.points).sum();
    let bonus: i64 = goals().filter(|goal| goal.is_bonus).map(|goal| goal.points).sum();
    (-points, -bonus, game.score_key.unwrap_or(i64::MAX))
}

pub fn of_players(rules: &EventRules, games: &Games, attempts: &AttemptsByPlayer) -> Vec<Placing> {
    let players = attempts.values().filter_map(|theirs| theirs.first());
    let placings = players.map(|attempt| Placing::new(attempt.player.clone(), 0, None));
    earn(rules, games, Entrants::Players, placings.collect())
}

pub fn of_clans(
    rules: &EventRules,
    games: &Games,
    rosters: Vec<(Player, Vec<Player>)>,
) -> Vec<Placing> {
    let placings =
        rosters.into_iter().map(|(clan, team)| Placing { team, ..Placing::new(clan, 0, None) });
    earn(rules, games, Entrants::Clans, placings.collect())
}

/// Gives each placing its key, its earnings and its best game.
fn earn(
    rules: &EventRules,
    games: &Games,
    entrants: Entrants,
    mut placings: Vec<Placing>,
) -> Vec<Placing> {
    let field = Field::of(rules, games);
    let pool_of = |it: &Placing| Pool::of(games, it.holders().iter().map(|holder| holder.id));
    let pools = Vec::from_iter(placings.iter().map(pool_of));
    let mut shares = vec![Vec::new(); pools.len()];
    for category in rules.categories_for(entrants) {
        let figures = Vec::from_iter(pools.iter().map(|pool| field.figure(&category.of, pool)));
        let known = figures.iter().copied().flatten();
        let leader = if category.of.is_less_better() { known.min() } else { known.max() };
        for (shares, figure) in shares.iter_mut().zip(figures) {
            shares.push(category.share(figure, category.out_of.or(leader)));
        }
    }
    for ((placing, pool), shares) in placings.iter_mut().zip(pools).zip(shares) {
        let goals = rules.goals.iter().enumerate().map(|(index, goal)| pool.points(index, goal));
        let goals = Vec::from_iter(goals);
        let bonuses = rules.goals.iter().zip(&goals).filter(|(goal, _)| goal.is_bonus);
        let bonus = bonuses.map(|(_, points)| points).sum();
        let counted = pool.games().filter(|game| game.counted.is_some());
        let best = counted.min_by_key(|game| game.score_key.unwrap_or(i64::MAX));
        let points = match &rules.aggregate {
            Some(aggregate) => field.figure(aggregate, &pool).unwrap_or(0),
            None => goals.iter().sum::<i64>() + rounded(shares.iter().map(|it| it.points).sum()),
        };
        // Only goals alone have their ties broken by the score.
        let breaks_ties = rules.aggregate.is_none() && rules.categories.is_empty();
        let score_key = best.and_then(|game| game.score_key).filter(|_| breaks_ties);
        placing.key = GoalScore { points, score_key }.key();
        placing.game = best.and_then(|game| game.counted.clone());
        let (games, wins) = (pool.games().count() as i64, pool.wins().count() as i64);
        placing.earnings = Some(Earnings { games, wins, goals, bonus, shares });
    }
    placings
}

fn rounded(points: Decimal) -> i64 {
    let whole = points.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero);
    whole.try_into().unwrap_or(0)
}
