//! Storing an import's runs, and keeping count of them from one commit to the next.

use std::collections::{BTreeMap, HashSet};

use super::check::Checked;
use super::report::ImportReport;
use crate::community::Community;
use crate::community::boards::entries;
use crate::community::boards::presets::create_preset;
use crate::community::permissions::Member;
use crate::community::runs::duplicates::imports;
use crate::community::runs::duplicates::teams::new_team_run_keys;
use crate::community::runs::teams::{self, names};
use crate::error::{Result, refuse};
use crate::formats::sheet::Author;
use crate::model::{
    Entry, EqualRows, HistoryEntry, HistoryId, ImportId, InteractionId, Mate, Origin, Player,
    PlayerId, Run, RunNumber, Status, Verb,
};
use crate::scoring::Catalogue;
use crate::store::Tx;
use crate::text::count;
use crate::time::Moment;

pub struct Writer<'a> {
    community: &'a Community,
    actor: Option<Member>,
    sent_at: Moment,
    /// Drawn with the first batch, so that a later import has a greater one.
    id: Option<ImportId>,
    /// Its line in the history, once it has added a run.
    history_entry: Option<HistoryId>,
    first_uncommitted: Option<RunNumber>,
    pub report: ImportReport,
}

impl<'a> Writer<'a> {
    pub fn new(community: &'a Community, actor: Option<Member>, sent_at: Moment) -> Self {
        Self {
            community,
            actor,
            sent_at,
            id: None,
            history_entry: None,
            first_uncommitted: None,
            report: ImportReport::default(),
        }
    }

    /// Returns the new runs' entries, which are still to be stored.
    pub async fn store(&mut self, tx: &mut Tx, batch: Vec<Checked>) -> Result<Vec<Entry>> {
        let id = match self.id {
            Some(id) => id,
            None => *self.id.insert(tx.next_id().await?),
        };
        must_be_current(&tx.games, &batch)?;
        let rows = batch.len();
        let typed = batch.iter().filter(|checked| checked.row.typed);
        let typed: HashSet<i64> = typed.filter_map(|checked| checked.row.fingerprint).collect();
        let exported: HashSet<i64> = batch.iter().filter_map(|it| it.row.fingerprint).collect();
        let batch = self.runs_of(tx, id, batch).await?;
        let mut runs = if batch.iter().all(|(_, author)| *author == Author::Log) {
            let games = batch.into_iter().map(|(run, _)| run).collect();
            let (new, timed) = imports::new_games(tx, games).await?;
            self.save_times(tx, timed).await?;
            new
        } else {
            imports::new_rows(tx, id, batch).await?
        };
        names::respell(tx, &mut runs).await?;
        assign_players(tx, &mut runs).await?;
        let (mut runs, repeats) =
            new_team_run_keys(tx, runs, |run| exported.contains(&run.fingerprint)).await?;
        self.report.known += (rows - runs.len()) as i64;
        self.report.added += runs.len() as i64;
        for run in &mut runs {
            // Exporting a typed run and importing it again is no way to lose its mark.
            if typed.contains(&run.fingerprint) {
                run.origin = Origin::Typed(InteractionId::new(0));
            }
            if run.status == Status::Approved
                && self
                    .actor
                    .as_ref()
                    .is_some_and(|actor| !run.players().all(|it| actor.may_favour(it)))
            {
                run.status = Status::Pending;
                run.held_for = Some("Its own player imported it.".to_owned());
            }
            self.report.waiting += i64::from(run.status == Status::Pending);
            self.report.banned += i64::from(run.banned);
            self.report.unlinked += i64::from(run.players().any(|it| it.id.user().is_none()));
        }
        tx.add_runs(&mut runs).await?;
        teams::delete_unused_guests(tx, &repeats).await?;
        let first = runs.first().map(|run| run.number);
        self.first_uncommitted = self.first_uncommitted.or(first);
        self.report.first_run = self.report.first_run.or(first);

        let board_sets = tx.open_board_sets().await?;
        Ok(runs.iter().flat_map(|run| entries::of(run, &board_sets)).collect())
    }

    /// An exact time can take a morgue out of an event that its day let it into.
    async fn save_times(&self, tx: &mut Tx, runs: Vec<Run>) -> Result<()> {
        for run in runs {
            tx.save_dates(&run).await?;
            let (board_sets, player) = (tx.board_sets().await?, run.player.id);
            let history_entry = HistoryEntry::new(Verb::Timed)
                .on_run(&run)
                .detail("a logfile gave its exact times");
            let results = entries::replace(tx, player, &[run], &board_sets).await?;
            if !results.is_empty() {
                let actor = self.actor.as_ref().map(|actor| &actor.player);
                let history_entry = tx.log(actor, self.community.now(), history_entry).await?;
                tx.amend(&results, history_entry).await?;
            }
        }
        Ok(())
    }

    /// Called before each commit, so that the history is true of an interrupted import too.
    pub async fn log(&mut self, tx: &mut Tx) -> Result<()> {
        let ImportReport { added, banned, .. } = self.report;
        let hidden = (banned > 0).then(|| format!(", {banned} hidden by a ban"));
        let detail = count(added, "run") + &hidden.unwrap_or_default();
        if let Some(first) = self.first_uncommitted.take() {
            let actor = self.actor.as_ref().map(|actor| &actor.player);
            let history_entry = HistoryEntry::new(Verb::Imported).detail(detail);
            let history_entry = tx
                .log_or_update(&mut self.history_entry, actor, self.community.now(), history_entry)
                .await?;
            let added = first..=tx.next_run.plus(-1);
            tx.add_import_part(history_entry, added).await?;
        }
        Ok(())
    }

    /// Also creates the presets that the file defines.
    async fn runs_of(
        &self,
        tx: &mut Tx,
        import: ImportId,
        batch: Vec<Checked>,
    ) -> Result<Vec<(Run, Author)>> {
        let (mut presets, mut runs) = (tx.presets().await?, Vec::new());
        for Checked { row, player, member, score_key, status, held_for, fingerprint, .. } in batch {
            let named = |name: &String| presets.iter().find(|preset| preset.is_named(name));
            let mut preset = row.preset.as_ref().and_then(named).cloned();
            if let (None, Some(name), Some(weights)) = (&preset, row.preset, row.weights) {
                preset = Some(create_preset(tx, row.game.clone(), name, weights).await?);
                presets.extend(preset.clone());
            }
            let run = Run {
                number: tx.next_run,
                imported_as: row.player_id.is_none().then_some(player.id),
                player: Player { id: member.unwrap_or(player.id), ..player },
                banned: row.banned,
                mates: row.mates.into_iter().map(Mate::from).collect(),
                revision: row.game.revision,
                game: row.game,
                preset,
                stats: row.stats,
                score_key,
                status,
                held_for,
                note: row.note,
                started_at: row.started,
                played_at: row.date,
                submitted_at: self.sent_at,
                seed: row.seed,
                origin: Origin::Import(EqualRows { import, count: 1 }),
                account: None,
                linked_at: None,
                fingerprint,
            };
            runs.push((run, row.author));
        }
        Ok(runs)
    }
}

/// The rows were scored before the lock was taken, and a moderator may have changed their game.
fn must_be_current(games: &Catalogue, batch: &[Checked]) -> Result<()> {
    for game in batch.iter().map(|checked| &checked.row.game).filter(|game| game.own.is_some()) {
        if !games.iter().any(|current| current.own == game.own) {
            return refuse(format!(
                "This import stopped, because {} was changed. Import the file again: nothing is \
                 added twice.",
                game.title
            ));
        }
    }
    Ok(())
}

/// Stores new names, and applies the links and bans of known ones.
async fn assign_players(tx: &mut Tx, runs: &mut [Run]) -> Result<()> {
    let mates = runs.iter().flat_map(|run| &run.mates).map(|mate| (&mate.player, false));
    let senders = runs.iter().map(|run| (&run.player, run.banned));
    let named = senders.chain(mates).rev();
    let players: BTreeMap<_, _> = named.map(|(it, banned)| (it.id, (it.clone(), banned))).collect();
    let mut states = tx.introduce(&players.into_values().collect::<Vec<_>>()).await?;
    let members: Vec<PlayerId> = states.values().filter_map(|state| state.linked_to).collect();
    states.extend(tx.player_states(&members).await?);
    for run in runs {
        let state = |id| states.get(&id).copied().unwrap_or_default();
        run.player.id = state(run.player.id).linked_to.unwrap_or(run.player.id);
        run.banned = state(run.player.id).banned;
        for Mate { player, .. } in &mut run.mates {
            player.id = state(player.id).linked_to.unwrap_or(player.id);
        }
        run.drop_repeated_mates();
    }
    Ok(())
}
