//! What the operator has asked to follow.

use std::io::Read;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::sources::{self, Release, Source, Template};
use crate::text;

/// Those in play, and then the retired ones whose logs are still served.
const OFFICIAL: [&str; 14] = [
    "cao", "cbr2", "cbrg", "cdi", "cnc", "cpo", "cue", "cxc", "lld", "cbro", "cdo", "cjr", "cszo",
    "rhf",
];
const USUAL_MIN_FREE_MEGABYTES: u32 = 1_000;
const USUAL_SECONDS: u64 = 120;
const MIN_SECONDS: u64 = 30;
const MAX_SECONDS: u64 = 86_400;
const LARGEST_LISTING: u64 = 1_000_000;

#[derive(Debug, Clone)]
pub struct Following {
    /// Empty unless the operator has named some.
    pub sources: Vec<Source>,
    pub since: Since,
    pub milestones_since: MilestonesSince,
    /// The archive stops growing when its disk has less room than this.
    pub min_free_megabytes: u32,
    /// Between polls of a file.
    pub interval: Duration,
}

/// Trunk's one file spans many releases, so only `All` reads it from its beginning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Since {
    /// Each source's two newest releases.
    Recent,
    Release(Release),
    All,
}

/// Which milestone files are read from their beginning. The others are read from now on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MilestonesSince {
    Now,
    NewestRelease,
    Release(Release),
    All,
}

impl Default for Following {
    fn default() -> Self {
        Self {
            sources: Vec::new(),
            since: Since::All,
            milestones_since: MilestonesSince::NewestRelease,
            min_free_megabytes: USUAL_MIN_FREE_MEGABYTES,
            interval: Duration::from_secs(USUAL_SECONDS),
        }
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
                "recent" => Since::Recent,
                other => sources::release(other).map(Since::Release).context(
                    "RUNEBOARD_FOLLOW_SINCE must be a release such as 0.30, recent or all",
                )?,
            };
        }
        if let Some(text) = setting("RUNEBOARD_MILESTONES_SINCE") {
            following.milestones_since = match text.to_lowercase().as_str() {
                "all" => MilestonesSince::All,
                "now" => MilestonesSince::Now,
                other => sources::release(other).map(MilestonesSince::Release).context(
                    "RUNEBOARD_MILESTONES_SINCE must be a release such as 0.30, all or now",
                )?,
            };
        }
        if let Some(text) = setting("RUNEBOARD_MIN_FREE_MB") {
            following.min_free_megabytes = text.parse().ok().with_context(|| {
                format!("RUNEBOARD_MIN_FREE_MB must be a number from 0 to {}", u32::MAX)
            })?;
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

    /// Whether the operator has chosen some of the official sources, and not all. A list that has
    /// none of the built-in names is of other servers, and lacks nothing.
    pub fn lacks_official_sources(&self) -> bool {
        let is_followed = |name: &str| self.sources.iter().any(|source| source.name == name);
        sources::built_in().iter().any(|source| is_followed(&source.name))
            && !OFFICIAL.into_iter().all(is_followed)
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
    fn only_a_choice_among_the_official_sources_lacks_some() {
        let lacks = |follow| read(follow, ("", "")).unwrap().lacks_official_sources();
        assert_eq!(["official", "official,crg", "cao,cdi"].map(lacks), [false, false, true]);
    }

    #[test]
    fn a_bad_value_names_its_setting() {
        for (name, value) in [
            ("RUNEBOARD_FOLLOW_SINCE", "30"),
            ("RUNEBOARD_MILESTONES_SINCE", "recent"),
            ("RUNEBOARD_MIN_FREE_MB", "1GB"),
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
