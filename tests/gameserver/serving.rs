//! Answers one request, as a web server that serves a folder would.

use std::io;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use futures_util::{StreamExt, stream};

use super::{Fault, GameServer, Request};

pub async fn serve(State(server): State<GameServer>, uri: Uri, headers: HeaderMap) -> Response {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap().to_owned());
    let (path, range) = (uri.path().to_owned(), header("range"));
    let (fault, (mut response, bytes)) = {
        let mut state = server.state();
        let asked = range.as_deref().filter(|_| !state.ignores_range);
        let proper = match (state.redirects.get(&path), state.files.get(&path)) {
            (Some(to), _) => (Redirect::permanent(to).into_response(), Vec::new()),
            (None, Some(file)) => part(file, asked),
            (None, None) => (page(404), Vec::new()),
        };
        let (fault, user_agent) =
            (state.faults.get(&path).copied(), header("user-agent").unwrap_or_default());
        state.requests.push(Request {
            path,
            range,
            user_agent,
            bytes: proper.1.len(),
            at: Instant::now(),
        });
        (fault, proper)
    };
    let (sent, delay) = match fault {
        None if bytes.is_empty() => return response,
        None => {
            *response.body_mut() = bytes.into();
            return response;
        }
        Some(Fault::Html(status)) => return page(status),
        Some(Fault::RetryAfter(seconds)) => {
            return ([("retry-after", seconds.to_string())], page(429)).into_response();
        }
        Some(Fault::RetryAt(seconds)) => {
            let at = jiff::Timestamp::now() + Duration::from_secs(seconds);
            let date = at.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string();
            return ([("retry-after", date)], page(429)).into_response();
        }
        Some(Fault::Hang) => return std::future::pending().await,
        // The pause lets what was sent arrive before the break does.
        Some(Fault::CutOff(sent)) => (sent, Duration::from_millis(100)),
        Some(Fault::Stall(sent)) => (sent, Duration::from_secs(3_600)),
    };
    let sent = stream::iter([Ok(bytes[..sent.min(bytes.len())].to_vec())]);
    let failure = stream::once(async move {
        tokio::time::sleep(delay).await;
        Err(io::Error::other("cut off"))
    });
    *response.body_mut() = Body::from_stream(sent.chain(failure));
    response
}

fn page(status: u16) -> Response {
    let page = Html("<!DOCTYPE html>\n<h1>Something went wrong</h1>\n");
    (StatusCode::from_u16(status).unwrap(), page).into_response()
}

/// An answer's head, and its body.
fn part(file: &[u8], range: Option<&str>) -> (Response, Vec<u8>) {
    let Some(range) = range else { return (().into_response(), file.to_vec()) };
    let size = file.len();
    let (first, end) = match range.strip_prefix("bytes=").unwrap().split_once('-').unwrap() {
        ("", suffix) => (size.saturating_sub(suffix.parse().unwrap()), size),
        (first, "") => (first.parse().unwrap(), size),
        (first, last) => (first.parse().unwrap(), size.min(last.parse::<usize>().unwrap() + 1)),
    };
    if first >= end {
        let range = [("content-range", format!("bytes */{size}"))];
        return ((range, page(416)).into_response(), Vec::new());
    }
    let range = [("content-range", format!("bytes {first}-{}/{size}", end - 1))];
    ((StatusCode::PARTIAL_CONTENT, range).into_response(), file[first..end].to_vec())
}
