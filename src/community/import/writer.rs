//! Storing an import's runs, and keeping count of them from one commit to the next.

use std::collections::{BTreeMap, HashMap};

use super::check::Checked;
use super::{ImportReport, repeats};
use crate::community::presets::create_preset;
use crate::community::{Community, Member, placement};
use crate::error::Result;
use crate::formats::sheet::Author;
use crate::status::Status;
use crate::store::{Deed, Entry, Run, Tx};
use crate::text::count;

pub struct Writer<'a> {
    community: &'a Community,
    actor: Option<Member>,
    /// Drawn with the first batch, so that a later import has a greater one.
    id: Option<i64>,
    /// Its line in the history, once it has added a run.
    deed: Option<i64>,
    pub report: ImportReport,
}

impl<'a> Writer<'a> {
    pub fn new(community: &'a Community, actor: Option<Member>) -> Self {
        Self { community, actor, id: None, deed: None, report: ImportReport::default() }
    }

    /// Returns the new runs' entries, which are still to be stored.
    pub async fn store(&mut self, tx: &mut Tx, batch: Vec<Checked>) -> Result<Vec<Entry>> {
        let id = match self.id {
            Some(id) => id,
            None => *self.id.insert(tx.next_id().await?),
        };
        let rows = batch.len();
        let mut runs = if batch.iter().all(|row| row.author == Author::Log) {
            let (new, timed) = repeats::new_games(tx, batch).await?;
            self.save_times(tx, timed).await?;
            new
        } else {
            repeats::new_rows(tx, id, batch).await?
        };
        self.report.known += (rows - runs.len()) as i64;
        self.report.added += runs.len() as i64;
        assign_players(tx, &mut runs).await?;
        for run in &mut runs {
            if run.status == Status::Approved
                && self.actor.as_ref().is_some_and(|actor| !actor.may_favour(&run.player))
            {
                run.status = Status::Pending;
                run.held_for = Some("Its own player imported it.".to_owned());
            }
            self.report.waiting += i64::from(run.status == Status::Pending);
            self.report.banned += i64::from(run.banned);
            self.report.unlinked += i64::from(run.imported_as == Some(run.player.id));
        }
        self.assign_presets(tx, &mut runs).await?;
        tx.add_runs(&mut runs).await?;

        let ladders = tx.open_ladders().await?;
        Ok(runs.iter().flat_map(|run| placement::entries(run, &ladders)).collect())
    }

    /// An exact time can take a morgue out of an event that its day let it into.
    async fn save_times(&self, tx: &mut Tx, runs: Vec<Run>) -> Result<()> {
        for run in runs {
            tx.save_dates(&run).await?;
            let (ladders, player) = (tx.ladders().await?, run.player.id);
            let deed = Deed::new("timed").detail("a logfile gave its exact times");
            let deed = Deed { run: Some(run.number), player: Some(player), ..deed };
            let results = placement::replace(tx, player, &[run], &ladders).await?;
            if !results.is_empty() {
                let actor = self.actor.as_ref().map(|actor| &actor.player);
                let deed = tx.log(actor, self.community.now(), deed).await?;
                tx.amend(&results, deed).await?;
            }
        }
        Ok(())
    }

    /// Called before each commit, so that the history is true of an interrupted import too.
    pub async fn log(&mut self, tx: &mut Tx) -> Result<()> {
        let ImportReport { added, banned, .. } = self.report;
        let hidden = (banned > 0).then(|| format!(", {banned} hidden by a ban"));
        let detail = count(added, "run") + &hidden.unwrap_or_default();
        if let Some(deed) = self.deed {
            tx.save_detail(deed, &detail).await?;
        } else if added > 0 {
            let actor = self.actor.as_ref().map(|actor| &actor.player);
            let deed = Deed::new("imported").detail(detail);
            self.deed = Some(tx.log(actor, self.community.now(), deed).await?);
        }
        Ok(())
    }

    /// Creates the presets that the file defines.
    async fn assign_presets(&self, tx: &mut Tx, runs: &mut [Run]) -> Result<()> {
        let mut presets = tx.presets().await?;
        for wanted in runs.iter_mut().filter_map(|run| run.preset.as_mut()) {
            if let Some(preset) = presets.iter().find(|preset| preset.is_named(&wanted.name)) {
                wanted.clone_from(preset);
            } else {
                *wanted = create_preset(tx, wanted.clone()).await?;
                presets.push(wanted.clone());
            }
        }
        Ok(())
    }
}

/// Stores new names, and applies the links and bans of known ones.
async fn assign_players(tx: &mut Tx, runs: &mut [Run]) -> Result<()> {
    let players: BTreeMap<_, _> =
        runs.iter().rev().map(|run| (run.player.id, (run.player.clone(), run.banned))).collect();
    let ids: Vec<i64> = players.keys().copied().collect();
    tx.introduce(&players.into_values().collect::<Vec<_>>()).await?;

    let mut standings: HashMap<_, _> = tx.standings_of(&ids).await?.into_iter().collect();
    let members: Vec<i64> = standings.values().filter_map(|standing| standing.linked_to).collect();
    standings.extend(tx.standings_of(&members).await?);
    for run in runs {
        let standing = |id| standings.get(&id).copied().unwrap_or_default();
        run.player.id = standing(run.player.id).linked_to.unwrap_or(run.player.id);
        run.banned = standing(run.player.id).banned;
    }
    Ok(())
}
