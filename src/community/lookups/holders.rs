//! Who holds each record of a game's categories.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::whose::must_have_a_world;
use crate::community::Community;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{RunNumber, Scope, ServerId};
use crate::query::{Conditions, Vocabulary, words};
use crate::scoring::{Datum, Fact, Game, Ranking, Sort};
use crate::store::Db;
use crate::time::Moment;

#[derive(Debug, Clone)]
pub struct Holder {
    pub category: String,
    /// What the record is for, in markdown: `Minotaur`, or `Occult`.
    pub subject: String,
    /// A team's names have commas between them.
    pub name: String,
    pub figure: String,
    pub run: Option<RunNumber>,
}

/// One category's records so far, by the values of its facts.
struct Table<'a> {
    title: &'a str,
    ranking: &'a Ranking,
    facts: Vec<&'a Fact>,
    best: BTreeMap<Vec<Datum>, Contender>,
}

/// The better of two is the lesser: a tie stays with the earlier game.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Contender {
    key: i64,
    ended: Option<Moment>,
    run: Option<RunNumber>,
    name: String,
}

impl Table<'_> {
    fn offer(&mut self, value: impl Fn(&Fact) -> Option<Datum>, contender: Contender) {
        let Some(values) = self.facts.iter().map(|fact| value(fact)).collect() else { return };
        if self.best.get::<Vec<_>>(&values).is_none_or(|best| contender < *best) {
            self.best.insert(values, contender);
        }
    }

    /// Records of one fact compete, so the best come first. Others go by what they are for.
    fn holders(self) -> Vec<Holder> {
        let mut records = Vec::from_iter(self.best);
        if self.facts.len() == 1 {
            records.sort_by(|(_, one), (_, other)| one.cmp(other));
        }
        let word = |(fact, value): (&&Fact, &Datum)| match value {
            Datum::Number(_) => format!("{} {}", fact.label, words::value(fact, Some(value))),
            Datum::Text(_) => words::value(fact, Some(value)),
        };
        let holder = |(values, Contender { key, run, name, .. }): (Vec<Datum>, _)| Holder {
            category: self.title.to_owned(),
            subject: Vec::from_iter(self.facts.iter().zip(&values).map(word)).join(" · "),
            figure: self.ranking.show(key),
            name,
            run,
        };
        records.into_iter().map(holder).collect()
    }

    /// The last fact is the subject, in the game's own order. The others head its group, and the
    /// largest group comes first.
    async fn teams(self, db: &mut Db, game: &Game) -> Result<Vec<Holder>> {
        let runs = db.runs_numbered(self.best.values().filter_map(|it| it.run).collect()).await?;
        let mut holders = Vec::new();
        for (values, best) in &self.best {
            let Some(run) = runs.iter().find(|run| Some(run.number) == best.run) else { continue };
            let title = |fact: &&Fact| {
                let filter = game.filters.iter().find(|filter| filter.field.name == fact.name)?;
                Some((filter.title)(&filter.value(&run.stats)?))
            };
            let mut titles = Vec::from_iter(self.facts.iter().filter_map(title));
            let mut places = Vec::from_iter(self.facts.iter().zip(values).map(place));
            let (subject, last) = (titles.pop().unwrap_or_default(), places.pop());
            let holder = Holder {
                category: format!("{} · {}", self.title, titles.join(" · ")),
                subject,
                name: Vec::from_iter(run.team().map(|player| &*player.name)).join(", "),
                figure: self.ranking.show(best.key),
                run: best.run,
            };
            holders.push(((Reverse(places), last), holder));
        }
        holders.sort_by(|(one, _), (other, _)| one.cmp(other));
        Ok(holders.into_iter().map(|(_, holder)| holder).collect())
    }
}

/// A choice is ordered by its place among the others.
fn place((fact, value): (&&Fact, &Datum)) -> Datum {
    let (Sort::Choice(choices), Datum::Text(text)) = (fact.sort, value) else {
        return value.clone();
    };
    Datum::whole(choices.iter().take_while(|choice| *choice != text).count() as i64)
}

fn tables<'a>(game: &'a Game, vocabulary: &'a Vocabulary) -> Result<Vec<Table<'a>>> {
    let table = |title, ranking, facts| Table { title, ranking, facts, best: BTreeMap::new() };
    if game.wording.records.is_empty() {
        return Ok(game.rankings.iter().map(|by| table(&by.title, by, Vec::new())).collect());
    }
    let mut tables = Vec::new();
    for category in game.wording.records {
        let facts = category.facts.iter().map(|name| vocabulary.fact(name));
        let facts = facts.collect::<Result<_, _>>()?;
        tables.push(table(category.title, game.ranking(category.ranking)?, facts));
    }
    Ok(tables)
}

impl Community {
    pub async fn record_holders(
        &self,
        server: ServerId,
        game: &Arc<Game>,
        scope: Scope,
        conditions: &Conditions,
    ) -> Result<Vec<Holder>> {
        let vocabulary = Vocabulary::of(game);
        let mut tables = tables(game, &vocabulary)?;
        if scope == Scope::World {
            must_have_a_world(game)?;
            let _turn = self.archive_turn(server).await?;
            // The best of a species or a background is also the best of some combination.
            for found in self.world(server).await?.combination_records(conditions).await? {
                let Some(best) = found.game() else { continue };
                for table in &mut tables {
                    let (key, name) = (-best.score, best.spelling.clone());
                    let contender = Contender { key, ended: Some(best.ended), run: None, name };
                    table.offer(|fact| found.fact(fact), contender);
                }
            }
        }
        for board in Leaderboard::all(game, None).into_iter().filter(|_| scope == Scope::Here) {
            let is_ranked_here = |table: &&mut Table| table.ranking.name == board.ranking.name;
            let mut ranked: Vec<&mut Table> = tables.iter_mut().filter(is_ranked_here).collect();
            if ranked.is_empty() {
                continue;
            }
            let board = board.board();
            let scanning = self.scan_teams(server, game, &board, conditions, |run, team| {
                if !conditions.hold_for(&run.played, team) {
                    return;
                }
                for table in &mut ranked {
                    let (key, ended, name) = (run.key, run.played.ended, run.played.player.into());
                    let contender = Contender { key, ended, run: Some(run.number), name };
                    table.offer(|fact| fact.of(&run.played), contender);
                }
            });
            scanning.await?;
        }
        let mut holders = Vec::new();
        for table in tables {
            holders.extend(match game.ranks_teams(table.ranking) {
                true => table.teams(&mut self.store.read(server).await?, game).await?,
                false => table.holders(),
            });
        }
        Ok(holders)
    }
}
