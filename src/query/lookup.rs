//! A whole look-up: whose games or milestones, which of them, and what to show.

use super::condition::{Condition, Conditions, Test};
use super::head::{Head, Subject, rows_of};
use super::show::Show;
use super::showing::{Showing, Switch};
use super::syntax::{self, Atom, HAVING, RATIO, Shape, Term};
use super::vocabulary::Vocabulary;
use crate::error::{Refusal, refuse};
use crate::scoring::{Fact, Game, OF_THE_GAME, Report, Rows, Shortcut};
use crate::text::markdown::quote;
use crate::text::pairs::first_word;

/// Every finished game has this.
const ENDING: &str = "lg:ktyp";

#[derive(Debug, Clone)]
pub struct Lookup {
    pub subject: Subject,
    pub rows: Rows,
    pub conditions: Conditions,
    /// The `B` of `A / B`.
    pub share: Option<Conditions>,
    pub show: Show,
    pub switches: Vec<Switch>,
}

/// A look-up, and those that its command asks beside it.
#[derive(Debug, Clone)]
pub struct Query {
    pub shortcut: &'static Shortcut,
    pub argument: String,
    /// The conditions that were typed, in words.
    pub asked: String,
    pub lookup: Lookup,
    pub summaries: Vec<Lookup>,
    /// Only what came after the game that this picks is wanted.
    pub after: Option<Lookup>,
}

/// The terms of a look-up, sorted by what they are for.
#[derive(Default, Clone)]
struct Parts {
    conditions: Vec<Term>,
    share: Option<Vec<Term>>,
    showing: Showing,
}

impl Query {
    pub fn parse(game: &Game, typed: &str) -> Result<Self, Refusal> {
        Self::read(game, &Head::parse(game, typed)?)
    }

    pub fn read(game: &Game, head: &Head) -> Result<Self, Refusal> {
        let (shortcut, argument) = (head.shortcut, head.argument.clone().unwrap_or_default());
        let mut typed = Parts::read(&head.rest)?;
        typed.conditions.iter().try_for_each(refuse_what_sequell_misreads)?;
        let mut asked = Conditions::default();
        asked.add(&Vocabulary::of_rows(game, head.rows()), &typed.conditions)?;
        let names_a_player =
            asked.terms.iter().flat_map(Condition::facts).any(|it| it.name == "name");
        let subject = head.subject.clone().unwrap_or(
            match shortcut.is_about_everyone || names_a_player || head.rest.starts_with("@*") {
                true => Subject::Anyone,
                false => Subject::Asker,
            },
        );
        let only_conditions = Parts { conditions: typed.conditions.clone(), ..Parts::default() };
        let lookup = |typed: &Parts, query: &str| {
            let usual = Parts::read(&first_word(query).1.replace("{}", &argument))?;
            Lookup::read(&Vocabulary::of_rows(game, rows_of(query)), &subject, typed, usual)
        };
        let after = match typed.showing.index.take_if(|_| matches!(shortcut.report, Report::Wins)) {
            Some(wins) => Some(lookup(&only_conditions, &format!("!lg won {}", wins.abs()))?),
            None => None,
        };
        let (last, others) = shortcut.queries.split_last().expect("a shortcut has a query");
        let shows_its_own =
            !matches!(shortcut.report, Report::Plain | Report::Wins | Report::InProgress);
        let summaries = others.iter().map(|query| lookup(&only_conditions, query));
        Ok(Self {
            lookup: lookup(if shows_its_own { &only_conditions } else { &typed }, last)?,
            summaries: summaries.collect::<Result<_, _>>()?,
            asked: asked.words(),
            shortcut,
            argument: argument.replace('_', " "),
            after,
        })
    }
}

impl Parts {
    fn read(text: &str) -> Result<Self, Refusal> {
        let (mut parts, terms) = (Self::default(), syntax::terms(text)?);
        let mut sections = terms.splitn(2, |term| term.word() == Some(HAVING));
        for term in sections.next().unwrap_or_default() {
            match term.word() {
                Some(RATIO) if parts.share.is_some() => return refuse("A ratio has one `/`."),
                Some(RATIO) => parts.share = Some(Vec::new()),
                _ if parts.showing.take(term)? => {}
                _ => parts.share.as_mut().unwrap_or(&mut parts.conditions).push(term.clone()),
            }
        }
        for term in sections.next().unwrap_or_default() {
            if term.word().is_none() || !parts.showing.take(term)? {
                parts.showing.having.push(term.clone());
            }
        }
        if parts.share.as_ref().is_some_and(Vec::is_empty) {
            return refuse("Follow `/` with conditions, such as `/ won`.");
        }
        Ok(parts)
    }
}

impl Lookup {
    /// `usual` has a shortcut's own terms.
    fn read(
        vocabulary: &Vocabulary,
        subject: &Subject,
        typed: &Parts,
        usual: Parts,
    ) -> Result<Self, Refusal> {
        let mut conditions = Conditions::default();
        conditions.add(vocabulary, &usual.conditions)?;
        conditions.add(vocabulary, &typed.conditions)?;
        let mut share = None;
        for terms in [&usual.share, &typed.share].into_iter().flatten() {
            share.get_or_insert_with(Conditions::default).add(vocabulary, terms)?;
        }
        let mut showing = typed.showing.clone();
        showing.fall_back_on(usual.showing);
        let show = showing.finish(vocabulary, share.is_some())?;

        let present = |fact: &Fact| Condition::Test(fact.clone(), Test::Present);
        let shown = Vec::from_iter(show.facts().into_iter().flat_map(Fact::parts));
        for implied in shown.iter().filter_map(|fact| fact.implies.as_ref()) {
            conditions.add(vocabulary, &syntax::terms(implied)?)?;
        }
        // A run with no time isn't the fastest.
        if let Show::Game(pick) = &show
            && showing.is_ordered()
        {
            conditions.push(present(&pick.order));
        }
        // As in Sequell, what asks about a milestone's game needs one, unless it asks for none.
        let tested = conditions.terms.iter().flat_map(Condition::facts).flat_map(Fact::parts);
        let asks_about_the_game = tested.chain(shown).any(|it| it.name.starts_with(OF_THE_GAME));
        if (asks_about_the_game || showing.switches.contains(&Switch::Game))
            && vocabulary.rows == Rows::Milestones
            && !conditions.terms.iter().any(tests_for_a_game)
        {
            conditions.push(present(vocabulary.fact(ENDING)?));
        }
        let (subject, rows, switches) = (subject.clone(), vocabulary.rows, showing.switches);
        Ok(Self { subject, rows, conditions, share, show, switches })
    }

    pub fn has(&self, switch: Switch) -> bool {
        self.switches.contains(&switch)
    }
}

fn tests_for_a_game(condition: &Condition) -> bool {
    match condition {
        Condition::All(terms) | Condition::Any(terms) => terms.iter().any(tests_for_a_game),
        Condition::Not(term) => tests_for_a_game(term),
        Condition::Test(fact, test) => fact.name == ENDING && matches!(test, Test::Present),
    }
}

/// Sequell takes all that follows the first `killer=` for names of killers, where we would take the
/// second comparison for one.
fn refuse_what_sequell_misreads(term: &Term) -> Result<(), Refusal> {
    let is_of_a_killer = |atom: &Atom| matches!(&atom.shape, Shape::Comparison { field, operator: "=", .. } if field.ends_with("killer"));
    if term.atoms.iter().filter(|atom| is_of_a_killer(atom)).count() < 2 {
        return Ok(());
    }
    refuse(format!(
        "{} means something else to Sequell. Write `killer|ikiller=Pikel`, or use `||`.",
        quote(&term.text())
    ))
}
