//! Founding, joining, leaving and moderating clans.

use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Refusal, Result, refuse};
use crate::model::{
    Clan, ClanId, Event, HistoryEntry, Membership, Player, PlayerId, ServerId, Stage, Verb,
};
use crate::store::{Db, Tx};
use crate::text::markdown::{escape, quote};
use crate::text::{fold, keyword};
use crate::time::{DAY, Moment};

pub const INVITATION_LASTS: i64 = 7 * DAY;
/// With members, in one server. All are read with each table of clans.
const MAX_CLANS: usize = 500;

pub enum ClanRuling {
    Rename(String),
    Remove(Player),
    Disband,
}

fn is_active(clan: &Clan) -> bool {
    clan.members().next().is_some()
}

/// One that has members comes before any of the same name that is left only in results.
pub fn find_clan<'a>(clans: &'a [Clan], name: &str) -> Result<&'a Clan, Refusal> {
    let named = clans.iter().filter(|clan| fold(&clan.name) == fold(name));
    match named.max_by_key(|clan| is_active(clan)) {
        Some(clan) => Ok(clan),
        None => refuse(format!(
            "This server has no clan named {}. Pick one from the list.",
            quote(name)
        )),
    }
}

pub fn clan_of(clans: &[Clan], player: PlayerId) -> Option<&Clan> {
    clans.iter().find(|clan| clan.has(player))
}

/// The events that are still on and whose rosters no longer change.
pub async fn standing_rosters(db: &mut Db, now: Moment) -> Result<Vec<Event>> {
    let mut events = db.events().await?;
    events.retain(|event| event.stage != Stage::Closed && event.rosters_fixed_at() <= now);
    Ok(events)
}

fn must_be_free(clans: &[Clan], name: &str, own: Option<ClanId>) -> Result<(), Refusal> {
    if name.trim().is_empty() {
        return refuse("A clan needs a name.");
    }
    // Punctuation and spaces alone don't tell two clans apart.
    let is_alike = |other: &str| match keyword(name).is_empty() {
        true => fold(other) == fold(name),
        false => keyword(other) == keyword(name),
    };
    match clans.iter().find(|it| is_active(it) && Some(it.id) != own && is_alike(&it.name)) {
        Some(other) => refuse(format!(
            "There is already a clan named {}. Choose another name.",
            quote(&other.name)
        )),
        None => Ok(()),
    }
}

fn must_have_room(clan: &Clan) -> Result<(), Refusal> {
    if clan.members().count() >= Clan::MAX_MEMBERS {
        let (name, most) = (escape(&clan.name), Clan::MAX_MEMBERS);
        return refuse(format!("{name} is full: a clan can have {most} members."));
    }
    Ok(())
}

async fn must_not_be_banned(db: &mut Db, player: &Player) -> Result<()> {
    if db.is_banned(player.id).await? {
        return refuse(format!("{} is banned from this server's boards.", escape(&player.name)));
    }
    Ok(())
}

fn own_clan<'a>(clans: &'a [Clan], player: &Player) -> Result<&'a Clan, Refusal> {
    let none = || Refusal::new("You aren't in a clan. `/clan create` founds one.");
    clan_of(clans, player.id).ok_or_else(none)
}

async fn admit(
    mut tx: Tx,
    clans: &[Clan],
    mut clan: Clan,
    player: &Player,
    now: Moment,
) -> Result<Clan> {
    must_not_be_banned(&mut tx, player).await?;
    if let Some(present) = clan_of(clans, player.id) {
        let advice = if present.id == clan.id { "" } else { " `/clan leave` comes first." };
        return refuse(format!("You are in {} already.{advice}", escape(&present.name)));
    }
    must_have_room(&clan)?;
    tx.remember(player).await?;
    clan.memberships.push(Membership {
        player: player.clone(),
        banned: false,
        joined_at: now,
        left_at: None,
        removed_at: None,
    });
    save(tx, &clan).await.map(|()| clan)
}

async fn save(mut tx: Tx, clan: &Clan) -> Result<()> {
    tx.save_clan(clan).await?;
    tx.touch_live_boards().await?;
    tx.commit().await
}

impl Community {
    pub async fn create_clan(
        &self,
        server: ServerId,
        founder: &Player,
        name: String,
    ) -> Result<Clan> {
        let mut tx = self.store.write(server).await?;
        let clans = tx.clans().await?;
        must_be_free(&clans, &name, None)?;
        if clans.iter().filter(|clan| is_active(clan)).count() >= MAX_CLANS {
            return refuse(format!("A server can have {MAX_CLANS} clans. Join one of them."));
        }
        let clan = Clan { id: tx.next_id().await?, name, memberships: Vec::new() };
        admit(tx, &clans, clan, founder, self.now()).await
    }

    /// The clan that one member may invite another to. Nothing is stored until they accept.
    pub async fn clan_to_invite_to(
        &self,
        server: ServerId,
        host: &Player,
        guest: &Player,
    ) -> Result<Clan> {
        let mut db = self.store.read(server).await?;
        let clans = db.clans().await?;
        let clan = own_clan(&clans, host)?;
        must_not_be_banned(&mut db, host).await?;
        must_not_be_banned(&mut db, guest).await?;
        if clan.has(guest.id) {
            return refuse(format!(
                "{} is in {} already.",
                escape(&guest.name),
                escape(&clan.name)
            ));
        }
        must_have_room(clan)?;
        Ok(clan.clone())
    }

    pub async fn join_clan(
        &self,
        server: ServerId,
        player: &Player,
        clan: ClanId,
        invited_at: Moment,
    ) -> Result<Clan> {
        let mut tx = self.store.write(server).await?;
        let clans = tx.clans().await?;
        let Some(clan) = clans.iter().find(|it| it.id == clan && is_active(it)) else {
            return refuse("That clan has disbanded.");
        };
        let mut theirs = clan.memberships.iter().filter(|it| it.player.id == player.id);
        let was_removed_since = theirs.any(|it| it.removed_at >= Some(invited_at));
        if was_removed_since || self.now() >= invited_at + INVITATION_LASTS {
            return refuse("That invitation has lapsed. Ask for another.");
        }
        admit(tx, &clans, clan.clone(), player, self.now()).await
    }

    /// Returns the clan as it then stands.
    pub async fn leave_clan(&self, server: ServerId, player: &Player) -> Result<Clan> {
        let (mut tx, now) = (self.store.write(server).await?, self.now());
        let mut clan = own_clan(&tx.clans().await?, player)?.clone();
        for membership in clan.memberships.iter_mut().filter(|it| it.player.id == player.id) {
            membership.left_at.get_or_insert(now);
        }
        let events = tx.events().await?;
        clan.memberships.retain(|it| {
            let is_on_a_roster = events.iter().any(|event| it.spans(event.rosters_fixed_at()));
            it.left_at.is_none() || it.removed_at.is_some() || is_on_a_roster
        });
        save(tx, &clan).await.map(|()| clan)
    }

    /// Returns the clan as it was.
    pub async fn rule_on_clan(
        &self,
        server: ServerId,
        actor: &Member,
        name: &str,
        ruling: &ClanRuling,
    ) -> Result<Clan> {
        let (mut tx, now) = (self.store.write(server).await?, self.now());
        let clans = tx.clans().await?;
        let old = find_clan(&clans, name)?;
        let (mut clan, name) = (old.clone(), escape(&old.name));
        let remove = |membership: &mut Membership| {
            membership.left_at.get_or_insert(now);
            membership.removed_at.get_or_insert(now);
        };
        let history_entry = match ruling {
            ClanRuling::Rename(new_name) => {
                must_be_free(&clans, new_name, Some(clan.id))?;
                clan.name = new_name.clone();
                HistoryEntry::new(Verb::RenamedClan)
                    .detail(format!("{name} to {}", escape(new_name)))
            }
            ClanRuling::Remove(player) => {
                let is_theirs =
                    |it: &Membership| it.player.id == player.id && it.removed_at.is_none();
                if !clan.memberships.iter().any(is_theirs) {
                    return refuse(format!("`remove`: {} isn't in {name}.", escape(&player.name)));
                }
                clan.memberships.iter_mut().filter(|it| is_theirs(it)).for_each(remove);
                HistoryEntry::new(Verb::RemovedFromClan)
                    .on_player(player.id)
                    .detail(format!("from the clan {name}"))
            }
            ClanRuling::Disband => {
                clan.memberships.iter_mut().for_each(remove);
                HistoryEntry::new(Verb::DisbandedClan).detail(name)
            }
        };
        tx.log(Some(&actor.player), now, history_entry).await?;
        tx.touch_results().await?;
        save(tx, &clan).await.map(|()| old.clone())
    }
}
