//! Everyone's place in an event.
//!
//! Runs' keys come from the event's board set, which follows every ruling. What depends on more
//! than one run is worked out here at each reading, so the order in which games arrive can't matter.

use std::collections::BTreeMap;

use super::eligibility;
use super::milestones::game_so_far;
use crate::archive;
use crate::community::runs::find::find_run;
use crate::error::Result;
use crate::model::{
    Attempt, Attempts, BoardName, Counted, Event, GoalScore, Milestone, Placing, Player, PlayerId,
    Run, rank_in_order,
};
use crate::store::Db;

const TEAMS_AT_ONCE: usize = 500;

pub struct EventTable {
    /// Best first.
    pub placings: Vec<Placing>,
    /// The games that each player's place is the best of, in order of their starts.
    attempts: BTreeMap<PlayerId, Vec<Attempt>>,
}

impl EventTable {
    pub async fn read(db: &mut Db, event: &Event) -> Result<Self> {
        let attempts = attempts(db, event, None).await?;
        let mut placings: BTreeMap<PlayerId, Placing> =
            attempts.iter().filter_map(|(&player, theirs)| Some((player, best(theirs)?))).collect();
        if event.rules.has_goals() {
            for (player, awarded) in db.awards(event.id).await? {
                let none = Placing::new(player, GoalScore::default().key(), None);
                let placing = placings.entry(none.player.id).or_insert(none);
                let score = GoalScore::of_key(placing.key);
                placing.key = GoalScore { points: score.points + awarded, ..score }.key();
                placing.awarded = awarded;
            }
        }
        let mut placings: Vec<Placing> = placings.into_values().collect();
        placings.sort_by_key(|placing| (placing.key, placing.run()));
        if event.ranks_teams() {
            name_teams(db, &mut placings).await?;
        }
        rank_in_order(&mut placings, |placing| placing.key, |placing, rank| placing.rank = rank);
        Ok(Self { placings, attempts })
    }

    /// With their best team, if they have several.
    pub fn placing_of(&self, player: PlayerId) -> Option<&Placing> {
        self.placings.iter().find(|placing| placing.is_held_by(player))
    }

    pub fn attempts_of(&self, player: PlayerId) -> &[Attempt] {
        self.attempts.get(&player).map_or(&[], Vec::as_slice)
    }

    /// Under `attempts:first`, whether a player has no game left to begin or to finish.
    pub fn is_over_for(&self, player: PlayerId) -> bool {
        match self.attempts_of(player) {
            [] => false,
            [only] => only.game.has_ended() && only.retry_from.is_none(),
            [.., last] => last.game.has_ended(),
        }
    }

    /// Whom a player must pass to take a rank.
    pub fn rival(&self, player: PlayerId, rank: i64) -> Option<&Placing> {
        self.placings.iter().filter(|it| !it.is_held_by(player)).nth(rank as usize - 1)
    }
}

/// A player's rank and key.
pub async fn rank_in(db: &mut Db, event: &Event, player: PlayerId) -> Result<Option<(i64, i64)>> {
    if !event.rules.is_judged() && !event.ranks_teams() {
        return Ok(db.standing(&event.board(), player).await?.map(|mine| (mine.rank, mine.key)));
    }
    Ok(EventTable::read(db, event).await?.placing_of(player).map(|mine| (mine.rank, mine.key)))
}

/// Whom a player must pass to take a rank, and their key.
pub async fn rival_in(
    db: &mut Db,
    event: &Event,
    player: PlayerId,
    rank: i64,
) -> Result<Option<(Player, i64)>> {
    if event.rules.is_judged() || event.ranks_teams() {
        let table = EventTable::read(db, event).await?;
        return Ok(table.rival(player, rank).map(|rival| (rival.player.clone(), rival.key)));
    }
    match db.rivals(&event.board(), Some(player), rank - 1, 1).await?.pop() {
        Some((key, run)) => Ok(Some((find_run(db, run).await?.player, key))),
        None => Ok(None),
    }
}

/// The game that a place was earned with, whether or not it has ended.
pub async fn game_of(db: &mut Db, placing: &Placing) -> Result<Option<Run>> {
    match &placing.game {
        Some(Counted::Run(number)) => db.run(*number).await,
        Some(Counted::Unfinished(run)) => Ok(Some((**run).clone())),
        Some(Counted::Removed) | None => Ok(None),
    }
}

/// Everyone's attempts, or only those of one player.
pub async fn attempts(
    db: &mut Db,
    event: &Event,
    only: Option<PlayerId>,
) -> Result<BTreeMap<PlayerId, Vec<Attempt>>> {
    let (rules, ranked) = (&event.rules, event.board().name);
    let mut all = match rules.attempts {
        Attempts::Best => db.best_attempts(&ranked).await?,
        Attempts::First => {
            db.first_attempts(&BoardName::of_starts(event.board_set), &ranked, only).await?
        }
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
    let mut by_player = BTreeMap::<_, Vec<Attempt>>::new();
    for attempt in all {
        let earlier = by_player.entry(attempt.player.id).or_default();
        let is_allowed = match (rules.attempts, earlier.as_slice()) {
            (Attempts::Best, _) | (Attempts::First, []) => true,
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

/// A team has only an id on a board. Its players are those of its run.
async fn name_teams(db: &mut Db, placings: &mut [Placing]) -> Result<()> {
    for batch in placings.chunks_mut(TEAMS_AT_ONCE) {
        let runs = db.runs_numbered(batch.iter().filter_map(Placing::run).collect()).await?;
        let runs = BTreeMap::from_iter(runs.iter().map(|run| (run.number, run)));
        for placing in batch {
            let Some(run) = placing.run().and_then(|number| runs.get(&number)) else { continue };
            placing.team = run.team().cloned().collect();
            let names = Vec::from_iter(placing.team.iter().map(|mate| mate.name.as_str()));
            placing.player.name = names.join(", ");
        }
    }
    Ok(())
}

fn best(attempts: &[Attempt]) -> Option<Placing> {
    let ranked = attempts.iter().filter_map(|attempt| Some((attempt.key?, attempt)));
    let (key, Attempt { player, game, .. }) = ranked.min_by_key(|(key, _)| *key)?;
    Some(Placing::new(player.clone(), key, Some(game.clone())))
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
    // Only goals can be scored before a game ends, and no milestone tells which seed was chosen.
    let is_scored = rules.has_goals() && rules.seed.is_none();
    Some(Attempt {
        player: player.clone(),
        began: run.started_at?,
        key: is_scored.then(|| GoalScore { points: rules.points(&run), score_key: None }.key()),
        retry_from: None,
        game: Counted::Unfinished(Box::new(run)),
    })
}
