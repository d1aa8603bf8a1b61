//! Messages that the bot owes a channel, or keeps current in one.

use serde::{Deserialize, Serialize};

use super::{
    BoardQuery, ChannelId, Competition, EventId, MessageId, PlayerId, PostId, RunNumber, SeasonId,
    ServerId, Stage,
};
use crate::time::Moment;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Post {
    pub server: ServerId,
    pub id: PostId,
    pub subject: Subject,
    pub channel: ChannelId,
    /// Counts changes, so that one made while a message is on its way isn't missed.
    pub revision: i64,
    /// When it has changed, it is due now. A later moment is only for checking on its message.
    pub due: Due,
    /// Keeps edits apart, and puts off another try after a failure.
    pub allowed: Due,
    pub message: Option<MessageId>,
    pub digest: Option<i64>,
    /// Set while it is unknown whether Discord made the message.
    pub attempted_at: Option<Moment>,
    pub reposted_at: Option<Moment>,
    pub failures: i64,
    pub pinned: bool,
    /// Why nothing can be sent, for `/setup`.
    pub paused: Option<String>,
}

impl Post {
    /// The one reason for a pause that `/setup` can check for itself.
    pub const LACKS_PERMISSION: &str = "the bot lacks permission there";
}

/// When a job should next look at a post or an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Due {
    Now,
    At(Moment),
    /// Until something wakes it.
    Never,
}

/// What a post is about. Its text is written when it is sent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Board(BoardQuery),
    /// A live board too.
    Standings(Competition),
    ClanStandings(Competition),
    SeasonResults {
        season: SeasonId,
    },
    /// Wipes a live board's message, whose names could no longer be erased otherwise.
    RemovedBoard,
    Review {
        run: RunNumber,
    },
    Record {
        run: RunNumber,
        beaten: Vec<Beaten>,
    },
    Event {
        event: EventId,
        stage: Stage,
    },
    /// An event has counted the runs from before it was created.
    EventReady {
        event: EventId,
    },
    /// An online game, in the feed.
    Game {
        run: RunNumber,
        beaten: Vec<Beaten>,
        character_record: Option<CharacterRecord>,
    },
    Milestone {
        player: PlayerId,
        milestone: MilestoneNews,
    },
    /// Wipes a milestone's message, once its player is erased.
    ErasedMilestone,
    Backlog(Backlog),
    Welcome,
}

/// A rune or the Orb, in the log's own words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MilestoneNews {
    /// Such as `found a silver rune of Zot.`
    pub sentence: String,
    /// Such as `Level 19 Minotaur Fighter`.
    pub character: String,
    pub turns: i64,
    pub reached: Moment,
}

/// The news that came too late, or too much at once, to be posted piece by piece.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backlog {
    pub last_added_to: Moment,
    pub wins: i64,
    pub records: i64,
    pub late_deaths: i64,
    pub milestones: i64,
    /// The score key and number of its best games, in order.
    pub best: Vec<(i64, RunNumber)>,
}

/// A board whose record has fallen, and the run that held it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beaten {
    pub ranking: String,
    pub previous: Option<RunNumber>,
}

/// The best score of a kind of character has fallen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct CharacterRecord {
    /// The run that had it.
    pub previous: Option<RunNumber>,
}
