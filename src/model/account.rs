//! Accounts on the public game servers, and the members who hold them.

use serde::{Deserialize, Serialize};

use super::Player;
use crate::text;
use crate::time::Moment;

/// A name on a source.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Account {
    pub source: String,
    /// In lower case.
    pub name: String,
}

impl Account {
    pub fn new(source: &str, name: &str) -> Self {
        Self { source: source.to_owned(), name: text::fold(name) }
    }
}

/// A name, on one source or on all of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accounts {
    pub name: String,
    pub source: Option<String>,
}

impl Accounts {
    pub fn includes(&self, account: &Account) -> bool {
        text::fold(&self.name) == account.name
            && self.source.as_ref().is_none_or(|source| *source == account.source)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let sources = self.source.as_ref().zip(other.source.as_ref());
        text::fold(&self.name) == text::fold(&other.name)
            && sources.is_none_or(|(source, other)| source == other)
    }

    /// Each of them, given every source that there is.
    pub fn on(&self, sources: &[String]) -> Vec<Account> {
        let sources = if self.source.is_some() { self.source.as_slice() } else { sources };
        sources.iter().map(|source| Account::new(source, &self.name)).collect()
    }
}

/// A member's hold on accounts in one server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AccountLink {
    pub player: Player,
    pub accounts: Accounts,
    /// By a moderator. Otherwise an rcfile proved it.
    pub vouched: bool,
    /// Games that ended earlier are history, and aren't announced.
    pub linked_at: Moment,
    /// Set if the member has unlinked it during an event of first attempts. It is then still read,
    /// but only for the attempts that had begun.
    pub unlinked_at: Option<Moment>,
    pub taken: ArchiveCursor,
    /// How often the archive may have gained something for it since it was last caught up.
    pub unread: i64,
}

/// A point in the archive's growth. Whatever is committed later has a greater id.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ArchiveCursor {
    /// Ids are comparable only with those of the same generation and of those that follow it.
    pub generation: i64,
    pub last_game: i64,
    pub last_milestone: i64,
}

impl ArchiveCursor {
    /// Before the first game of any archive.
    pub const START: Self = Self { generation: 0, last_game: 0, last_milestone: 0 };
}
