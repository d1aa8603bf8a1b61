//! How a command is described: to Discord, to the console and to the code that validates it.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::{Call, Reply};
use crate::error::Result;
use crate::scoring::{Field, Kind};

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

    pub(super) fn takes(mut self, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        self.parameters.extend(parameters);
        self.parameters.sort_by_key(|parameter| !parameter.required);
        self
    }

    pub(super) fn private(self) -> Self {
        Self { private: true, ..self }
    }
}

/// One option of a command.
#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: &'static str,
    pub help: &'static str,
    pub takes: Takes,
    pub required: bool,
}

#[derive(Debug, Clone)]
pub enum Takes {
    /// `Flag` is a Discord boolean, `Count` an integer, and every other kind is text.
    /// `Choice` has fixed choices and `Named` autocompletes.
    Value(Kind),
    /// Text with fixed choices.
    OneOf(Vec<&'static str>),
    /// Text that autocompletes from the server's data.
    Stored(Stored),
    Player,
    Channel,
    Role,
    File,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    AnyRun,
    OwnRun,
    WaitingRun,
    RemovedRun,
    Preset,
    Event,
    LiveBoard,
    ImportedName,
}

impl Parameter {
    pub(super) const fn new(name: &'static str, help: &'static str, takes: Takes) -> Self {
        Self { name, help, takes, required: false }
    }

    pub(super) fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(super) fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    pub fn autocompletes(&self) -> bool {
        matches!(self.takes, Takes::Stored(_) | Takes::Value(Kind::Named { .. }))
    }
}

impl From<Field> for Parameter {
    fn from(Field { name, help, kind, required }: Field) -> Self {
        Self { name, help, takes: Takes::Value(kind), required }
    }
}
