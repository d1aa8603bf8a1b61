//! How many players the largest boards had a moment ago.
//!
//! Counting them is much of a page's cost, and only its footer and the number of its last page
//! depend on the count. Rows and ranks are never cached.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Board, ServerId};

/// A smaller board is quick to count, and its readers would notice one player missing.
const LARGE: i64 = 1_000;
const FRESH_FOR: Duration = Duration::from_secs(1);

type Counts = HashMap<(ServerId, Board), (i64, Instant)>;

#[derive(Clone, Default)]
pub struct Sizes(Arc<Mutex<Counts>>);

impl Sizes {
    pub fn recall(&self, server: ServerId, board: &Board, now: Instant) -> Option<i64> {
        let (players, counted_at) = *self.counts().get(&(server, board.clone()))?;
        (now < counted_at + FRESH_FOR).then_some(players)
    }

    pub fn note(&self, server: ServerId, board: &Board, players: i64, now: Instant) {
        if players >= LARGE {
            let mut counts = self.counts();
            counts.retain(|_, (_, counted_at)| now < *counted_at + FRESH_FOR);
            counts.insert((server, board.clone()), (players, now));
        }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_board_is_remembered_and_only_for_a_second() {
        let (sizes, board, now) = (Sizes::default(), Board::whole("a".to_owned()), Instant::now());
        sizes.note(1, &board, 999, now);
        sizes.note(2, &board, 1_000, now);
        assert_eq!(sizes.recall(1, &board, now), None);
        assert_eq!(sizes.recall(2, &board, now + Duration::from_millis(999)), Some(1_000));
        assert_eq!(sizes.recall(2, &board, now + Duration::from_secs(1)), None);
    }
}
