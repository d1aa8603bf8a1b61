//! The ways in which a call can be made to go wrong.

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use serde_json::json;

use super::{Call, World};

#[derive(Debug, Clone)]
pub enum Fault {
    /// An HTTP status and one of Discord's error codes.
    Error(u16, u32),
    /// A 400 with this `errors` object.
    InvalidForm(serde_json::Value),
    /// A 429 that asks for a wait of this many seconds.
    RateLimit(f64),
    /// The same with one of Discord's error codes.
    CodedRateLimit(f64, u32),
    /// Acts, and says that the route takes no more calls for this many seconds.
    LastInBucket(f64),
    /// An error page from something in front of Discord.
    Html(u16),
    Redirect(String),
    /// Neither acts nor answers.
    Hang,
    /// Acts, and then answers 502.
    LoseReply,
    /// Acts, and never answers.
    HangAfterActing,
    /// Acts, and answers properly after this long.
    Slow(Duration),
    /// Takes this long to arrive, and never does if the sender gives up.
    SlowToArrive(Duration),
}

pub(super) struct Rule {
    pub pattern: &'static str,
    pub times: usize,
    pub fault: Fault,
}

pub(super) fn error(status: u16, code: u32) -> Response {
    let status = StatusCode::from_u16(status).unwrap();
    (status, Json(json!({"code": code, "message": status.to_string()}))).into_response()
}

fn rate_limit(seconds: f64, code: u32) -> Response {
    let body =
        json!({"code": code, "message": "Rate limited", "retry_after": seconds, "global": false});
    let headers = [("retry-after", seconds.to_string())];
    (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
}

impl Fault {
    pub(super) fn take(world: &mut World, call: &Call) -> Option<Self> {
        let rule = world.faults.iter_mut().find(|rule| call.matches(rule.pattern))?;
        rule.times -= 1;
        let fault = rule.fault.clone();
        world.faults.retain(|rule| rule.times > 0);
        Some(fault)
    }

    pub(super) fn acts(&self) -> bool {
        matches!(
            self,
            Self::LoseReply
                | Self::HangAfterActing
                | Self::Slow(_)
                | Self::SlowToArrive(_)
                | Self::LastInBucket(_)
        )
    }

    pub(super) async fn respond(self, proper: Option<Response>) -> Response {
        match self {
            Self::Slow(delay) => {
                tokio::time::sleep(delay).await;
                proper.unwrap()
            }
            Self::Error(status, code) => error(status, code),
            Self::InvalidForm(errors) => {
                let body = json!({"code": 50035, "message": "Invalid Form Body", "errors": errors});
                (StatusCode::BAD_REQUEST, Json(body)).into_response()
            }
            Self::SlowToArrive(_) => proper.unwrap(),
            Self::RateLimit(seconds) => rate_limit(seconds, 0),
            Self::CodedRateLimit(seconds, code) => rate_limit(seconds, code),
            Self::LastInBucket(seconds) => {
                let headers = [
                    ("x-ratelimit-remaining", "0".to_owned()),
                    ("x-ratelimit-reset-after", seconds.to_string()),
                ];
                (headers, proper.unwrap()).into_response()
            }
            Self::Html(status) => {
                let page = Html("<html><h1>Something went wrong</h1></html>");
                (StatusCode::from_u16(status).unwrap(), page).into_response()
            }
            Self::Redirect(to) => (StatusCode::FOUND, [("location", to)]).into_response(),
            Self::LoseReply => error(502, 0),
            Self::Hang | Self::HangAfterActing => std::future::pending().await,
        }
    }
}
