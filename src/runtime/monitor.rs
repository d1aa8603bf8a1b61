//! What an operator watches: the log, `/healthz` and `/metrics`.

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use futures_util::future::BoxFuture;
use metrics_exporter_prometheus::PrometheusBuilder;
use regex_lite::Regex;
use tokio::net::TcpListener;
use tracing::{Level, Metadata};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use crate::runtime::settings::Settings;

/// Below `warn`, these print whole requests and gateway frames, tokens included.
const INDISCREET: [&str; 7] =
    ["serenity", "hyper", "h2", "reqwest", "rustls", "tungstenite", "tokio_tungstenite"];
const SECONDS_BUCKETS: [f64; 10] = [0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, 1.5, 3.0, 10.0];

/// Logs to standard error. Calls after the first do nothing.
pub fn start_logging(settings: &Settings) {
    let token: Arc<str> = settings.token.as_deref().unwrap_or_default().into();
    let discreet = |event: &Metadata| {
        *event.level() <= Level::WARN
            || !INDISCREET.iter().any(|name| event.target().starts_with(name))
    };
    let output = fmt::layer()
        .with_ansi(io::stderr().is_terminal())
        .with_writer(move || Scrubbed { token: token.clone() });
    let filter = EnvFilter::new(&settings.log_filter);
    tracing_subscriber::registry()
        .with(filter)
        .with(filter_fn(discreet))
        .with(output)
        .try_init()
        .ok();
}

/// Standard error, less the secrets. Each event arrives in a single write.
struct Scrubbed {
    token: Arc<str>,
}

impl Write for Scrubbed {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(scrub(&String::from_utf8_lossy(event), &self.token).as_bytes())?;
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

fn scrub(event: &str, token: &str) -> String {
    static INTERACTION_TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let before = r#"/(?:interactions|webhooks)/\d+/|token\\?"?: ?(?:String\()?\\?""#;
        Regex::new(&format!(r"({before})[\w.-]+")).expect("a valid pattern")
    });
    let event = if token.is_empty() { event.to_owned() } else { event.replace(token, "[token]") };
    // Nearly every event is a command's line, which is spared the slower search.
    if !["/interactions/", "/webhooks/", "token"].iter().any(|sign| event.contains(sign)) {
        return event;
    }
    INTERACTION_TOKEN.replace_all(&event, "${1}[token]").into_owned()
}

/// Serves both pages in the background. `health` fails with whatever is wrong.
pub async fn serve(
    addr: SocketAddr,
    health: impl Fn() -> BoxFuture<'static, Result<()>> + Clone + Send + Sync + 'static,
) -> Result<()> {
    let listener = TcpListener::bind(addr).await;
    let listener =
        listener.with_context(|| format!("can't listen on {addr} (RUNEBOARD_METRICS_ADDR)"))?;
    let metrics = PrometheusBuilder::new().set_buckets(&SECONDS_BUCKETS)?.install_recorder()?;
    let unscraped = metrics.clone();
    tokio::spawn(async move {
        // Samples would otherwise pile up while nobody asks for them.
        loop {
            tokio::time::sleep(Duration::from_secs(5)).await;
            unscraped.run_upkeep();
        }
    });
    let healthz = move || async move {
        match health().await {
            Ok(()) => (StatusCode::OK, "ok\n".to_owned()),
            Err(problem) => (StatusCode::SERVICE_UNAVAILABLE, format!("{problem}\n")),
        }
    };
    let pages = Router::new()
        .route("/healthz", get(healthz))
        .route("/metrics", get(move || async move { metrics.render() }));
    tracing::info!(address = %listener.local_addr()?, "serving /healthz and /metrics");
    tokio::spawn(async { axum::serve(listener, pages).await });
    Ok(())
}

/// Succeeds when the bot that listens there is well.
pub async fn probe(mut addr: SocketAddr) -> Result<()> {
    if addr.ip().is_unspecified() {
        addr.set_ip(if addr.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let client = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(5)).build()?;
    let response = client.get(format!("http://{addr}/healthz")).send().await;
    let response = response.with_context(|| format!("no bot answers on {addr}"))?;
    ensure!(response.status().is_success(), "the bot is unwell: {}", response.text().await?.trim());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_scrubbed_wherever_they_appear() {
        let cases = [
            ("Bot a.b.c", "Bot [token]"),
            (
                "/api/v10/interactions/12/aW50-x_/callback",
                "/api/v10/interactions/12/[token]/callback",
            ),
            ("/webhooks/12/aW50?wait=true", "/webhooks/12/[token]?wait=true"),
            (r#"text: {"token":"aW50","id":"1"}"#, r#"text: {"token":"[token]","id":"1"}"#),
            (r#"{"token": String("aW50")}"#, r#"{"token": String("[token]")}"#),
            ("20 tokens", "20 tokens"),
        ];
        for (event, expected) in cases {
            assert_eq!(scrub(event, "a.b.c"), expected);
        }
    }
}
