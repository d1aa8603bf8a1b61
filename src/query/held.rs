//! Names that we don't know but games have, as a new release's species.
//!
//! Conditions are stored as text, and must be read again with no games at hand. So such a name is
//! written out with `==`, which takes any.

use std::collections::{BTreeMap, HashMap};

use super::comparing::opposite;
use super::condition::Conditions;
use super::syntax::{self, Atom, Term};
use super::vocabulary::Vocabulary;
use crate::scoring::{Fact, Game, Sort};
use crate::text;

/// The values that stored games have for the facts with a list of known ones.
pub struct HeldNames {
    vocabulary: Vocabulary,
    /// By their fact's name, and then in their plain form.
    names: BTreeMap<String, HashMap<String, String>>,
}

impl HeldNames {
    pub fn new(game: &Game) -> Self {
        Self { vocabulary: Vocabulary::of(game), names: BTreeMap::new() }
    }

    /// The facts whose values are wanted. `race` is left to `crace`, as it is in a query.
    pub fn facts(&self) -> Vec<Fact> {
        let is_wanted = |fact: &&Fact| {
            matches!(fact.sort, Sort::Known { .. }) && self.meant(fact, "a name").name == fact.name
        };
        self.vocabulary.facts.iter().filter(is_wanted).cloned().collect()
    }

    pub fn add(&mut self, fact: &Fact, name: String) {
        // It must be possible to write it as one word.
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || " _-'".contains(c));
        if is_plain && !name.is_empty() {
            self.names
                .entry(fact.name.to_string())
                .or_default()
                .entry(plain(&name))
                .or_insert(name);
        }
    }

    /// Whether any term that can't be read has a word that might be such a name.
    pub fn might_mend(&self, game: &Game, typed: &str) -> bool {
        let might_be_a_name = |atom: &Atom| match (self.vocabulary.find(atom.word), atom.comparison)
        {
            (Some(fact), Some((_, value))) => {
                matches!(self.meant(fact, value).sort, Sort::Known { .. })
            }
            (None, None) => atom.word.starts_with(char::is_alphabetic),
            _ => false,
        };
        syntax::pieces(&text::tidy(typed)).into_iter().any(|(text, term)| {
            term.is_some_and(|term| term.atoms.iter().any(might_be_a_name))
                && Conditions::parse(game, text).is_err()
        })
    }

    /// The same text, with these names spelt out in the terms that couldn't be read.
    pub fn spell_out(&self, game: &Game, typed: &str) -> String {
        let (typed, mut pieces) = (text::tidy(typed), Vec::new());
        for (text, term) in syntax::pieces(&typed) {
            let unread = term.filter(|_| Conditions::parse(game, text).is_err());
            pieces.push(unread.and_then(|term| self.term(&term)).unwrap_or(text.to_owned()));
        }
        pieces.join(" ")
    }

    pub fn has(&self, fact: &str, typed: &str) -> bool {
        self.vocabulary.find(fact).is_some_and(|fact| self.find(&fact.name, typed).is_some())
    }

    fn find(&self, fact: &str, typed: &str) -> Option<&str> {
        self.names.get(fact)?.get(&plain(typed)).map(String::as_str)
    }

    /// None if it has no such name.
    fn term(&self, term: &Term) -> Option<String> {
        let (mut kept, mut spelt, mut rest) = (Vec::new(), Vec::new(), &term.atoms[..]);
        while let Some((atom, after)) = rest.split_first() {
            let is_value = |next: &&Atom| {
                atom.comparison.is_some() && next.comparison.is_none() && !next.negated
            };
            let values = Vec::from_iter(after.iter().take_while(is_value).map(|value| value.word));
            rest = &after[values.len()..];
            let not = if atom.negated { "!" } else { "" };
            match self.exactly(atom, &values) {
                Some(exact) => spelt.push(format!("{not}{exact}")),
                None => kept.push(format!("{not}{}", as_typed(atom, &values))),
            }
        }
        if spelt.is_empty() {
            return None;
        }
        // A keyword after a comparison would be read as one more of its values.
        let all = [kept, spelt].concat().join("|");
        Some(if term.negated { format!("!({all})") } else { all })
    }

    fn exactly(&self, atom: &Atom, more_values: &[&str]) -> Option<String> {
        let Some((operator, first)) = atom.comparison else { return self.keyword(atom.word) };
        let fact = self.meant(self.vocabulary.find(atom.word)?, first);
        let Sort::Known { read, .. } = fact.sort else { return None };
        if opposite(operator).unwrap_or(operator) != "=" {
            return None;
        }
        let mut values = Vec::new();
        for value in [&first].into_iter().chain(more_values) {
            let held = || self.find(&fact.name, value).map(str::to_owned);
            values.push(read(&value.replace('_', " ")).or_else(held)?.replace(' ', "_"));
        }
        Some(format!("{}{operator}={}", fact.name, values.join("|")))
    }

    fn keyword(&self, word: &str) -> Option<String> {
        if !matches!((self.vocabulary.jargon.keyword)(word), Ok(None)) {
            return None;
        }
        let (name, depth) = word.split_at(word.find(':').unwrap_or(word.len()));
        let (fact, name) =
            self.names.keys().find_map(|fact| Some((fact, self.find(fact, name)?)))?;
        let name = name.replace(' ', "_");
        if depth.is_empty() {
            return Some(format!("{fact}=={name}"));
        }
        let place =
            self.vocabulary.facts.iter().find(|it| matches!(it.sort, Sort::Place { .. }))?;
        Some(format!("{}={name}{depth}", place.name))
    }

    fn meant<'a>(&'a self, fact: &'a Fact, value: &str) -> &'a Fact {
        let other = (self.vocabulary.jargon.redirect)(&fact.name, value);
        other.and_then(|name| self.vocabulary.find(name)).unwrap_or(fact)
    }
}

fn plain(name: &str) -> String {
    text::fold(&name.replace('_', " "))
}

fn as_typed(atom: &Atom, more_values: &[&str]) -> String {
    let (operator, first) = atom.comparison.unwrap_or_default();
    let values = [&[first], more_values].concat().join("|");
    format!("{}{operator}{values}", atom.word).replace(' ', "_")
}
