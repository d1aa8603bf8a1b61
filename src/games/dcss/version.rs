//! Which release's rules a game was played under.

use super::fork;
use crate::error::{Refusal, refuse};
use crate::text::markdown::quote;

/// A release is named by the number after `0.`.
pub type Release = u32;

/// Before this, a winner's score included the value of their pack.
pub const OLDEST_SCORED: Release = 10;
pub const NEWEST: Release = 35;
/// Scoreboards say no more than this of a development build.
pub const TRUNK: &str = "trunk";
const LONGEST: usize = 40;

#[derive(Debug, Clone, Copy)]
pub struct Version {
    major: u32,
    minor: u32,
    development: bool,
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        let (major, rest) = text.split_once('.')?;
        let minor = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        Some(Self {
            major: major.parse::<u8>().ok()?.into(),
            minor: minor.parse::<u8>().ok()?.into(),
            development: rest.contains("-a") || rest.contains("-b"),
        })
    }

    pub fn is_before(self, release: Release) -> bool {
        self.major == 0 && self.minor < release
    }

    /// `0.31`.
    pub fn release(self) -> String {
        format!("{}.{}", self.major, self.minor)
    }

    /// The releases whose rules this build may follow, likeliest first; none if it is too old.
    pub fn rules(self) -> Vec<Release> {
        if self.major > 0 || self.minor > NEWEST {
            return vec![NEWEST];
        }
        let oldest = self.minor.saturating_sub(self.development.into());
        // A build that may still score as 0.9 did can't be checked either.
        if oldest < OLDEST_SCORED {
            return Vec::new();
        }
        (oldest..=self.minor).rev().collect()
    }
}

pub fn releases() -> Vec<String> {
    (OLDEST_SCORED..=NEWEST).rev().map(|minor| format!("0.{minor}")).collect()
}

pub fn read(text: &str) -> Result<String, Refusal> {
    fork::refuse_if_marked(text)?;
    if [TRUNK, "git"].iter().any(|trunk| text.eq_ignore_ascii_case(trunk)) {
        return Ok(TRUNK.to_owned());
    }
    // As the game prints it: `0.34.1 (tiles)`.
    let version = text.split(['(', ' ']).find(|word| word.contains(|c: char| c.is_ascii_digit()));
    let version = version.unwrap_or(text).trim_start_matches(['v', 'V']).replace(',', ".");
    let plain = version.chars().all(|c| c.is_ascii_alphanumeric() || ".-+~".contains(c));
    match version.as_str() {
        // Spreadsheets make these of 0.10, 0.20 and 0.30.
        "0.1" | "0.2" | "0.3" => {
            refuse(format!("“{version}” could be {version}0 or {version}.0. Type one of those."))
        }
        _ if plain && version.len() <= LONGEST && Version::parse(&version).is_some() => {
            refuse_forks(&version).map(|()| version)
        }
        _ => refuse(format!("{} isn't a version. Try 0.33 or 0.33.1.", quote(text))),
    }
}

pub fn read_release(text: &str) -> Result<String, Refusal> {
    read(text).map(release_of)
}

/// `0.31` for `0.31.2`, and `trunk` for itself.
pub fn release_of(version: String) -> String {
    Version::parse(&version).map_or(version, Version::release)
}

/// The releases whose rules a run may follow, likeliest first; none if it is too old.
pub fn rules_of(version: Option<&str>) -> Vec<Release> {
    match version.map(Version::parse) {
        Some(Some(version)) => version.rules(),
        Some(None) => (OLDEST_SCORED..=NEWEST).rev().collect(),
        None => vec![NEWEST],
    }
}

/// Takes a version as a file has it. DCSS may reach 1.0, but bcrawl is far past that.
pub fn refuse_forks(version: &str) -> Result<(), Refusal> {
    fork::refuse_if_marked(version)?;
    match Version::parse(version) {
        Some(Version { major: 1, minor: 10.., .. }) => Err(fork::unknown(version)),
        None if version.starts_with(char::is_alphabetic) && version.contains('.') => {
            Err(fork::unknown(version))
        }
        _ => Ok(()),
    }
}
