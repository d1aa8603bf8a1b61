//! Telling when a run that is sent again is meant to correct its team.

use super::enrol;
use crate::community::Community;
use crate::community::runs::admission::Submission;
use crate::community::runs::duplicates::teams::{age, changes_the_team, is_alike, is_on, stands};
use crate::error::Result;
use crate::model::{Run, RunsOf, ServerId, Verb};
use crate::scoring::MAX_MATES;
use crate::time::{DAY, Moment};

/// A run of one player has no team run key to be found by, so it is sought among the sender's
/// latest.
const MAX_LATEST_RUNS: i64 = 5;
const MAX_PLAYERS: i64 = MAX_MATES as i64 + 1;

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
        let team_run_key =
            |size: i64| sent.game.team_run_key(&sent.stats.clone().with(teams.size, size));
        let mut db = self.store.read(server).await?;
        let mut alike = db.list_runs(RunsOf::Player(sent.player.id), 0, MAX_LATEST_RUNS).await?;
        alike.extend(
            db.runs_of_team_run_keys((2..=MAX_PLAYERS).filter_map(team_run_key).collect()).await?,
        );
        drop(db);
        alike.retain(|run| run.game == sent.game && stands(run) && age(run, sent_at) <= DAY);
        alike.retain(|run| is_alike(teams, run, &sent.stats, 1 + sent.mates.len()));
        if alike.is_empty() {
            return Ok(None);
        }
        alike.sort_by_key(|run| run.number);

        // Only enrolling tells whom a guest's name stands for. It is never committed.
        let mut tx = self.store.write(server).await?;
        let mates = enrol(&mut tx, &sent.player, sent.mates.clone()).await?;
        let named =
            Vec::from_iter([&sent.player].into_iter().chain(mates.iter().map(|it| &it.player)));
        sent.game.with_team_size(sent.stats.clone(), named.len())?;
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
