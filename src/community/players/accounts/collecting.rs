//! Turning the archive's games into the runs of the members who hold their accounts.

use std::collections::HashSet;

use super::confirming::{self, Match};
use super::feed::{self, News};
use crate::archive::{self, Haul, OnlineGame};
use crate::community::Community;
use crate::community::boards::{entries, records};
use crate::community::events::late_games::ClosedResults;
use crate::community::events::milestones::{add_feats, keep_steps};
use crate::community::events::spent_attempts::spend_late_attempts;
use crate::community::lookups::character_record;
use crate::community::players::erasure;
use crate::community::runs::review;
use crate::error::Result;
use crate::model::{AwaitedLogs, Event, Head, Holding, Ladder, Origin, Run, ServerId, Shards};
use crate::store::Tx;
use crate::text;
use crate::time::Moment;

/// Games in one transaction. Few, because confirming a stored run takes several statements.
const GAMES_A_STEP: usize = 250;
const HOLDINGS_A_STEP: i64 = 100;
/// Past this many new games, asking every account is quicker than finding whose they are.
const MOST_GAMES_TO_SEARCH: i64 = 200_000;

impl Community {
    /// Marks the holdings that the archive has gained something for since `seen`, which is all
    /// of them at first. Returns how far it has got, if there is an archive.
    pub async fn notice_games(&self, shards: Shards, seen: Option<Head>) -> Result<Option<Head>> {
        let Some(head) = self.archive.head().await? else { return Ok(None) };
        if seen == Some(head) {
            return Ok(seen);
        }
        let holders = self.store.holders(shards).await?;
        let is_recent = |seen: &Head| {
            seen.generation == head.generation
                && head.last_game - seen.last_game <= MOST_GAMES_TO_SEARCH
        };
        match seen.filter(is_recent) {
            _ if holders.is_empty() => {}
            Some(seen) => {
                let names: HashSet<String> = self.archive.names_between(seen, head).await?;
                for (server, accounts) in holders {
                    if names.contains(&text::fold(&accounts.name)) {
                        self.store.mark_unread(server, Some(&accounts.name)).await?;
                    }
                }
            }
            None => {
                for holders in holders.chunk_by(|(one, _), (other, _)| one == other) {
                    self.store.mark_unread(holders[0].0, None).await?;
                }
            }
        }
        Ok(Some(head))
    }

    /// Catches up with the archive for each of a server's holdings that is marked.
    pub async fn collect_games(&self, server: ServerId) -> Result<()> {
        let mut rows = 0;
        loop {
            let holdings = self.store.read(server).await?.unread_holdings(HOLDINGS_A_STEP).await?;
            let (mut hauls, mut room) = (Vec::new(), GAMES_A_STEP);
            for holding in holdings {
                let haul = self.archive.haul(&holding.accounts, holding.taken, room).await?;
                let Some(haul) = haul else { return Ok(()) };
                let is_full = !haul.is_all;
                room -= haul.games.len();
                hauls.push((holding, haul));
                if is_full {
                    break;
                }
            }
            if hauls.is_empty() {
                return Ok(());
            }
            let (mut tx, mut news) = (self.store.write_batch(server).await?, Vec::new());
            let (ladders, rows_before) = (tx.ladders().await?, rows);
            for (holding, haul) in hauls {
                rows += (haul.games.len() + haul.steps.len()) as i64;
                if tx.advance_holding(&holding, haul.reaches, haul.is_all).await? {
                    news.extend(take(&mut tx, &holding, haul, &ladders, self.now()).await?);
                }
            }
            feed::tell(&mut tx, news, self.now()).await?;
            tx.commit().await?;
            self.store.refresh_statistics(rows_before, rows).await?;
        }
    }

    /// The sources of the server's members that haven't been read up to an event's end.
    pub(in crate::community) async fn awaited_logs(
        &self,
        server: ServerId,
        event: &Event,
    ) -> Result<Option<AwaitedLogs>> {
        let holdings = self.store.read(server).await?.holdings_being_read().await?;
        if holdings.is_empty() {
            return Ok(None);
        }
        let mut sources = self.archive.sources_lagging_behind(event.contest.ends_at).await?;
        sources.retain(|source| {
            holdings.iter().any(|held| held.accounts.source.as_ref().is_none_or(|it| it == source))
        });
        // Time in which the bot was down doesn't count towards the wait.
        let longest = self.archive.longest_wait();
        let until = event.awaited_logs.as_ref().map_or(self.now() + longest, |logs| logs.until);
        let until = until.max(self.started_at + longest);
        Ok((!sources.is_empty()).then_some(AwaitedLogs { sources, until }))
    }

    /// Whether the archive has a game, or a milestone from before `end`, that is still to be taken.
    pub(in crate::community) async fn expects_games(
        &self,
        server: ServerId,
        end: Moment,
    ) -> Result<bool> {
        let holdings = self.store.read(server).await?.holdings_being_read().await?;
        for holding in holdings {
            let haul = self.archive.haul(&holding.accounts, holding.taken, 1).await?;
            if haul.is_some_and(|it| !it.is_all || it.steps.iter().any(|step| step.reached < end)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Stores the games that are new, and returns what may be worth telling.
async fn take(
    tx: &mut Tx,
    holding: &Holding,
    haul: Haul,
    ladders: &[Ladder],
    now: Moment,
) -> Result<Vec<News>> {
    if haul.games.is_empty() && haul.steps.is_empty() {
        return Ok(Vec::new());
    }
    let banned = tx.is_banned(holding.player.id).await?;
    let is_news = |moment: Moment| moment > holding.linked_at && !banned;
    let (mut runs, feats): (Vec<Run>, Vec<_>) = haul
        .games
        .into_iter()
        .filter_map(|game| Some((Run { banned, ..run_of(holding, &game, now)? }, game.feat)))
        .unzip();
    if holding.unlinked_at.is_some() {
        spend_late_attempts(tx, holding, &runs, haul.steps).await?;
        return Ok(Vec::new());
    }
    let starts = runs.iter().filter_map(|run| run.started_at);
    let starts = Vec::from_iter(starts.chain(haul.steps.iter().map(|step| step.started)));
    let results = ClosedResults::read(tx, holding, &starts, ladders).await?;
    keep_steps(tx, holding.player.id, haul.steps, ladders, now).await?;
    add_feats(tx, &mut runs).await?;
    let mut matches = confirming::reconcile(tx, holding, runs, now).await?;
    erasure::restore_rulings(tx, matches.iter_mut().filter_map(Match::new_run).collect()).await?;

    let (mut history, mut recent, mut news) = (Vec::new(), Vec::new(), Vec::new());
    for (found, feat) in matches.into_iter().zip(feats) {
        match found {
            Match::New(run) if run.played_at.is_some_and(is_news) && run.is_ranked() => {
                recent.push((run, feat))
            }
            Match::New(run) => history.push(run),
            Match::Confirmed(run) if run.played_at.is_some_and(is_news) && run.is_ranked() => {
                news.push(News::game(&run, feat, Vec::new(), None));
            }
            Match::Confirmed(_) | Match::Known => {}
        }
    }
    if !history.is_empty() {
        tx.add_runs(&mut history).await?;
        entries::enter(tx, &history, ladders).await?;
        for run in &history {
            review::ask(tx, run).await?;
        }
    }
    // One at a time, since each may take a record from the one before.
    for (mut run, feat) in recent {
        let beaten = records::beaten(tx, &run, &run.assess()?).await?;
        let character_record = character_record(tx, &run).await?;
        let runs = std::slice::from_mut(&mut run);
        tx.add_runs(runs).await?;
        entries::enter(tx, runs, ladders).await?;
        news.push(News::game(&run, feat, beaten, character_record));
    }
    results.amend(tx, now).await?;
    let milestones = haul.milestones.into_iter().filter(|milestone| is_news(milestone.reached));
    news.extend(milestones.map(|milestone| News::Milestone(holding.player.id, milestone)));
    Ok(news)
}

/// A game counts as sent when it ends, so that an outage costs it no event.
fn run_of(holding: &Holding, online: &OnlineGame, now: Moment) -> Option<Run> {
    let (game, record) = (archive::game(), &online.record);
    let assessment = game.assess(&record.answers, None).ok()?;
    let (scored, sent_at) = ((record.answers.clone(), &assessment), record.ended?.min(now));
    let run = Run::new(holding.player.clone(), game, scored, Origin::Online, sent_at);
    Some(Run {
        account: Some(online.account.clone()),
        linked_at: Some(holding.linked_at),
        ..run.recorded_in(record)
    })
}
