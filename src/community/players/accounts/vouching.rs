//! Vouching for a whole sheet of accounts.

use super::linking::{Linked, add_link, name_accounts, superseded};
use crate::community::Community;
use crate::community::permissions::Member;
use crate::community::players::members::moves_runs;
use crate::error::{Error, Refusal, Result, refuse};
use crate::model::{Accounts, Player, ServerId, UserId};
use crate::store::Db;

/// In one transaction.
const LINKS_A_STEP: usize = 25;

/// A row of the sheet.
pub struct Claim {
    pub user: UserId,
    /// What to call a member whom the server's boards don't know yet.
    pub member_name: String,
    pub accounts: Accounts,
}

/// What a sheet would do, or has done.
#[derive(Default)]
pub struct Vouching {
    /// Each with its line.
    pub links: Vec<(u64, Player, Linked)>,
    pub linked_already: i64,
    /// Each with its line.
    pub refused: Vec<(u64, Refusal)>,
}

impl Vouching {
    /// Keeps a refusal with its line, and passes a fault on.
    fn note<T>(&mut self, line: u64, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Ok(done) => Ok(Some(done)),
            Err(Error::Refusal(why)) => {
                self.refused.push((line, why));
                Ok(None)
            }
            Err(fault) => Err(fault),
        }
    }

    /// The member of a claim that can be granted, or None if it has been already.
    async fn check(&self, db: &mut Db, voucher: &Member, claim: &Claim) -> Result<Option<Player>> {
        let (mut member, wanted) =
            (Player::member(claim.user, &claim.member_name), &claim.accounts);
        let stored_name = db.stored_name(member.id).await?.filter(|name| !name.is_empty());
        member.name = stored_name.unwrap_or(member.name);
        let covers = |held: &Accounts| {
            held.overlaps(wanted) && (held.source.is_none() || wanted.source.is_some())
        };
        if db.account_links_of(member.id).await?.iter().any(|link| covers(&link.accounts)) {
            return Ok(None);
        }
        voucher.must_not_favour(&member, "vouch for yourself")?;
        if let Some((line, ..)) = self.links.iter().find(|(.., it)| it.accounts.overlaps(wanted)) {
            return refuse(format!("{} is on line {line} too.", name_accounts(wanted)));
        }
        superseded(db, &member, wanted).await?;
        Ok(Some(member))
    }
}

impl Community {
    /// Changes nothing.
    pub async fn preview_vouching(
        &self,
        server: ServerId,
        voucher: &Member,
        claims: Vec<(u64, Result<Claim, Refusal>)>,
    ) -> Result<Vouching> {
        let mut vouching = Vouching::default();
        for (line, claim) in claims {
            let Some(claim) = vouching.note(line, claim.map_err(Error::from))? else { continue };
            let checked =
                vouching.check(&mut self.store.read(server).await?, voucher, &claim).await;
            match vouching.note(line, checked)? {
                Some(Some(member)) => {
                    vouching.links.push((line, member, self.as_archived(claim.accounts).await?));
                }
                Some(None) => vouching.linked_already += 1,
                None => {}
            }
        }
        Ok(vouching)
    }

    /// Links what a preview found could be. If it is cut short, the same sheet links the rest.
    pub async fn vouch_for_all(
        &self,
        server: ServerId,
        voucher: &Member,
        mut vouching: Vouching,
    ) -> Result<Vouching> {
        let mut links = std::mem::take(&mut vouching.links).into_iter();
        while links.len() > 0 {
            let mut tx = self.write_after(server, moves_runs).await?;
            for (line, member, linked) in links.by_ref().take(LINKS_A_STEP) {
                let added = add_link(&mut tx, &member, &linked.accounts, Some(voucher), self.now());
                if vouching.note(line, added.await)?.is_some() {
                    vouching.links.push((line, member, linked));
                }
            }
            tx.commit().await?;
        }
        vouching.refused.sort_by_key(|(line, _)| *line);
        Ok(vouching)
    }
}
