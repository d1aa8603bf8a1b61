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
mod show;
mod submit;
mod suggest;
mod target;
mod whatif;

pub use definition::{Action, Audience, Command, Parameter, Stored, Takes};
pub use moderate::import_reply;
pub use reply::{Button, File, Form, Outcome, Reply, Style, Suggestion, Visibility};
pub use request::{Argument, ChannelAccess, Input, Location, Member, Request, Upload};

use anyhow::Context;
use tokio::sync::Semaphore;

use crate::community::{Clock, Community};
use crate::error::Result;
use crate::fetch::Fetcher;
use crate::store::Store;
use call::Call;

pub struct Bot {
    pub commands: Vec<Command>,
    pub community: Community,
    fetcher: Fetcher,
    /// Bounds the memory that uploaded files hold at once.
    uploads: Semaphore,
    processors: Semaphore,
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
        let community = Community::new(store, clock);
        let (uploads, processors) = (Semaphore::new(6), Semaphore::new(2));
        Self { commands, community, fetcher, uploads, processors }
    }

    /// Draws or parses off the async threads, where it would hold up every other command.
    async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _turn = self.processors.acquire().await;
        Ok(tokio::task::spawn_blocking(work).await.context("a computation failed")?)
    }

    /// A reply is worth sending without its chart, so a fault here is only logged.
    async fn chart(
        &self,
        description: String,
        draw: impl FnOnce() -> anyhow::Result<Vec<u8>> + Send + 'static,
    ) -> Option<File> {
        let drawn = self.compute(draw).await.and_then(|drawn| Ok(drawn?));
        let bytes =
            drawn.inspect_err(|fault| tracing::error!("can't draw a chart: {fault:#}")).ok()?;
        Some(File { name: "chart.png".to_owned(), bytes, description: Some(description) })
    }
}

#[cfg(test)]
mod tests;
