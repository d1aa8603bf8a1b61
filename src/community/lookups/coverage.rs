//! How much of the online games an answer rests on.

use std::collections::BTreeSet;

use super::Whose;
use crate::archive::{self, Coverage};
use crate::community::Community;
use crate::error::Result;
use crate::model::ServerId;
use crate::scoring::Game;

impl Community {
    /// Ask it before reading the games, so that it claims none that came too late for the answer.
    pub async fn coverage(&self, server: ServerId, game: &Game, whose: &Whose) -> Result<Coverage> {
        if *game != **archive::game() {
            return Ok(Coverage::default());
        }
        let account_links = match whose {
            Whose::World | Whose::Name(_) | Whose::NameHere(_) | Whose::Linked(..) => {
                return Ok(self.archive.coverage().await?);
            }
            Whose::Server => self.store.read(server).await?.account_links().await?,
            Whose::Member(member) => {
                self.store.read(server).await?.account_links_of(member.id).await?
            }
        };
        if account_links.is_empty() {
            return Ok(Coverage::default());
        }
        let coverage = self.archive.coverage().await?;
        // A link that names no source is to all of them.
        let sources: Option<BTreeSet<String>> =
            account_links.into_iter().map(|link| link.accounts.source).collect();
        Ok(match sources {
            Some(sources) => coverage.of_sources(&sources),
            None => coverage,
        })
    }
}
