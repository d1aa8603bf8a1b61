//! Heavy work takes turns by server. Light work takes no turn, so it never waits for one.

use std::hash::Hash;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::gate::{Gate, Pass};

/// A key has one piece of work at a time, running or in the shared queue. So however much one key
/// asks for, another waits for at most one piece of it.
pub struct Turns<K> {
    own: Gate<K>,
    shared: Arc<Semaphore>,
}

/// Ends when it is dropped.
pub struct Turn {
    _shared: Option<Pass>,
    _own: Pass,
}

impl<K: Eq + Hash> Turns<K> {
    pub fn new(at_once: usize) -> Self {
        Self { own: Gate::new(1), shared: Arc::new(Semaphore::new(at_once)) }
    }

    pub async fn take(&self, key: K) -> Turn {
        let own = self.own.pass(key).await;
        let shared = self.shared.clone().acquire_owned().await.expect("the queue is never closed");
        Turn { _shared: Some(shared), _own: own }
    }

    /// For work that is too short to be worth a wait for other keys.
    pub async fn take_own(&self, key: K) -> Turn {
        Turn { _shared: None, _own: self.own.pass(key).await }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_key_that_asks_last_waits_for_one_piece_of_the_others_work() {
        let turns = Turns::new(1);
        let running = turns.take("busy").await;
        let mut waiting = ["busy", "busy", "quiet"].map(|key| Box::pin(turns.take(key)));
        assert!(waiting.iter_mut().all(|turn| turn.now_or_never().is_none()));
        assert!(turns.take_own("small").now_or_never().is_some());

        drop(running);
        let [second, third, quiet] = &mut waiting;
        assert!(second.now_or_never().is_none());
        drop(quiet.now_or_never().expect("the quiet key is next"));
        let _second = second.now_or_never().expect("the busy key goes on in its own order");
        assert!(third.now_or_never().is_none());
    }
}
