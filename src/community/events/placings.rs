//! Everyone's place in an event.
//!
//! Runs' keys come from the event's board set, which follows every ruling. What depends on more
//! than one run is worked out here at each reading, so the order in which games arrive can't matter.

use std::collections::{BTreeMap, HashMap};

use super::attempts::{AttemptsByPlayer, attempts, is_beyond_keys};
use super::earnings::{self, Paid};
use super::games::read_games;
use crate::community::runs::find::find_run;
use crate::error::Result;
use crate::model::{
    Attempt, Clan, Counted, Entrants, Event, GoalScore, Placing, Player, PlayerId, Run,
    rank_in_order,
};
use crate::store::Db;

const TEAMS_AT_ONCE: usize = 500;

pub struct EventTable {
    /// Best first.
    pub placings: Vec<Placing>,
    /// The games that each player's place is the best of, in order of their starts.
    attempts: AttemptsByPlayer,
}

impl EventTable {
    pub async fn read(db: &mut Db, event: &Event) -> Result<Self> {
        Self::of(db, event, Entrants::Players).await
    }

    pub async fn of(db: &mut Db, event: &Event, entrants: Entrants) -> Result<Self> {
        Self::after(db, event, entrants, None).await
    }

    /// `paid` saves reading the season's earlier events, and gains what this one pays.
    pub(super) async fn after(
        db: &mut Db,
        event: &Event,
        entrants: Entrants,
        paid: Option<&mut Paid>,
    ) -> Result<Self> {
        let (rules, attempts) = (&event.rules, attempts(db, event, None).await?);
        let clans = match entrants {
            Entrants::Players => None,
            Entrants::Clans => Some(rosters(&db.clans().await?, event)),
        };
        let mut placings;
        if is_beyond_keys(event) || (clans.is_some() && rules.is_counted()) {
            let games = read_games(db, event, &attempts).await?;
            let games = match paid {
                Some(paid) => paid.settle(rules, games),
                None => Paid::before(db, event, &games).await?.settle(rules, games),
            };
            placings = match clans {
                Some(clans) => earnings::of_clans(rules, &games, clans),
                None => earnings::of_players(rules, &games, &attempts),
            };
        } else {
            placings = Vec::from_iter(attempts.values().filter_map(|theirs| best(theirs)));
            if let Some(clans) = clans {
                if event.ranks_teams() {
                    name_teams(db, &mut placings).await?;
                }
                let of_clan = |(clan, roster)| best_of_members(&placings, clan, roster);
                placings = clans.into_iter().filter_map(of_clan).collect();
            }
        }
        if rules.has_points() {
            add_awards(&mut placings, db.awards(event.id).await?, entrants);
        }
        // A clan is listed once any of its members has played or been awarded something.
        placings.retain(|placing| placing.game.is_some() || placing.awarded != 0);
        let order = |placing: &Placing| {
            let points = if rules.is_counted() { GoalScore::of_key(placing.key).points } else { 0 };
            (-points, -placing.bonus(), placing.key)
        };
        placings.sort_by_key(|placing| (order(placing), placing.run(), placing.player.id));
        if event.ranks_teams() && entrants == Entrants::Players {
            name_teams(db, &mut placings).await?;
        }
        rank_in_order(&mut placings, order, |placing, rank| placing.rank = rank);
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

/// Under a ranking of runs, a clan has the best place of any of its members.
fn best_of_members(placings: &[Placing], clan: Player, roster: Vec<Player>) -> Option<Placing> {
    let held = placings.iter().filter(|it| roster.iter().any(|member| it.is_held_by(member.id)));
    let best = held.min_by_key(|placing| (placing.key, placing.run()))?;
    Some(Placing { player: clan, team: roster, ..best.clone() })
}

/// Each clan that has anyone in an event, and those members.
pub fn rosters(clans: &[Clan], event: &Event) -> Vec<(Player, Vec<Player>)> {
    let roster = |clan: &Clan| clan.roster(event.rosters_fixed_at(), event.rules.closed_at);
    let rosters = clans.iter().map(|clan| (clan.entrant(), roster(clan)));
    rosters.filter(|(_, roster)| !roster.is_empty()).collect()
}

fn add_awards(placings: &mut Vec<Placing>, awards: Vec<(Player, i64)>, entrants: Entrants) {
    let mut places = HashMap::new();
    for (index, placing) in placings.iter().enumerate() {
        places.extend(placing.holders().iter().map(|holder| (holder.id, index)));
    }
    for (player, awarded) in awards {
        let placing = match (places.get(&player.id), entrants) {
            (Some(&index), _) => &mut placings[index],
            (None, Entrants::Clans) => continue,
            (None, Entrants::Players) => {
                placings.push(Placing::new(player, GoalScore::default().key(), None));
                let last = placings.len() - 1;
                &mut placings[last]
            }
        };
        let score = GoalScore::of_key(placing.key);
        placing.key = GoalScore { points: score.points + awarded, ..score }.key();
        placing.awarded += awarded;
    }
}
