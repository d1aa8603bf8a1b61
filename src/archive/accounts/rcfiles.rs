//! An account's rcfiles, which only its owner can write.

use std::time::Duration;

use reqwest::{StatusCode, Url};
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

use crate::archive::Archive;
use crate::archive::host::{Asker, FetchError, MAX_MEMBERS_WAIT};
use crate::runtime::sources::{Source, Version};

/// The rest of a longer file is left unread.
const LARGEST_RCFILE: u64 = 1_000_000;
/// For each request, besides the waits that the host asks for. It includes the wait for the host's
/// one connection.
const DEADLINE: Duration = Duration::from_secs(25);
/// A member who is about to edit an rcfile isn't kept longer than this for `robots.txt`.
const DEADLINE_FOR_RULES: Duration = Duration::from_secs(8);

/// Why the bot will never read an account's rcfiles, however often it is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// The operator hasn't allowed contact with the source, or hasn't said where they are.
    NoAddress,
    Barred,
    /// Its `Crawl-delay` is longer than a member can be kept waiting.
    TooSlow,
}

impl Archive {
    /// None also if the host doesn't answer just now.
    pub async fn rcfile_obstacle(
        &self,
        source: &str,
        name: &str,
    ) -> anyhow::Result<Option<Obstacle>> {
        let mut obstacle = Obstacle::NoAddress;
        for address in self.rcfile_addresses(source, name).await? {
            let delay = self.hosts.delay_for(&address, Asker::Member);
            obstacle = match timeout(DEADLINE_FOR_RULES, delay).await {
                Ok(Ok(delay)) if delay > MAX_MEMBERS_WAIT => Obstacle::TooSlow,
                Ok(Err(FetchError::Barred)) => Obstacle::Barred,
                _ => return Ok(None),
            };
        }
        Ok(Some(obstacle))
    }

    fn followed(&self, name: &str) -> Option<&Source> {
        self.following.sources.iter().find(|source| source.name == name)
    }

    /// The account's rcfiles for the current releases and trunk, up to the first that is the one
    /// sought. Fails if the host does, or if there is trouble and not one file to show for it.
    pub async fn rcfiles(
        &self,
        source: &str,
        name: &str,
        is_sought: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>, FetchError> {
        let (mut found, mut trouble) = (Vec::new(), None);
        for address in self.rcfile_addresses(source, name).await? {
            match self.rcfile(&address).await {
                Ok(text) => found.extend(text),
                Err(down @ FetchError::Down(_)) => return Err(down),
                Err(other) => trouble = Some(other),
            }
            if found.last().is_some_and(|text| is_sought(text)) {
                break;
            }
        }
        trouble.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }

    /// Newest release first, and trunk last. Addresses need the case that the server logs.
    pub async fn rcfile_addresses(&self, source: &str, name: &str) -> anyhow::Result<Vec<Url>> {
        let Some(source @ Source { rcfile: Some(template), .. }) = self.followed(source) else {
            return Ok(Vec::new());
        };
        let name = self.spelling(&source.name, name).await?.unwrap_or_else(|| name.to_owned());
        let releases = self.releases(source).await?;
        let current = releases.range(source.versions.oldest_current()..).rev().take(3);
        let versions = current.copied().map(Version::Release).chain(source.versions.trunks());
        let mut addresses: Vec<Url> =
            versions.map(|version| template.of_player(&version, &name, "")).collect();
        addresses.dedup();
        Ok(addresses)
    }

    async fn rcfile(&self, address: &Url) -> Result<Option<String>, FetchError> {
        let too_slow = |_| FetchError::Down("it is too slow".into());
        let delay = timeout(DEADLINE, self.hosts.delay_for(address, Asker::Member));
        let delay = delay.await.map_err(too_slow)??.min(MAX_MEMBERS_WAIT);
        timeout(DEADLINE + delay, self.download_rcfile(address)).await.map_err(too_slow)?
    }

    async fn download_rcfile(&self, address: &Url) -> Result<Option<String>, FetchError> {
        let mut answer = self.hosts.get(address, None, Asker::Member).await?;
        let mut text = Vec::new();
        (&mut answer.body).take(LARGEST_RCFILE).read_to_end(&mut text).await?;
        match answer.status {
            StatusCode::OK => Ok(Some(String::from_utf8_lossy(&text).into_owned())),
            StatusCode::NOT_FOUND => Ok(None),
            other => Err(FetchError::Refused(other)),
        }
    }
}
