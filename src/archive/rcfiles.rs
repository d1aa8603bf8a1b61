//! An account's rcfiles, which only its owner can write.

use std::time::Duration;

use reqwest::{StatusCode, Url};
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

use super::Archive;
use super::host::Trouble;
use crate::runtime::sources::{Source, Version};

/// The rest of a longer file is left unread.
const LARGEST_RCFILE: u64 = 1_000_000;
/// For each file. It includes the wait for the host's one connection.
const DEADLINE: Duration = Duration::from_secs(25);

impl Archive {
    /// False for a source that isn't followed, since the operator hasn't allowed contact with it.
    pub fn has_rcfiles(&self, source: &str) -> bool {
        self.followed(source).is_some_and(|source| source.rcfile.is_some())
    }

    fn followed(&self, name: &str) -> Option<&Source> {
        self.following.sources.iter().find(|source| source.name == name)
    }

    /// The account's rcfiles for trunk and the current releases; none if it has none.
    /// Fails only if there is trouble and not one file to show for it.
    pub async fn rcfiles(&self, source: &str, name: &str) -> Result<Vec<String>, Trouble> {
        let (mut found, mut trouble) = (Vec::new(), None);
        for address in self.rcfile_addresses(source, name).await? {
            let fetched = timeout(DEADLINE, self.rcfile(&address)).await;
            match fetched.unwrap_or_else(|_| Err(Trouble::Down("it is too slow".into()))) {
                Ok(text) => found.extend(text),
                Err(down @ Trouble::Down(_)) => {
                    trouble = Some(down);
                    break;
                }
                Err(other) => trouble = Some(other),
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

    async fn rcfile(&self, address: &Url) -> Result<Option<String>, Trouble> {
        let mut answer = self.hosts.get(address, None).await?;
        let mut text = Vec::new();
        (&mut answer.body).take(LARGEST_RCFILE).read_to_end(&mut text).await?;
        match answer.status {
            StatusCode::OK => Ok(Some(String::from_utf8_lossy(&text).into_owned())),
            StatusCode::NOT_FOUND => Ok(None),
            other => Err(Trouble::Refused(other)),
        }
    }
}
