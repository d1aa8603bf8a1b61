//! Killers, places and titles are too many to list, so a misspelt one is known only by the games.

use super::whose::Whose;
use crate::community::Community;
use crate::error::Result;
use crate::model::ServerId;
use crate::query::{Condition, Lookup, Test, without_article};
use crate::scoring::{Datum, Fact, Game, Sort};
use crate::store::Among;
use crate::text;

/// A value that no game has.
pub struct Misspelling {
    pub fact: Fact,
    pub typed: String,
    pub meant: Option<String>,
}

impl Community {
    pub(super) async fn misspelling(
        &self,
        server: ServerId,
        game: &Game,
        whose: &Whose,
        lookup: &Lookup,
    ) -> Result<Option<Misspelling>> {
        for term in &lookup.conditions.terms {
            let Condition::Test(fact, Test::OneOf(wanted)) = term else { continue };
            let (Sort::Monster | Sort::Text | Sort::Version, Some(first)) =
                (fact.sort, wanted.first())
            else {
                continue;
            };
            let typed = without_article(first);
            let (mut is_known, mut candidates) = (false, Vec::new());
            let mut offer = |known: String| {
                is_known |= wanted.contains(&known.to_lowercase());
                let bare = without_article(&known);
                let has_the_word =
                    || bare.split([' ', '-']).any(|word| word.eq_ignore_ascii_case(typed));
                // The next release is one slip away, and is no misspelling. Its trunk may be meant.
                let is_close =
                    !matches!(fact.sort, Sort::Version) && text::close(typed, [bare]).is_some();
                if is_close || has_the_word() {
                    candidates.push(bare.to_owned());
                }
            };
            (game.wording.jargon.examples)(fact).into_iter().for_each(&mut offer);
            if whose.is_in_the_archive() {
                self.world(server).await?.each_text(fact, lookup.rows, offer).await?;
            } else {
                let scanning = self.scan(server, game, Among::Everyone, |run| {
                    if let Some(Datum::Text(known)) = fact.of(&run.played) {
                        offer(known);
                    }
                });
                scanning.await?;
            }
            let meant = text::nearest(typed, candidates);
            if !is_known && (meant.is_some() || typed.contains('*')) {
                return Ok(Some(Misspelling {
                    fact: fact.clone(),
                    typed: typed.to_owned(),
                    meant,
                }));
            }
        }
        Ok(None)
    }
}
