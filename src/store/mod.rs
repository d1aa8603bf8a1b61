//! The database: SQLite or PostgreSQL, with one set of queries and one file per subject.
//!
//! A [`Db`] reads one server's rows and a [`Tx`] changes them. Both bind that server as `$1`.

mod boards;
mod claim;
mod connect;
mod copy;
mod erasure;
mod events;
mod evidence;
mod history;
mod ladders;
mod membership;
mod players;
mod posts;
mod presets;
mod runs;
mod servers;
mod session;
mod standings;
mod tallies;
mod tasks;

pub use boards::Entry;
pub use claim::Claim;
pub use connect::{Engine, Store, diagnose};
pub use events::{Event, Stage};
pub use evidence::Evidence;
pub use history::{Deed, HistoryOf, Logged};
pub use ladders::{Contest, Ladder, LadderState, Terms};
pub use players::{NOBODY, Player, PlayerId};
pub use posts::{Beaten, BoardQuery, Post, Subject};
pub use presets::Preset;
pub use runs::{Run, RunNumber, RunsOf, Source};
pub use servers::{ChannelId, PURGING, Review, RoleId, ServerId, Setup, Shards};
pub use session::{Db, Tx};
pub use standings::{Board, PAGE_SIZE, Page, PageChoice, Placing};
pub use tasks::{Draft, Fill, Link, Task};

/// Every table, in the order in which a purge empties them, with the rest of its primary key.
const TABLES: [(&str, &str); 14] = [
    ("tasks", "id"),
    ("posts", "id"),
    ("events", "id"),
    ("tallies", "board, last_key"),
    ("bests", "board, slice, player_id"),
    ("entries", "board, player_id, sort_key, run"),
    ("amendments", "event_id, history_id"),
    ("history", "id"),
    ("evidence", "run"),
    ("runs", "number"),
    ("ladders", "id"),
    ("presets", "id"),
    ("players", "player_id"),
    ("servers", "last_id"),
];
