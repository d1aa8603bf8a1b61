//! Finding a request's handler, checking who may use it, and turning any failure into a reply.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;

use super::button_id::Press;
use super::call::{PRIVATE, is_true};
use super::{
    Action, Argument, Audience, Bot, Call, Command, Input, Outcome, Reply, Request, Visibility,
};
use super::{event, leaderboard, moderate, privacy, profile};
use crate::error::{Error, Result};
use crate::refusal::refuse;
use crate::{store, text};

impl Bot {
    pub(super) fn find(&self, path: &str) -> Option<(&Command, &Action)> {
        let (name, subcommand) = path.split_once(' ').unwrap_or((path, ""));
        let command = self.commands.iter().find(|command| command.name == name)?;
        Some((command, command.actions.iter().find(|action| action.name == subcommand)?))
    }

    /// Who will see the reply if all goes well. A front end that defers must know this first.
    pub fn visibility(&self, request: &Request) -> Visibility {
        let private = match &request.input {
            Input::Command { path, options } => {
                let asked = matches!(options.get(PRIVATE.name), Some(Argument::Text(flag)) if is_true(flag));
                asked
                    || self.find(path).is_none_or(|(command, action)| {
                        action.private
                            || matches!(command.audience, Audience::Moderators | Audience::Managers)
                    })
            }
            Input::Press { id, .. } => match Press::parse(id) {
                Some(Press::Board { live: true, .. } | Press::Event { live: true, .. }) => true,
                Some(Press::Approve(_) | Press::Reject(_)) | None => true,
                Some(_) => return Visibility::Replace,
            },
        };
        if private { Visibility::Private } else { Visibility::Public }
    }

    /// Always answers, and logs one line.
    pub async fn answer(self: &Arc<Self>, request: Request) -> Reply {
        let started = Instant::now();
        let (visibility, server, id) = (self.visibility(&request), request.server, request.id);
        // Only names of our own, so that the metrics have a bounded set of labels.
        let command = match &request.input {
            Input::Command { path, .. } if self.find(path).is_some() => path.clone(),
            Input::Command { .. } => "unknown".to_owned(),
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
        reply
    }

    async fn handle(self: &Arc<Self>, request: Request) -> Result<Reply> {
        let input = request.input.clone();
        let mut call = Call { bot: Arc::clone(self), request, options: BTreeMap::new() };
        match input {
            Input::Command { path, options } => {
                let Some((command, action)) = self.find(&path) else {
                    return refuse("That command isn't one of mine any more. See `/help`.");
                };
                call.admit(command.audience).await?;
                call.options = options;
                call.check_options(action)?;
                (action.handler)(call).await
            }
            Input::Press { id, typed } => match Press::parse(&id) {
                Some(press) => call.press(press, typed).await,
                None => refuse("That button isn't one that I know. Run the command again."),
            },
        }
    }
}

impl Call {
    pub(super) async fn admit(&self, audience: Audience) -> Result<()> {
        if audience != Audience::Anywhere {
            self.server()?;
        }
        match audience {
            Audience::Anywhere | Audience::Members => Ok(()),
            Audience::Moderators => {
                Ok(self.member().must_moderate(&self.db().await?.setup().await?)?)
            }
            Audience::Managers => Ok(self.member().must_manage()?),
        }
    }

    async fn press(self, press: Press, typed: Option<String>) -> Result<Reply> {
        let audience = match press {
            Press::Approve(_) | Press::Reject(_) | Press::Queue { .. } | Press::History { .. } => {
                Audience::Moderators
            }
            Press::Erase(_) => Audience::Anywhere,
            _ => Audience::Members,
        };
        self.admit(audience).await?;
        match press {
            Press::Board { board, page, .. } => leaderboard::turn(&self, &board, page).await,
            Press::Event { event, page, .. } => event::turn(&self, event, page).await,
            Press::Profile { player, game, page } => {
                profile::turn(&self, player, &game, page).await
            }
            Press::Queue { page } => moderate::queue(&self, page).await,
            Press::History { of, page } => moderate::history_page(&self, of, page).await,
            Press::Approve(run) => moderate::approve(&self, run).await,
            Press::Reject(run) => moderate::reject_by_form(&self, run, typed).await,
            Press::Erase(player) => privacy::erase(&self, player).await,
        }
    }
}
