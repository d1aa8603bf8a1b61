//! The waits that Discord's rate limits ask for.
//!
//! serenity's limiter sleeps through a 429 of any length and never shows its error code, and it
//! keeps every bucket for ever.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use reqwest::header::HeaderMap;
use reqwest::{Method, Response, StatusCode};
use serenity::http::RatelimitingBucket;

const MAX_WAIT: Duration = Duration::from_secs(24 * 3_600);
const USUAL_WAIT: Duration = Duration::from_secs(1);

/// The calls that share a limit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Bucket {
    Global,
    Route(Method, RatelimitingBucket),
}

/// When each bucket that is used up will take calls again.
#[derive(Default)]
pub struct Limits(Mutex<HashMap<Bucket, Instant>>);

impl Limits {
    pub fn wait(&self, bucket: &Bucket) -> Duration {
        let resets = self.resets();
        let reset = resets.get(bucket).max(resets.get(&Bucket::Global));
        reset.map(|reset| reset.saturating_duration_since(Instant::now())).unwrap_or_default()
    }

    pub fn learn(&self, bucket: Bucket, response: &Response) {
        let headers = response.headers();
        let (bucket, wait) = if response.status() == StatusCode::TOO_MANY_REQUESTS {
            let is_global = headers.contains_key("x-ratelimit-global");
            (if is_global { Bucket::Global } else { bucket }, retry_after(headers))
        } else if number(headers, "x-ratelimit-remaining") == Some(0.0) {
            (bucket, seconds(headers, "x-ratelimit-reset-after"))
        } else {
            return;
        };
        let (mut resets, now) = (self.resets(), Instant::now());
        resets.retain(|_, reset| *reset > now);
        resets.insert(bucket, now + wait);
    }

    fn resets(&self) -> MutexGuard<'_, HashMap<Bucket, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn retry_after(headers: &HeaderMap) -> Duration {
    seconds(headers, "retry-after")
}

fn seconds(headers: &HeaderMap, name: &str) -> Duration {
    let wait = number(headers, name).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    wait.unwrap_or(USUAL_WAIT).min(MAX_WAIT)
}

fn number(headers: &HeaderMap, name: &str) -> Option<f64> {
    headers.get(name)?.to_str().ok()?.parse().ok()
}
