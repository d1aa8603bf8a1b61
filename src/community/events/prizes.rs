//! Who should hold each winners' role: the winners of the latest results that offer it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rust_decimal::Decimal;

use super::placings::EventTable;
use super::season_table::{SeasonRow, SeasonTable};
use crate::community::Community;
use crate::error::Result;
use crate::model::{
    Due, Entrants, Event, Placing, PlayerId, Prize, RoleId, Season, SeasonStage, Stage,
};
use crate::store::Db;
use crate::time::{HOUR, MINUTE, Moment};

/// Each costs a call to Discord.
const MAX_WINNERS: usize = 50;
/// How far back to look for results that somebody won.
const RESULTS_SEARCHED: usize = 30;
const AFTER_TROUBLE: i64 = 5 * MINUTE;
/// A member who leaves loses their roles, and the bot isn't told when they come back.
const WHILE_HELD: i64 = 6 * HOUR;

pub struct Handover {
    pub winners: Vec<PlayerId>,
    /// Those who may have the role, and shouldn't.
    pub former: Vec<PlayerId>,
}

enum Finished {
    Event(Box<Event>),
    Season(Season),
}

/// The prizes that are still to be won, or that couldn't be handed over.
pub async fn prizes_in_play(db: &mut Db) -> Result<Vec<Prize>> {
    let mut prizes = db.prizes().await?;
    if prizes.is_empty() {
        return Ok(prizes);
    }
    let (events, seasons) = (db.events().await?, db.seasons().await?);
    let events = events
        .iter()
        .filter(|it| it.stage != Stage::Closed)
        .flat_map(|it| [it.league.role, it.league.clan_role]);
    let seasons = seasons.iter().filter(|it| !matches!(it.stage, SeasonStage::Closed(_)));
    let offered: Vec<RoleId> =
        events.chain(seasons.flat_map(|it| [it.role, it.clan_role])).flatten().collect();
    prizes.retain(|prize| prize.trouble.is_some() || offered.contains(&prize.role));
    Ok(prizes)
}

impl Community {
    pub async fn plan_handover(&self, prize: &Prize) -> Result<Handover> {
        let _turn = self.store_turn(prize.server).await?;
        let mut db = self.store.read(prize.server).await?;
        let winners = winners(&mut db, prize.role, self.now()).await?;
        let mut former = db.prize_holders(prize.role).await?;
        former.retain(|holder| !winners.contains(holder));
        Ok(Handover { winners, former })
    }

    /// To be called before they are given the role, so that a crash leaves none unknown.
    pub async fn note_holders(&self, prize: &Prize, winners: &[PlayerId]) -> Result<()> {
        let mut tx = self.store.write(prize.server).await?;
        tx.add_prize_holders(prize.role, winners).await?;
        tx.commit().await
    }

    /// After a try at taking the role back. An erased player's id isn't kept for another.
    pub async fn release_holder(
        &self,
        prize: &Prize,
        player: PlayerId,
        is_taken: bool,
    ) -> Result<()> {
        let name = self.store.read(prize.server).await?.stored_name(player).await?;
        if is_taken || name.is_none_or(|name| name.is_empty()) {
            self.store.drop_prize_holder(prize, player).await?;
        }
        Ok(())
    }

    /// Stores how a handover went, and when to look at the role again.
    pub async fn finish_handover(
        &self,
        prize: Prize,
        is_held: bool,
        trouble: Option<String>,
    ) -> Result<()> {
        let next = match trouble {
            Some(_) => Due::At(self.now() + AFTER_TROUBLE),
            None if is_held => Due::At(self.now() + WHILE_HELD),
            None => Due::Never,
        };
        self.store.save_prize(&Prize { trouble, ..prize }, next).await
    }
}

async fn winners(db: &mut Db, role: RoleId, now: Moment) -> Result<Vec<PlayerId>> {
    let offered_to = |to_players: Option<RoleId>, to_clans: Option<RoleId>| match Some(role) {
        role if role == to_players => Some(Entrants::Players),
        role if role == to_clans => Some(Entrants::Clans),
        _ => None,
    };
    let mut results = Vec::new();
    for season in db.seasons().await? {
        if let SeasonStage::Closed(at) = season.stage
            && let Some(entrants) = offered_to(season.role, season.clan_role)
        {
            results.push((at, entrants, Finished::Season(season)));
        }
    }
    for event in db.events().await? {
        if event.stage == Stage::Closed
            && let Some(entrants) = offered_to(event.league.role, event.league.clan_role)
        {
            results.push((event.rules.ends_at, entrants, Finished::Event(Box::new(event))));
        }
    }
    results.sort_by_key(|(at, ..)| Reverse(*at));
    for (_, entrants, finished) in results.into_iter().take(RESULTS_SEARCHED) {
        let first: BTreeSet<PlayerId> = match finished {
            Finished::Event(event) => {
                let all = EventTable::of(db, &event, entrants).await?.placings;
                let won = all.iter().filter(|it| it.rank == 1 && event.rewards(it.key));
                won.flat_map(Placing::holders).map(|player| player.id).collect()
            }
            Finished::Season(season) => {
                let all = SeasonTable::read(db, &season, entrants, now).await?.rows;
                let won = all.iter().filter(|it| it.rank == 1 && it.total > Decimal::ZERO);
                won.flat_map(SeasonRow::holders).map(|player| player.id).collect()
            }
        };
        if !first.is_empty() {
            return Ok(first
                .into_iter()
                .filter(|id| id.user().is_some())
                .take(MAX_WINNERS)
                .collect());
        }
    }
    Ok(Vec::new())
}
