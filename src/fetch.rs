//! Reads the files that users point at, within limits of size, time and place.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use reqwest::redirect::Policy;
use reqwest::{Client, Response, Url};
use tokio::io::AsyncReadExt;
use tokio::sync::OnceCell;

use crate::error::Result;
use crate::refusal::{Refusal, refuse};
use crate::text::markdown::quote;
use crate::text::{self, number};

const DEADLINE: Duration = Duration::from_secs(20);
const MOST_REDIRECTS: usize = 5;

#[derive(Debug, Clone)]
pub struct Upload {
    /// As claimed, before any download.
    pub size: u64,
    pub location: Location,
}

#[derive(Debug, Clone)]
pub enum Location {
    Url(String),
    Path(PathBuf),
}

#[derive(Clone)]
pub struct Fetcher {
    morgue_hosts: Vec<Url>,
    /// Built on first use: loading the root certificates would slow every command-line verb.
    client: Arc<OnceCell<Client>>,
}

impl Fetcher {
    pub fn new(morgue_hosts: &[Url]) -> Self {
        Self { morgue_hosts: morgue_hosts.to_vec(), client: Arc::default() }
    }

    pub async fn upload(&self, upload: &Upload, limit: u64) -> Result<Vec<u8>> {
        if upload.size > limit {
            return Err(too_large(limit).into());
        }
        let bytes = match &upload.location {
            Location::Path(path) => read_file(path, limit).await?,
            Location::Url(url) => {
                let request = self.client().await?.get(url);
                let download =
                    async { read_body(request.send().await?.error_for_status()?, limit).await };
                // The address is signed, so it stays out of the log.
                let downloaded = download.await.map_err(reqwest::Error::without_url);
                downloaded.context("downloading an attachment")?
            }
        };
        within(bytes, limit)
    }

    pub async fn morgue(&self, url: &str, limit: u64) -> Result<Vec<u8>> {
        // Angle brackets are how people stop Discord from previewing a link.
        let Ok(url) = Url::parse(url.trim().trim_matches(['<', '>'])) else {
            return refuse(format!(
                "{} isn't a link. It should start with `https://`.",
                quote(url)
            ));
        };
        let download = tokio::time::timeout(DEADLINE, self.follow(url, limit)).await;
        within(download.map_err(|_| unanswered())??, limit)
    }

    async fn follow(&self, mut url: Url, limit: u64) -> Result<Vec<u8>> {
        for _ in 0..=MOST_REDIRECTS {
            self.allow(&url)?;
            let response = self.client().await?.get(url.clone()).send().await;
            let response = response.map_err(|_| unanswered())?;
            let status = response.status();
            if status.is_success() {
                return Ok(read_body(response, limit).await.map_err(|_| unanswered())?);
            }
            let location = response.headers().get("location").filter(|_| status.is_redirection());
            match location.and_then(|location| url.join(location.to_str().ok()?).ok()) {
                Some(next) => url = next,
                None => {
                    return refuse(format!(
                        "That link gives “{status}”. Check it, or attach the file."
                    ));
                }
            }
        }
        refuse("That link keeps redirecting. Attach the file instead.")
    }

    fn allow(&self, url: &Url) -> Result<(), Refusal> {
        let plain = url.username().is_empty() && url.password().is_none();
        if plain && self.morgue_hosts.iter().any(|host| host.origin() == url.origin()) {
            return Ok(());
        }
        let hosts = self
            .morgue_hosts
            .iter()
            .map(|host| format!("`{}`", host.origin().ascii_serialization()));
        match text::list(hosts, "or") {
            hosts if hosts.is_empty() => {
                refuse("This bot fetches no links. Attach the file instead.")
            }
            hosts => {
                refuse(format!("Morgues are fetched only from {hosts}. Attach the file instead."))
            }
        }
    }

    async fn client(&self) -> anyhow::Result<&Client> {
        // Redirects are followed by hand, so that each step is checked.
        let builder = Client::builder().redirect(Policy::none()).timeout(DEADLINE);
        let builder = builder.user_agent(concat!("runeboard/", env!("CARGO_PKG_VERSION")));
        let build = async || anyhow::Ok(tokio::task::spawn_blocking(|| builder.build()).await??);
        self.client.get_or_try_init(build).await
    }
}

/// Stops as soon as it has more than the limit, whatever length was declared.
async fn read_body(mut response: Response, limit: u64) -> reqwest::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() as u64 <= limit
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// Stops just past the limit too, because a pipe or a device has no size to check first.
async fn read_file(path: &Path, limit: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        async { tokio::fs::File::open(path).await?.take(limit + 1).read_to_end(&mut bytes).await };
    read.await.with_context(|| format!("reading {}", path.display()))?;
    Ok(bytes)
}

fn within(bytes: Vec<u8>, limit: u64) -> Result<Vec<u8>> {
    if bytes.len() as u64 > limit { Err(too_large(limit).into()) } else { Ok(bytes) }
}

fn too_large(limit: u64) -> Refusal {
    let megabytes = number::show((limit / 1_000_000).max(1) as i64);
    Refusal::new(format!("That file is too large: the limit is {megabytes} MB."))
}

fn unanswered() -> Refusal {
    Refusal::new("That site didn't answer. Try again later, or attach the file.")
}
