//! How a command is described: to Discord, to the console and to the code that validates it.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::{Call, Parameter, Reply};
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Also in a direct message, and for someone who has added the app to their account, in any
    /// server. There the request has no server.
    Anywhere,
    /// Members, and anyone in a direct message with the bot.
    AlsoInDirectMessages,
    Members,
    Moderators,
    /// Those with Manage Server.
    Managers,
}

/// What a command that isn't typed is chosen on, with a long press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Message,
    Member,
}

#[derive(Clone)]
pub struct Command {
    pub name: &'static str,
    pub help: &'static str,
    pub audience: Audience,
    /// Its subcommands, or one action with an empty name.
    pub actions: Vec<Action>,
}

impl Command {
    pub fn action(&self, name: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.name == name)
    }

    pub fn target(&self) -> Option<Target> {
        self.action("")?.target
    }

    /// As it is typed, without its slash: `mod void`.
    pub fn path(&self, action: &Action) -> String {
        format!("{} {}", self.name, action.name).trim_end().to_owned()
    }
}

type Handler = Arc<dyn Fn(Call) -> BoxFuture<'static, Result<Reply>> + Send + Sync>;

#[derive(Clone)]
pub struct Action {
    pub name: String,
    pub help: String,
    /// Required ones first.
    pub parameters: Vec<Parameter>,
    pub(super) target: Option<Target>,
    pub(super) private: bool,
    pub(super) handler: Handler,
}

impl Action {
    pub fn new<F: Future<Output = Result<Reply>> + Send + 'static>(
        name: &str,
        help: impl Into<String>,
        handler: impl Fn(Call) -> F + Send + Sync + 'static,
    ) -> Self {
        let handler: Handler = Arc::new(move |call| handler(call).boxed());
        let (name, help) = (name.to_owned(), help.into());
        Self { name, help, parameters: Vec::new(), target: None, private: false, handler }
    }

    pub fn takes(mut self, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        self.parameters.extend(parameters);
        self.parameters.sort_by_key(|parameter| !parameter.required);
        self
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// Its options then come from what was pressed.
    pub fn on(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn private(self) -> Self {
        Self { private: true, ..self }
    }
}
