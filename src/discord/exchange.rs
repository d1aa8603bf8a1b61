//! Gets one interaction its answer, within Discord's three seconds.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use serenity::all::{CreateInteractionResponse, Interaction};
use serenity::http::{LightMethod, Request, Route};
use tokio::time::{sleep, timeout};

use super::replies::payload::{self, Payload};
use super::rest::api::{Api, Outgoing};
use super::rest::failure::{Failure, code};
use super::{Service, incoming};
use crate::commands::{Outcome, Reply, Visibility};
use crate::model::ServerId;

/// Deferring fixes who will see the reply, so it is left until half the time has gone.
const DEFER_AFTER: Duration = Duration::from_millis(1_500);
/// Autocomplete can't be deferred, and no choices are better than an error.
const SUGGEST_WITHIN: Duration = Duration::from_secs(2);
/// A larger file might not finish uploading in time to be the first response.
const LARGEST_DIRECT_FILE: usize = 256 * 1024;

const MESSAGE: u8 = 4;
const DEFERRED_MESSAGE: u8 = 5;
const UPDATE: u8 = 7;

/// A first response may be slow or may have hung, so after this a second one races it.
const RACE_AFTER: Duration = Duration::from_secs(1);
/// More than Discord's three seconds, since a response that was in time may be confirmed late.
const FIRST_RESPONSE_WITHIN: Duration = Duration::from_secs(10);
/// How long Discord takes edits and follow-ups.
const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);
const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(100))
    .with_max_delay(Duration::from_secs(10))
    .with_max_times(18);

/// Whose first response Discord took.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Taken {
    Ours,
    /// The interaction had been delivered, and answered, before.
    Earlier,
}

pub async fn handle(service: Arc<Service>, interaction: Interaction, server: Option<ServerId>) {
    let mut exchange = Exchange { api: &service.api, interaction: &interaction, first: None };
    if let Err(failure) = exchange.run(&service, server).await {
        metrics::counter!("runeboard_undelivered_replies_total").increment(1);
        tracing::warn!(interaction = %interaction.id(), "can't deliver a reply: {failure:#}");
    }
}

struct Exchange<'a> {
    api: &'a Api,
    interaction: &'a Interaction,
    /// Who sees the first response, once there is one.
    first: Option<(Visibility, Taken)>,
}

impl Exchange<'_> {
    async fn run(
        &mut self,
        service: &Arc<Service>,
        server: Option<ServerId>,
    ) -> anyhow::Result<()> {
        let Some(request) = incoming::request(self.interaction, server, service.clone()) else {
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
        let reply = match timeout(DEFER_AFTER, &mut answering).await {
            Ok(reply) => reply?,
            Err(_) => {
                self.defer(expected).await?;
                answering.await?
            }
        };
        Ok(self.show_or_explain(&reply).await?)
    }

    /// A reply that Discord refuses mustn't leave "thinking…" for ever.
    async fn show_or_explain(&mut self, reply: &Reply) -> Result<(), Failure> {
        let mut shown = self.show(reply).await;
        if let Err(Failure::Refused { code: code::TOO_LARGE, .. }) = shown
            && let Some(smaller) = payload::without_file(reply)
        {
            shown = self.show(&smaller).await;
        }
        if let Err(Failure::Refused { code, .. }) = shown
            && !is_too_late(code)
        {
            let done = if reply.outcome == Outcome::Done { "That worked" } else { "That failed" };
            let notice = format!("{done}, but Discord refused to show the reply (error {code}).");
            self.show(&Reply { outcome: reply.outcome, ..Reply::say(notice).private() }).await?;
        }
        shown
    }

    async fn show(&mut self, reply: &Reply) -> Result<(), Failure> {
        let is_large =
            reply.file.as_ref().is_some_and(|file| file.bytes.len() > LARGEST_DIRECT_FILE);
        let visibility = self.possible(reply.visibility);
        let (first, taken) = match self.first {
            Some(first) => first,
            None if is_large => self.defer(visibility).await?,
            None => match self.answer(visibility, reply).await? {
                Taken::Ours => return Ok(()),
                Taken::Earlier => *self.first.insert((visibility, Taken::Earlier)),
            },
        };
        self.finish(first, taken, reply).await
    }

    /// Only a message that was pressed can be replaced.
    fn possible(&self, visibility: Visibility) -> Visibility {
        let pressed = match self.interaction {
            Interaction::Modal(form) => form.message.is_some(),
            other => matches!(other, Interaction::Component(_)),
        };
        if visibility == Visibility::Replace && !pressed { Visibility::Private } else { visibility }
    }

    async fn answer(&self, visibility: Visibility, reply: &Reply) -> Result<Taken, Failure> {
        // One form can't open another.
        if let Some(form) = &reply.form
            && !matches!(self.interaction, Interaction::Modal(_))
        {
            return self.callback(Payload::form(form)).await.map(|_| Taken::Ours);
        }
        let message = Payload::message(reply);
        let response = match visibility {
            Visibility::Public => message.callback(MESSAGE),
            Visibility::Private => message.private().callback(MESSAGE),
            Visibility::Replace => message.callback(UPDATE),
        };
        self.callback(response).await
    }

    async fn defer(&mut self, visibility: Visibility) -> Result<(Visibility, Taken), Failure> {
        let response = match visibility {
            Visibility::Public => Payload::empty().callback(DEFERRED_MESSAGE),
            Visibility::Private => Payload::empty().private().callback(DEFERRED_MESSAGE),
            Visibility::Replace => CreateInteractionResponse::Acknowledge.into(),
        };
        let taken = self.callback(response).await?;
        Ok(*self.first.insert((visibility, taken)))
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
                Request::new(original, LightMethod::Delete).into(),
            ],
            (Visibility::Replace, Visibility::Private) => vec![follow_up(message.private())],
            (Visibility::Replace, Visibility::Public) => vec![follow_up(message)],
            _ => vec![edit(message)],
        };
        for request in requests {
            within(TOKEN_LIFE, self.send(&request, &AtomicBool::new(false))).await?;
        }
        Ok(())
    }

    async fn callback(&self, response: Payload) -> Result<Taken, Failure> {
        let (interaction_id, token) = (self.interaction.id(), self.interaction.token());
        let route = Route::InteractionResponse { interaction_id, token };
        let (request, in_doubt) =
            (response.request(LightMethod::Post, route), AtomicBool::new(false));
        let second = async {
            sleep(RACE_AFTER).await;
            in_doubt.store(true, Ordering::Relaxed);
            self.send(&request, &in_doubt).await
        };
        let race = async {
            tokio::select! {
                taken = self.send(&request, &in_doubt) => taken,
                Ok(taken) = second => Ok(taken),
            }
        };
        within(FIRST_RESPONSE_WITHIN, race).await
    }

    /// `in_doubt` is whether any try may have reached Discord without our hearing of it.
    async fn send(&self, request: &Outgoing<'_>, in_doubt: &AtomicBool) -> Result<Taken, Failure> {
        let sending = (|| self.api.respond(request.clone()))
            .retry(RETRIES)
            .when(Failure::may_pass)
            .adjust(Failure::adjust)
            .notify(|failure, _| {
                in_doubt.fetch_or(matches!(failure, Failure::Unanswered(_)), Ordering::Relaxed);
            });
        match sending.await {
            Err(Failure::Refused { code: code::ALREADY_ANSWERED, .. }) => {
                Ok(if in_doubt.load(Ordering::Relaxed) { Taken::Ours } else { Taken::Earlier })
            }
            sent => sent.map(|()| Taken::Ours),
        }
    }
}

async fn within(
    limit: Duration,
    sending: impl Future<Output = Result<Taken, Failure>>,
) -> Result<Taken, Failure> {
    timeout(limit, sending).await.unwrap_or_else(|_| Err(Failure::Unanswered("timed out".into())))
}

fn is_too_late(refusal: u32) -> bool {
    use code::{EXPIRED_TOKEN, UNKNOWN_INTERACTION, UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK};

    matches!(refusal, UNKNOWN_INTERACTION | UNKNOWN_WEBHOOK | EXPIRED_TOKEN | UNKNOWN_MESSAGE)
}
