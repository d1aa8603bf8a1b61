//! Polite requests to a game server: one at a time, by name, and as its `robots.txt` allows.

mod directions;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use futures_util::TryStreamExt;
use reqwest::header::{ACCEPT_ENCODING, HeaderMap, RANGE};
use reqwest::redirect::Policy;
use reqwest::{Client, Response, StatusCode, Url};
use texting_robots::Robot;
use tokio::io::{AsyncBufRead, AsyncReadExt};
use tokio::sync::{Mutex, OnceCell, OwnedMutexGuard};
use tokio::time::{Instant, sleep_until};
use tokio_util::io::StreamReader;

use directions::{is_local, redirection, retry_after};

const ROBOT_NAME: &str = "runeboard";
const USER_AGENT: &str =
    concat!("runeboard/", env!("CARGO_PKG_VERSION"), " (a Discord bot for scores)");
const MAX_SILENCE: Duration = Duration::from_secs(20);
/// Long, because a server that ignores Range sends a whole file.
const MAX_REQUEST_TIME: Duration = Duration::from_secs(30 * 60);
const MAX_WAIT_ASKED: Duration = Duration::from_secs(24 * 3_600);
/// The longest that a member is kept waiting for one request, because the host has asked it.
pub const MAX_MEMBERS_WAIT: Duration = Duration::from_secs(120);
const RULES_LAST: Duration = Duration::from_secs(6 * 3_600);
/// These two are what RFC 9309 asks a reader of `robots.txt` to take.
const LARGEST_RULES: u64 = 500 * 1_024;
const MAX_REDIRECTS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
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

impl From<io::Error> for FetchError {
    fn from(error: io::Error) -> Self {
        Self::Down(anyhow::Error::new(error).root_cause().to_string())
    }
}

/// Whom a request is for. When the host asks for a wait, a member gets the next turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    Follower,
    Member,
}

#[derive(Default)]
pub struct Hosts {
    /// Built on first use: loading the root certificates would slow every command-line verb.
    client: OnceCell<Client>,
    hosts: std::sync::Mutex<HashMap<Url, Arc<Host>>>,
}

#[derive(Default)]
struct Host {
    /// With the time until which they hold.
    rules: Mutex<Option<(Arc<Robot>, Instant)>>,
    pace: Arc<Mutex<Pace>>,
}

#[derive(Default)]
struct Pace {
    crawl_delay: Duration,
    /// As `Crawl-delay` or `Retry-After` asked.
    not_before: Option<Instant>,
}

/// Nothing else is asked of its host until this is dropped.
pub struct Answer {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Box<dyn AsyncBufRead + Send + Unpin>,
    _turn: OwnedMutexGuard<Pace>,
}

impl Hosts {
    /// Any status that isn't the host's own failure is the caller's to judge.
    pub async fn get(
        &self,
        address: &Url,
        range: Option<&str>,
        asker: Asker,
    ) -> Result<Answer, FetchError> {
        let (host, rules) = self.rules_for(address, asker).await?;
        let (mut address, mut redirects) = (address.clone(), 0);
        loop {
            if !rules.allowed(address.as_str()) {
                return Err(FetchError::Barred);
            }
            let mut turn = host.turn(asker).await?;
            let response = turn.send(self.client().await?, &address, range).await?;
            match redirection(&response) {
                // Another host has other rules, and the operator never named it.
                Some(next) if next.host() == address.host() && redirects < MAX_REDIRECTS => {
                    (address, redirects) = (next, redirects + 1);
                }
                _ => {
                    let (status, headers) = (response.status(), response.headers().clone());
                    let body = Box::new(body(response));
                    return Ok(Answer { status, headers, body, _turn: turn });
                }
            }
        }
    }

    /// The wait that the host wants between requests, if it allows this one at all.
    pub async fn delay_for(&self, address: &Url, asker: Asker) -> Result<Duration, FetchError> {
        let (_, rules) = self.rules_for(address, asker).await?;
        if rules.allowed(address.as_str()) {
            Ok(crawl_delay(&rules))
        } else {
            Err(FetchError::Barred)
        }
    }

    async fn rules_for(
        &self,
        address: &Url,
        asker: Asker,
    ) -> Result<(Arc<Host>, Arc<Robot>), FetchError> {
        let address = address.join("/robots.txt").map_err(anyhow::Error::new)?;
        let host = {
            let mut hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
            hosts.entry(address.clone()).or_default().clone()
        };
        let mut known = host.rules.lock().await;
        let rules = match &*known {
            Some((rules, until)) if Instant::now() <= *until => rules.clone(),
            _ => {
                let mut turn = host.turn(asker).await?;
                let rules = Arc::new(turn.fetch_rules(self.client().await?, &address).await?);
                turn.crawl_delay = crawl_delay(&rules);
                *known = Some((rules.clone(), Instant::now() + RULES_LAST));
                rules
            }
        };
        drop(known);
        Ok((host, rules))
    }

    async fn client(&self) -> anyhow::Result<&Client> {
        let build = async || {
            let client = Client::builder()
                .user_agent(USER_AGENT)
                .redirect(Policy::none())
                .pool_max_idle_per_host(1)
                .connect_timeout(MAX_SILENCE)
                .read_timeout(MAX_SILENCE)
                .timeout(MAX_REQUEST_TIME);
            anyhow::Ok(tokio::task::spawn_blocking(|| client.build()).await??)
        };
        self.client.get_or_try_init(build).await
    }
}

impl Host {
    /// Returns when a request may be sent. Only a member holds the turn while waiting for that.
    async fn turn(&self, asker: Asker) -> Result<OwnedMutexGuard<Pace>, FetchError> {
        loop {
            let (turn, now) = (self.pace.clone().lock_owned().await, Instant::now());
            let Some(not_before) = turn.not_before.filter(|&it| it > now) else { return Ok(turn) };
            if asker == Asker::Follower {
                drop(turn);
                sleep_until(not_before).await;
            } else if not_before - now > MAX_MEMBERS_WAIT {
                let minutes = (not_before - now).as_secs().div_ceil(60);
                return Err(FetchError::Down(format!(
                    "it wants no requests for {minutes} minutes"
                )));
            } else {
                sleep_until(not_before).await;
                return Ok(turn);
            }
        }
    }
}

impl Pace {
    async fn send(
        &mut self,
        client: &Client,
        address: &Url,
        range: Option<&str>,
    ) -> Result<Response, FetchError> {
        // Offsets count plain bytes.
        let mut request = client.get(address.clone()).header(ACCEPT_ENCODING, "identity");
        if let Some(range) = range {
            request = request.header(RANGE, range);
        }
        let response = request.send().await.map_err(io::Error::other)?;
        let wait = retry_after(response.headers()).unwrap_or_default().min(MAX_WAIT_ASKED);
        self.not_before = Some(Instant::now() + wait.max(self.crawl_delay));
        match response.status() {
            status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                Err(FetchError::Down(status.to_string()))
            }
            _ => Ok(response),
        }
    }

    /// A host that has no `robots.txt` allows everything. One that sends the bot elsewhere for it
    /// has the rules that are found there.
    async fn fetch_rules(&mut self, client: &Client, first: &Url) -> Result<Robot, FetchError> {
        let unreadable = |why: &str| FetchError::Down(format!("its robots.txt {why}"));
        let mut address = first.clone();
        for _ in 0..=MAX_REDIRECTS {
            let response = self.send(client, &address, None).await?;
            if !response.status().is_redirection() {
                let (is_there, mut text) = (response.status().is_success(), Vec::new());
                body(response).take(LARGEST_RULES).read_to_end(&mut text).await?;
                let rules = Robot::new(ROBOT_NAME, if is_there { &text } else { b"" });
                return rules.map_err(|_| unreadable("can't be read"));
            }
            address = redirection(&response).ok_or_else(|| unreadable("redirects to nowhere"))?;
            if address.host() != first.host() && is_local(&address).await && !is_local(first).await
            {
                return Err(unreadable("redirects to a private network"));
            }
        }
        Err(unreadable("redirects too often"))
    }
}

fn crawl_delay(rules: &Robot) -> Duration {
    let delay = rules.delay.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
    delay.unwrap_or_default().min(MAX_WAIT_ASKED)
}

fn body(response: Response) -> impl AsyncBufRead + Send + Unpin {
    StreamReader::new(response.bytes_stream().map_err(io::Error::other))
}
