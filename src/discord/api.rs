//! Calls to Discord's REST API, each with a deadline.
//!
//! serenity's own `Http` has no timeout and keeps a rate-limit bucket for every interaction for
//! ever, so its requests and its limiter are used here without it.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use reqwest::{Client, Response, StatusCode, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::http::{Http, HttpBuilder, HttpError, LightMethod, Ratelimiter, Request, Route};

/// Includes any wait for the rate limiter.
const DEADLINE: Duration = Duration::from_secs(10);
/// With a burst of as many again, this stays within Discord's fifty a second.
const CALLS_PER_SECOND: NonZeroU32 = NonZeroU32::new(25).unwrap();
const LONGEST_RATE_LIMIT: f64 = 3_600.0;

/// The error codes that the bot acts on.
pub mod code {
    pub const UNKNOWN_CHANNEL: u32 = 10003;
    pub const UNKNOWN_GUILD: u32 = 10004;
    pub const UNKNOWN_MESSAGE: u32 = 10008;
    pub const TOO_MANY_EDITS: u32 = 30046;
    pub const ALREADY_ANSWERED: u32 = 40060;
    pub const MISSING_ACCESS: u32 = 50001;
    pub const MISSING_PERMISSIONS: u32 = 50013;
}

/// Holds no URL, because an interaction's URL is its secret.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Discord did nothing, and would do the same if asked again.
    #[error("Discord refused: {message} (code {code})")]
    Refused { code: u32, message: String },
    #[error("Discord rejected the token")]
    Unauthorized,
    #[error("rate limited for {0:?}")]
    Limited(Duration),
    /// Discord may or may not have acted.
    #[error("no usable answer from Discord: {0}")]
    Unanswered(String),
}

impl Failure {
    pub fn code(&self) -> Option<u32> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// How long to wait before another try: what Discord asked for, or else the caller's backoff.
    pub fn wait(&self, backoff: Duration) -> Duration {
        match self {
            Self::Limited(wait) => backoff.max(*wait),
            _ => backoff,
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        Self::Unanswered(format!("{:#}", anyhow::Error::new(error.without_url())))
    }
}

impl From<serenity::Error> for Failure {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            other => Self::Unanswered(other.to_string()),
        }
    }
}

/// Doubles from `first` with each failure after the first, up to `longest`.
pub fn backoff(failures: u32, first: Duration, longest: Duration) -> Duration {
    first.saturating_mul(2_u32.saturating_pow(failures.saturating_sub(1))).min(longest)
}

pub struct Api {
    client: Client,
    authorization: String,
    proxy: Option<Url>,
    limiter: Ratelimiter,
    pace: DefaultDirectRateLimiter,
}

impl Api {
    pub fn new(token: &str, proxy: Option<Url>) -> reqwest::Result<Self> {
        let client = Client::builder().timeout(DEADLINE).pool_max_idle_per_host(32).build()?;
        let authorization = format!("Bot {token}");
        let limiter = Ratelimiter::new(client.clone(), &authorization);
        let pace = RateLimiter::direct(Quota::per_second(CALLS_PER_SECOND));
        Ok(Self { client, authorization, proxy, limiter, pace })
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
    pub async fn respond(&self, request: Request<'_>, deadline: Duration) -> Result<(), Failure> {
        read(self.unlimited(request, deadline).await?).await.map(drop)
    }

    /// Any other call. A proxy does its own rate limiting.
    pub async fn call(&self, request: Request<'_>) -> Result<Vec<u8>, Failure> {
        self.pace.until_ready().await;
        if self.proxy.is_some() {
            return read(self.unlimited(request, DEADLINE).await?).await;
        }
        let response = tokio::time::timeout(DEADLINE, self.limiter.perform(request)).await;
        read(response.map_err(|_| Failure::Unanswered("timed out".into()))??).await
    }

    pub async fn fetch<T: DeserializeOwned>(&self, request: Request<'_>) -> Result<T, Failure> {
        let body = self.call(request).await?;
        serde_json::from_slice(&body).map_err(|error| Failure::Unanswered(error.to_string()))
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'_>) -> Result<T, Failure> {
        self.fetch(Request::new(route, LightMethod::Get)).await
    }

    async fn unlimited(
        &self,
        request: Request<'_>,
        deadline: Duration,
    ) -> Result<Response, Failure> {
        let proxy = self.proxy.as_ref().map(Url::as_str);
        Ok(request
            .build(&self.client, &self.authorization, proxy)?
            .timeout(deadline)
            .send()
            .await?)
    }
}

async fn read(response: Response) -> Result<Vec<u8>, Failure> {
    #[derive(Deserialize)]
    struct Explanation {
        code: u32,
        message: String,
    }

    let status = response.status();
    let retry_after = response.headers().get("retry-after");
    let retry_after = retry_after.and_then(|header| header.to_str().ok()?.parse::<f64>().ok());
    let body = response.bytes().await?;
    if status.is_success() {
        return Ok(body.into());
    }
    let failure = match (status, serde_json::from_slice(&body)) {
        (StatusCode::TOO_MANY_REQUESTS, _) => {
            let seconds = retry_after.unwrap_or(1.0).min(LONGEST_RATE_LIMIT);
            Failure::Limited(Duration::try_from_secs_f64(seconds).unwrap_or_default())
        }
        (StatusCode::UNAUTHORIZED, Ok(Explanation { code: 0, .. }) | Err(_)) => {
            Failure::Unauthorized
        }
        (_, Ok(Explanation { code, message })) if status.is_client_error() => {
            Failure::Refused { code, message }
        }
        // A page of HTML comes from something in front of Discord, whatever its status.
        _ => Failure::Unanswered(status.to_string()),
    };
    metrics::counter!("runeboard_discord_errors_total", "status" => status.as_str().to_owned())
        .increment(1);
    Err(failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backoff_doubles_up_to_its_limit() {
        let seconds = |failures| backoff(failures, Duration::from_secs(2), Duration::from_secs(60));
        assert_eq!(
            [1, 2, 3, 6, u32::MAX].map(|failures| seconds(failures).as_secs()),
            [2, 4, 8, 60, 60]
        );
    }
}
