//! Finding a request's handler, checking who may use it, and turning any failure into a reply.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::argument::FromArgument;
use super::shares::Shares;
use super::{
    Action, Argument, Audience, ButtonId, Call, Command, Input, Outcome, PRIVATE, Parameter, Reply,
    Request, Takes, Visibility, own_games,
};
use crate::community::Community;
use crate::error::{Error, Refusal, Result, refuse};
use crate::model::Id;
use crate::runtime::fetch::Fetcher;
use crate::scoring::{Game, Kind};
use crate::text::markdown::quote;
use crate::{store, text};

type OnPress = fn(Call, ButtonId, Option<String>) -> BoxFuture<'static, Result<Reply>>;

pub struct Bot {
    pub commands: Arc<Vec<Command>>,
    pub community: Arc<Community>,
    on_press: OnPress,
    shares: Arc<Shares>,
}

impl Bot {
    pub fn new(
        commands: Vec<Command>,
        on_press: OnPress,
        community: Community,
        fetcher: Fetcher,
    ) -> Self {
        Self {
            commands: Arc::new(commands),
            on_press,
            community: Arc::new(community),
            shares: Arc::new(Shares::new(fetcher)),
        }
    }

    pub(in crate::commands) fn call(&self, request: Request) -> Call {
        let options = match &request.input {
            Input::Command { options, .. } => options.clone(),
            Input::Press { .. } => BTreeMap::new(),
        };
        Call {
            request,
            options,
            commands: self.commands.clone(),
            community: self.community.clone(),
            shares: self.shares.clone(),
        }
    }

    /// A subcommand that isn't built in may be a server's own game, and so gives `custom`.
    pub(in crate::commands) fn find(&self, path: &str) -> Option<(&Command, &Action)> {
        let named = |name| self.commands.iter().find(|command| command.name == name);
        let (command, subcommand) = match named(path) {
            Some(command) => (command, ""),
            None => path.split_once(' ').and_then(|(name, rest)| Some((named(name)?, rest)))?,
        };
        Some((command, command.action(subcommand).or(command.custom())?))
    }

    /// Who will see the reply if all goes well. A front end that defers must know this first.
    pub fn visibility(&self, request: &Request) -> Visibility {
        match &request.input {
            Input::Command { path, options } => {
                let private = options.get(PRIVATE.name).and_then(bool::from_argument) == Some(true)
                    || self.find(path).is_none_or(|(command, action)| {
                        action.private
                            || matches!(command.audience, Audience::Moderators | Audience::Managers)
                    });
                if private { Visibility::Private } else { Visibility::Public }
            }
            Input::Press { id, .. } => {
                ButtonId::parse(id).map_or(Visibility::Private, |press| press.visibility(request))
            }
        }
    }

    /// Always answers, and logs one line.
    pub async fn answer(&self, request: Request) -> Reply {
        let started = Instant::now();
        let (visibility, server, id) =
            (self.visibility(&request), request.server.map(Id::get), request.id);
        let asker = Some(request.member.player.id);
        // Only names of our own, so that the metrics have a bounded set of labels.
        let command = match &request.input {
            Input::Command { path, .. } => {
                self.find(path).map_or("unknown".to_owned(), |(command, it)| command.path(it))
            }
            Input::Press { .. } => "button".to_owned(),
        };
        let handled = AssertUnwindSafe(self.handle(request)).catch_unwind().await;
        let mut fault = None;
        let reply =
            match handled.unwrap_or_else(|_| Err(anyhow::anyhow!("the handler panicked").into())) {
                Ok(reply) if reply.visibility == Visibility::Private => reply,
                Ok(reply) => Reply { visibility, ..reply },
                Err(Error::Refusal(refusal)) => {
                    Reply { outcome: Outcome::Refused, ..Reply::say(refusal.to_string()).private() }
                }
                Err(Error::Fault(cause)) => {
                    let reference = format!("{:08x}", text::digest(id.to_string()) >> 31);
                    let what = store::diagnose(&cause).unwrap_or("Something went wrong");
                    let reply =
                        Reply::say(format!("{what}, so that didn't finish. Try again shortly."))
                            .line(format!("Reference: `{reference}`"));
                    fault = Some((reference, format!("{cause:#}")));
                    Reply { outcome: Outcome::Fault, ..reply.private() }
                }
            };

        let outcome = match reply.outcome {
            Outcome::Done => "done",
            Outcome::Refused => "refused",
            Outcome::Fault => "fault",
        };
        let (elapsed, ms) = (started.elapsed(), started.elapsed().as_millis());
        match fault {
            Some((reference, cause)) => {
                tracing::error!(command, server, outcome, ms, reference, cause)
            }
            None => tracing::info!(command, server, outcome, ms),
        }
        metrics::histogram!("runeboard_command_seconds").record(elapsed);
        metrics::counter!("runeboard_commands_total", "command" => command, "outcome" => outcome)
            .increment(1);
        Reply { asker, ..reply }
    }

    async fn handle(&self, request: Request) -> Result<Reply> {
        let mut call = self.call(request);
        let _turn = call.outsiders_turn().await?;
        match &call.request.input {
            Input::Command { path, .. } => {
                let (command, action) = self.find(path).ok_or_else(gone)?;
                authorise(&call, command.audience).await?;
                match own_subcommand(&call, command, action).await? {
                    Some((game, subcommand)) => {
                        check_options(&mut call.options, &subcommand)?;
                        own_games::as_custom(action, &game, &mut call.options);
                    }
                    None => {
                        imply_only_game(&mut call, action).await?;
                        check_options(&mut call.options, action)?;
                    }
                }
                (action.handler)(call).await
            }
            Input::Press { id, typed } => {
                let (Some(press), typed) = (ButtonId::parse(id), typed.clone()) else {
                    return refuse("That button isn't one that I know. Run the command again.");
                };
                authorise(&call, press.audience()).await?;
                (self.on_press)(call, press, typed).await
            }
        }
    }
}

fn gone() -> Refusal {
    Refusal::new("That command isn't one of mine any more. See `/help`.")
}

/// The server's own game that was typed in place of this action, and that game's subcommand.
async fn own_subcommand(
    call: &Call,
    command: &Command,
    action: &Action,
) -> Result<Option<(Arc<Game>, Action)>> {
    let Input::Command { path, .. } = &call.request.input else { return Ok(None) };
    if *path == command.path(action) {
        return Ok(None);
    }
    let games = call.community().store.games(call.server()?).await?;
    let is_typed = |game: &&Arc<Game>| *path == format!("{} {}", command.name, game.key);
    let game = games.iter().find(is_typed).ok_or_else(gone)?;
    Ok(Some((game.clone(), command.subcommand_of(game).ok_or_else(gone)?)))
}

/// Gives a half-typed command the game that its subcommand, or its server, stands for.
pub(in crate::commands) async fn imply_game(
    call: &mut Call,
    command: &Command,
    action: &Action,
) -> Result<()> {
    if let Some((game, _)) = own_subcommand(call, command, action).await? {
        own_games::as_custom(action, &game, &mut call.options);
    }
    imply_only_game(call, action).await
}

async fn imply_only_game(call: &mut Call, action: &Action) -> Result<()> {
    let is_missing = |it: &&Parameter| it.needs_any_game() && !call.options.contains_key(&it.name);
    if let Some(option) = action.parameters.iter().find(is_missing)
        && let Some(game) = call.community().store.games(call.server()?).await?.only_played()
    {
        call.options.insert(option.name.clone(), Argument::Text(game.key.clone()));
    }
    Ok(())
}

pub(in crate::commands) async fn authorise(call: &Call, audience: Audience) -> Result<()> {
    match audience {
        Audience::Anywhere | Audience::AlsoInDirectMessages => Ok(()),
        Audience::Members => Ok(call.server().map(drop)?),
        Audience::Moderators => {
            Ok(call.member().must_moderate(&call.db().await?.setup().await?)?)
        }
        Audience::Managers => Ok(call.server().and_then(|_| call.member().must_manage())?),
    }
}

/// Discord checks options too, but the console doesn't, and a client may be out of date.
fn check_options(options: &mut BTreeMap<String, Argument>, action: &Action) -> Result<(), Refusal> {
    for (name, argument) in options.iter_mut() {
        let Some(parameter) = action.parameter(name) else {
            return refuse(format!("{} isn't an option of this command.", quote(name)));
        };
        let Argument::Text(typed) = argument else { continue };
        // A long-pressed message keeps its lines.
        if action.target.is_none() {
            *typed = text::tidy(typed);
        }
        match &parameter.takes {
            Takes::Value(kind @ Kind::Choice(_)) => {
                *typed = kind.read(typed).map_err(|cause| cause.of(name))?.to_string();
            }
            Takes::Value(kind) => drop(kind.read(typed).map_err(|cause| cause.of(name))?),
            Takes::OneOf(choices) => {
                let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(typed));
                let unknown = || {
                    let advice = if choices.len() == 1 { "The only one is" } else { "Use" };
                    format!(
                        "{} isn't a choice here. {advice} {}.",
                        quote(typed),
                        text::list(choices, "or")
                    )
                };
                *typed = chosen.ok_or_else(|| Refusal::new(unknown()).of(name))?.clone();
            }
            _ => {}
        }
    }
    match action
        .parameters
        .iter()
        .find(|known| known.required && !options.contains_key(&known.name))
    {
        Some(missing) => refuse(format!("`{}` is missing ({}).", missing.name, missing.help)),
        None => Ok(()),
    }
}
