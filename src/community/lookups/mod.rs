//! Answering questions about many games, from a server's own runs or from the archive.

mod appearances;
mod careers;
mod coverage;
mod held;
mod holders;
mod honours;
mod narrowed;
mod spelling;
mod whose;

use std::sync::Arc;

use super::Community;
use crate::archive::{self, Coverage, Searcher};
use crate::error::{Result, refuse};
use crate::model::{Id, Player, PlayerId, Run, RunNumber, Search, ServerId};
use crate::query::{Answer, Lookup, RunEvaluator, Show, Subject, Window};
use crate::scoring::{Datum, Fact, Game};
use crate::store::Among;

pub use careers::{CareerPage, CareerStanding};
pub use holders::Holder;
pub use narrowed::Standings;
pub use spelling::Misspelling;
pub use whose::Whose;

pub(super) use honours::character_record;

pub enum FoundGame {
    Run(Box<Run>),
    Archived(Box<archive::ArchivedGame>),
}

pub struct Found {
    pub lookup: Lookup,
    pub whose: Whose,
    pub coverage: Coverage,
    pub answer: Answer<FoundGame>,
    /// Sought only when no game matches.
    pub misspelling: Option<Misspelling>,
}

/// A look-up as someone asked it.
pub struct Question<'a> {
    pub server: ServerId,
    pub asker: PlayerId,
    /// The game that the archive holds.
    pub game: &'a Arc<Game>,
    pub text: &'a str,
    /// The place of the game to show, in place of the one that the text asks for.
    pub place: Option<i64>,
    pub window: Window,
}

impl FoundGame {
    pub fn fact(&self, fact: &Fact) -> Option<Datum> {
        match self {
            Self::Run(run) => fact.of(&run.played()),
            Self::Archived(game) => game.fact(fact),
        }
    }
}

impl Community {
    pub async fn look_up(&self, question: Question<'_>) -> Result<Found> {
        let Question { server, game, window, .. } = question;
        let read = |text: &str| Lookup::parse(game, text);
        let mut lookup = self.read_query(server, game, question.text, read).await?;
        let turn = match lookup.subject {
            Subject::Anyone => Some(self.archive_turn(server).await?),
            _ => None,
        };
        let (whose, searcher) = self.whose(&question, &mut lookup).await?;
        // Without an archive, everyone's games are the server's.
        let turn = turn.filter(|_| searcher.is_some());
        if let (Show::Game(pick), Some(place)) = (&mut lookup.show, question.place) {
            pick.index = -place.max(1);
        }
        let coverage = self.coverage(server, game, &whose).await?;
        let mut asked = lookup.clone();
        asked.conditions = whose.narrow(game, asked.conditions)?;
        let answer = match searcher {
            Some(searcher) => {
                let answer = searcher.answer(&asked, window).await?;
                answer.with_game(|game| Some(FoundGame::Archived(Box::new(game))))
            }
            None => self.answer_from_runs(&question, whose.among(), &asked).await?,
        };
        drop(turn);
        let misspelling = match answer.count() {
            0 => self.misspelling(server, game, &whose, &lookup.conditions).await?,
            _ => None,
        };
        Ok(Found { lookup, whose, coverage, answer, misspelling })
    }

    async fn answer_from_runs(
        &self,
        &Question { server, game, window, .. }: &Question<'_>,
        among: Among<'_>,
        lookup: &Lookup,
    ) -> Result<Answer<FoundGame>> {
        let mut evaluator = RunEvaluator::new(lookup);
        let facts = evaluator.facts();
        let is_wanted = |figure: &str| facts.iter().any(|fact| fact.reads(figure));
        let _turn = self.turn_to_scan(server, among).await?;
        let scanning = self.store.scan_figures(server, game, among, is_wanted, |run| {
            if run.is_ranked {
                evaluator.add(run.number.get(), &run.played);
            }
        });
        scanning.await?;
        let (answer, mut run) = (evaluator.finish(window)?, None);
        if let Answer::Game { game: Some(number), .. } = answer {
            run = self.store.read(server).await?.run(RunNumber::new(number)).await?;
        }
        Ok(answer.with_game(|_| run.map(Box::new).map(FoundGame::Run)))
    }

    /// With a searcher if the games are the archive's.
    async fn whose(
        &self,
        &Question { server, asker, game, .. }: &Question<'_>,
        lookup: &mut Lookup,
    ) -> Result<(Whose, Option<Searcher>)> {
        let id = match lookup.subject.clone() {
            Subject::Asker => asker,
            Subject::Member(user) => PlayerId::Member(Id::new(user)),
            Subject::Here => return Ok((Whose::Server, None)),
            Subject::Anyone => {
                let searcher = self.archive.searcher(server).await?;
                return Ok((
                    if searcher.is_some() { Whose::World } else { Whose::Server },
                    searcher,
                ));
            }
            Subject::Called(name) => {
                let member = self.store.read(server).await?.player_named(&name).await?;
                match member {
                    Some(member) => member,
                    None => return self.bearer_of(server, &name).await,
                }
            }
            Subject::Name(name) => {
                let (whose, searcher) = self.bearer_of(server, &name).await?;
                // `won` and `MiFi` are names in Sequell, but here only if someone has that name.
                match searcher.is_none().then(|| lookup.without_subject(game)).flatten() {
                    Some(own) => *lookup = own,
                    None => return Ok((whose, searcher)),
                }
                asker
            }
        };
        let name = self.store.read(server).await?.stored_name(id).await?.unwrap_or_default();
        Ok((Whose::Member(Player { id, name }), None))
    }

    pub async fn bearer_of(
        &self,
        server: ServerId,
        name: &str,
    ) -> Result<(Whose, Option<Searcher>)> {
        if let Some(mut searcher) = self.archive.searcher(server).await?
            && let Some(spelling) = searcher.spelling(name).await?
        {
            return Ok((Whose::Name(spelling), Some(searcher)));
        }
        Ok((Whose::NameHere(name.to_owned()), None))
    }

    async fn world(&self, server: ServerId) -> Result<Searcher> {
        match self.archive.searcher(server).await? {
            Some(searcher) => Ok(searcher),
            None => refuse("This bot has no archive of public games. Leave out `scope`."),
        }
    }

    /// Returns the digest by which a button can refer to it.
    pub async fn keep_search(&self, server: ServerId, search: &Search) -> Result<i64> {
        let mut tx = self.store.write(server).await?;
        let digest = tx.keep_search(search, self.now()).await?;
        tx.commit().await?;
        Ok(digest)
    }
}

fn must_have_a_world(game: &Game) -> Result<()> {
    if *game != **archive::game() {
        return refuse(format!("`scope`: {} has no public servers to follow.", game.title));
    }
    Ok(())
}
