//! The framework that commands are built on: their description, their options, buttons, and dispatch.
//! It names no game.

mod argument;
mod bot;
mod buttons;
mod command;
mod heavy;
mod held;
mod menu;
mod options;
mod own_games;
mod paging;
mod parameter;
pub mod pressed;
mod reply;
mod request;
mod shares;

pub use argument::{Argument, Choice};
pub use bot::Bot;
pub(super) use bot::{authorise, imply_game};
pub use buttons::{
    Asked, BoardId, BoardRef, ButtonId, FiguresForm, LeagueButton, PrizeOf, Purpose, Refinement,
    RunView, SetupStep, Topic,
};
pub use command::{Action, Audience, Call, Command, Target};
pub use menu::{Item, MAX_MENU_ITEMS, Menu, Offers};
pub use options::leading_number;
pub use paging::{Pager, button};
pub use parameter::{GameWords, Opt, PRIVATE, Parameter, RunChoices, Stored, Takes};
pub use reply::{Button, File, Form, Outcome, Question, Reply, Style, Suggestion, Visibility};
pub use request::{ChannelAccess, CommandIds, Input, Request};
