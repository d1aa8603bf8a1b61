//! An event's games, each cut down to what its scoring needs.

use std::collections::BTreeMap;

use super::attempts::AttemptsByPlayer;
use super::eligibility;
use crate::community::BATCH;
use crate::error::Result;
use crate::model::{Counted, Event, GoalScore, PlayerId, Run};
use crate::scoring::{FEATS, Stats, Value};
use crate::store::Db;
use crate::time::Moment;

/// Each player's games, in order of their starts.
pub type Games = BTreeMap<PlayerId, Vec<EventGame>>;

#[derive(Debug, Clone)]
pub struct EventGame {
    pub player: PlayerId,
    /// None for an online loss that its player took off the boards. It earns nothing, but still
    /// breaks a streak and lowers a win rate.
    pub counted: Option<Counted>,
    pub began: Moment,
    /// None if it hadn't ended when the event did.
    pub ended: Option<Moment>,
    pub score_key: Option<i64>,
    pub level: i64,
    /// Its species and background, or whatever the game has. Empty if any part is unknown.
    pub character: Vec<String>,
    /// Its figures, if it was won.
    pub win: Option<Stats>,
    /// What it is paid for, each with the place of its goal among all of the event's.
    pub met: Vec<(usize, String)>,
}

impl EventGame {
    fn new(event: &Event, player: PlayerId, run: &Run, counted: Option<Counted>) -> Self {
        let (game, began) = (&event.game, eligibility::began(run));
        let has_ended = counted.as_ref().is_none_or(Counted::has_ended);
        let ended = run.played_at.unwrap_or(run.submitted_at).min(run.submitted_at).max(began);
        let parts = game.character.iter().map(|part| {
            game.filters.iter().find(|filter| filter.field.name == part.name)?.value(&run.stats)
        });
        let mut met = Vec::new();
        if counted.is_some() && event.rules.has_points() {
            let feats = run.feats();
            for (index, goal) in event.rules.all_goals().enumerate() {
                met.extend(goal.pays_for(run, &feats).into_iter().map(|it| (index, it.to_owned())));
            }
        }
        Self {
            player,
            counted,
            began,
            ended: has_ended.then_some(ended),
            score_key: None,
            level: if let Some(&Value::Whole(level)) = run.stats.value("level") {
                level
            } else {
                0
            },
            character: parts.collect::<Option<_>>().unwrap_or_default(),
            win: game.is_win(&run.stats).then(|| run.stats.clone().with(FEATS, None)),
            met,
        }
    }

    /// The order in which games ended, and then that in which they were recorded.
    pub fn finish(&self) -> impl Ord + use<> {
        (self.ended, self.counted.as_ref().and_then(Counted::run))
    }
}

/// The games of those attempts that rank.
pub async fn read_games(db: &mut Db, event: &Event, attempts: &AttemptsByPlayer) -> Result<Games> {
    let (mut games, mut stored) = (Games::new(), BTreeMap::new());
    for attempt in attempts.values().flatten() {
        let (player, counted) = (attempt.player.id, Some(attempt.game.clone()));
        match (&attempt.game, attempt.key) {
            (Counted::Run(number), Some(key)) => drop(stored.insert(*number, (player, key))),
            (Counted::Unfinished(run), Some(_)) => {
                games.entry(player).or_default().push(EventGame::new(event, player, run, counted));
            }
            _ => {}
        }
    }
    for batch in Vec::from_iter(stored.keys().copied()).chunks(BATCH as usize) {
        for run in db.runs_numbered(batch.to_vec()).await? {
            let (player, key) = stored[&run.number];
            let game = EventGame::new(event, player, &run, Some(Counted::Run(run.number)));
            let score_key = GoalScore::of_key(key).score_key;
            games.entry(player).or_default().push(EventGame { score_key, ..game });
        }
    }
    if event.rules.is_pooled() {
        add_hidden_losses(db, event, &mut games).await?;
    }
    games.values_mut().for_each(|theirs| theirs.sort_by_key(|game| (game.began, game.finish())));
    Ok(games)
}

async fn add_hidden_losses(db: &mut Db, event: &Event, games: &mut Games) -> Result<()> {
    let spec = event.spec();
    for run in db.runs_taken_back(&event.rules).await? {
        if let Some(theirs) = games.get_mut(&run.player.id)
            && eligibility::check_attempt(&spec, &event.rules, &run).is_ok()
            && !event.game.is_win(&run.stats)
        {
            theirs.push(EventGame::new(event, run.player.id, &run, None));
        }
    }
    Ok(())
}
