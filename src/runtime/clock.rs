//! The time, which tests can set.

use std::sync::Arc;

use crate::time::Moment;

#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Moment + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Moment + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn system() -> Self {
        Self::new(|| Moment::from_unix(jiff::Timestamp::now().as_second()))
    }

    pub fn now(&self) -> Moment {
        (self.0)()
    }
}
