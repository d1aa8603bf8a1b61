//! What the bot knows about, with no SQL and no text for users.
//!
//! The serde and strum spellings here are stored, so they must stay readable.

mod account;
mod attempt;
mod board;
mod board_set;
mod category;
mod clan;
mod event;
mod goal;
mod history;
mod ids;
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

pub use account::{Account, AccountLink, Accounts, ArchiveCursor};
pub use attempt::{Attempt, Counted, Earnings, Milestone, Placing, SpentAttempt};
pub use board::{
    Board, BoardName, BoardQuery, CareerRanking, Entry, Listing, PAGE_SIZE, Page, PageChoice,
    RecordSpan, Standing,
};
pub use board_set::{Attempts, BoardSet, BoardSetSpec, BoardSetState, EventRules, Round};
pub use category::{Aggregate, Category, Share};
pub use clan::{Clan, Entrants, Membership};
pub use event::{AwaitedLogs, Event, EventPlan, Stage};
pub use goal::{Criteria, Goal, GoalScore, Need};
pub use history::{HistoryEntry, HistoryLine, HistoryOf, Verb};
pub use ids::{
    BoardSetId, ChannelId, ClanId, EventId, HistoryId, Id, ImportId, InteractionId, MessageId,
    PostId, PresetId, RoleId, RunNumber, SeasonId, ServerId, TaskId, UserId,
};
pub use league::{
    Competition, League, Period, Prize, Repeat, RoleObstacles, Scoring, Season, SeasonStage,
};
pub use player::{Mate, Player, PlayerId, PlayerState};
pub use post::{Backlog, Beaten, CharacterRecord, Due, MilestoneNews, Post, Subject};
pub use preset::Preset;
pub use ranks::rank_in_order;
pub use run::{EqualRows, Evidence, Origin, Provenance, Run, RunsOf};
pub use search::{Scope, Search};
pub use server::{
    Catalogues, Feed, Presence, Registration, Review, Setup, ShardRange, Shards, Trust,
};
pub use status::Status;
pub use task::{Draft, Fill, Link, Task, Unlink};
