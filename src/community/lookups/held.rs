//! A release can bring a species or a branch at any time. It can be asked for once a game has it.

use crate::archive;
use crate::community::Community;
use crate::error::{Refusal, Result};
use crate::model::ServerId;
use crate::query::HeldNames;
use crate::scoring::{Datum, Game};
use crate::store::Among;

impl Community {
    /// Reads a query. If that fails, it tries again with the names that stored games have.
    pub async fn read_query<T>(
        &self,
        server: ServerId,
        game: &Game,
        typed: &str,
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T> {
        match read(typed) {
            Err(_) if HeldNames::new(game).might_mend(game, typed) => {
                Ok(read(&self.held_names(server, game).await?.spell_out(game, typed))?)
            }
            reading => Ok(reading?),
        }
    }

    /// Those of the server's runs, and of the archive.
    pub async fn held_names(&self, server: ServerId, game: &Game) -> Result<HeldNames> {
        let mut held = HeldNames::new(game);
        let facts = held.facts();
        if facts.is_empty() {
            return Ok(held);
        }
        for fact in facts.iter().filter(|_| *game == **archive::game()) {
            let Some(searcher) = self.archive.searcher(server).await? else { break };
            searcher.each_text(fact, |name| held.add(fact, name)).await?;
        }
        let is_wanted = |figure: &str| facts.iter().any(|fact| fact.reads(figure));
        let scanning = self.store.scan_figures(server, game, Among::Everyone, is_wanted, |run| {
            for fact in facts.iter().filter(|_| run.is_ranked) {
                if let Some(Datum::Text(name)) = fact.of(&run.played) {
                    held.add(fact, name);
                }
            }
        });
        scanning.await?;
        Ok(held)
    }
}
