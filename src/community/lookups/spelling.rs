//! Killers, places and titles are too many to list, so a misspelt one is known only by the games.

use super::Whose;
use crate::community::Community;
use crate::error::Result;
use crate::model::ServerId;
use crate::query::{Condition, Conditions, Test};
use crate::scoring::{Datum, Fact, Game, Sort};
use crate::store::Among;
use crate::text;

const MAX_SLIPS: usize = 2;

/// A value that no game has.
pub struct Misspelling {
    pub fact: Fact,
    pub nearest: String,
}

impl Community {
    pub(super) async fn misspelling(
        &self,
        server: ServerId,
        game: &Game,
        whose: &Whose,
        conditions: &Conditions,
    ) -> Result<Option<Misspelling>> {
        for term in &conditions.terms {
            let Condition::Test(fact, Test::OneOf(wanted)) = term else { continue };
            if !matches!(fact.sort, Sort::Monster | Sort::Text) {
                continue;
            }
            let mut nearest: Option<(usize, String)> = None;
            let mut offer = |known: String| {
                let slips = wanted.iter().map(|typed| text::slips(typed, &known)).min();
                let offered = slips.filter(|&slips| slips <= MAX_SLIPS).map(|it| (it, known));
                nearest = nearest.take().into_iter().chain(offered).min();
            };
            if matches!(whose, Whose::Name(_) | Whose::World) {
                self.world(server).await?.each_text(fact, offer).await?;
            } else {
                let scanning = self.scan(server, game, Among::Everyone, |run| {
                    if let Some(Datum::Text(known)) = fact.of(&run.played) {
                        offer(known);
                    }
                });
                scanning.await?;
            }
            if let Some((1.., nearest)) = nearest {
                return Ok(Some(Misspelling { fact: fact.clone(), nearest }));
            }
        }
        Ok(None)
    }
}
