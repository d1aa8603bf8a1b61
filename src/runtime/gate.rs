//! A share of something scarce for each server, so that a busy one queues only behind itself.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Lets a few through at a time for each key, in the order in which they came.
pub struct Gate<K> {
    width: usize,
    lanes: Mutex<HashMap<K, Weak<Semaphore>>>,
}

/// Makes way for the next when it is dropped.
pub type Pass = OwnedSemaphorePermit;

impl<K: Eq + Hash> Gate<K> {
    pub fn new(width: usize) -> Self {
        Self { width, lanes: Mutex::default() }
    }

    pub async fn pass(&self, key: K) -> Pass {
        self.lane(key).acquire_owned().await.expect("a lane is never closed")
    }

    fn lane(&self, key: K) -> Arc<Semaphore> {
        let mut lanes = self.lanes.lock().unwrap_or_else(PoisonError::into_inner);
        lanes.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            lanes.retain(|_, lane| lane.strong_count() > 0);
            let lane = Arc::new(Semaphore::new(self.width));
            lanes.insert(key, Arc::downgrade(&lane));
            lane
        })
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_lane_holds_up_only_its_own_key() {
        let gate = Gate::new(2);
        let (first, _second) = (gate.pass("busy").await, gate.pass("busy").await);
        assert!(gate.pass("busy").now_or_never().is_none());
        assert!(gate.pass("quiet").now_or_never().is_some());
        drop(first);
        assert!(gate.pass("busy").now_or_never().is_some());
    }
}
