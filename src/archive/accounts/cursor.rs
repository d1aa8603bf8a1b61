//! How far the archive has grown, and whether a reader's place in it still holds.

use anyhow::Result;
use sqlx::{Any, Executor, FromRow};

use crate::archive::Archive;
use crate::model::ArchiveCursor;

#[derive(FromRow)]
pub struct CursorRow {
    generation: i64,
    last_game: i64,
    last_milestone: i64,
}

impl From<CursorRow> for ArchiveCursor {
    fn from(CursorRow { generation, last_game, last_milestone }: CursorRow) -> Self {
        Self { generation, last_game, last_milestone }
    }
}

impl Archive {
    /// None while there is no archive.
    pub async fn head(&self) -> Result<Option<ArchiveCursor>> {
        let Some(readers) = self.database.readers().await? else { return Ok(None) };
        let head: CursorRow = sqlx::query_as("SELECT * FROM head").fetch_one(readers).await?;
        Ok(Some(head.into()))
    }
}

/// Where to go on from after `place`. If the archive has been restored or made anew since, that is
/// as far back as its ids can have been given out again.
pub async fn resume_from(
    db: impl Executor<'_, Database = Any>,
    place: ArchiveCursor,
) -> Result<ArchiveCursor> {
    let query = sqlx::query_as::<_, CursorRow>(
        "SELECT generation, last_game, last_milestone FROM head WHERE generation = $1 UNION ALL
         SELECT generation, last_game, last_milestone FROM past_generations WHERE generation = $1",
    );
    let reached = query.bind(place.generation).fetch_optional(db).await?;
    Ok(reached.map_or(ArchiveCursor::START, |reached| ArchiveCursor {
        last_game: place.last_game.min(reached.last_game),
        last_milestone: place.last_milestone.min(reached.last_milestone),
        ..place
    }))
}
