//! Game servers, and the addresses of their files.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Url;
use serde::Deserialize;

const MAX_SOURCES: usize = 100;
const MAX_NAME_LENGTH: usize = 16;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub name: String,
    pub versions: Versions,
    /// Nobody plays there any more, so each file is read once.
    #[serde(default)]
    pub retired: bool,
    pub logfile: Template,
    pub milestones: Option<Template>,
    pub morgue: Option<Template>,
    pub rcfile: Option<Template>,
}

/// The number after `0.`.
pub type Release = u8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Version {
    Release(Release),
    /// Under the server's own name for it, such as `git`.
    Trunk(String),
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Versions {
    pub releases: BTreeSet<Release>,
    pub trunks: Vec<String>,
}

/// An address with `{v}`, `{nn}`, `{name}` or `{stamp}` in it.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(String);

pub fn built_in() -> &'static [Source] {
    static SOURCES: LazyLock<Vec<Source>> =
        LazyLock::new(|| read(include_str!("sources.toml")).expect("valid sources"));
    &SOURCES
}

pub fn read(toml: &str) -> Result<Vec<Source>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Listing {
        source: Vec<Source>,
    }

    let mut sources = toml::from_str::<Listing>(toml)?.source;
    ensure!(sources.len() <= MAX_SOURCES, "it has more than {MAX_SOURCES} sources");
    let mut names = BTreeSet::new();
    for source in &mut sources {
        source.name = source_name(&source.name)?;
        ensure!(names.insert(source.name.clone()), "{} is there twice", source.name);
    }
    Ok(sources)
}

/// In lower case.
pub fn source_name(text: &str) -> Result<String> {
    ensure!(is_word(text), "a source's name is 1 to {MAX_NAME_LENGTH} letters, digits or dashes");
    Ok(text.to_ascii_lowercase())
}

fn is_word(text: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&text.len())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

pub fn release(text: &str) -> Option<Release> {
    text.strip_prefix("0.")?.parse().ok()
}

impl TryFrom<Vec<String>> for Versions {
    type Error = anyhow::Error;

    fn try_from(listed: Vec<String>) -> Result<Self> {
        ensure!(!listed.is_empty(), "list at least one version");
        let mut versions = Self { releases: BTreeSet::new(), trunks: Vec::new() };
        for text in listed {
            let (first, last) = text.split_once('-').unwrap_or((&text, &text));
            match release(first).zip(release(last)).filter(|(first, last)| first <= last) {
                Some((first, last)) => versions.releases.extend(first..=last),
                None => {
                    ensure!(is_word(&text), "{text:?} isn't like 0.34, 0.30-0.34 or git");
                    versions.trunks.push(text);
                }
            }
        }
        Ok(versions)
    }
}

impl Versions {
    pub fn trunks(&self) -> impl Iterator<Item = Version> {
        self.trunks.iter().cloned().map(Version::Trunk)
    }

    /// The older of the two newest releases.
    pub fn oldest_current(&self) -> Release {
        self.releases.iter().rev().take(2).min().copied().unwrap_or_default()
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Release(minor) => write!(formatter, "0.{minor}"),
            Self::Trunk(name) => formatter.write_str(name),
        }
    }
}

impl TryFrom<String> for Template {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let template = Self(text);
        let sample = |minor, word| {
            let filled = template.filled(&Version::Release(minor), word, word);
            ensure!(
                !filled.contains(['{', '}']),
                "only {{v}}, {{nn}}, {{name}} and {{stamp}} are filled in"
            );
            Url::parse(&filled).context("that isn't an address")
        };
        let (one, other) = (sample(1, "a")?, sample(2, "b")?);
        ensure!(matches!(one.scheme(), "http" | "https"), "it must start with http:// or https://");
        ensure!(one.origin() == other.origin(), "the host must be the same for every file");
        Ok(template)
    }
}

impl Template {
    pub fn log(&self, version: &Version) -> Url {
        self.of_player(version, "", "")
    }

    pub fn of_player(&self, version: &Version, name: &str, stamp: &str) -> Url {
        let name = utf8_percent_encode(name, NON_ALPHANUMERIC).to_string();
        Url::parse(&self.filled(version, &name, stamp)).expect("only a path is filled in")
    }

    /// The address without its path.
    pub fn host(&self) -> Url {
        self.log(&Version::Release(0)).join("/").expect("a web address")
    }

    fn filled(&self, version: &Version, name: &str, stamp: &str) -> String {
        let minor = match version {
            Version::Release(minor) => format!("{minor:02}"),
            Version::Trunk(name) => format!("-{name}"),
        };
        let versioned = self.0.replace("{v}", &version.to_string()).replace("{nn}", &minor);
        versioned.replace("{name}", name).replace("{stamp}", stamp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_filled_in_and_a_name_stays_a_name() {
        let cao = &built_in()[0];
        let log = |version| cao.logfile.log(&version).path().to_owned();
        assert_eq!(log(Version::Release(4)), "/logfile04");
        assert_eq!(log(Version::Trunk("git".into())), "/logfile-git");
        let rcfile = cao.rcfile.as_ref().unwrap().of_player(&Version::Release(34), "../a?{v}", "");
        assert_eq!(rcfile.path(), "/rcfiles/crawl-0.34/%2E%2E%2Fa%3F%7Bv%7D.rc");
    }

    #[test]
    fn a_mistake_in_a_listing_is_named() {
        let good =
            "[[source]]\nname = 'a'\nversions = ['0.33']\nlogfile = 'https://a.example/{v}'\n";
        assert_eq!(read(good).unwrap()[0].versions.oldest_current(), 33);
        for (listing, complaint) in [
            (good.repeat(2), "twice"),
            (good.replace("'a'", "'a b'"), "letters, digits"),
            (good.replace("0.33", "0.34-0.33"), "isn't like 0.34"),
            (good.replace("'0.33'", ""), "at least one"),
            (good.replace("{v}", "{version}"), "only {v}"),
            (good.replace("https", "file"), "http://"),
            (good.replace("a.example", "{name}.example"), "the host"),
            (good.replace("logfile", "logfiles"), "unknown field"),
        ] {
            assert!(read(&listing).unwrap_err().to_string().contains(complaint), "{listing}");
        }
    }
}
