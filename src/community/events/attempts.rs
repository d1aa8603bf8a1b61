//! Which games are a player's attempts at an event, finished or not.

use std::collections::BTreeMap;

use super::eligibility;
use super::milestones::game_so_far;
use crate::archive;
use crate::error::Result;
use crate::model::{
    Attempt, Attempts, BoardName, Counted, Event, GoalScore, Milestone, Player, PlayerId,
};
use crate::store::Db;

pub type AttemptsByPlayer = BTreeMap<PlayerId, Vec<Attempt>>;

/// Everyone's attempts, or only those of one player.
pub async fn attempts(
    db: &mut Db,
    event: &Event,
    only: Option<PlayerId>,
) -> Result<AttemptsByPlayer> {
    let (rules, ranked) = (&event.rules, event.board().name);
    let mut all = match rules.attempts {
        Attempts::First => {
            db.first_attempts(&BoardName::of_starts(event.board_set), &ranked, only).await?
        }
        _ if is_beyond_keys(event) => db.all_attempts(&ranked, only).await?,
        _ => db.best_attempts(&ranked).await?,
    };
    if rules.is_judged() && event.game == *archive::game() {
        let milestones = db.unfinished_milestones(rules, only).await?;
        for game in milestones.chunk_by(|(_, one), (_, other)| one.is_of_the_game_of(other)) {
            all.extend(unfinished(event, &game[0].0, game.iter().map(|(_, milestone)| milestone)));
        }
        if rules.attempts == Attempts::First {
            all.extend(db.spent_attempts(event.id).await?);
        }
    }
    // The sort is stable, so a game that is linked again comes before what was kept of it.
    all.sort_by_key(|attempt| attempt.began);
    let mut by_player = AttemptsByPlayer::new();
    for attempt in all {
        let earlier = by_player.entry(attempt.player.id).or_default();
        let is_allowed = match (rules.attempts, earlier.as_slice()) {
            (Attempts::Best | Attempts::All, _) | (Attempts::First, []) => true,
            (Attempts::First, [first]) => {
                let is_the_same =
                    attempt.began == first.began && matches!(attempt.game, Counted::Removed);
                !is_the_same && first.retry_from.is_some_and(|death| attempt.began >= death)
            }
            (Attempts::First, _) => false,
        };
        if is_allowed {
            earlier.push(attempt);
        }
    }
    Ok(by_player)
}

/// Whether players' places take more than the keys of their runs, so that the games must be read.
pub fn is_beyond_keys(Event { rules, .. }: &Event) -> bool {
    rules.is_pooled() || rules.goals.iter().any(|goal| goal.once_a_season || goal.is_bonus)
}

/// One game's milestones as an attempt, if the game meets the rules as far as it has got.
pub fn unfinished<'a>(
    event: &Event,
    player: &Player,
    milestones: impl Iterator<Item = &'a Milestone> + Clone,
) -> Option<Attempt> {
    let (rules, run) = (&event.rules, game_so_far(player.clone(), milestones)?);
    eligibility::meets_the_rules(rules, &run).ok()?;
    if run.has_chosen_seed() != rules.seed.is_some() || rules.excludes_game_of(&run) {
        return None;
    }
    // Only what is counted can be scored before a game ends, and no milestone tells which seed was chosen.
    let is_scored = rules.is_counted() && rules.seed.is_none();
    Some(Attempt {
        player: player.clone(),
        began: run.started_at?,
        key: is_scored.then(|| GoalScore { points: rules.points(&run), score_key: None }.key()),
        retry_from: None,
        game: Counted::Unfinished(Box::new(run)),
    })
}
