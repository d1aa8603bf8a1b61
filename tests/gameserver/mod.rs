//! A stand-in for a public DCSS server, on loopback. It serves files by Range, and injects faults.

// The tests and the benchmark each use a different part.
#![allow(dead_code, unused_imports)]

mod logs;
#[path = "../../src/cli/demo/made_up.rs"]
mod made_up;
mod serving;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

pub use logs::{death, journey, milestone, win};
pub use made_up::Logs;
pub use made_up::stamp;

#[derive(Debug, Clone, Copy)]
pub enum Fault {
    /// An error page, with this status.
    Html(u16),
    /// A 429 that asks for a wait of this many seconds.
    RetryAfter(u64),
    /// The same, with the wait given as a date.
    RetryAt(u64),
    /// Never answers.
    Hang,
    /// Sends this many bytes of the proper answer, and breaks the connection.
    CutOff(usize),
    /// Sends this many, and then nothing.
    Stall(usize),
}

#[derive(Debug, Clone)]
pub struct Request {
    pub path: String,
    pub range: Option<String>,
    pub user_agent: String,
    /// The size of the proper answer.
    pub bytes: usize,
    pub at: Instant,
}

#[derive(Default)]
pub struct State {
    pub files: HashMap<String, Vec<u8>>,
    pub ignores_range: bool,
    /// Each applies to every request for its path, until it is removed.
    pub faults: HashMap<String, Fault>,
    /// From a path to an address.
    pub redirects: HashMap<String, String>,
    pub requests: Vec<Request>,
    pub connections: usize,
}

#[derive(Clone)]
pub struct GameServer {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
}

impl GameServer {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        let (counting, routes) = (server.clone(), Router::new().fallback(serving::serve));
        let listener = listener.tap_io(move |_| counting.state().connections += 1);
        let routes = routes.with_state(server.clone());
        tokio::spawn(async { axum::serve(listener, routes).await });
        server
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The TOML for a source on this server. Its files are `/0.34/logfile` and so on.
    pub fn source(&self, name: &str, versions: &[&str]) -> String {
        let url = self.url();
        format!(
            "[[source]]
             name = '{name}'
             versions = {versions:?}
             logfile = '{url}/{{v}}/logfile'
             milestones = '{url}/{{v}}/milestones'
             morgue = '{url}/morgue/{{name}}/morgue-{{name}}-{{stamp}}.txt'
             rcfile = '{url}/rcfiles/{{v}}/{{name}}.rc'\n"
        )
    }

    pub fn write(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.state().files.insert(path.to_owned(), bytes.into());
    }

    pub fn append(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.state().files.entry(path.to_owned()).or_default().extend(bytes.as_ref());
    }

    pub fn fail(&self, path: &str, fault: Fault) {
        self.state().faults.insert(path.to_owned(), fault);
    }

    pub fn redirect(&self, path: &str, to: &str) {
        self.state().redirects.insert(path.to_owned(), to.to_owned());
    }

    pub fn mend(&self) {
        self.state().faults.clear();
    }

    pub fn requests(&self, path: &str) -> Vec<Request> {
        self.state().requests.iter().filter(|request| request.path == path).cloned().collect()
    }
}
