//! The options that name an online account, for `/account` and `/mod account`.

use crate::commands::kit::{Call, Opt, Stored};
use crate::error::{Refusal, Result, refuse};
use crate::model::Accounts;
use crate::text::{self, markdown::quote};

/// The public servers allow 20 characters.
const MAX_NAME_LENGTH: usize = 32;

pub const NAME: Opt<String> = Opt::stored("name", "The account's name", Stored::Account);
pub const SOURCE: Opt<String> =
    Opt::stored("source", "The public server, such as cao", Stored::Source);

pub fn typed(call: &Call) -> Result<Accounts> {
    Ok(read(call.need(NAME)?, call.get(SOURCE))?)
}

pub fn read(name: String, source: Option<String>) -> Result<Accounts, Refusal> {
    let is_plain = |c: char| c.is_alphanumeric() || " _-".contains(c);
    if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) || !name.chars().all(is_plain) {
        return refuse(format!(
            "`name`: {} isn't an account's name. Those have up to {MAX_NAME_LENGTH} letters and digits.",
            quote(&name)
        ));
    }
    let source = source.map(|source| text::fold(&source));
    let is_word = |source: &String| {
        source.len() <= MAX_NAME_LENGTH
            && source.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    match source {
        Some(source) if !is_word(&source) => {
            refuse(format!("`source`: {} isn't a short name such as cao.", quote(&source)))
        }
        source => Ok(Accounts { name, source }),
    }
}

/// For a new link, which would bring nothing from a source that the archive lacks.
pub async fn on_known_source(call: &Call) -> Result<Accounts> {
    Ok(among(typed(call)?, &known_sources(call).await?)?)
}

pub async fn known_sources(call: &Call) -> Result<Vec<String>> {
    let known = call.community().archive.sources().await?;
    if known.is_empty() {
        return refuse(
            "This bot has no online games yet. Its operator can set `RUNEBOARD_FOLLOW`, or load \
             logfiles with `runeboard archive add`.",
        );
    }
    Ok(known)
}

pub fn among(accounts: Accounts, known: &[String]) -> Result<Accounts, Refusal> {
    match &accounts.source {
        Some(source) if !known.contains(source) => refuse(format!(
            "`source`: this bot has no games from {}. Use {}.",
            quote(source),
            text::list(known, "or")
        )),
        _ => Ok(accounts),
    }
}
