//! Giving accounts to a member.

use crate::community::Community;
use crate::community::permissions::Member;
use crate::community::players::members::moves_runs;
use crate::error::{Result, refuse};
use crate::model::{
    AccountLink, Accounts, ArchiveCursor, HistoryEntry, Player, PlayerId, ServerId, Verb,
};
use crate::store::{Db, Tx};
use crate::text::markdown::escape;
use crate::time::Moment;

/// For one member in one server.
const MAX_ACCOUNT_LINKS: usize = 25;

pub struct Linked {
    /// With the name as its source spells it.
    pub accounts: Accounts,
    /// How many of their games the archive has so far.
    pub games: i64,
}

/// `Ann on cao`, in markdown.
pub fn name_accounts(Accounts { name, source }: &Accounts) -> String {
    format!("{} on {}", escape(name), source.as_deref().unwrap_or("every source"))
}

impl Community {
    /// Refuses now, as linking would, so that nobody edits an rcfile for nothing.
    pub async fn check_link(
        &self,
        server: ServerId,
        member: &Player,
        accounts: &Accounts,
    ) -> Result<()> {
        superseded(&mut self.store.read(server).await?, member, accounts).await.map(drop)
    }

    /// `voucher` is the moderator, unless the member has proved the account.
    pub async fn link_accounts(
        &self,
        server: ServerId,
        member: &Player,
        accounts: Accounts,
        voucher: Option<&Member>,
    ) -> Result<Linked> {
        if let Some(voucher) = voucher {
            voucher.must_not_favour(member, "vouch for yourself")?;
        }
        let linked = self.as_archived(accounts).await?;
        let mut tx = self.write_after(server, moves_runs).await?;
        add_link(&mut tx, member, &linked.accounts, voucher, self.now()).await?;
        tx.commit().await?;
        Ok(linked)
    }

    pub(super) async fn as_archived(&self, accounts: Accounts) -> Result<Linked> {
        let (games, spelling) = self.archive.career(&accounts).await?;
        Ok(Linked {
            accounts: Accounts { name: spelling.unwrap_or(accounts.name), ..accounts },
            games,
        })
    }

    /// The sources on which a name has games and that nobody in the server holds it on, with how
    /// many games each has.
    pub async fn unlinked_sources(
        &self,
        server: ServerId,
        name: &str,
    ) -> Result<Vec<(String, i64)>> {
        let held = self.store.read(server).await?.account_links_named(name).await?;
        let mut sources = Vec::new();
        for source in self.archive.sources().await? {
            let account = Accounts { name: name.to_owned(), source: Some(source.clone()) };
            if held.iter().all(|link| !link.accounts.overlaps(&account))
                && let (games @ 1.., _) = self.archive.career(&account).await?
            {
                sources.push((source, games));
            }
        }
        Ok(sources)
    }
}

/// A refusal comes before anything is linked.
pub(super) async fn add_link(
    tx: &mut Tx,
    member: &Player,
    accounts: &Accounts,
    voucher: Option<&Member>,
    now: Moment,
) -> Result<()> {
    let narrower = superseded(tx, member, accounts).await?;
    tx.remember(member).await?;
    for narrower in narrower {
        tx.delete_account_link(&narrower).await?;
    }
    let account_link = AccountLink {
        player: member.clone(),
        accounts: accounts.clone(),
        vouched: voucher.is_some(),
        linked_at: now,
        unlinked_at: None,
        taken: ArchiveCursor::START,
        unread: 1,
    };
    tx.add_account_link(&account_link).await?;
    tx.pass_on_penalties(PlayerId::of_account(&accounts.name), member.id).await?;
    let history_entry =
        HistoryEntry::new(Verb::LinkedAccount).on_player(member.id).detail(name_accounts(accounts));
    tx.log(Some(voucher.map_or(member, |voucher| &voucher.player)), now, history_entry).await?;
    Ok(())
}

/// The member's account links that these accounts would take in. Refuses what they can't have.
pub(super) async fn superseded(
    db: &mut Db,
    member: &Player,
    wanted: &Accounts,
) -> Result<Vec<Accounts>> {
    if db.is_banned(member.id).await? {
        return refuse(format!("{} is banned from this server's boards.", escape(&member.name)));
    }
    let mut narrower = Vec::new();
    for AccountLink { player, accounts, .. } in db.account_links_named(&wanted.name).await? {
        if !accounts.overlaps(wanted) {
            continue;
        }
        let (held, holder) = (name_accounts(&accounts), escape(&player.name));
        if player.id != member.id {
            return refuse(format!(
                "{held} is linked to {holder}. If that is wrong, a moderator can undo it with \
                 `/mod account remove:true`."
            ));
        }
        if accounts.source.is_none() || wanted.source.is_some() {
            return refuse(format!("{held} is linked to {holder} already."));
        }
        narrower.push(accounts);
    }
    if db.account_links_of(member.id).await?.len() - narrower.len() >= MAX_ACCOUNT_LINKS {
        return refuse(format!(
            "A member can link {MAX_ACCOUNT_LINKS} accounts. Unlink one first."
        ));
    }
    Ok(narrower)
}
