//! Which news of online games a server hears, and whether piece by piece or in one summary.

use crate::archive::Highlight;
use crate::error::Result;
use crate::model::{
    Backlog, Beaten, ChannelId, CharacterRecord, Feed, MilestoneNews, PlayerId, Run, RunNumber,
    Subject,
};
use crate::store::Tx;
use crate::time::{MINUTE, Moment};

/// News that is older when it arrives, or more than this much at once, is summarised.
const LATE: i64 = 30 * MINUTE;
const MAX_AT_ONCE: usize = 5;
/// Sources catch up one after another, so a summary takes more for this long.
const SUMMARY_STAYS_OPEN: i64 = 15 * MINUTE;
const GAMES_IN_A_SUMMARY: usize = 10;

pub enum News {
    Game(Finished),
    Milestone(PlayerId, MilestoneNews),
}

pub struct Finished {
    run: RunNumber,
    score_key: i64,
    ended: Moment,
    highlight: Option<Highlight>,
    beaten: Vec<Beaten>,
    character_record: Option<CharacterRecord>,
}

impl News {
    pub fn game(
        run: &Run,
        highlight: Option<Highlight>,
        mut beaten: Vec<Beaten>,
        character_record: Option<CharacterRecord>,
    ) -> Self {
        // The first death on an empty board is no record to tell of.
        beaten.retain(|record| record.previous.is_some() || highlight == Some(Highlight::Win));
        let (score_key, ended) = (run.score_key, run.submitted_at);
        Self::Game(Finished {
            run: run.number,
            score_key,
            ended,
            highlight,
            beaten,
            character_record,
        })
    }

    fn is_record(&self) -> bool {
        matches!(self, Self::Game(game) if !game.beaten.is_empty())
    }

    fn is_for(&self, feed: Feed) -> bool {
        let highlight = match self {
            Self::Game(game) => game.highlight,
            Self::Milestone(..) => return feed == Feed::Notable,
        };
        match feed {
            Feed::Off => false,
            Feed::Wins => self.is_record() || highlight == Some(Highlight::Win),
            Feed::Notable => self.is_record() || highlight.is_some(),
        }
    }

    fn happened_at(&self) -> Moment {
        match self {
            Self::Game(game) => game.ended,
            Self::Milestone(_, milestone) => milestone.reached,
        }
    }
}

/// Records also go where the server's other records go, unless that is the feed's channel.
pub async fn tell(tx: &mut Tx, mut news: Vec<News>, now: Moment) -> Result<()> {
    let level = tx.setup.feed;
    let feed = tx.setup.feed_channel.filter(|_| level != Feed::Off);
    let announcements = tx.setup.announce_channel.filter(|&channel| Some(channel) != feed);
    let Some(summaries) = feed.or(announcements) else { return Ok(()) };
    news.retain(|news| if feed.is_some() { news.is_for(level) } else { news.is_record() });
    news.sort_by_key(News::happened_at);

    let is_flood = news.len() > MAX_AT_ONCE;
    let (late, fresh): (Vec<_>, Vec<_>) =
        news.into_iter().partition(|news| is_flood || news.happened_at() < now - LATE);
    summarise(tx, summaries, late, now).await?;
    for news in fresh {
        let subject = match news {
            News::Game(Finished { run, beaten, character_record, .. }) => {
                if let Some(channel) = announcements.filter(|_| !beaten.is_empty()) {
                    tx.queue_post(channel, &Subject::Record { run, beaten: beaten.clone() })
                        .await?;
                }
                Subject::Game { run, beaten, character_record }
            }
            News::Milestone(player, milestone) => Subject::Milestone { player, milestone },
        };
        if let Some(channel) = feed {
            tx.queue_post(channel, &subject).await?;
        }
    }
    Ok(())
}

async fn summarise(tx: &mut Tx, channel: ChannelId, news: Vec<News>, now: Moment) -> Result<()> {
    if news.is_empty() {
        return Ok(());
    }
    let open = tx.latest_backlog().await?.and_then(|post| match post.subject {
        Subject::Backlog(backlog)
            if post.channel == channel && now < backlog.last_added_to + SUMMARY_STAYS_OPEN =>
        {
            Some((post.id, backlog))
        }
        _ => None,
    });
    let (post, backlog) = open.unzip();
    let mut backlog = backlog.unwrap_or(Backlog {
        last_added_to: now,
        wins: 0,
        records: 0,
        late_deaths: 0,
        milestones: 0,
        best: Vec::new(),
    });
    backlog.last_added_to = now;
    for news in news {
        let News::Game(game) = news else {
            backlog.milestones += 1;
            continue;
        };
        backlog.wins += i64::from(game.highlight == Some(Highlight::Win));
        backlog.late_deaths += i64::from(game.highlight == Some(Highlight::LateDeath));
        backlog.records += game.beaten.len() as i64;
        backlog.best.push((game.score_key, game.run));
    }
    backlog.best.sort_unstable();
    backlog.best.truncate(GAMES_IN_A_SUMMARY);
    match post {
        Some(post) => tx.change_post(post, &Subject::Backlog(backlog)).await,
        None => tx.queue_post(channel, &Subject::Backlog(backlog)).await.map(drop),
    }
}
