//! Leaderboard messages that keep themselves current.

use std::collections::BTreeMap;

use super::{Community, Leaderboard, Member};
use crate::error::{Result, refuse};
use crate::model::{ChannelId, Competition, Deed, Post, PostId, ServerId, Subject, Verb};
use crate::store::Db;
use crate::text::markdown::escape;
use crate::text::{self, markdown};

/// Each is read again after every change.
const MOST_LIVE_BOARDS: usize = 15;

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
                "" => board.title(),
                conditions => {
                    format!("{} · {}", board.title(), escape(&text::clip(conditions, 40)))
                }
            })
        }
        Subject::Standings(Competition::Series(name)) => Some(escape(name)),
        Subject::Standings(Competition::Event(id)) => {
            db.event(*id).await?.map(|it| escape(&it.contest.name))
        }
        Subject::Standings(Competition::Season(id)) => {
            db.season(*id).await?.map(|it| escape(&it.name))
        }
        _ => None,
    };
    Ok(name.unwrap_or_else(|| "An event that was called off".to_owned()))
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
        if boards.len() >= MOST_LIVE_BOARDS {
            return refuse(format!(
                "A server can have {MOST_LIVE_BOARDS} live boards. `/board remove` one first."
            ));
        }
        tx.queue_post(channel, &subject).await?;
        let title = title(&mut tx, &subject).await?;
        tx.log(Some(&actor.player), self.now(), Deed::new(Verb::PostedBoard).detail(&title))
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
        tx.log(Some(&actor.player), self.now(), Deed::new(Verb::RemovedBoard).detail(&title))
            .await?;
        tx.commit().await?;
        Ok(Some(title))
    }
}
