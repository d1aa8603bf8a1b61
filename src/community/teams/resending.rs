//! Telling when a run that is sent again is meant to correct its team.

use super::joining::age;
use super::{enrol, is_on, is_same_person};
use crate::community::{Community, Submission};
use crate::error::Result;
use crate::model::{Player, PlayerId, Run, RunsOf, ServerId, Status, Verb};
use crate::scoring::{MOST_MATES, Teams};
use crate::time::{DAY, Moment};

/// A run of one player has no outing to be found by, so it is sought among the sender's latest.
const MAX_LATEST_RUNS: i64 = 5;
const MAX_PLAYERS: i64 = MOST_MATES as i64 + 1;

impl Community {
    /// The stored run that this one seems to correct. Nothing is changed.
    pub async fn run_to_correct(
        &self,
        server: ServerId,
        sent: &Submission,
        sent_at: Moment,
    ) -> Result<Option<Run>> {
        let Some(teams) = sent.game.teams.filter(|_| !sent.mates.is_empty()) else {
            return Ok(None);
        };
        let outing = |size: i64| sent.game.outing(&sent.answers.clone().with(teams.size, size));
        let mut db = self.store.read(server).await?;
        let mut alike = db.list_runs(RunsOf::Player(sent.player.id), 0, MAX_LATEST_RUNS).await?;
        alike.extend(db.runs_of_outings((2..=MAX_PLAYERS).filter_map(outing).collect()).await?);
        drop(db);
        alike.retain(|run| stands(run) && age(run, sent_at) <= DAY && is_alike(teams, run, sent));
        if alike.is_empty() {
            return Ok(None);
        }
        alike.sort_by_key(|run| run.number);

        // Only enrolling tells whom a guest's name stands for. It is never committed.
        let mut tx = self.store.write(server).await?;
        let mates = enrol(&mut tx, &sent.player, sent.mates.clone()).await?;
        let named =
            Vec::from_iter([&sent.player].into_iter().chain(mates.iter().map(|it| &it.player)));
        sent.game.seat(sent.answers.clone(), named.len())?;
        let mut corrected = None;
        for first in alike.into_iter().filter(|run| named.iter().any(|it| is_on(run, it))) {
            let left = tx.players_who(Verb::Left, first.number).await?;
            if !changes_the_team(&first, &named, &left) {
                return Ok(None);
            }
            corrected = Some(first);
        }
        Ok(corrected)
    }
}

fn stands(run: &Run) -> bool {
    !run.banned && matches!(run.status, Status::Approved | Status::Pending)
}

/// Whether they agree on all but a size that only follows from the names.
fn is_alike(teams: &Teams, first: &Run, sent: &Submission) -> bool {
    let stated = sent.answers.get(teams.size).filter(|&size| size != sent.mates.len() as i64 + 1);
    let [ours, theirs] = [&first.answers, &sent.answers]
        .map(|run| (teams.shared)(run).with(teams.size, MAX_PLAYERS));
    first.game == sent.game
        && stated.is_none_or(|size| Some(size) == first.answers.get(teams.size))
        && sent.game.outing(&ours) == sent.game.outing(&theirs)
        && ours.overlaid(&theirs) == theirs.overlaid(&ours)
}

/// Whether these names, the sender's first, do more than repeat a run's or fill its free places.
pub(super) fn changes_the_team(first: &Run, named: &[&Player], left: &[PlayerId]) -> bool {
    let is_new = |player: &&&Player| !is_on(first, player) && !left.contains(&player.id);
    let newcomers = Vec::from_iter(named.iter().filter(is_new));
    let Some(teams) = first.game.teams.filter(|_| stands(first) && !newcomers.is_empty()) else {
        return false;
    };
    let size = first.answers.get(teams.size).unwrap_or(1) as usize;
    let fits = first.players().count() + newcomers.len() <= size;
    if first.player.id == named[0].id {
        let is_named = |player| named.iter().any(|it| is_same_person(it, player));
        return !fits || !first.team().all(is_named);
    }
    // A teammate may spell a guest's name another way.
    !fits && (named.len() > size || newcomers.iter().any(|player| player.id.user().is_some()))
}
