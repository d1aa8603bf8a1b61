//! Leaderboard messages that keep themselves current.

use std::collections::BTreeMap;

use super::leaderboard::Leaderboard;
use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Result, refuse};
use crate::model::{
    ChannelId, Competition, Event, HistoryEntry, Post, PostId, Run, ServerId, Subject, Verb,
};
use crate::scoring::Game;
use crate::store::{Db, Tx};
use crate::text;
use crate::text::markdown::{self, escape};

/// Each is read again after every change that could show on it.
const MAX_LIVE_BOARDS: usize = 15;

/// Each live board, with a title that no other has: `Its game · Top scores (2)`.
pub async fn live_boards(db: &mut Db) -> Result<Vec<(Post, String)>> {
    let (mut boards, mut seen) = (Vec::new(), BTreeMap::<String, usize>::new());
    for post in db.live_boards().await? {
        let title = title(db, &post.subject).await?;
        let nth = *seen.entry(title.clone()).and_modify(|nth| *nth += 1).or_insert(1);
        boards.push((post, if nth == 1 { title } else { format!("{title} ({nth})") }));
    }
    Ok(boards)
}

async fn title(db: &mut Db, subject: &Subject) -> Result<String> {
    let name = match subject {
        Subject::Board(query) => {
            let board = Leaderboard::find(db, query).await?;
            Some(match board.conditions.text.as_str() {
                "" => board.live_title(query),
                conditions => {
                    format!("{} · {}", board.live_title(query), escape(&text::clip(conditions, 40)))
                }
            })
        }
        Subject::Standings(of) => name_of(db, of).await?,
        Subject::ClanStandings(of) => name_of(db, of).await?.map(|name| format!("{name} · clans")),
        _ => None,
    };
    Ok(name.unwrap_or_else(|| "An event that was called off".to_owned()))
}

async fn name_of(db: &mut Db, competition: &Competition) -> Result<Option<String>> {
    Ok(match competition {
        Competition::Series(name) => Some(escape(name)),
        Competition::Event(id) => db.event(*id).await?.map(|it| escape(&it.rules.name)),
        Competition::Season(id) => db.season(*id).await?.map(|it| escape(&it.name)),
    })
}

/// What has happened in one game.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// These runs joined the boards.
    Entered(&'a [Run]),
    /// Some of its runs changed or left, and what they were before is unknown.
    Revised,
    /// A game that is still being played got further, which only events show.
    Progressed,
}

/// Has only those live boards redone that the change can show on, since one with `where` reads
/// every run of its game.
pub async fn touch(tx: &mut Tx, game: &Game, change: Change<'_>) -> Result<()> {
    let boards = tx.live_boards().await?;
    let mut events = Vec::new();
    if boards
        .iter()
        .any(|post| matches!(post.subject, Subject::Standings(_) | Subject::ClanStandings(_)))
    {
        events = tx.events().await?;
        events.retain(|event| event.game.key == game.key);
    }
    for post in boards {
        let can_show = match (&post.subject, change) {
            (Subject::Standings(of) | Subject::ClanStandings(of), _) => {
                events.iter().any(|event| includes(of, event))
            }
            (_, Change::Progressed) => false,
            (Subject::Board(query), _) if query.game != game.key => false,
            // A preset's board scores runs afresh, so their stored scores prove nothing.
            (Subject::Board(query), Change::Entered(runs)) if query.preset.is_none() => {
                // With no preset this reads nothing, so a failure is the board's own, and shows there.
                let board = Leaderboard::find(tx, query).await.ok();
                board.is_none_or(|it| {
                    !it.is_searched()
                        || runs.iter().any(|run| {
                            run.game.key == game.key && it.takes(&run.played(), &run.team_names())
                        })
                })
            }
            _ => true,
        };
        if can_show {
            tx.touch_post(post.id).await?;
        }
    }
    Ok(())
}

/// The same for runs of any games.
pub async fn touch_for(tx: &mut Tx, runs: &[Run], change: Change<'_>) -> Result<()> {
    let games = BTreeMap::from_iter(runs.iter().map(|run| (&run.game.key, &run.game)));
    for game in games.into_values() {
        touch(tx, game, change).await?;
    }
    Ok(())
}

fn includes(competition: &Competition, event: &Event) -> bool {
    match competition {
        Competition::Event(id) => event.id == *id,
        Competition::Series(name) => event.league.series.as_ref() == Some(name),
        Competition::Season(id) => event.league.season == Some(*id),
    }
}

impl Community {
    /// Returns its title.
    pub async fn post_board(
        &self,
        server: ServerId,
        actor: &Member,
        subject: Subject,
        channel: ChannelId,
    ) -> Result<String> {
        let mut tx = self.store.write(server).await?;
        let boards = tx.live_boards().await?;
        if boards.iter().any(|post| post.channel == channel && post.subject == subject) {
            let place = markdown::channel(channel);
            return refuse(format!("That board is in {place} already. `/board remove` stops it."));
        }
        if boards.len() >= MAX_LIVE_BOARDS {
            return refuse(format!(
                "A server can have {MAX_LIVE_BOARDS} live boards. `/board remove` one first."
            ));
        }
        tx.queue_post(channel, &subject).await?;
        let title = title(&mut tx, &subject).await?;
        tx.log(
            Some(&actor.player),
            self.now(),
            HistoryEntry::new(Verb::PostedBoard).detail(&title),
        )
        .await?;
        tx.commit().await?;
        Ok(title)
    }

    /// Returns its title, if there was such a board.
    pub async fn remove_board(
        &self,
        server: ServerId,
        actor: &Member,
        id: PostId,
    ) -> Result<Option<String>> {
        let mut tx = self.store.write(server).await?;
        let board = live_boards(&mut tx).await?.into_iter().find(|(post, _)| post.id == id);
        let Some((_, title)) = board else { return Ok(None) };
        tx.retire_board(id).await?;
        tx.log(
            Some(&actor.player),
            self.now(),
            HistoryEntry::new(Verb::RemovedBoard).detail(&title),
        )
        .await?;
        tx.commit().await?;
        Ok(Some(title))
    }
}
