//! Turning the archive's games into the runs of the members who hold their accounts.

use std::collections::HashSet;

use super::confirming::{self, Match};
use super::feed::{self, News};
use crate::archive::{self, NewGames, OnlineGame};
use crate::community::Community;
use crate::community::boards::{entries, records};
use crate::community::events::late_games::ClosedResults;
use crate::community::events::milestones::{add_feats, keep_milestones};
use crate::community::events::spent_attempts::spend_late_attempts;
use crate::community::lookups::character_record;
use crate::community::runs::review;
use crate::error::Result;
use crate::model::{
    AccountLink, ArchiveCursor, AwaitedLogs, BoardSet, Event, Origin, Run, ServerId, Shards,
};
use crate::store::Tx;
use crate::text;
use crate::time::Moment;

/// Games in one transaction. Few, because confirming a stored run takes several statements.
const GAMES_A_STEP: usize = 250;
const ACCOUNT_LINKS_A_STEP: i64 = 100;
/// Past this many new games, asking every account is quicker than finding whose they are.
const MAX_GAMES_TO_SEARCH: i64 = 200_000;

impl Community {
    /// Marks the account links that the archive has gained something for since `seen`, which is all
    /// of them at first. Returns how far it has got, if there is an archive.
    pub async fn notice_games(
        &self,
        shards: Shards,
        seen: Option<ArchiveCursor>,
    ) -> Result<Option<ArchiveCursor>> {
        let Some(head) = self.archive.head().await? else { return Ok(None) };
        if seen == Some(head) {
            return Ok(seen);
        }
        let links = self.store.links_by_server(shards).await?;
        let is_recent = |seen: &ArchiveCursor| {
            seen.generation == head.generation
                && head.last_game - seen.last_game <= MAX_GAMES_TO_SEARCH
        };
        match seen.filter(is_recent) {
            _ if links.is_empty() => {}
            Some(seen) => {
                let names: HashSet<String> = self.archive.names_between(seen, head).await?;
                for (server, accounts) in links {
                    if names.contains(&text::fold(&accounts.name)) {
                        self.store.mark_unread(server, Some(&accounts.name)).await?;
                    }
                }
            }
            None => {
                for links in links.chunk_by(|(one, _), (other, _)| one == other) {
                    self.store.mark_unread(links[0].0, None).await?;
                }
            }
        }
        Ok(Some(head))
    }

    /// Catches up with the archive for each of a server's account links that is marked.
    pub async fn collect_games(&self, server: ServerId) -> Result<()> {
        let mut rows = 0;
        loop {
            let account_links =
                self.store.read(server).await?.unread_account_links(ACCOUNT_LINKS_A_STEP).await?;
            let (mut batches, mut room) = (Vec::new(), GAMES_A_STEP);
            for account_link in account_links {
                let new_games = self
                    .archive
                    .new_games(&account_link.accounts, account_link.taken, room)
                    .await?;
                let Some(new_games) = new_games else { return Ok(()) };
                let is_full = !new_games.is_all;
                room -= new_games.games.len();
                batches.push((account_link, new_games));
                if is_full {
                    break;
                }
            }
            if batches.is_empty() {
                return Ok(());
            }
            let (mut tx, mut news) = (self.store.write_batch(server).await?, Vec::new());
            let (board_sets, rows_before) = (tx.board_sets().await?, rows);
            for (account_link, new_games) in batches {
                rows += (new_games.games.len() + new_games.milestones.len()) as i64;
                if tx
                    .advance_account_link(&account_link, new_games.reaches, new_games.is_all)
                    .await?
                {
                    news.extend(
                        take(&mut tx, &account_link, new_games, &board_sets, self.now()).await?,
                    );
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
        let account_links = self.store.read(server).await?.account_links_being_read().await?;
        if account_links.is_empty() {
            return Ok(None);
        }
        let mut sources = self.archive.sources_lagging_behind(event.rules.ends_at).await?;
        sources.retain(|source| {
            account_links
                .iter()
                .any(|held| held.accounts.source.as_ref().is_none_or(|it| it == source))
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
        let account_links = self.store.read(server).await?.account_links_being_read().await?;
        for account_link in account_links {
            let new_games =
                self.archive.new_games(&account_link.accounts, account_link.taken, 1).await?;
            if new_games.is_some_and(|it| {
                !it.is_all || it.milestones.iter().any(|milestone| milestone.reached < end)
            }) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Stores the games that are new, and returns what may be worth telling.
async fn take(
    tx: &mut Tx,
    account_link: &AccountLink,
    new_games: NewGames,
    board_sets: &[BoardSet],
    now: Moment,
) -> Result<Vec<News>> {
    if new_games.games.is_empty() && new_games.milestones.is_empty() {
        return Ok(Vec::new());
    }
    let banned = tx.is_banned(account_link.player.id).await?;
    let is_news = |moment: Moment| moment > account_link.linked_at && !banned;
    let (mut runs, games): (Vec<Run>, Vec<_>) = new_games
        .games
        .into_iter()
        .filter_map(|game| Some((Run { banned, ..run_of(account_link, &game, now)? }, game)))
        .unzip();
    let starts = runs.iter().filter_map(|run| run.started_at);
    let starts = Vec::from_iter(
        starts.chain(new_games.milestones.iter().map(|milestone| milestone.started)),
    );
    let results = ClosedResults::read(tx, account_link, &starts, board_sets).await?;
    if account_link.unlinked_at.is_some() {
        spend_late_attempts(tx, account_link, &runs, new_games.milestones).await?;
        return results.amend(tx, now).await.map(|()| Vec::new());
    }
    keep_milestones(tx, account_link.player.id, new_games.milestones, board_sets, now).await?;
    add_feats(tx, &mut runs).await?;
    let matches = confirming::reconcile(tx, account_link, runs, now).await?;

    let (mut history, mut recent, mut news) = (Vec::new(), Vec::new(), Vec::new());
    for (found, OnlineGame { highlight, is_history, .. }) in matches.into_iter().zip(games) {
        let is_told =
            |run: &Run| !is_history && run.played_at.is_some_and(is_news) && run.is_ranked();
        match found {
            Match::New(run) if is_told(&run) => recent.push((run, highlight)),
            Match::New(run) => history.push(run),
            Match::Confirmed(run) if is_told(&run) => {
                news.push(News::game(&run, highlight, Vec::new(), None));
            }
            Match::Confirmed(_) | Match::Known => {}
        }
    }
    if !history.is_empty() {
        tx.add_runs(&mut history).await?;
        entries::enter(tx, &history, board_sets).await?;
        for run in &history {
            review::ask(tx, run).await?;
        }
    }
    // One at a time, since each may take a record from the one before.
    for (mut run, highlight) in recent {
        let beaten = records::beaten(tx, &run, &run.assess()?).await?;
        let character_record = character_record(tx, &run).await?;
        let runs = std::slice::from_mut(&mut run);
        tx.add_runs(runs).await?;
        entries::enter(tx, runs, board_sets).await?;
        news.push(News::game(&run, highlight, beaten, character_record));
    }
    results.amend(tx, now).await?;
    let milestones = new_games.notable.into_iter().filter(|milestone| is_news(milestone.reached));
    news.extend(milestones.map(|milestone| News::Milestone(account_link.player.id, milestone)));
    Ok(news)
}

/// A game counts as sent when it ends, so that an outage costs it no event.
fn run_of(account_link: &AccountLink, online: &OnlineGame, now: Moment) -> Option<Run> {
    let (game, parsed) = (archive::game(), &online.parsed);
    let assessment = game.assess(&parsed.stats, None).ok()?;
    let (stats, sent_at) = (parsed.stats.clone(), parsed.ended?.min(now));
    let run =
        Run::new(account_link.player.clone(), game, stats, &assessment, Origin::Online, sent_at);
    Some(Run {
        account: Some(online.account.clone()),
        linked_at: Some(account_link.linked_at),
        ..run.recorded_in(parsed)
    })
}
