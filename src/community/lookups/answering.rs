//! A look-up, from its text to its answer.

use std::sync::Arc;

use super::careers::Streaks;
use super::spelling::Misspelling;
use super::whose::Whose;
use crate::archive::{Archived, Coverage, Searcher, for_records};
use crate::community::Community;
use crate::error::{Result, refuse};
use crate::model::{PlayerId, Run, RunNumber, ServerId};
use crate::query::{
    Answer, Comparison, Condition, Conditions, Head, Lookup, Query, RunEvaluator, Show, Subject,
    Test, Window,
};
use crate::scoring::{Datum, Fact, Game, Report, Rows};
use crate::text::pairs::first_word;

/// More than there are species, backgrounds or gods.
const ALL_OF_A_CHECKLIST: Window = Window::first(200);

/// A look-up as someone asked it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub server: ServerId,
    pub asker: PlayerId,
    /// The game that the archive holds.
    pub game: &'a Arc<Game>,
    pub text: &'a str,
    /// The place of the game to show, in place of the one that the text asks for.
    pub place: Option<i64>,
    /// Which groups are wanted of this look-up.
    pub window: &'a (dyn Fn(&Lookup) -> Window + Sync),
}

pub enum FoundGame {
    Run(Box<Run>),
    Archived(Box<Archived>),
}

pub struct Found {
    pub query: Query,
    pub whose: Whose,
    pub coverage: Coverage,
    pub answer: Answer<FoundGame>,
    /// Those of the query's other look-ups.
    pub summaries: Vec<Answer<FoundGame>>,
    /// Only if they were asked for.
    pub streaks: Option<Streaks>,
    /// Sought only when nothing matches.
    pub misspelling: Option<Misspelling>,
    /// A player whose name is the keyword that the query begins with.
    pub namesake: Option<String>,
    /// A number that was asked about, and how many of the runs lack it.
    pub lacked: Option<(Fact, i64)>,
}

impl FoundGame {
    pub fn fact(&self, fact: &Fact) -> Option<Datum> {
        match self {
            Self::Run(run) => fact.of(&run.played()),
            Self::Archived(found) => found.fact(fact),
        }
    }
}

/// Where a query's look-ups are answered.
struct Source<'a> {
    question: Question<'a>,
    whose: &'a Whose,
    /// None for the server's runs.
    searcher: Option<Searcher>,
    lacked: Option<(Fact, i64)>,
}

impl Community {
    pub async fn look_up(&self, question: Question<'_>) -> Result<Found> {
        let Question { server, game, .. } = question;
        let (head, mut query) = self.read_question(&question).await?;
        if let (Show::Game(pick), Some(place)) = (&mut query.lookup.show, question.place) {
            pick.index = -place.max(1);
        }
        let mut whose = self.whose(server, question.asker, &query.lookup.subject).await?;
        if query.lookup.rows == Rows::Milestones {
            self.require_milestones(server).await?;
            whose = self.online(server, whose).await?;
        }
        let coverage = self.coverage(server, game, &whose).await?;
        let (mut lookups, report) =
            ([&query.summaries[..], &[query.lookup.clone()]].concat(), query.shortcut.report);
        let streaks = match report {
            Report::Streaks => {
                Some(self.streaks(server, game, &whose, query.lookup.conditions.clone()).await?)
            }
            _ => None,
        };
        if matches!(report, Report::InProgress) {
            lookups[0].conditions.terms.push(self.is_in_progress(game, &whose).await?);
        }

        let is_a_ratio = matches!(report, Report::Duel | Report::Share(_));
        let reads_everyones = is_a_ratio || matches!(whose, Whose::World | Whose::Linked(None, _));
        let turn = if reads_everyones { Some(self.archive_turn(server).await?) } else { None };
        let searcher =
            if whose.is_in_the_archive() { Some(self.world(server).await?) } else { None };
        let mut source = Source { question, whose: &whose, searcher, lacked: None };
        if let Some(searcher) = source.searcher.as_mut().filter(|_| is_a_ratio) {
            lookups[0].conditions.terms.push(self.has_its_milestones(searcher, game).await?);
        }
        if let Some(after) = &query.after {
            let later = self.later_than(&mut source, after).await?;
            lookups.iter_mut().for_each(|lookup| lookup.conditions.terms.push(later.clone()));
        }
        let mut answers = Vec::new();
        for lookup in &lookups {
            let is_a_checklist = matches!(report, Report::Checklist(_));
            let window =
                if is_a_checklist { ALL_OF_A_CHECKLIST } else { (question.window)(lookup) };
            answers.push(self.answer(&mut source, lookup, window).await?);
        }
        let lacked = source.lacked.take();
        drop((source, turn));

        let misspelling = match answers.iter().all(|answer| answer.count() == 0) {
            true => self.misspelling(server, game, &whose, &query.lookup).await?,
            false => None,
        };
        let (answer, namesake) =
            (answers.remove(lookups.len() - 1), self.namesake(server, &head).await?);
        Ok(Found {
            query,
            whose,
            coverage,
            answer,
            summaries: answers,
            streaks,
            misspelling,
            namesake,
            lacked,
        })
    }

    /// The game at a rank among the archive's best scores that can hold a record.
    pub async fn world_record(
        &self,
        server: ServerId,
        game: &Game,
        conditions: &Conditions,
        rank: i64,
    ) -> Result<Option<Archived>> {
        let mut lookup = Query::parse(game, &format!("* max=sc -{rank}"))?.lookup;
        lookup.conditions = for_records(conditions.clone())?;
        let _turn = self.archive_turn(server).await?;
        let answer = self.world(server).await?.answer(&lookup, Window::first(0)).await?;
        Ok(if let Answer::Game { game, .. } = answer { game } else { None })
    }

    async fn read_question(&self, question: &Question<'_>) -> Result<(Head, Query)> {
        let Question { server, asker, game, text, .. } = *question;
        let mut head = Head::parse(game, text)?;
        if head.shortcut.argument.is_some() && head.argument.is_none() {
            let own = self.whose(server, asker, &Subject::Asker).await?;
            head.argument = match self.online(server, own).await? {
                Whose::Linked(_, mut accounts) => Some(accounts.swap_remove(0).name),
                Whose::Name(name) => Some(name),
                _ => None,
            };
        }
        // A first word that is nobody's name may be a killer, a title or the start of a keyword.
        if let (Some(Subject::Name(name)), Some(as_a_term)) =
            (&head.subject, head.without_subject())
            && matches!(self.bearer_of(server, name).await?, Whose::NameHere(_))
            && !self.has_a_player_named(server, name).await?
            && let Ok(query) = self.read_head(question, &as_a_term).await
        {
            return Ok((as_a_term, query));
        }
        let query = self.read_head(question, &head).await?;
        Ok((head, query))
    }

    async fn has_a_player_named(&self, server: ServerId, name: &str) -> Result<bool> {
        Ok(self.store.read(server).await?.player_named(name).await?.is_some())
    }

    /// With no command, words that only milestones have ask for milestones.
    async fn read_head(&self, question: &Question<'_>, head: &Head) -> Result<Query> {
        match (self.read_as_it_is(question, head).await, head.about_milestones(question.game)) {
            (Err(refusal), Some(other)) => {
                self.read_as_it_is(question, &other).await.or(Err(refusal))
            }
            (reading, _) => reading,
        }
    }

    async fn read_as_it_is(&self, question: &Question<'_>, head: &Head) -> Result<Query> {
        let Question { server, game, .. } = *question;
        let read = |rest: &str| Query::read(game, &Head { rest: rest.to_owned(), ..head.clone() });
        self.read_query_about(head.rows(), server, game, &head.rest, read).await
    }

    async fn namesake(&self, server: ServerId, head: &Head) -> Result<Option<String>> {
        let word = first_word(&head.rest).0;
        if head.subject.is_some() || word.is_empty() || !word.chars().all(char::is_alphanumeric) {
            return Ok(None);
        }
        Ok(if let Whose::Name(name) = self.bearer_of(server, word).await? {
            Some(name)
        } else {
            None
        })
    }

    /// That a game ended after the one that a look-up picks.
    async fn later_than(&self, source: &mut Source<'_>, lookup: &Lookup) -> Result<Condition> {
        let answer = self.answer(source, lookup, Window::first(0)).await?;
        let (Show::Game(pick), Answer::Game { game: Some(game), .. }) = (&lookup.show, &answer)
        else {
            return refuse(format!("There are only {} wins to skip.", answer.count()));
        };
        let ended = game.fact(&pick.order).and_then(|it| it.number()).unwrap_or_default();
        Ok(Condition::Test(pick.order.clone(), Test::Number(Comparison::Greater, ended)))
    }

    async fn answer(
        &self,
        source: &mut Source<'_>,
        lookup: &Lookup,
        window: Window,
    ) -> Result<Answer<FoundGame>> {
        let Question { server, game, .. } = source.question;
        let conditions = source.whose.narrow(game, lookup.conditions.clone())?;
        let lookup = Lookup { conditions, ..lookup.clone() };
        if let Some(searcher) = &mut source.searcher {
            let answer = searcher.answer(&lookup, window).await?;
            return Ok(answer.with_game(|found| Some(FoundGame::Archived(Box::new(found)))));
        }
        let (mut evaluator, among) = (RunEvaluator::new(&lookup)?, source.whose.among());
        let facts = evaluator.facts();
        let is_wanted = |figure: &str| facts.iter().any(|fact| fact.reads(figure));
        let _turn = self.turn_to_scan(server, among).await?;
        let scanning = self.store.scan_figures(server, game, among, is_wanted, |run| {
            if run.is_ranked {
                evaluator.add(run.number.get(), &run.played);
            }
        });
        scanning.await?;
        source.lacked = evaluator.most_lacked();
        let (answer, mut run) = (evaluator.finish(window)?, None);
        if let Answer::Game { game: Some(number), .. } = answer {
            run = self.store.read(server).await?.run(RunNumber::new(number)).await?;
        }
        Ok(answer.with_game(|_| run.map(Box::new).map(FoundGame::Run)))
    }
}
