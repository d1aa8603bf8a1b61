//! The conditions that some commands need of milestones, and that nobody can type.

use std::collections::HashMap;

use rust_decimal::Decimal;

use super::whose::Whose;
use crate::archive::Searcher;
use crate::community::Community;
use crate::error::{Result, refuse};
use crate::model::{Accounts, ServerId};
use crate::query::{Answer, Comparison, Condition, Query, Test, Vocabulary, Window};
use crate::scoring::{Datum, Fact, Game, Rows, Sort};

/// More than there are sources, or versions on one.
const ALL_GROUPS: Window = Window::first(1_000);

impl Community {
    pub(super) async fn require_milestones(&self, server: ServerId) -> Result<()> {
        match self.archive.searcher(server).await? {
            Some(searcher) if searcher.has_any(Rows::Milestones) => Ok(()),
            _ => refuse("That needs the public servers' milestones, and this bot has none yet."),
        }
    }

    /// That a milestone is the latest of a game which is still being played.
    pub(super) async fn is_in_progress(&self, game: &Game, whose: &Whose) -> Result<Condition> {
        let all = match whose {
            Whose::Name(name) => vec![Accounts { name: name.clone(), source: None }],
            Whose::Linked(Some(_), all) => all.clone(),
            _ => {
                return refuse(
                    "Name one player. For everyone's, try `!lm * alive time>1h s=name`.",
                );
            }
        };
        let (vocabulary, mut each) = (Vocabulary::of_rows(game, Rows::Milestones), Vec::new());
        for accounts in &all {
            for account in self.archive.each_of(accounts).await? {
                let Some(id) = self.archive.in_progress(&account).await?.map(|row| row.id) else {
                    continue;
                };
                each.push(Condition::Test(
                    vocabulary.fact("id")?.clone(),
                    Test::Number(Comparison::Equal, id.into()),
                ));
            }
        }
        Ok(Condition::Any(each))
    }

    /// That the archive has a game's milestones. It has logs from further back than milestones, so to
    /// compare all of the one with the other would give a false ratio. A followed source's begin
    /// at some moment, and files that were loaded by hand are taken to be whole.
    pub(super) async fn has_its_milestones(
        &self,
        searcher: &mut Searcher,
        game: &Game,
    ) -> Result<Condition> {
        let followed = self.archive.followed_sources();
        let lookup = Query::parse(game, "!lm * s=src,cv x=min(time)")?.lookup;
        let mut earliest = HashMap::new();
        if let Answer::Groups { listed, .. } = searcher.answer(&lookup, ALL_GROUPS).await? {
            for source in listed {
                for mut version in source.listed {
                    earliest
                        .insert([source.key.clone(), version.key], version.totals.values.remove(0));
                }
            }
        }
        let vocabulary = Vocabulary::of(game);
        let inputs =
            ["src", "cv", "end"].into_iter().filter_map(|name| vocabulary.find(name).cloned());
        let has_them = Fact::computed("has milestones", Sort::Flag, inputs, move |facts| {
            let is_followed =
                followed.iter().any(|name| facts[0].as_ref().and_then(Datum::text) == Some(name));
            let since = earliest.get(&facts[..2]);
            Some(Datum::whole(
                (since.is_some_and(|since| !is_followed || *since <= facts[2])).into(),
            ))
        });
        Ok(Condition::Test(has_them, Test::Number(Comparison::Equal, Decimal::ONE)))
    }
}
