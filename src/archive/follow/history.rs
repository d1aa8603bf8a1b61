//! Which games and milestones came as history: they were in a file before it was followed, or
//! before it was read again. They are stored like any others, but are no news.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::place;
use crate::archive::Archive;
use crate::archive::ingest::writer::Writer;
use crate::db::columns::Flag;
use crate::model::ArchiveCursor;
use crate::time::Moment;

/// Ranges of ids.
#[derive(Default)]
pub struct History {
    games: Vec<RangeInclusive<i64>>,
    milestones: Vec<RangeInclusive<i64>>,
}

impl History {
    pub fn has_game(&self, id: i64) -> bool {
        self.games.iter().any(|ids| ids.contains(&id))
    }

    pub fn has_milestone(&self, id: i64) -> bool {
        self.milestones.iter().any(|ids| ids.contains(&id))
    }
}

/// How many bytes at the start of these lines are history.
pub fn length(lines: &[u8], history_up_to: Option<Moment>) -> usize {
    let Some(up_to) = history_up_to else { return 0 };
    let is_later = |line: &&[u8]| place::times(line).all(|time| time > up_to);
    let news = lines.split_inclusive(|&byte| byte == b'\n').rev().take_while(is_later);
    lines.len() - news.map(<[u8]>::len).sum::<usize>()
}

impl Archive {
    /// The history among what has been added since a point.
    pub async fn history_after(&self, point: ArchiveCursor) -> Result<History> {
        let mut history = History::default();
        let Some(readers) = self.database.readers().await? else { return Ok(history) };
        let query = sqlx::query_as::<_, (Flag, i64, i64)>(
            "SELECT of_milestones, first_id, last_id FROM late_history
             WHERE of_milestones = 0 AND last_id > $1 OR of_milestones = 1 AND last_id > $2",
        );
        let query = query.bind(point.last_game).bind(point.last_milestone);
        for (Flag(of_milestones), first, last) in query.fetch_all(readers).await? {
            let ranges = if of_milestones { &mut history.milestones } else { &mut history.games };
            ranges.push(first..=last);
        }
        Ok(history)
    }
}

impl Writer<'_> {
    /// Marks all that this write has added since a point.
    pub(super) async fn mark_as_history(&mut self, since: ArchiveCursor) -> Result<()> {
        for (of_milestones, before, last) in [
            (Flag(false), since.last_game, self.head.last_game),
            (Flag(true), since.last_milestone, self.head.last_milestone),
        ] {
            if last == before {
                continue;
            }
            // A range that ends just before grows, so that a whole load makes few rows.
            for sql in [
                "UPDATE late_history SET last_id = $3 WHERE of_milestones = $1 AND last_id = $2",
                "INSERT INTO late_history (of_milestones, first_id, last_id) VALUES ($1, $2 + 1, $3)
                 ON CONFLICT DO NOTHING",
            ] {
                let query = sqlx::query(sql).bind(of_milestones).bind(before).bind(last);
                query.execute(self.connection()).await?;
            }
        }
        Ok(())
    }
}
