//! Calls to Discord's REST API, each with a deadline.
//!
//! serenity's own `Http` has no timeout, so its requests are used here without it.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use reqwest::{Client, Response, Url};
use serde::de::DeserializeOwned;
use serenity::all::{ChannelId, GuildId, MessageId};
use serenity::http::{Http, HttpBuilder, LightMethod, RatelimitingBucket, Request, Route};

use super::failure::Failure;
use super::limits::{self, Bucket, Limits};
use super::reasons;
use crate::discord::cosmetics;

/// For a call without a file.
const DEADLINE: Duration = Duration::from_secs(10);
/// In bytes a second. A file adds to its call's deadline the time that it takes at this rate.
const SLOWEST_UPLOAD: u64 = 32_000;
/// With a burst of as many again, this stays within Discord's fifty a second.
const CALLS_PER_SECOND: NonZeroU32 = NonZeroU32::new(25).unwrap();
/// A longer wait for a rate limit is left to the caller, who may have other things to do.
const MAX_PAUSE: Duration = Duration::from_secs(5);

/// A request, and the size of its file.
#[derive(Clone)]
pub struct Outgoing<'a> {
    pub request: Request<'a>,
    pub upload_bytes: usize,
}

impl<'a> From<Request<'a>> for Outgoing<'a> {
    fn from(request: Request<'a>) -> Self {
        Self { request, upload_bytes: 0 }
    }
}

pub struct Api {
    client: Client,
    authorization: String,
    proxy: Option<Url>,
    limits: Limits,
    pace: DefaultDirectRateLimiter,
}

impl Api {
    pub fn new(token: &str, proxy: Option<Url>) -> reqwest::Result<Self> {
        let client = Client::builder().timeout(DEADLINE).pool_max_idle_per_host(32).build()?;
        let authorization = format!("Bot {token}");
        let pace = RateLimiter::direct(Quota::per_second(CALLS_PER_SECOND));
        Ok(Self { client, authorization, proxy, limits: Limits::default(), pace })
    }

    /// What serenity's gateway client is built around.
    pub fn http(&self) -> Http {
        let http = HttpBuilder::new(&self.authorization).client(self.client.clone());
        match &self.proxy {
            // serenity ignores the proxy unless its own limiter is off.
            Some(proxy) => http.proxy(proxy.as_str()).ratelimiter_disabled(true).build(),
            None => http.build(),
        }
    }

    /// Answers an interaction. These calls aren't limited, so none waits for another.
    pub async fn respond(&self, outgoing: Outgoing<'_>) -> Result<(), Failure> {
        read(self.client.execute(self.build(outgoing)?).await?).await.map(drop)
    }

    /// Any other call.
    pub async fn call(&self, outgoing: impl Into<Outgoing<'_>>) -> Result<Vec<u8>, Failure> {
        let outgoing = outgoing.into();
        let route = outgoing.request.route_ref().ratelimiting_bucket();
        self.limited(route, self.build(outgoing)?).await
    }

    pub async fn fetch<T: DeserializeOwned>(
        &self,
        outgoing: impl Into<Outgoing<'_>>,
    ) -> Result<T, Failure> {
        parse(&self.call(outgoing).await?)
    }

    /// For a route that Discord limits for each server, though serenity counts all servers as one.
    pub async fn fetch_in<T: DeserializeOwned>(
        &self,
        guild_id: GuildId,
        request: Request<'_>,
    ) -> Result<T, Failure> {
        let route = Route::GuildIntegrations { guild_id }.ratelimiting_bucket();
        parse(&self.limited(route, self.build(request.into())?).await?)
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'_>) -> Result<T, Failure> {
        self.fetch(Request::new(route, LightMethod::Get)).await
    }

    /// serenity knows only the path that Discord has deprecated.
    pub async fn pin(&self, channel_id: ChannelId, message_id: MessageId) -> Result<(), Failure> {
        let route = Route::ChannelPin { channel_id, message_id };
        let mut request = self.build(Request::new(route, LightMethod::Put).into())?;
        let path = request.url().path().replace("/pins/", "/messages/pins/");
        request.url_mut().set_path(&path);
        self.limited(route.ratelimiting_bucket(), request).await.map(drop)
    }

    async fn limited(
        &self,
        route: RatelimitingBucket,
        request: reqwest::Request,
    ) -> Result<Vec<u8>, Failure> {
        let bucket = Bucket::Route(request.method().clone(), route);
        let wait = self.limits.wait(&bucket);
        if wait > MAX_PAUSE {
            return Err(Failure::Limited { wait, code: None });
        }
        tokio::time::sleep(wait).await;
        self.pace.until_ready().await;
        let response = self.client.execute(request).await?;
        self.limits.learn(bucket, &response);
        read(response).await
    }

    fn build(&self, outgoing: Outgoing<'_>) -> Result<reqwest::Request, Failure> {
        let upload = Duration::from_secs(outgoing.upload_bytes as u64 / SLOWEST_UPLOAD);
        let proxy = self.proxy.as_ref().map(Url::as_str);
        let request = outgoing.request.build(&self.client, &self.authorization, proxy)?;
        Ok(request.timeout(DEADLINE + upload).build()?)
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    let json = serde_json::from_slice(body).and_then(cosmetics::read_without);
    json.map_err(|error| Failure::Unanswered(reasons::of_unreadable(&error)))
}

async fn read(response: Response) -> Result<Vec<u8>, Failure> {
    let (status, retry_after) = (response.status(), limits::retry_after(response.headers()));
    let body = response.bytes().await?;
    if status.is_success() {
        return Ok(body.into());
    }
    metrics::counter!("runeboard_discord_errors_total", "status" => status.as_str().to_owned())
        .increment(1);
    Err(Failure::of_answer(status, retry_after, &body))
}
