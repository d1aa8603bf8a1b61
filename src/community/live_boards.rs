//! Leaderboard messages that keep themselves current.

use super::{Community, Leaderboard, Member};
use crate::error::{Result, refuse};
use crate::model::{ChannelId, Competition, Deed, Post, PostId, ServerId, Subject, Verb};
use crate::store::Db;
use crate::text::markdown::escape;
use crate::text::{self, markdown};

/// Each is read again after every change.
const MOST_LIVE_BOARDS: usize = 15;

/// Each live board, with its title: `Board 3 · Its game · Top scores`.
pub async fn live_boards(db: &mut Db) -> Result<Vec<(Post, String)>> {
    let mut boards = Vec::new();
    for post in db.live_boards().await? {
        let title = title(db, post.id, &post.subject).await?;
        boards.push((post, title));
    }
    Ok(boards)
}

async fn title(db: &mut Db, id: PostId, subject: &Subject) -> Result<String> {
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
    Ok(format!("Board {id} · {}", name.as_deref().unwrap_or("called off")))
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
        if let Some(twin) =
            boards.iter().find(|post| post.channel == channel && post.subject == subject)
        {
            return refuse(format!(
                "That board is in {} already. `/board remove board:{}` stops it.",
                markdown::channel(channel),
                twin.id
            ));
        }
        if boards.len() >= MOST_LIVE_BOARDS {
            return refuse(format!(
                "A server can have {MOST_LIVE_BOARDS} live boards. `/board remove` one first."
            ));
        }
        let id = tx.queue_post(channel, &subject).await?;
        let title = title(&mut tx, id, &subject).await?;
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
