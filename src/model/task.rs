//! Work that takes many transactions. Each stores how far it has got, so a kill loses nothing.

use serde::{Deserialize, Serialize};

use super::{Accounts, BoardSetId, EventId, HistoryId, PlayerId, RunNumber};

/// What is left to do. `from` is the first run that hasn't been looked at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Takes a player off every board, and goes on to `Enter`.
    Clear {
        player: PlayerId,
        #[serde(rename = "deed")]
        history_entry: Option<HistoryId>,
    },
    /// Puts a player's runs on the boards.
    Enter {
        player: PlayerId,
        from: RunNumber,
        #[serde(rename = "deed")]
        history_entry: Option<HistoryId>,
    },
    Link(Link),
    Unlink(Unlink),
    Erase {
        player: PlayerId,
    },
    /// Overwrites what the database's log still holds of erased rows.
    Scrub,
    Fill(Fill),
    /// Deletes the runs of the import that has this line in the history.
    Undo {
        import: HistoryId,
        #[serde(rename = "deed")]
        history_entry: HistoryId,
    },
    /// Scores runs again that older rules scored, a player at a time.
    Rescore {
        after: Option<(PlayerId, RunNumber)>,
    },
}

/// Moves an imported name's runs from whoever holds them to a member.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub name: PlayerId,
    pub holder: PlayerId,
    pub member: PlayerId,
    pub from: RunNumber,
    #[serde(rename = "deed")]
    pub history_entry: HistoryId,
    /// The name that they are under from now on. Unless that is linked, it is the `member` too.
    #[serde(default)]
    pub renamed_to: Option<PlayerId>,
}

/// Takes from a member the runs that some accounts brought them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unlink {
    pub member: PlayerId,
    pub accounts: Accounts,
    /// Otherwise a moderator has taken them away, and their games were never the member's.
    #[serde(default)]
    pub by_member: bool,
    pub from: RunNumber,
    #[serde(rename = "deed")]
    pub history_entry: HistoryId,
}

/// Enters the stored runs on new board sets, and then puts those to use.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fill {
    pub drafts: Vec<Draft>,
    pub from: RunNumber,
    /// A moderator has been told that the event's channel will hear when it is ready.
    pub announce: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    #[serde(rename = "ladder")]
    pub board_set: BoardSetId,
    /// None for a preset's own boards.
    pub event: Option<EventId>,
}
