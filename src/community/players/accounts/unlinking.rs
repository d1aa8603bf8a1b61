//! Taking accounts from a member, and with them the runs that they brought.

use super::linking::name_accounts;
use crate::community::boards::entries;
use crate::community::events::spent_attempts::{keep_attempts, return_attempts_of};
use crate::community::permissions::Member;
use crate::community::players::members::moves_runs;
use crate::community::{BATCH, Community};
use crate::error::{Result, refuse};
use crate::model::{
    Accounts, HistoryEntry, Origin, Player, PlayerId, Run, RunNumber, RunsOf, ServerId, Status,
    Task, Unlink, Verb,
};
use crate::store::Tx;
use crate::text::markdown::escape;

impl Community {
    /// Returns what was unlinked: with no source, all that the member holds under the name.
    pub async fn unlink_accounts(
        &self,
        server: ServerId,
        actor: &Member,
        member: &Player,
        accounts: Accounts,
    ) -> Result<Vec<Accounts>> {
        // The archive is asked before the lock is taken.
        let awaits_attempts = self.awaits_attempts(server).await?;
        let mut tx = self.write_after(server, moves_runs).await?;
        let account_links = tx.account_links_of(member.id).await?.into_iter();
        let held: Vec<_> = account_links
            .map(|account_link| account_link.accounts)
            .filter(|held| held.overlaps(&accounts))
            .collect();
        let Some(first) = held.first() else {
            let (member, accounts) = (escape(&member.name), name_accounts(&accounts));
            return refuse(format!("{member} hasn't linked {accounts}. See `/account list`."));
        };
        if first.source.is_none() && accounts.source.is_some() {
            return refuse(format!(
                "{} is linked as one. Leave out `source`.",
                name_accounts(first)
            ));
        }
        let (by_member, now) = (actor.player.id == member.id, self.now());
        if by_member {
            keep_attempts(&mut tx, member.id, &accounts).await?;
        }
        for accounts in &held {
            if by_member && awaits_attempts {
                tx.mark_account_link_unlinked(accounts, now).await?;
            } else {
                tx.delete_account_link(accounts).await?;
            }
        }
        let detail = held.iter().map(name_accounts).collect::<Vec<_>>().join(", ");
        let history_entry =
            HistoryEntry::new(Verb::UnlinkedAccount).on_player(member.id).detail(detail);
        let history_entry = tx.log(Some(&actor.player), now, history_entry).await?;
        if !by_member {
            let results = return_attempts_of(&mut tx, &accounts).await?;
            tx.amend(&results, history_entry).await?;
        }
        let unlink = Unlink {
            member: member.id,
            accounts,
            by_member,
            from: RunNumber::FIRST,
            history_entry,
        };
        self.perform(tx, Task::Unlink(unlink)).await?;
        Ok(held)
    }
}

/// Online runs are kept, off the boards, so that linking again restores their numbers, their
/// places in closed events and any ruling on them.
pub async fn step(tx: &mut Tx, unlink: Unlink) -> Result<Option<Task>> {
    let mut runs = tx.runs_from(RunsOf::Player(unlink.member), unlink.from, BATCH).await?;
    let Some(last) = runs.last().map(|run| run.number) else {
        tx.touch_every_post().await?;
        return Ok(Some(Task::Clear { player: unlink.member, history_entry: None }));
    };
    runs.retain(|run| {
        run.account.as_ref().is_some_and(|account| unlink.accounts.includes(account))
    });
    let (mut brought, confirmed): (Vec<Run>, Vec<Run>) =
        runs.into_iter().partition(|run| run.origin == Origin::Online);
    brought.retain(|run| run.status == Status::Approved);
    tx.mark_unlinked(&brought, unlink.by_member).await?;

    let board_sets = tx.board_sets().await?;
    let left: Vec<_> =
        brought.iter().flat_map(|run| entries::on_board_sets(run, &board_sets)).collect();
    let mut results =
        entries::closed_board_sets(left.iter().map(|entry| &entry.board), &board_sets);
    let returned = give_back(tx, confirmed, &unlink).await?;
    results.extend(entries::enter(tx, &returned, &board_sets).await?);
    tx.amend(&results, unlink.history_entry).await?;
    Ok(Some(Task::Unlink(Unlink { from: last.plus(1), ..unlink })))
}

/// Runs that were here before the link lose their account, but keep the log's figures. Returns
/// those that change hands.
async fn give_back(tx: &mut Tx, confirmed: Vec<Run>, unlink: &Unlink) -> Result<Vec<Run>> {
    let name = Player::imported(&unlink.accounts.name);
    let state = tx.player_states(&[name.id]).await?.pop();
    let owner: PlayerId = state.and_then(|(_, state)| state.linked_to).unwrap_or(name.id);
    let (banned, mut returned) = (tx.is_banned(owner).await?, Vec::new());
    for mut run in confirmed {
        run.account = None;
        if run.imported_as == Some(name.id) && owner != unlink.member {
            (run.player.id, run.banned) = (owner, banned);
            returned.push(run.clone());
        }
        tx.rewrite_run(&run).await?;
    }
    if !returned.is_empty() {
        tx.introduce(&[(name, false)]).await?;
    }
    Ok(returned)
}
