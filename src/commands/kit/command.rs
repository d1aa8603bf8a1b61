//! How a command is described: to Discord, to the console and to the code that validates it.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::{Call, Parameter, Reply};
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Also in a direct message.
    Anywhere,
    Members,
    Moderators,
    /// Those with Manage Server.
    Managers,
}

pub struct Command {
    pub name: &'static str,
    pub help: &'static str,
    pub audience: Audience,
    /// Its subcommands, or one action with an empty name.
    pub actions: Vec<Action>,
}

type Handler = Box<dyn Fn(Call) -> BoxFuture<'static, Result<Reply>> + Send + Sync>;

pub struct Action {
    pub name: &'static str,
    pub help: String,
    /// Required ones first.
    pub parameters: Vec<Parameter>,
    pub(super) private: bool,
    pub(super) handler: Handler,
}

impl Action {
    pub fn new<F: Future<Output = Result<Reply>> + Send + 'static>(
        name: &'static str,
        help: impl Into<String>,
        handler: impl Fn(Call) -> F + Send + Sync + 'static,
    ) -> Self {
        let handler: Handler = Box::new(move |call| handler(call).boxed());
        Self { name, help: help.into(), parameters: Vec::new(), private: false, handler }
    }

    pub fn takes(mut self, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        self.parameters.extend(parameters);
        self.parameters.sort_by_key(|parameter| !parameter.required);
        self
    }

    pub fn private(self) -> Self {
        Self { private: true, ..self }
    }
}
