//! What DCSS has, and has had. `crawl.toml` holds it, and says what each field means.

use std::sync::LazyLock;

use serde::Deserialize;

use super::version::Release;

pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| toml::from_str(include_str!("crawl.toml")).expect("the tables are valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub species: Vec<Part>,
    pub backgrounds: Vec<Part>,
    pub gods: Vec<God>,
    pub branches: Vec<Branch>,
    pub endings: Vec<Ending>,
    pub uniques: Vec<String>,
    pub orcs: Vec<String>,
    pub programs: Vec<String>,
    pub tournaments: Vec<Tournament>,
}

/// Half of a character: a species or a background.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub letters: String,
    pub name: String,
    pub played: Option<Played>,
    pub now: Option<String>,
    pub tenths: Option<u8>,
    pub aptitude: Vec<(Release, i8)>,
    pub not_for: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Played {
    Release,
    Trunk,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct God {
    pub name: String,
    pub also: Vec<String>,
    pub formerly: Vec<String>,
    pub retired: bool,
    pub no_champions: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Branch {
    pub name: String,
    pub long: Option<String>,
    pub also: Vec<String>,
    pub deep: bool,
    pub last: Option<u8>,
    pub entrance: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub name: String,
    pub words: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tournament {
    pub version: String,
    /// In UTC.
    pub start: String,
    #[serde(default = "usual_days")]
    pub days: i64,
    /// Whether games of its version's trunk don't count.
    #[serde(default)]
    pub releases_only: bool,
}

pub fn usual_days() -> i64 {
    16
}
