//! Polite requests to a game server: one at a time, by name, and as its `robots.txt` allows.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use futures_util::TryStreamExt;
use reqwest::header::{ACCEPT_ENCODING, HeaderMap, RANGE, RETRY_AFTER};
use reqwest::redirect::Policy;
use reqwest::{Client, Response, StatusCode, Url};
use texting_robots::Robot;
use tokio::io::{AsyncBufRead, AsyncReadExt};
use tokio::sync::{Mutex, OnceCell, OwnedMutexGuard};
use tokio::time::{Instant, sleep_until};
use tokio_util::io::StreamReader;

const ROBOT_NAME: &str = "runeboard";
const USER_AGENT: &str =
    concat!("runeboard/", env!("CARGO_PKG_VERSION"), " (a Discord bot for scores)");
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
/// Long, because a server that ignores Range sends a whole file.
const LONGEST_REQUEST: Duration = Duration::from_secs(30 * 60);
const LONGEST_WAIT_ASKED: Duration = Duration::from_secs(24 * 3_600);
const RULES_LAST: Duration = Duration::from_secs(6 * 3_600);
/// What RFC 9309 asks a reader of `robots.txt` to take.
const LARGEST_RULES: u64 = 500 * 1_024;
const MOST_REDIRECTS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("robots.txt bars it")]
    Barred,
    /// This file can't be had, though the host is well.
    #[error("the answer is {0}")]
    Refused(StatusCode),
    #[error("the answer is {0}")]
    Unusable(&'static str),
    /// The whole host should be left alone for a while.
    #[error("the host is failing: {0}")]
    Down(String),
    #[error(transparent)]
    Ours(#[from] anyhow::Error),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Down(anyhow::Error::new(error).root_cause().to_string())
    }
}

#[derive(Default)]
pub struct Hosts {
    /// Built on first use: loading the root certificates would slow every command-line verb.
    client: OnceCell<Client>,
    hosts: std::sync::Mutex<HashMap<Url, Arc<Mutex<Host>>>>,
}

#[derive(Default)]
struct Host {
    /// With the time until which they hold.
    rules: Option<(Robot, Instant)>,
    /// As `Crawl-delay` or `Retry-After` asked.
    not_before: Option<Instant>,
}

/// Nothing else is asked of its host until this is dropped.
pub struct Answer {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Box<dyn AsyncBufRead + Send + Unpin>,
    _turn: OwnedMutexGuard<Host>,
}

impl Hosts {
    /// Any status that isn't the host's own failure is the caller's to judge.
    pub async fn get(&self, address: &Url, range: Option<&str>) -> Result<Answer, Trouble> {
        let client = self.client.get_or_try_init(client).await?;
        let rules_address = address.join("/robots.txt").map_err(anyhow::Error::new)?;
        let host = {
            let mut hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
            hosts.entry(rules_address.clone()).or_default().clone()
        };
        let mut host = host.lock_owned().await;
        if host.rules.as_ref().is_none_or(|(_, until)| *until < Instant::now()) {
            let response = host.send(client.get(rules_address)).await?;
            host.rules = Some((rules(response).await?, Instant::now() + RULES_LAST));
        }
        host.allow(address)?;
        let mut request = client.get(address.clone());
        if let Some(range) = range {
            request = request.header(RANGE, range);
        }
        let response = host.send(request).await?;
        host.allow(response.url())?;
        let (status, headers) = (response.status(), response.headers().clone());
        Ok(Answer { status, headers, body: Box::new(body(response)), _turn: host })
    }
}

impl Host {
    fn allow(&self, address: &Url) -> Result<(), Trouble> {
        let allowed = self.rules.as_ref().is_some_and(|(rules, _)| rules.allowed(address.as_str()));
        if allowed { Ok(()) } else { Err(Trouble::Barred) }
    }

    async fn send(&mut self, request: reqwest::RequestBuilder) -> Result<Response, Trouble> {
        if let Some(not_before) = self.not_before {
            sleep_until(not_before).await;
        }
        // Offsets count plain bytes.
        let response = request.header(ACCEPT_ENCODING, "identity").send().await;
        let response = response.map_err(io::Error::other)?;
        let retry_after = response.headers().get(RETRY_AFTER);
        let retry_after = retry_after.and_then(|header| header.to_str().ok()?.parse().ok());
        let delay = retry_after.or(self.rules.as_ref().and_then(|(rules, _)| rules.delay));
        let delay = delay.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
        self.not_before = delay.map(|delay| Instant::now() + delay.min(LONGEST_WAIT_ASKED));
        match response.status() {
            status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                Err(Trouble::Down(status.to_string()))
            }
            _ => Ok(response),
        }
    }
}

/// A host that has no `robots.txt` allows everything.
async fn rules(response: Response) -> Result<Robot, Trouble> {
    let (is_there, mut text) = (response.status().is_success(), Vec::new());
    body(response).take(LARGEST_RULES).read_to_end(&mut text).await?;
    let rules = Robot::new(ROBOT_NAME, if is_there { &text } else { b"" });
    rules.map_err(|_| Trouble::Down("its robots.txt can't be read".into()))
}

fn body(response: Response) -> impl AsyncBufRead + Send + Unpin {
    StreamReader::new(response.bytes_stream().map_err(io::Error::other))
}

async fn client() -> anyhow::Result<Client> {
    // Another host has other rules, and the operator never named it.
    let redirects = Policy::custom(|attempt| match attempt.previous() {
        [first, later @ ..]
            if later.len() < MOST_REDIRECTS && first.host() == attempt.url().host() =>
        {
            attempt.follow()
        }
        _ => attempt.stop(),
    });
    let client = Client::builder()
        .user_agent(USER_AGENT)
        .redirect(redirects)
        .pool_max_idle_per_host(1)
        .connect_timeout(LONGEST_SILENCE)
        .read_timeout(LONGEST_SILENCE)
        .timeout(LONGEST_REQUEST);
    Ok(tokio::task::spawn_blocking(|| client.build()).await??)
}
