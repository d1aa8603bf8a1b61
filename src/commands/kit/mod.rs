//! The framework that commands are built on: their description, their options, buttons, and dispatch.
//! It names no game.

mod argument;
mod bot;
mod button_id;
mod call;
mod command;
mod heavy;
mod held;
mod league_button;
mod menu;
mod own_games;
mod paging;
mod parameter;
pub mod pressed;
mod reply;
mod request;
mod shares;
mod taps;

pub use argument::{Argument, Choice};
pub use bot::Bot;
pub(super) use bot::{authorise, imply_game};
pub use button_id::{
    Asked, BoardId, BoardRef, ButtonId, FiguresForm, PrizeOf, Purpose, Refinement, RunView,
    SetupStep, Topic,
};
pub use call::{Call, leading_number};
pub use command::{Action, Audience, Command, Target};
pub use league_button::LeagueButton;
pub use menu::{Item, MAX_MENU_ITEMS, Menu, Offers};
pub use paging::{Pager, button};
pub use parameter::{GameWords, Opt, PRIVATE, Parameter, RunChoices, Stored, Takes};
pub use reply::{Button, File, Form, Outcome, Question, Reply, Style, Suggestion, Visibility};
pub use request::{ChannelAccess, CommandIds, Input, Request};
