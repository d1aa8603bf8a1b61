//! Gets one interaction its answer, within Discord's three seconds.

use std::sync::Arc;
use std::time::Duration;

use serenity::all::{CreateInteractionResponse, Interaction};
use serenity::http::{LightMethod, Request, Route};
use tokio::time::{Instant, sleep, timeout};

use super::api::{Api, Failure, backoff, code};
use super::payload::Payload;
use super::{Service, incoming};
use crate::commands::{Outcome, Reply, Visibility};

/// Deferring fixes who will see the reply, so it is left until half the time has gone.
const DEFER_AFTER: Duration = Duration::from_millis(1_500);
/// Autocomplete can't be deferred, and no choices are better than an error.
const SUGGEST_WITHIN: Duration = Duration::from_secs(2);
/// A larger file might not finish uploading in time to be the first response.
const LARGEST_DIRECT_FILE: usize = 256 * 1024;

const MESSAGE: u8 = 4;
const DEFERRED_MESSAGE: u8 = 5;
const UPDATE: u8 = 7;

/// How long the first try may take, and after how long no other is started.
#[derive(Clone, Copy)]
struct Patience {
    first_try: Duration,
    in_all: Duration,
}

/// A first response that hangs is abandoned while there is still time for another.
const HURRIED: Patience =
    Patience { first_try: Duration::from_secs(1), in_all: Duration::from_secs(5) };
const UNHURRIED: Patience =
    Patience { first_try: Duration::from_secs(15), in_all: Duration::from_secs(120) };

/// Whose first response Discord took.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Taken {
    Ours,
    /// The interaction had been delivered, and answered, before.
    Earlier,
}

pub async fn handle(service: Arc<Service>, interaction: Interaction) {
    let exchange = Exchange { api: &service.api, interaction: &interaction };
    if let Err(failure) = exchange.run(&service).await {
        metrics::counter!("runeboard_undelivered_replies_total").increment(1);
        tracing::warn!(interaction = %interaction.id(), "can't deliver a reply: {failure:#}");
    }
}

struct Exchange<'a> {
    api: &'a Api,
    interaction: &'a Interaction,
}

impl Exchange<'_> {
    async fn run(&self, service: &Arc<Service>) -> anyhow::Result<()> {
        let Some(request) = incoming::request(self.interaction, service.clone()) else {
            return Ok(());
        };
        let bot = service.bot.clone();
        if let Interaction::Autocomplete(typing) = self.interaction {
            let focused = typing.data.autocomplete().map_or("", |option| option.name);
            let suggestions = timeout(SUGGEST_WITHIN, bot.suggest(request, focused)).await;
            self.callback(Payload::choices(suggestions.unwrap_or_default())).await?;
            return Ok(());
        }

        let expected = self.possible(bot.visibility(&request));
        // In a task of its own, so that even work that never yields can't delay the defer.
        let mut answering = service.tasks.spawn(async move { bot.answer(request).await });
        if let Ok(reply) = timeout(DEFER_AFTER, &mut answering).await {
            return Ok(self.answer(reply?).await?);
        }
        let taken = self.defer(expected).await?;
        Ok(self.finish(expected, taken, &answering.await?).await?)
    }

    /// Only a message that was pressed can be replaced.
    fn possible(&self, visibility: Visibility) -> Visibility {
        let pressed = match self.interaction {
            Interaction::Modal(form) => form.message.is_some(),
            other => matches!(other, Interaction::Component(_)),
        };
        if visibility == Visibility::Replace && !pressed { Visibility::Private } else { visibility }
    }

    async fn answer(&self, reply: Reply) -> Result<(), Failure> {
        let visibility = self.possible(reply.visibility);
        if reply.file.as_ref().is_some_and(|file| file.bytes.len() > LARGEST_DIRECT_FILE) {
            let taken = self.defer(visibility).await?;
            return self.finish(visibility, taken, &reply).await;
        }
        // One form can't open another.
        if let Some(form) = &reply.form
            && !matches!(self.interaction, Interaction::Modal(_))
        {
            return self.callback(Payload::form(form)).await.map(drop);
        }
        let message = Payload::message(&reply);
        let response = match visibility {
            Visibility::Public => message.callback(MESSAGE),
            Visibility::Private => message.private().callback(MESSAGE),
            Visibility::Replace => message.callback(UPDATE),
        };
        match self.callback(response).await? {
            Taken::Ours => Ok(()),
            Taken::Earlier => self.finish(visibility, Taken::Earlier, &reply).await,
        }
    }

    async fn defer(&self, visibility: Visibility) -> Result<Taken, Failure> {
        let response = match visibility {
            Visibility::Public => Payload::empty().callback(DEFERRED_MESSAGE),
            Visibility::Private => Payload::empty().private().callback(DEFERRED_MESSAGE),
            Visibility::Replace => CreateInteractionResponse::Acknowledge.into(),
        };
        self.callback(response).await
    }

    /// Delivers the reply to an interaction whose first response had the given visibility.
    async fn finish(&self, first: Visibility, taken: Taken, reply: &Reply) -> Result<(), Failure> {
        // Doing a thing twice is often refused, and that mustn't replace the news of its success.
        if taken == Taken::Earlier && reply.outcome != Outcome::Done {
            return Ok(());
        }
        let (application_id, token) = (self.interaction.application_id(), self.interaction.token());
        let original = Route::WebhookOriginalInteractionResponse { application_id, token };
        let edit = |message: Payload| message.request(LightMethod::Patch, original);
        let follow_up = |message: Payload| {
            message.request(
                LightMethod::Post,
                Route::WebhookFollowupMessages { application_id, token },
            )
        };
        let message = Payload::message(reply);
        let requests = match (first, self.possible(reply.visibility)) {
            // Until the public "thinking…" has been edited, a follow-up would fill it in public.
            (Visibility::Public, Visibility::Private) => vec![
                edit(Payload::message(&Reply::say("…"))),
                follow_up(message.private()),
                Request::new(original, LightMethod::Delete),
            ],
            (Visibility::Replace, Visibility::Private) => vec![follow_up(message.private())],
            (Visibility::Replace, Visibility::Public) => vec![follow_up(message)],
            _ => vec![edit(message)],
        };
        for request in requests {
            self.send(request, UNHURRIED).await?;
        }
        Ok(())
    }

    async fn callback(&self, response: Payload) -> Result<Taken, Failure> {
        let (interaction_id, token) = (self.interaction.id(), self.interaction.token());
        let route = Route::InteractionResponse { interaction_id, token };
        self.send(response.request(LightMethod::Post, route), HURRIED).await
    }

    async fn send(&self, request: Request<'_>, patience: Patience) -> Result<Taken, Failure> {
        let give_up = Instant::now() + patience.in_all;
        let (mut deadline, mut failures, mut in_doubt) = (patience.first_try, 0, false);
        loop {
            let failure = match self.api.respond(request.clone(), deadline).await {
                Ok(()) => return Ok(Taken::Ours),
                // After a try whose answer was lost, this means that the try worked.
                Err(Failure::Refused { code: code::ALREADY_ANSWERED, .. }) => {
                    return Ok(if in_doubt { Taken::Ours } else { Taken::Earlier });
                }
                Err(failure @ (Failure::Refused { .. } | Failure::Unauthorized)) => {
                    return Err(failure);
                }
                Err(failure) => failure,
            };
            in_doubt |= matches!(failure, Failure::Unanswered(_));
            failures += 1;
            let wait = failure.wait(backoff(
                failures,
                Duration::from_millis(100),
                Duration::from_secs(10),
            ));
            if Instant::now() + wait > give_up {
                return Err(failure);
            }
            sleep(wait).await;
            deadline *= 2;
        }
    }
}
