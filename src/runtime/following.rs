//! What the operator has asked to follow.

use std::io::Read;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::sources::{self, Release, Source, Template};
use crate::text;

const OFFICIAL: [&str; 9] = ["cao", "cbr2", "cbrg", "cdi", "cnc", "cpo", "cue", "cxc", "lld"];
const USUAL_SECONDS: u64 = 120;
const MIN_SECONDS: u64 = 30;
const MAX_SECONDS: u64 = 86_400;
const LARGEST_LISTING: u64 = 1_000_000;

#[derive(Debug, Clone)]
pub struct Following {
    /// Empty unless the operator has named some.
    pub sources: Vec<Source>,
    pub since: Since,
    /// Between polls of a file.
    pub interval: Duration,
}

/// Trunk's one file spans many releases, so only `All` reads it from its beginning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Since {
    TwoNewest,
    Release(Release),
    All,
}

impl Default for Following {
    fn default() -> Self {
        let interval = Duration::from_secs(USUAL_SECONDS);
        Self { sources: Vec::new(), since: Since::TwoNewest, interval }
    }
}

impl Following {
    pub fn read(setting: impl Fn(&'static str) -> Option<String>) -> Result<Self> {
        let mut following = Self::default();
        if let Some(text) = setting("RUNEBOARD_FOLLOW") {
            following.sources = chosen(&text).context(
                "RUNEBOARD_FOLLOW must be official, names such as cao,cdi, or a .toml file",
            )?;
        }
        if let Some(text) = setting("RUNEBOARD_FOLLOW_SINCE") {
            following.since = match text.to_lowercase().as_str() {
                "all" => Since::All,
                other => sources::release(other)
                    .map(Since::Release)
                    .context("RUNEBOARD_FOLLOW_SINCE must be a release such as 0.30, or all")?,
            };
        }
        if let Some(text) = setting("RUNEBOARD_FOLLOW_SECONDS") {
            let fewest = if following.logs().all(is_loopback) { 1 } else { MIN_SECONDS };
            let seconds = text.parse().ok().filter(|given| (fewest..=MAX_SECONDS).contains(given));
            following.interval = seconds.map(Duration::from_secs).with_context(|| {
                format!("RUNEBOARD_FOLLOW_SECONDS must be from {fewest} to {MAX_SECONDS}")
            })?;
        }
        Ok(following)
    }

    /// The address of every source's logfiles and milestones.
    pub fn logs(&self) -> impl Iterator<Item = &Template> {
        self.sources.iter().flat_map(|source| source.milestones.iter().chain([&source.logfile]))
    }
}

fn chosen(text: &str) -> Result<Vec<Source>> {
    if text.ends_with(".toml") {
        let file = std::fs::File::open(text).with_context(|| format!("can't open {text}"))?;
        let listing = std::io::read_to_string(file.take(LARGEST_LISTING + 1))?;
        ensure!(listing.len() as u64 <= LARGEST_LISTING, "{text} is over 1 MB");
        return sources::read(&listing).with_context(|| format!("can't use {text}"));
    }
    let (text, known) = (text.to_lowercase(), sources::built_in());
    let mut names = Vec::new();
    for name in text.split(',').map(str::trim) {
        match name {
            "official" => names.extend(OFFICIAL),
            name => names.push(name),
        }
    }
    for name in &names {
        let all = || known.iter().map(|source| &source.name);
        ensure!(all().any(|known| known == name), "{name:?} isn't {}", text::list(all(), "or"));
    }
    Ok(known.iter().filter(|source| names.contains(&source.name.as_str())).cloned().collect())
}

fn is_loopback(template: &Template) -> bool {
    match template.host().host_str().unwrap_or_default().trim_matches(['[', ']']) {
        "localhost" => true,
        host => host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(follow: &str, (name, value): (&str, &str)) -> Result<Following> {
        Following::read(|asked| match asked {
            "RUNEBOARD_FOLLOW" => Some(follow.to_owned()),
            _ => (asked == name).then(|| value.to_owned()),
        })
    }

    #[test]
    fn nothing_is_followed_until_it_is_named() {
        assert!(Following::read(|_| None).unwrap().sources.is_empty());
        let names = |follow| -> Vec<String> {
            let sources = read(follow, ("RUNEBOARD_FOLLOW_SINCE", "all")).unwrap().sources;
            sources.into_iter().map(|source| source.name).collect()
        };
        assert_eq!(names("official"), OFFICIAL);
        assert_eq!(names("CDI, cao,cdi"), ["cao", "cdi"]);
    }

    #[test]
    fn a_bad_value_names_its_setting() {
        for (name, value) in [
            ("RUNEBOARD_FOLLOW_SINCE", "30"),
            ("RUNEBOARD_FOLLOW_SECONDS", "29"),
            ("RUNEBOARD_FOLLOW_SECONDS", "86401"),
        ] {
            assert!(read("cao", (name, value)).unwrap_err().to_string().starts_with(name));
        }
        for (follow, complaint) in [("coa", "isn't cao, cbr2"), ("absent.toml", "can't open")] {
            let error = read(follow, ("RUNEBOARD_FOLLOW_SECONDS", "30")).unwrap_err();
            assert!(format!("{error:#}").contains(complaint), "{error:#}");
        }
    }
}
