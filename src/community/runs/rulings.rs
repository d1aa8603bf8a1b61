//! Changing a recorded run. The change, its boards and its history are one transaction.

use super::differences::{DATE, edits};
use super::find::find_run;
use super::{review, teams};
use crate::community::Community;
use crate::community::boards::{entries, records};
use crate::community::events::spent_attempts::return_attempt;
use crate::community::permissions::Member;
use crate::error::{Refusal, Result, refuse};
use crate::model::{
    HistoryEntry, HistoryOf, Origin, Player, Run, RunNumber, ServerId, Status, Verb,
};
use crate::scoring::{Check, Field, Game, Kind};
use crate::store::{Db, Tx};
use crate::text::date;
use crate::text::markdown::escape;
use crate::time::{DAY, Moment};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Approve,
    Reject,
    Void,
    Restore,
    Withdraw,
}

impl Ruling {
    pub fn verb(self) -> Verb {
        match self {
            Self::Approve => Verb::Approved,
            Self::Reject => Verb::Rejected,
            Self::Void => Verb::Voided,
            Self::Restore => Verb::Restored,
            Self::Withdraw => Verb::Withdrew,
        }
    }

    /// The status that follows, if the ruling applies to the run as it stands.
    fn outcome(self, run: &Run) -> Option<Status> {
        use Status::{Approved, Pending, Rejected, Unlinked, Void, Withdrawn};
        Some(match (self, run.status) {
            (Self::Approve, Pending) | (Self::Restore, Rejected) => Approved,
            (Self::Reject, Pending) => Rejected,
            (Self::Void, Approved | Pending | Unlinked) => Void,
            (Self::Withdraw, Approved | Pending) => Withdrawn,
            // Leaving the queue and coming back is no way round it.
            (Self::Restore, Void | Withdrawn) if run.held_for.is_some() => Pending,
            (Self::Restore, Void | Withdrawn) => Approved,
            _ => return None,
        })
    }

    fn permit(self, actor: &Member, run: &Run) -> Result<(), Refusal> {
        match self {
            Self::Withdraw if !actor.owns(run) => refuse(format!(
                "Run {} is {}'s. You can only withdraw your own.",
                run.number,
                escape(&run.player.name)
            )),
            Self::Approve => actor.must_not_favour(&run.player, "approve your own run"),
            Self::Restore => actor.must_not_favour_team(run, "restore your own run"),
            _ => Ok(()),
        }
    }
}

/// Whether a run came by itself from an account that is no longer linked.
async fn has_lost_its_account(db: &mut Db, run: &Run) -> Result<bool> {
    let Some(account) = run.account.as_ref().filter(|_| run.origin == Origin::Online) else {
        return Ok(false);
    };
    let account_links = db.account_links_named(&account.name).await?;
    Ok(!account_links.iter().any(|account_link| account_link.accounts.includes(account)))
}

/// Says where the run stands and who put it there, for the second of two moderators.
async fn too_late<T>(db: &mut Db, run: &Run) -> Result<T> {
    let last = db.history(HistoryOf::Run(run.number), 0, 1).await?.pop();
    let by = last.and_then(|last| {
        Some(format!(": {} {} it", escape(&last.actor?), last.history_entry.verb))
    });
    let (state, advice) = match run.status {
        Status::Approved => ("already approved", "`/mod void` takes it off the boards."),
        Status::Pending => ("waiting for review", "Use `/mod approve` or `/mod reject`."),
        Status::Rejected => ("already rejected", "`/mod restore` brings it back."),
        Status::Void => ("already void", "`/mod restore` brings it back."),
        Status::Unlinked => ("of an account that is unlinked", "Linking that brings it back."),
        Status::Withdrawn => ("already withdrawn", "`/mod restore` brings it back."),
    };
    refuse(format!("Run {} is {state}{}. {advice}", run.number, by.unwrap_or_default()))
}

impl Community {
    /// Returns the run as it then stands.
    pub async fn rule(
        &self,
        server: ServerId,
        actor: &Member,
        ruling: Ruling,
        number: RunNumber,
        reason: Option<String>,
    ) -> Result<Run> {
        let mut tx = self.store.write(server).await?;
        let before = find_run(&mut tx, number).await?;
        ruling.permit(actor, &before)?;
        let Some(status) = ruling.outcome(&before) else {
            return too_late(&mut tx, &before).await;
        };
        if status == Status::Approved
            && before.status != Status::Void
            && before.status != Status::Withdrawn
        {
            teams::must_not_approve_own(&mut tx, actor, &before).await?;
        }
        let held_for = before.held_for.clone().filter(|_| status != Status::Approved);
        let is_unlinked =
            status == Status::Approved && has_lost_its_account(&mut tx, &before).await?;
        let status = if is_unlinked { Status::Unlinked } else { status };
        let after = Run { status, held_for, ..before.clone() };
        if ruling == Ruling::Approve && after.is_ranked() {
            let beaten = records::beaten(&mut tx, &after, &after.assess()?).await?;
            records::announce(&mut tx, &after, &beaten).await?;
        }
        tx.save_status(&after).await?;
        let history_entry = HistoryEntry::new(ruling.verb()).reason(reason);
        self.replace(tx, actor, &before, &after, history_entry).await?;
        Ok(after)
    }

    /// Refuses now, as [`Community::rule`] would, so that nobody types a reason for nothing.
    pub async fn check_ruling(
        &self,
        server: ServerId,
        ruling: Ruling,
        number: RunNumber,
    ) -> Result<()> {
        let mut db = self.store.read(server).await?;
        let run = find_run(&mut db, number).await?;
        if ruling.outcome(&run).is_some() { Ok(()) } else { too_late(&mut db, &run).await }
    }

    /// Returns the run before and after. `change` holds each option's name and new text.
    pub async fn edit(
        &self,
        server: ServerId,
        actor: &Member,
        number: RunNumber,
        change: &[(String, String)],
        reason: String,
    ) -> Result<(Run, Run)> {
        let mut tx = self.store.write(server).await?;
        let before = find_run(&mut tx, number).await?;
        actor.must_not_favour_team(&before, "edit your own run")?;
        let game = &before.game;
        let change = change.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let (dates, change): (Vec<_>, Vec<_>) = change.partition(|&(name, _)| name == DATE);
        let played_at = match dates.last() {
            Some((_, text)) => read_date(text, self.now()).map_err(|cause| cause.of(DATE))?,
            None => before.played_at,
        };
        let names_a_mate = |name: &str| name.starts_with("mate") || name == "guests";
        if game.teams.is_some() && change.iter().any(|(name, _)| names_a_mate(name)) {
            return refuse(
                "`/run team` corrects who was on a floor, and `/mod rename` a guest's name.",
            );
        }
        let (cleared, change): (Vec<_>, Vec<_>) =
            change.into_iter().partition(|&(name, text)| clears(game, name, text));
        let mut stats = (game.revise)(&before.stats, &game.read(change)?)?;
        for (name, _) in cleared {
            stats.remove(name);
        }
        let stats = game.with_team_size(stats, before.players().count())?;
        // A run can't have begun after it ended.
        let started_at = before
            .started_at
            .filter(|&start| dates.is_empty() || played_at.is_some_and(|end| start <= end));
        let mut after = Run { stats, started_at, played_at, ..before.clone() };
        let differences = edits(&before, &after);
        if differences.is_empty() {
            return refuse(format!("Run {number} has those figures already."));
        }
        let mut assessment = after.assess()?;
        // A morgue that was impossible all along can still have its other details mended.
        if !before.assess().is_ok_and(|before| matches!(before.check, Check::Impossible(_))) {
            assessment = assessment.possible()?;
        }
        game.require_rankable(&after.stats, &assessment)?;

        let doubt = |run: &Run| review::doubt(&run.assess().ok()?, run.played_at, run.submitted_at);
        if before.held_for.is_some() && before.held_for == doubt(&before) {
            after.held_for = doubt(&after).or(Some("It was corrected while it waited.".to_owned()));
            tx.save_status(&after).await?;
        }
        (after.revision, after.score_key) = (game.revision, game.score_key(&assessment));
        tx.save_dates(&after).await?;
        tx.save_stats(&after).await?;
        let history_entry =
            HistoryEntry::new(Verb::Edited).detail(differences.join("; ")).reason(reason);
        self.replace(tx, actor, &before, &after, history_entry).await?;
        Ok((before, after))
    }

    /// Gives a run to the member who really played it, and returns it as it then stands.
    pub async fn reassign(
        &self,
        server: ServerId,
        actor: &Member,
        number: RunNumber,
        player: &Player,
    ) -> Result<Run> {
        actor.must_not_favour(player, "give a run to yourself")?;
        let mut tx = self.store.write(server).await?;
        let before = find_run(&mut tx, number).await?;
        if before.player.id == player.id {
            return refuse(format!("Run {number} is theirs already."));
        }
        let banned = tx.remember(player).await?;
        let mut after = Run { player: player.clone(), banned, imported_as: None, ..before.clone() };
        after.drop_repeated_mates();
        tx.save_player(&after).await?;
        self.replace(tx, actor, &before, &after, HistoryEntry::new(Verb::Reassigned)).await?;
        Ok(after)
    }

    async fn replace(
        &self,
        mut tx: Tx,
        actor: &Member,
        before: &Run,
        after: &Run,
        history_entry: HistoryEntry,
    ) -> Result<()> {
        let board_sets = tx.board_sets().await?;
        let runs = std::slice::from_ref(after);
        let mut results = entries::replace(&mut tx, before.player.id, runs, &board_sets).await?;
        if matches!(after.status, Status::Void | Status::Rejected) {
            results.extend(return_attempt(&mut tx, after, None).await?);
        }
        if !tx.touch_review_card(after.number).await? {
            review::ask(&mut tx, after).await?;
        }
        if before.is_ranked() {
            tx.touch_record(after.number).await?;
        }
        if before.status == Status::Pending {
            tx.wake_events().await?;
        }

        let history_entry =
            tx.log(Some(&actor.player), self.now(), history_entry.on_run(after)).await?;
        tx.amend(&results, history_entry).await?;
        tx.commit().await
    }
}

fn read_date(text: &str, now: Moment) -> Result<Option<Moment>, Refusal> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    match date::read(text, None)?.moment {
        played if played > now + DAY => refuse(format!("{} is in the future.", date::show(played))),
        played => Ok(Some(played)),
    }
}

/// `none` takes away a name, a text or a time. A number is set to 0, so that a total follows it.
fn clears(game: &Game, name: &str, text: &str) -> bool {
    let is_detail = |field: &Field| {
        matches!(field.kind, Kind::Named { .. } | Kind::Text { .. } | Kind::Duration)
    };
    text.eq_ignore_ascii_case("none")
        && game.figures().any(|field| field.name == name && is_detail(field))
}
