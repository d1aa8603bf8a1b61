//! What the bot knows about, with no SQL and no text for users.
//!
//! The serde and strum spellings here are stored, so they must stay readable.

mod account;
mod attempt;
mod board;
mod deed;
mod event;
mod goal;
mod ids;
mod ladder;
mod league;
mod player;
mod post;
mod preset;
mod ranks;
mod run;
mod search;
mod server;
mod status;
mod task;
mod team;

pub use account::{Account, Accounts, Head, Holding};
pub use attempt::{Attempt, Attempts, Counted, Placing, SpentAttempt, Step};
pub use board::{
    Board, BoardName, BoardQuery, CareerRanking, Entry, Listing, PAGE_SIZE, Page, PageChoice,
    RecordSpan, Standing,
};
pub use deed::{Deed, HistoryOf, Logged, Verb};
pub use event::{AwaitedLogs, Event, EventPlan, Stage};
pub use goal::{Criteria, Goal, Need, Tally};
pub use ids::{
    ChannelId, DeedId, EventId, Id, ImportId, InteractionId, LadderId, MessageId, PostId, PresetId,
    RoleId, RunNumber, SeasonId, ServerId, TaskId, UserId,
};
pub use ladder::{Contest, Ladder, LadderState, Round, Terms};
pub use league::{
    Competition, League, Period, Prize, Repeat, RoleObstacles, Scoring, Season, SeasonStage,
};
pub use player::{Mate, Player, PlayerId, PlayerState};
pub use post::{Backlog, Beaten, CharacterRecord, Due, Milestone, Post, Subject};
pub use preset::Preset;
pub use ranks::rank_in_order;
pub use run::{EqualRows, Evidence, Origin, Provenance, Run, RunsOf};
pub use search::{Scope, Search};
pub use server::{Catalogues, Feed, Presence, Review, Setup, ShardRange, Shards, Trust};
pub use status::Status;
pub use task::{Draft, Fill, Link, Task, Unlink};
