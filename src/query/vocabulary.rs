//! The facts and keywords that one game's conditions may use.

use super::syntax::lacking;
use crate::error::Refusal;
use crate::scoring::{Datum, Fact, Game, Jargon, Sort};
use crate::text::{self, markdown::quote};

pub(super) const PLAYER: &str = "player";

/// Every game's runs have these.
const COMMON: [Fact; 3] = [
    Fact::derived("score", &["sc"], "score", Sort::Decimal, &[], |run| {
        Some(Datum::Number(run.score))
    }),
    Fact::derived(PLAYER, &["name"], "player", Sort::Text, &[], |run| {
        Some(Datum::Text(run.player.to_owned()))
    }),
    Fact::derived("end", &["date"], "end", Sort::Moment, &[], |run| {
        run.ended.map(|ended| Datum::whole(ended.unix()))
    }),
];

pub struct Vocabulary {
    pub facts: Vec<Fact>,
    pub jargon: &'static Jargon,
}

impl Vocabulary {
    pub fn of(game: &Game) -> Self {
        let jargon = game.wording.jargon;
        let mut facts = jargon.facts.to_vec();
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
        for fact in own.chain(COMMON) {
            if !facts.iter().any(|known| known.is_called(&fact.name)) {
                facts.push(fact);
            }
        }
        Self { facts, jargon }
    }

    pub fn find(&self, name: &str) -> Option<&Fact> {
        self.facts.iter().find(|fact| fact.is_called(name))
    }

    pub fn fact(&self, name: &str) -> Result<&Fact, Refusal> {
        self.find(name).ok_or_else(|| self.unknown(name, "a field", self.fact_names()))
    }

    pub fn fact_names(&self) -> Vec<String> {
        let names = self.facts.iter().map(|fact| fact.name.to_string());
        let aliases = self.facts.iter().flat_map(|fact| fact.aliases).map(|&alias| alias.into());
        names.chain(aliases).collect()
    }

    /// The words that can stand alone: the game's keywords, its flags and its choices.
    pub fn keywords(&self) -> Vec<String> {
        let mut words = (self.jargon.keywords)();
        for fact in &self.facts {
            match fact.sort {
                Sort::Flag => words.push(fact.name.to_string()),
                Sort::Choice(choices) => {
                    words.extend(choices.iter().map(|it| it.replace(' ', "_")))
                }
                _ => {}
            }
        }
        words
    }

    /// Names a wrong word, with the nearest right one.
    pub fn unknown(&self, word: &str, what: &str, known: Vec<String>) -> Refusal {
        if self.jargon.lacking.iter().any(|lacked| lacked.eq_ignore_ascii_case(word)) {
            return lacking(word, what);
        }
        if word.contains('(') {
            return lacking(word, "a function");
        }
        // Among hundreds of short words, the fewest slips of a finger is the best guide.
        // Gods go by their first letters, so the start of a long word may be what was meant.
        let slips = |known: &String| {
            let start: String = known.chars().take(word.chars().count()).collect();
            (2 * text::slips(word, known)).min(2 * text::slips(word, &start) + 1)
        };
        let fewest = known.iter().map(slips).min();
        let hint = text::nearest(word, known.iter().filter(|known| Some(slips(known)) == fewest))
            .map(|nearest| format!(" Did you mean `{}`?", nearest.replace(' ', "_")));
        Refusal::new(format!("{} isn't {what}.{}", quote(word), hint.unwrap_or_default()))
    }
}
