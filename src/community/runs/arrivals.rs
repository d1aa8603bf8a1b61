//! Runs that have been sent but aren't stored yet, such as one whose proof is downloading.
//! An event waits for those that were sent in time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::model::ServerId;
use crate::time::Moment;

/// The server of each, and when it was sent.
#[derive(Default)]
pub struct Arrivals(Mutex<Vec<(ServerId, Moment)>>);

/// Holds back its server's events until it is dropped.
pub struct Arrival<'a> {
    among: &'a Arrivals,
    pub server: ServerId,
    pub sent_at: Moment,
}

impl Arrivals {
    pub fn expect(&self, server: ServerId, sent_at: Moment) -> Arrival<'_> {
        self.expected().push((server, sent_at));
        Arrival { among: self, server, sent_at }
    }

    pub fn any_sent_before(&self, server: ServerId, moment: Moment) -> bool {
        self.expected().iter().any(|&(of, sent_at)| of == server && sent_at < moment)
    }

    fn expected(&self) -> MutexGuard<'_, Vec<(ServerId, Moment)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Arrival<'_> {
    fn drop(&mut self) {
        let mut expected = self.among.expected();
        if let Some(at) = expected.iter().position(|&one| one == (self.server, self.sent_at)) {
            expected.swap_remove(at);
        }
    }
}
