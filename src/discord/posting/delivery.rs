//! Brings one post's message up to date, without ever posting it twice.

use std::panic::AssertUnwindSafe;

use anyhow::anyhow;
use futures_util::FutureExt;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serenity::all::{ChannelId, Embed, MessageId, MessageType, User};
use serenity::http::{LightMethod, Request, Route};

use super::delivery_error::DeliveryError;
use super::mark::{is_marked, marked};
use crate::commands::{self, Reply};
use crate::discord::Service;
use crate::discord::replies::payload::{self, Payload};
use crate::discord::rest::api::Outgoing;
use crate::discord::rest::failure::{Failure, code};
use crate::error::{Error, Result};
use crate::model::{Due, Id, Post, Subject};
use crate::text;
use crate::time::{DAY, HOUR, MINUTE, Moment};

/// The clock counts whole seconds, so this leaves at least two between edits.
const EDIT_SPACING: i64 = 3;
const DISCORD_EPOCH: i64 = 1_420_070_400;
const HISTORY_PAGE: usize = 100;
const HISTORY_PAGES: usize = 5;

/// As little of a message as is needed, so that nobody else's can fail to parse.
#[derive(Deserialize)]
struct Posted {
    id: MessageId,
    author: User,
    #[serde(rename = "type")]
    kind: MessageType,
    embeds: Vec<Embed>,
}

/// What becomes of a post once Discord has what it should.
enum Fate {
    Kept,
    Dropped,
}

/// Fails only if the outcome can't be stored.
pub async fn deliver(service: &Service, post: Post) -> Result<()> {
    let mut delivery = Delivery { service, post, sent: false };
    let outcome = AssertUnwindSafe(delivery.update_reopening()).catch_unwind().await;
    match outcome.unwrap_or_else(|_| Err(Error::Fault(anyhow!("a panic")).into())) {
        Ok(Fate::Kept) => delivery.settle().await,
        Ok(Fate::Dropped) => delivery.drop_post().await,
        Err(DeliveryError::Discord(failure)) if failure.code() == Some(code::UNKNOWN_MESSAGE) => {
            delivery.replace().await
        }
        Err(delivery_error) => delivery.postpone(delivery_error).await,
    }
}

struct Delivery<'a> {
    service: &'a Service,
    post: Post,
    sent: bool,
}

impl Delivery<'_> {
    /// A thread archives itself however often its messages are edited.
    async fn update_reopening(&mut self) -> Result<Fate, DeliveryError> {
        match self.update().await {
            Err(DeliveryError::Discord(Failure::Refused {
                code: code::THREAD_ARCHIVED, ..
            })) => {}
            outcome => return outcome,
        }
        let thread =
            Request::new(Route::Channel { channel_id: self.channel() }, LightMethod::Patch);
        self.service.api.call(thread.body(Some(br#"{"archived":false}"#.into()))).await?;
        self.update().await
    }

    async fn update(&mut self) -> Result<Fate, DeliveryError> {
        let api = &self.service.api;
        let Some(reply) = commands::render_post(&self.service.bot.community, &self.post).await?
        else {
            if let Some(message) = self.message() {
                api.call(Request::new(message, LightMethod::Delete)).await?;
            }
            return Ok(Fate::Dropped);
        };
        let reply = marked(reply, self.post.id);
        let digest = Some(Payload::message(&reply).digest());
        // A refused pin isn't tried at every edit: only after a setback, or when `/setup` asks.
        let may_pin =
            self.post.message.is_none() || self.post.failures > 0 || self.post.allowed == Due::Now;
        if self.post.message.is_none() {
            let certain = self.create(&reply).await?;
            self.post.digest = digest.filter(|_| certain);
        }
        let message = self.message().expect("the post has a message by now");
        if self.post.digest != digest {
            // If the answer is lost, the message may hold either text.
            (self.post.digest, self.sent) = (None, true);
            self.write::<IgnoredAny>(&reply, |payload| {
                payload.request(LightMethod::Patch, message)
            })
            .await?;
            self.post.digest = digest;
        } else if !self.sent && (self.post.due != Due::Now || self.post.failures > 0) {
            api.get::<IgnoredAny>(message).await?;
        }
        if self.is_board() && may_pin && !self.post.pinned {
            self.pin().await?;
        }
        Ok(Fate::Kept)
    }

    /// False if the message may be that of an earlier try, and so out of date.
    async fn create(&mut self, reply: &Reply) -> Result<bool, DeliveryError> {
        let earlier = self.post.attempted_at;
        let mut message = match earlier {
            Some(attempted_at) => self.find(attempted_at).await?,
            None => None,
        };
        if message.is_none() {
            self.post.attempted_at = Some(self.now());
            self.save(Due::Now).await?;
            let Post { server, id, channel, reposted_at, .. } = self.post;
            let reposted_at = reposted_at.map(Moment::unix);
            let nonce = text::digest(format!("{server} {id} {channel} {reposted_at:?}"));
            let route = Route::ChannelMessages { channel_id: self.channel() };
            let request = |payload: Payload| payload.once(nonce).request(LightMethod::Post, route);
            let created = self.write::<Posted>(reply, request).await;
            if !matches!(created, Ok(_) | Err(Failure::Unanswered(_))) {
                self.post.attempted_at = earlier;
            }
            message = Some(created?.id);
        }
        (self.post.message, self.post.attempted_at) = (message.map(|id| Id::new(id.into())), None);
        self.sent = true;
        Ok(earlier.is_none())
    }

    /// Leaves out a file that Discord won't take.
    async fn write<T: DeserializeOwned>(
        &self,
        reply: &Reply,
        request: impl Fn(Payload) -> Outgoing<'static>,
    ) -> Result<T, Failure> {
        let send = |reply: &Reply| self.service.api.fetch(request(Payload::message(reply)));
        match send(reply).await {
            Err(failure) if failure.code() == Some(code::TOO_LARGE) => {
                send(&payload::without_file(reply).ok_or(failure)?).await
            }
            written => written,
        }
    }

    /// Looks for the message of a try whose answer was lost, as its nonce may have expired.
    async fn find(&self, attempted_at: Moment) -> Result<Option<MessageId>, Failure> {
        let bot = self.service.identity().await.user;
        let is_ours = |message: &&Posted| {
            let found = message.embeds.first().and_then(|card| card.footer.as_ref());
            message.author.id == bot
                && message.kind == MessageType::Regular
                && found.is_some_and(|found| is_marked(&found.text, self.post.id))
        };
        // An id begins with its time. The minute allows for a clock that runs fast.
        let mut after = ((attempted_at.unix() - MINUTE - DISCORD_EPOCH) * 1_000) << 22;
        for _ in 0..HISTORY_PAGES {
            let query = vec![("after", after.to_string()), ("limit", HISTORY_PAGE.to_string())];
            let route = Route::ChannelMessages { channel_id: self.channel() };
            let request = Request::new(route, LightMethod::Get).params(Some(query));
            let page: Vec<Posted> = self.service.api.fetch(request).await?;
            let found = page.iter().find(is_ours);
            if found.is_some() || page.len() < HISTORY_PAGE {
                return Ok(found.map(|message| message.id));
            }
            after = page.iter().map(|message| message.id.into()).max().unwrap_or(after);
        }
        Ok(None)
    }

    /// A board that may not be pinned carries on without.
    async fn pin(&mut self) -> Result<(), Failure> {
        let Some(Route::ChannelMessage { channel_id, message_id }) = self.message() else {
            return Ok(());
        };
        match self.service.api.pin(channel_id, message_id).await {
            Ok(()) => self.post.pinned = true,
            Err(Failure::Refused { code, .. }) if code != code::THREAD_ARCHIVED => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    async fn settle(mut self) -> Result<()> {
        let now = self.now();
        (self.post.failures, self.post.paused) = (0, None);
        // Even a board that reads the same rests, or a busy server would have it read without pause.
        self.post.allowed = Due::At(now + if self.sent { EDIT_SPACING } else { 1 });
        if self.sent {
            metrics::counter!("runeboard_posts_sent_total").increment(1);
        }
        // The bot gets no message events, so it has to look to learn of a deletion.
        // Each board has its own second of the hour, which changes to other boards don't put off.
        let offset = text::digest(format!("{} {}", self.post.server, self.post.id)) % HOUR;
        let next_check = now + HOUR - (now.unix() + offset) % HOUR;
        self.save(if self.is_board() { Due::At(next_check) } else { Due::Never }).await
    }

    /// A live board comes back once. Anything else that someone deleted stays deleted.
    async fn replace(mut self) -> Result<()> {
        if !self.is_board() {
            return self.drop_post().await;
        }
        let now = self.now();
        if self.post.reposted_at.is_some_and(|reposted_at| now < reposted_at + DAY) {
            // This is read in `/setup`, and running that is what ends the pause.
            let why = "its message was deleted twice. It comes back now; `/board remove` stops it.";
            self.post.paused = Some(why.into());
            (self.post.failures, self.post.allowed) = (1, Due::Never);
        } else {
            self.post = Post { message: None, pinned: false, reposted_at: Some(now), ..self.post };
        }
        self.save(Due::Now).await
    }

    async fn postpone(mut self, delivery_error: DeliveryError) -> Result<()> {
        self.post.failures += 1;
        let (wait, paused) = (delivery_error.wait(self.post.failures), delivery_error.pause());
        tracing::warn!(
            server = %self.post.server,
            post = %self.post.id,
            ?wait,
            "can't post: {delivery_error}"
        );
        self.post.paused = paused;
        self.post.allowed = Due::At(self.now() + wait.as_secs().cast_signed() + 1);
        self.save(Due::Now).await
    }

    async fn save(&self, next: Due) -> Result<()> {
        self.service.bot.community.save_post(&self.post, next).await
    }

    async fn drop_post(self) -> Result<()> {
        self.service.bot.community.drop_post(&self.post).await
    }

    fn message(&self) -> Option<Route<'static>> {
        let message_id = MessageId::new(self.post.message?.get().cast_unsigned());
        Some(Route::ChannelMessage { channel_id: self.channel(), message_id })
    }

    fn channel(&self) -> ChannelId {
        ChannelId::new(self.post.channel.get().cast_unsigned())
    }

    fn is_board(&self) -> bool {
        matches!(
            self.post.subject,
            Subject::Board(_) | Subject::Standings(_) | Subject::ClanStandings(_)
        )
    }

    fn now(&self) -> Moment {
        self.service.bot.community.now()
    }
}
