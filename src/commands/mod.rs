//! The slash commands, one file each: a [`Request`] in, a [`Reply`] out.

mod board;
mod button_id;
mod call;
mod compare;
mod definition;
mod dispatch;
mod event;
mod help;
mod leaderboard;
mod moderate;
mod morgue;
mod paging;
mod posts;
mod preset;
mod privacy;
mod profile;
mod reply;
mod request;
mod run;
mod score;
mod setup;
mod shares;
mod show;
mod submit;
mod suggest;
mod target;
mod whatif;

pub use definition::{Action, Audience, Command, Parameter, Stored, Takes};
pub use moderate::import_reply;
pub use reply::{Button, File, Form, Outcome, Reply, Style, Suggestion, Visibility};
pub use request::{Argument, ChannelAccess, Input, Member, Request, Upload};

use std::sync::Arc;

use crate::community::{Clock, Community};
use crate::fetch::Fetcher;
use crate::store::Store;
use call::Call;

pub struct Bot {
    pub commands: Vec<Command>,
    pub community: Arc<Community>,
    fetcher: Fetcher,
    shares: shares::Shares,
}

impl Bot {
    pub fn new(store: Store, clock: Clock, fetcher: Fetcher) -> Self {
        let commands = vec![
            score::command(),
            submit::command(),
            leaderboard::command(),
            whatif::command(),
            target::command(),
            compare::command(),
            run::command(),
            profile::command(),
            privacy::command(),
            help::command(),
            moderate::command(),
            board::command(),
            event::command(),
            preset::command(),
            setup::command(),
        ];
        let community = Arc::new(Community::new(store, clock));
        Self { commands, community, fetcher, shares: shares::Shares::new() }
    }
}

#[cfg(test)]
mod tests;
