//! Leaderboard messages that keep themselves current.

use super::{Community, Leaderboard, Member};
use crate::error::{Result, refuse};
use crate::model::{ChannelId, Deed, Post, PostId, ServerId, Subject, Verb};
use crate::store::Db;
use crate::text::{self, markdown};

/// Each is read again after every change.
const MOST_LIVE_BOARDS: usize = 15;

/// Each live board, with its title: `Board 3 · Its game · Top scores`.
pub async fn live_boards(db: &mut Db) -> Result<Vec<(Post, String)>> {
    let mut boards = Vec::new();
    for post in db.live_boards().await? {
        if let Subject::Board(query) = &post.subject {
            let title = title(post.id, &Leaderboard::find(db, query).await?);
            boards.push((post, title));
        }
    }
    Ok(boards)
}

fn title(id: PostId, board: &Leaderboard) -> String {
    let conditions = markdown::escape(&text::clip(&board.conditions.text, 40));
    let conditions = if conditions.is_empty() { conditions } else { format!(" · {conditions}") };
    format!("Board {id} · {}{conditions}", board.title())
}

impl Community {
    /// Returns its title.
    pub async fn post_board(
        &self,
        server: ServerId,
        actor: &Member,
        board: &Leaderboard,
        channel: ChannelId,
    ) -> Result<String> {
        let (mut tx, subject) = (self.store.write(server).await?, Subject::Board(board.query()));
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
        let title = title(tx.queue_post(channel, &subject).await?, board);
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
