//! What commands are built from: their description, their options, buttons, and dispatch.

pub mod accounts;
mod argument;
pub mod boards;
mod bot;
mod call;
mod command;
pub mod dungeoneering;
pub mod figures;
mod game_words;
mod heavy;
mod held;
pub mod morgue;
pub mod options;
mod paging;
mod parameter;
pub mod planning;
mod press;
pub mod prize;
mod reply;
mod request;
pub mod searching;
mod shares;
pub mod submitting;
mod suggest;

pub use argument::{Argument, Choice};
pub use bot::Bot;
pub use call::{Call, leading_number};
pub use command::{Action, Audience, Command};
pub use paging::{Pager, button};
pub use parameter::{GameWords, Opt, Parameter, RunChoices, Stored, Takes};
pub use press::{Asked, BoardId, Press, PrizeOf, Purpose, Topic};
pub use reply::{Button, File, Form, Outcome, Question, Reply, Style, Suggestion, Visibility};
pub use request::{ChannelAccess, Input, Request};
