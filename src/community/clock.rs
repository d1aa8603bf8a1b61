//! The time, which tests can set.

use std::sync::Arc;

#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> i64 + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> i64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn system() -> Self {
        Self::new(|| jiff::Timestamp::now().as_second())
    }

    /// UTC seconds since 1970.
    pub fn now(&self) -> i64 {
        (self.0)()
    }
}
