//! Each server's games, kept in memory so that no command has to read or build them.
//!
//! A bot is the only process that changes its own servers' games, so its reads trust what is kept.
//! A write checks it against the server's row, which it reads anyway.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::model::{Catalogues, ServerId};
use crate::scoring::Catalogue;

pub struct KnownGames {
    pub build: Catalogues,
    /// Each with the `games_version` that it was read at.
    kept: Mutex<HashMap<ServerId, (i64, Catalogue)>>,
}

impl KnownGames {
    pub fn new(build: Catalogues) -> Self {
        Self { build, kept: Mutex::default() }
    }

    pub fn get(&self, server: ServerId) -> Option<(i64, Catalogue)> {
        self.kept().get(&server).cloned()
    }

    /// A slow reader may bring an older version than a writer has left.
    pub fn keep(&self, server: ServerId, version: i64, games: &Catalogue) {
        let mut kept = self.kept();
        if kept.get(&server).is_none_or(|(known, _)| *known < version) {
            kept.insert(server, (version, games.clone()));
        }
    }

    pub fn forget(&self, server: ServerId) {
        self.kept().remove(&server);
    }

    fn kept(&self) -> MutexGuard<'_, HashMap<ServerId, (i64, Catalogue)>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
