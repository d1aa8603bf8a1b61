//! What the operator sets, in the environment or in `.env`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::Url;

use super::following::Following;
use super::sources;
use crate::model::ShardRange;
use crate::text::date;
use crate::time::Moment;

const MAX_BOTS: usize = 500;
const MAX_TOURNAMENTS: usize = 50;
const PUBLIC_MORGUE_HOSTS: &str = "crawl.akrasiac.org, crawl.dcss.io, crawl.xtahua.com, \
    crawl.project357.org, crawl.kelbi.org, cbro.berotato.org, underhound.eu, \
    archive.nemelex.cards, crawl.roguelikes.gg, crawl-br.roguelikes.gg, data.crawlcosplay.org, \
    http://lazy-life.ddo.jp, http://lazy-life.ddo.jp:8080";

/// Not `Debug`, because it holds secrets.
#[derive(Clone)]
pub struct Settings {
    /// Only serving needs it.
    pub token: Option<String>,
    pub database_url: String,
    pub archive_url: String,
    /// The folder of the archive's column files.
    pub columns: PathBuf,
    pub following: Following,
    /// The public accounts that programs play on, besides the known ones. In lower case.
    pub bots: Vec<String>,
    /// Those that are newer than the bot: each one's release, and its first day.
    pub tournaments: Vec<(String, Moment)>,
    pub api_proxy: Option<Url>,
    /// None: all of them, as many as Discord recommends.
    pub shards: Option<ShardRange>,
    pub morgue_hosts: Vec<Url>,
    pub metrics_addr: Option<SocketAddr>,
    pub log_filter: String,
    /// How long a shard may go without an answered heartbeat, of which three are due in that time.
    pub silence_limit: Duration,
}

impl Settings {
    pub fn from_env() -> Result<Self> {
        match dotenvy::dotenv() {
            // The parser's own message repeats the line, which may be the token's.
            Err(dotenvy::Error::LineParse(..)) => {
                bail!(
                    ".env has a line that isn't NAME=value. Put quotes around a value with spaces."
                )
            }
            Err(error) if !error.not_found() => return Err(error).context("can't read .env"),
            _ => {}
        }
        Self::read(|name| std::env::var(name).ok())
    }

    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let get = |name| {
            variable(name).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
        };
        let hosts = get("RUNEBOARD_MORGUE_HOSTS").unwrap_or(PUBLIC_MORGUE_HOSTS.into());
        let database_url = get("DATABASE_URL").unwrap_or("sqlite://runeboard.db".into());
        let archive_url =
            get("RUNEBOARD_ARCHIVE_URL").unwrap_or_else(|| archive_beside(&database_url));
        Ok(Self {
            token: get("DISCORD_TOKEN").map(|token| token.trim_start_matches("Bot ").to_owned()),
            columns: get("RUNEBOARD_COLUMNS").unwrap_or_else(|| columns_of(&archive_url)).into(),
            archive_url,
            database_url,
            following: Following::read(get)?,
            bots: names(&get("RUNEBOARD_BOTS").unwrap_or_default())
                .context("RUNEBOARD_BOTS must be account names, such as qwtest,robin2")?,
            tournaments: tournaments(&get("RUNEBOARD_TOURNAMENTS").unwrap_or_default()).context(
                "RUNEBOARD_TOURNAMENTS must be releases and first days, such as 0.36=2027-08-06",
            )?,
            api_proxy: get("DISCORD_API_PROXY")
                .map(|text| web_address(&text))
                .transpose()
                .context("DISCORD_API_PROXY must be an address such as http://127.0.0.1:3000")?,
            shards: get("RUNEBOARD_SHARDS")
                .map(|text| shards(&text))
                .transpose()
                .context("RUNEBOARD_SHARDS must be like 0-3/8: the first four of eight shards")?,
            morgue_hosts: origins(&hosts).context(
                "RUNEBOARD_MORGUE_HOSTS must be like https://a.example,http://b.example:8080",
            )?,
            metrics_addr: get("RUNEBOARD_METRICS_ADDR")
                .map(|text| text.to_socket_addrs()?.next().context("the name has no address"))
                .transpose()
                .context("RUNEBOARD_METRICS_ADDR must be an address such as 127.0.0.1:9090")?,
            log_filter: get("RUST_LOG").unwrap_or("info,serenity=warn".into()),
            silence_limit: Duration::from_secs(120),
        })
    }
}

/// `archive.db` beside a SQLite database, or a schema of the same PostgreSQL one.
fn archive_beside(database_url: &str) -> String {
    let Some(file) = database_url.strip_prefix("sqlite:") else { return database_url.to_owned() };
    let path = file.split('?').next().unwrap_or(file);
    let folder = path.trim_end_matches(|c| !std::path::is_separator(c));
    format!("sqlite:{folder}archive.db")
}

/// Beside a SQLite file. For PostgreSQL it is in the working folder, and named for the database.
fn columns_of(archive_url: &str) -> String {
    let address = archive_url.split('?').next().unwrap_or(archive_url);
    match address.strip_prefix("sqlite:") {
        Some(path) => format!("{}.columns", path.strip_prefix("//").unwrap_or(path)),
        None => format!("{}.columns", address.rsplit(['/', '@']).next().unwrap_or_default()),
    }
}

fn tournaments(list: &str) -> Result<Vec<(String, Moment)>> {
    let listed = Vec::from_iter(list.split([',', ' ']).filter(|text| !text.is_empty()));
    ensure!(listed.len() <= MAX_TOURNAMENTS, "it can have {MAX_TOURNAMENTS}");
    let read = |text: &str| {
        let (release, day) = text.split_once('=').with_context(|| format!("{text} has no ="))?;
        ensure!(sources::release(release).is_some(), "{release} isn't a release");
        Ok((release.to_owned(), date::read(day, None)?.moment.midnight()))
    };
    listed.into_iter().map(read).collect()
}

fn names(list: &str) -> Result<Vec<String>> {
    let names = list.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_lowercase);
    let names = Vec::from_iter(names);
    ensure!(names.len() <= MAX_BOTS, "it can have {MAX_BOTS}");
    for name in &names {
        ensure!(name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)), "{name} isn't one");
    }
    Ok(names)
}

fn web_address(text: &str) -> Result<Url> {
    let url = Url::parse(text)?;
    ensure!(matches!(url.scheme(), "http" | "https"), "it doesn't start with http:// or https://");
    Ok(url)
}

fn origins(list: &str) -> Result<Vec<Url>> {
    let origin = |text: &str| {
        let scheme = if text.contains("://") { "" } else { "https://" };
        let url = web_address(&format!("{scheme}{text}"))?;
        // A path would look as if it narrowed what is allowed.
        ensure!(url.path() == "/", "{text} has a path");
        Ok(url)
    };
    list.split(',').map(str::trim).filter(|text| !text.is_empty()).map(origin).collect()
}

fn shards(text: &str) -> Result<ShardRange> {
    let (range, total) = text.split_once('/').context("the total is missing")?;
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let number = |text: &str| text.trim().parse::<u16>();
    let (first, last, total) = (number(first)?, number(last)?, number(total)?);
    ensure!(first <= last && last < total, "shards are numbered from 0 to one below the total");
    Ok(ShardRange { first: first.into(), last: last.into(), total: total.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Settings> {
        Settings::read(|asked| (asked == name).then(|| value.to_owned()))
    }

    #[test]
    fn an_empty_value_is_the_default() {
        let settings = with("DATABASE_URL", " ").unwrap();
        assert_eq!(settings.database_url, "sqlite://runeboard.db");
        assert_eq!(settings.morgue_hosts[0].as_str(), "https://crawl.akrasiac.org/");
        assert!(settings.token.is_none() && settings.shards.is_none());
    }

    #[test]
    fn the_archive_lies_beside_the_database() {
        for (database, archive) in [
            ("sqlite://runeboard.db", "sqlite://archive.db"),
            ("sqlite:runeboard.db", "sqlite:archive.db"),
            ("sqlite:///data/bot.db?vfs=a/b", "sqlite:///data/archive.db"),
            ("postgres://bot@host/runeboard", "postgres://bot@host/runeboard"),
        ] {
            assert_eq!(archive_beside(database), archive);
        }
    }

    #[test]
    fn shards_are_a_range_or_one() {
        for (text, expected) in [("0-3/8", (0, 3, 8)), ("1/2", (1, 1, 2))] {
            let ShardRange { first, last, total } = shards(text).unwrap();
            assert_eq!((first, last, total), expected);
        }
    }

    #[test]
    fn a_bad_value_names_its_setting() {
        let cases = [
            ("RUNEBOARD_SHARDS", "0-8/8"),
            ("RUNEBOARD_SHARDS", "3-1/8"),
            ("RUNEBOARD_SHARDS", "4"),
            ("DISCORD_API_PROXY", "proxy:3000"),
            ("RUNEBOARD_MORGUE_HOSTS", "https://a.example/morgues"),
            ("RUNEBOARD_METRICS_ADDR", "9090"),
            ("RUNEBOARD_BOTS", "qw|xw"),
            ("RUNEBOARD_TOURNAMENTS", "0.36=soon"),
        ];
        for (name, value) in cases {
            assert!(with(name, value).err().unwrap().to_string().starts_with(name), "{value}");
        }
    }
}
