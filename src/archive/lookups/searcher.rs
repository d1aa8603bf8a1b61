//! One look-up's connection, and the archive as it was when the look-up began.

use std::sync::Arc;

use crate::archive::Archive;
use crate::archive::columns::fields::Field;
use crate::archive::columns::parts::{self, Part};
use crate::archive::tables::Layout;
use crate::db::{Pool, TimeLimited};
use crate::error::Result;
use crate::model::{ArchiveCursor, ServerId};
use crate::query::Texts;
use crate::scoring::Rows;

pub struct Searcher {
    pub(super) archive: Archive,
    readers: Pool,
    pub(super) connection: TimeLimited,
    pub(super) head: ArchiveCursor,
    game_parts: Vec<Part>,
    milestone_parts: Vec<Part>,
}

impl Archive {
    /// None while there is nothing to search. It takes one of the server's turns.
    pub async fn searcher(&self, server: ServerId) -> Result<Option<Searcher>> {
        let Some(database) = self.database.existing().await? else { return Ok(None) };
        let (connection, readers) =
            (database.lookups.begin(server).await?, database.readers.clone());
        // In this order, no part reaches past the head.
        let game_parts = parts::all(&readers, Layout::GAMES).await?;
        let milestone_parts = parts::all(&readers, Layout::MILESTONES).await?;
        let head = self.head().await?.filter(|head| head.last_game + head.last_milestone > 0);
        let archive = self.clone();
        Ok(head.map(|head| Searcher {
            archive,
            readers,
            connection,
            head,
            game_parts,
            milestone_parts,
        }))
    }
}

impl Searcher {
    pub fn has_any(&self, rows: Rows) -> bool {
        Layout::of(rows).last_id(&self.head) > 0
    }

    pub(super) fn parts(&self, table: Layout) -> &[Part] {
        if table == Layout::GAMES { &self.game_parts } else { &self.milestone_parts }
    }

    pub(super) async fn texts(&self, field: Field) -> Result<Arc<Texts>> {
        Ok(self.archive.texts.of(&self.readers, self.head.generation, field.column).await?)
    }
}
