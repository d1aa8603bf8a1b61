//! The facts and keywords that one game's conditions may use.

use std::convert::Infallible;

use crate::error::Refusal;
use crate::scoring::{Datum, Fact, Game, Jargon, OF_THE_GAME, Rows, Sort};
use crate::text::{self, markdown::quote};

pub(super) const PLAYER: &str = "player";

/// Every game's runs have these.
fn common() -> [Fact; 3] {
    let score = Fact::derived("score", &["sc"], "score", Sort::Decimal, &[], |run| {
        Some(Datum::Number(run.score))
    });
    let player = Fact::derived(PLAYER, &["name"], "player", Sort::Text, &[], |run| {
        Some(Datum::Text(run.player.to_owned()))
    });
    let end = Fact::derived("end", &["date"], "end", Sort::Moment, &[], |run| {
        run.ended.map(|ended| Datum::whole(ended.unix()))
    });
    [score, player.explained("the member's name here"), end.explained("when it ended")]
}

#[derive(Clone)]
pub struct Vocabulary {
    /// For milestones, their own and then their games'.
    pub facts: Vec<Fact>,
    pub jargon: &'static Jargon,
    pub rows: Rows,
}

impl Vocabulary {
    pub fn of(game: &Game) -> Self {
        let jargon = game.wording.jargon;
        let mut facts = (jargon.facts)(Rows::Games);
        let mut figures = Vec::from_iter(game.figures());
        if let Some(own) = &game.own {
            // Servers' games share their jargon, but not their figures.
            facts.retain(|fact| figures.iter().any(|figure| figure.name == fact.name));
            // `score` then means the total, which every run has.
            figures.retain(|figure| own.rules.reported_score() != Some(&*figure.name));
        }
        // A filter knows what a figure means when it is left out, such as a party of one.
        let own =
            game.filters.iter().map(Fact::filter).chain(figures.into_iter().map(Fact::figure));
        for fact in own.chain(common()) {
            if !facts.iter().any(|known| known.is_called(&fact.name)) {
                facts.push(fact);
            }
        }
        Self { facts, jargon, rows: Rows::Games }
    }

    pub fn of_rows(game: &Game, rows: Rows) -> Self {
        let games = Self::of(game);
        if rows == Rows::Games {
            return games;
        }
        let mut facts = (games.jargon.facts)(rows);
        for fact in games.facts.iter().map(of_the_game) {
            let is_shared = facts.iter().any(|own| fact.is_called(&own.name));
            let label = format!("{}{}", if is_shared { "final " } else { "" }, fact.label);
            facts.push(fact.labelled(label));
        }
        Self { facts, rows, ..games }
    }

    /// Only the facts of a milestone's game.
    pub(super) fn of_the_game(&self) -> Self {
        let facts = self.facts.iter().filter(|fact| fact.name.starts_with(OF_THE_GAME));
        Self { facts: facts.cloned().collect(), jargon: self.jargon, rows: self.rows }
    }

    pub fn find(&self, name: &str) -> Option<&Fact> {
        let name = name.to_lowercase();
        let (prefix, name) = match name.strip_prefix(OF_THE_GAME) {
            Some(name) if self.rows == Rows::Milestones => (OF_THE_GAME, name),
            Some(name) => ("", name),
            None => ("", name.as_str()),
        };
        self.facts.iter().find(|fact| fact.name.starts_with(prefix) && fact.is_called(name))
    }

    pub fn fact(&self, name: &str) -> Result<&Fact, Refusal> {
        let example = "Autocomplete lists them, and `/help topic:lookups` has examples.";
        self.find(name).ok_or_else(|| unknown(name, "a field", self.fact_names(), example))
    }

    /// Each name by which a fact can be asked for, with that fact.
    pub fn names(&self) -> Vec<(&str, &Fact)> {
        let own = self.facts.iter().map(|fact| (fact.name.trim_start_matches(OF_THE_GAME), fact));
        let aliases =
            self.facts.iter().flat_map(|it| it.aliases.iter().map(move |&name| (name, it)));
        let finds_it = |(name, fact): &(&str, &Fact)| {
            self.find(name).is_some_and(|found| found.name == fact.name)
        };
        own.chain(aliases).filter(finds_it).collect()
    }

    pub fn fact_names(&self) -> Vec<String> {
        self.names().into_iter().map(|(name, _)| name.to_owned()).collect()
    }

    /// The words that can stand alone: the game's keywords, its flags and its choices.
    pub fn keywords(&self) -> Vec<String> {
        let mut words = (self.jargon.keywords)();
        for fact in &self.facts {
            match fact.sort {
                Sort::Choice(choices) => {
                    words.extend(choices.iter().map(|it| it.replace(' ', "_")))
                }
                _ if matches!(fact.sort, Sort::Flag) || fact.implies.is_some() => {
                    words.push(fact.name.trim_start_matches(OF_THE_GAME).to_owned());
                }
                _ => {}
            }
        }
        words
    }
}

fn of_the_game(fact: &Fact) -> Fact {
    let Ok(mut renamed) = fact.clone().with_inputs(|it| Ok::<_, Infallible>(of_the_game(it)));
    renamed.name = format!("{OF_THE_GAME}{}", fact.name).into();
    renamed
}

/// Names a wrong word, with the right one if one is close, or else with `advice`.
pub fn unknown(word: &str, what: &str, known: Vec<String>, advice: &str) -> Refusal {
    let hint = match text::close(word, known) {
        Some(meant) => format!("Did you mean `{}`?", meant.replace(' ', "_")),
        None => advice.to_owned(),
    };
    Refusal::new(format!("{} isn't {what}. {hint}", quote(word)))
}
