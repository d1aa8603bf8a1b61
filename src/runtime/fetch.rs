//! Reads the files that users point at, within limits of size, time and place.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use backon::{ExponentialBuilder, Retryable};
use reqwest::redirect::Policy;
use reqwest::{Client, StatusCode, Url};
use tokio::fs::File;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncSeekExt, AsyncWriteExt};
use tokio::sync::OnceCell;

use crate::error::Result;
use crate::error::{Refusal, refuse};
use crate::text::markdown::quote;
use crate::text::{self, number};

const DEADLINE: Duration = Duration::from_secs(20);
const MAX_REDIRECTS: usize = 5;
const NO_TEMPORARY_FILE: &str = "can't keep a download in the temporary folder (TMPDIR)";

#[derive(Debug, Clone)]
pub enum Upload {
    /// On Discord's own servers, with the size that it claims.
    Attachment { url: String, size: u64 },
    /// As a member typed it.
    Link(String),
    /// The text of a message.
    Pasted(String),
    /// From the console.
    Path(PathBuf),
}

impl Upload {
    /// Without its folders. Discord keeps a file's name at the end of its address.
    pub fn file_name(&self) -> String {
        match self {
            Self::Attachment { url, .. } | Self::Link(url) => {
                let path = url.split(['?', '#']).next().unwrap_or_default();
                path.rsplit('/').next().unwrap_or_default().to_owned()
            }
            Self::Pasted(_) => "message.txt".to_owned(),
            Self::Path(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

/// A temporary file without a name, which is gone once it is dropped.
pub struct Download {
    file: File,
    pub size: u64,
}

impl Download {
    pub async fn into_file(mut self) -> Result<std::fs::File> {
        self.file.rewind().await.context(NO_TEMPORARY_FILE)?;
        Ok(self.file.into_std().await)
    }

    pub async fn read(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.size as usize);
        self.file.rewind().await.context(NO_TEMPORARY_FILE)?;
        self.file.read_to_end(&mut bytes).await.context(NO_TEMPORARY_FILE)?;
        Ok(bytes)
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Http(#[from] reqwest::Error),
    #[error("it leads to a host that isn't allowed")]
    Elsewhere,
    #[error("{NO_TEMPORARY_FILE}")]
    Disk(#[from] std::io::Error),
}

impl Failure {
    fn may_pass(&self) -> bool {
        match self {
            Self::Http(error) => error.status().map_or(!error.is_redirect(), |status| {
                status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS
            }),
            Self::Elsewhere | Self::Disk(_) => false,
        }
    }
}

#[derive(Clone)]
pub struct Fetcher {
    morgue_hosts: Arc<[Url]>,
    /// Built on first use: loading the root certificates would slow every command-line verb.
    client: Arc<OnceCell<Client>>,
}

impl Fetcher {
    pub fn new(morgue_hosts: &[Url]) -> Self {
        Self { morgue_hosts: morgue_hosts.into(), client: Arc::default() }
    }

    pub async fn fetch(&self, upload: &Upload, limit: u64) -> Result<Download> {
        let download = match upload {
            Upload::Attachment { size, .. } if *size > limit => return Err(too_large(limit).into()),
            Upload::Attachment { url, .. } => self.attachment(url, limit).await?,
            Upload::Link(link) => self.link(link, limit).await?,
            Upload::Pasted(text) => {
                copy(text.as_bytes(), limit).await.context(NO_TEMPORARY_FILE)?
            }
            Upload::Path(path) => {
                let read = async { copy(File::open(path).await?, limit).await };
                read.await.with_context(|| format!("reading {}", path.display()))?
            }
        };
        if download.size > limit { Err(too_large(limit).into()) } else { Ok(download) }
    }

    async fn attachment(&self, url: &str, limit: u64) -> Result<Download> {
        let (client, url) =
            (self.client().await?, Url::parse(url).context("an attachment's link")?);
        match download(client, &url, limit).await {
            Ok(download) => Ok(download),
            // The address is signed, so it stays out of the log.
            Err(Failure::Http(error)) => {
                Err(error.without_url()).context("downloading an attachment")?
            }
            Err(other) => Err(other).context("downloading an attachment")?,
        }
    }

    async fn link(&self, link: &str, limit: u64) -> Result<Download> {
        // Angle brackets are how people stop Discord from previewing a link.
        let Ok(url) = Url::parse(link.trim().trim_matches(['<', '>'])) else {
            return refuse(format!(
                "{} isn't a link. It should start with `https://`.",
                quote(link)
            ));
        };
        let Some(url) = allowed_form(&self.morgue_hosts, url) else {
            return Err(self.not_allowed().into());
        };
        let unanswered = "That site didn't answer. Try again later, or attach the file.";
        let download = download(self.client().await?, &url, limit);
        match tokio::time::timeout(DEADLINE, download).await {
            Ok(Ok(download)) => Ok(download),
            Ok(Err(Failure::Elsewhere)) => Err(self.not_allowed().into()),
            Ok(Err(Failure::Http(error))) => match error.status() {
                Some(status) => {
                    refuse(format!("That link gives “{status}”. Check it, or attach the file."))
                }
                None if error.is_redirect() => {
                    refuse("That link keeps redirecting. Attach the file instead.")
                }
                None => refuse(unanswered),
            },
            Ok(Err(disk @ Failure::Disk(_))) => Err(anyhow::Error::new(disk).into()),
            Err(_) => refuse(unanswered),
        }
    }

    fn not_allowed(&self) -> Refusal {
        let hosts = self.morgue_hosts.iter();
        let hosts = hosts.map(|host| format!("`{}`", host.origin().ascii_serialization()));
        Refusal::new(match text::list(hosts, "or") {
            hosts if hosts.is_empty() => {
                "This bot fetches no links. Attach the file instead.".into()
            }
            hosts => format!("Morgues are fetched only from {hosts}. Attach the file instead."),
        })
    }

    async fn client(&self) -> anyhow::Result<&Client> {
        let hosts = self.morgue_hosts.clone();
        let redirects = Policy::custom(move |attempt| match is_allowed(&hosts, attempt.url()) {
            true => Policy::limited(MAX_REDIRECTS).redirect(attempt),
            false => attempt.stop(),
        });
        let builder = Client::builder().redirect(redirects).timeout(DEADLINE);
        let builder = builder.user_agent(concat!("runeboard/", env!("CARGO_PKG_VERSION")));
        let build = async || anyhow::Ok(tokio::task::spawn_blocking(|| builder.build()).await??);
        self.client.get_or_try_init(build).await
    }
}

fn is_allowed(hosts: &[Url], url: &Url) -> bool {
    let is_plain = url.username().is_empty() && url.password().is_none();
    is_plain && hosts.iter().any(|host| host.origin() == url.origin())
}

/// Old links say `http://` of servers that now have HTTPS.
fn allowed_form(hosts: &[Url], url: Url) -> Option<Url> {
    let mut secure = url.clone();
    let upgraded = url.scheme() == "http" && secure.set_scheme("https").is_ok();
    [Some(url), upgraded.then_some(secure)].into_iter().flatten().find(|url| is_allowed(hosts, url))
}

async fn download(client: &Client, url: &Url, limit: u64) -> Result<Download, Failure> {
    let backoff = ExponentialBuilder::new().with_min_delay(Duration::from_millis(250));
    (|| download_once(client, url, limit)).retry(backoff).when(Failure::may_pass).await
}

/// Stops as soon as it has more than the limit, whatever length was declared.
async fn download_once(client: &Client, url: &Url, limit: u64) -> Result<Download, Failure> {
    let mut response = client.get(url.clone()).send().await?.error_for_status()?;
    if response.status().is_redirection() {
        return Err(Failure::Elsewhere);
    }
    let (mut file, mut size) = (File::from_std(tempfile::tempfile()?), 0);
    while size <= limit
        && let Some(chunk) = response.chunk().await?
    {
        file.write_all(&chunk).await?;
        size += chunk.len() as u64;
    }
    file.flush().await?;
    Ok(Download { file, size })
}

/// Stops just past the limit too, because a file can grow.
async fn copy(source: impl AsyncRead + Unpin, limit: u64) -> std::io::Result<Download> {
    let mut file = File::from_std(tempfile::tempfile()?);
    let size = tokio::io::copy(&mut source.take(limit + 1), &mut file).await?;
    Ok(Download { file, size })
}

fn too_large(limit: u64) -> Refusal {
    let megabytes = number::show((limit / 1_000_000).max(1) as i64);
    Refusal::new(format!("That file is too large: the limit is {megabytes} MB."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_link_is_upgraded_only_to_an_allowed_host() {
        let url = |text| Url::parse(text).unwrap();
        let hosts = ["https://a.example", "http://b.example:8080"].map(url);
        for (link, fetched) in [
            ("http://a.example/m.txt", Some("https://a.example/m.txt")),
            ("http://b.example:8080/m.txt", Some("http://b.example:8080/m.txt")),
            ("http://a.example:8080/m.txt", None),
            ("http://ann@a.example/m.txt", None),
            ("http://c.example/m.txt", None),
            ("ftp://a.example/m.txt", None),
        ] {
            assert_eq!(allowed_form(&hosts, url(link)), fetched.map(url), "{link}");
        }
    }
}
