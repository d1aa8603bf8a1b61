//! A command as Discord and the console are told of it, and the call that its handler is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::shares::Shares;
use super::{Argument, Parameter, Reply, Request};
use crate::community::{Arrival, Community, Effort, Member};
use crate::error::{Refusal, Result};
use crate::model::{Player, ServerId};
use crate::store::Db;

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

/// A request on its way through a handler.
#[derive(Clone)]
pub struct Call {
    pub request: Request,
    /// All that the bot has, whatever this server is shown.
    pub commands: Arc<Vec<Command>>,
    pub(super) community: Arc<Community>,
    pub(super) shares: Arc<Shares>,
    pub options: BTreeMap<String, Argument>,
}

impl Call {
    pub fn community(&self) -> &Community {
        &self.community
    }

    pub fn member(&self) -> &Member {
        &self.request.member
    }

    pub fn caller(&self) -> &Player {
        &self.request.member.player
    }

    pub fn server(&self) -> Result<ServerId, Refusal> {
        self.request
            .server
            .ok_or_else(|| Refusal::new("That works only in a server that has added the bot."))
    }

    /// Drop it before anything else that needs the database, or a crowd could take every connection.
    pub async fn db(&self) -> Result<Db> {
        self.community().store.read(self.server()?).await
    }

    /// Makes the server's events wait for the runs that this request brings.
    pub fn arrival(&self) -> Result<Arrival<'_>, Refusal> {
        Ok(self.community().arrivals.expect(self.server()?, self.request.sent_at))
    }

    pub fn spend(&self, effort: Effort) -> Result<(), Refusal> {
        self.community.limits.spend(self.request.server, self.caller().id, effort)
    }

    /// As if that player had asked, with none of the caller's powers.
    pub fn on_behalf_of(mut self, player: Player) -> Self {
        self.request.member =
            Member { player, roles: Vec::new(), times_out: false, manages_server: false };
        self
    }
}
