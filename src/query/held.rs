//! Names that only stored games tell: a new release's species, and killers and titles on their own.
//!
//! Conditions are stored as text, and must be read again with no games at hand. So such a name is
//! written out with its field and `==`, which takes any.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

use super::comparing::{opposite, without_article};
use super::meaning;
use super::syntax::{self, Shape};
use super::vocabulary::{Vocabulary, unknown};
use crate::error::Refusal;
use crate::scoring::{Fact, Game, Sort};
use crate::text;

pub struct HeldNames {
    vocabulary: Vocabulary,
    /// Each fact's names, by their plain form.
    names: Vec<(Fact, HashMap<String, String>)>,
}

impl HeldNames {
    pub fn new(game: &Game) -> Self {
        let vocabulary = Vocabulary::of(game);
        let known = vocabulary.facts.iter().filter(|fact| matches!(fact.sort, Sort::Known { .. }));
        let bare = vocabulary.jargon.bare.iter().filter_map(|name| vocabulary.find(name));
        let names = known.chain(bare).map(|fact| (fact.clone(), HashMap::new())).collect();
        let mut held = Self { vocabulary, names };
        for fact in held.facts() {
            for name in (held.vocabulary.jargon.examples)(&fact) {
                held.add(&fact, name);
            }
        }
        held
    }

    /// The facts whose values are wanted.
    pub fn facts(&self) -> Vec<Fact> {
        self.names.iter().map(|(fact, _)| fact.clone()).collect()
    }

    pub fn add(&mut self, fact: &Fact, name: String) {
        // It must be possible to write it as one word.
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || " _-'".contains(c));
        if let Some((_, names)) = self.names.iter_mut().find(|(held, _)| held.name == fact.name)
            && is_plain
            && !name.is_empty()
        {
            names.entry(plain(&name)).or_insert(name);
        }
    }

    /// Whether the text has a word that can't be read, and that might be such a name.
    pub fn might_mend(&self, typed: &str) -> bool {
        let might = Cell::new(false);
        syntax::respell(&text::tidy(typed), &|shape| {
            might.set(might.get() || self.unread(shape).is_some());
            None
        });
        might.get() && !self.names.is_empty()
    }

    /// The same text, with these names spelt out in the terms that couldn't be read.
    pub fn spell_out(&self, typed: &str) -> String {
        syntax::respell(&text::tidy(typed), &|shape| match self.unread(shape)? {
            Unread::Word(word) => self.keyword(word),
            Unread::Values(fact, operator, values) => {
                let Sort::Known { read, .. } = fact.sort else { return None };
                let spell = |value: &String| {
                    let held = || self.find(fact, value).map(str::to_owned);
                    Some(read(&value.replace('_', " ")).or_else(held)?.replace(' ', "_"))
                };
                let values: Vec<_> = values.iter().map(spell).collect::<Option<_>>()?;
                Some(format!("{}{operator}={}", fact.name, values.join("|")))
            }
        })
    }

    pub fn has(&self, fact: &str, typed: &str) -> bool {
        self.vocabulary.find(fact).is_some_and(|fact| self.find(fact, typed).is_some())
    }

    /// For the first unknown word that is close to a keyword or to one of these names.
    pub fn misspelling(&self, typed: &str) -> Option<Refusal> {
        let found = OnceCell::new();
        syntax::respell(typed, &|shape| {
            let Unread::Word(word) = self.unread(shape)? else { return None };
            let held = self.names.iter().flat_map(|(_, names)| names.values());
            let mut known = self.vocabulary.keywords();
            known.extend(held.map(|name| without_article(name).to_owned()));
            let meant = text::close(word, known)?;
            found.get_or_init(|| unknown(word, "a keyword", vec![meant], ""));
            None
        });
        found.into_inner()
    }

    fn find(&self, fact: &Fact, typed: &str) -> Option<&str> {
        let (_, names) = self.names.iter().find(|(held, _)| held.name == fact.name)?;
        names.get(&plain(typed)).map(String::as_str)
    }

    fn unread<'a>(&'a self, shape: &'a Shape) -> Option<Unread<'a>> {
        match shape {
            Shape::Word(word) => {
                let is_unknown = meaning::is_unknown(&self.vocabulary, word);
                (is_unknown && word.starts_with(char::is_alphabetic)).then_some(Unread::Word(word))
            }
            Shape::Comparison { field, operator, values } => {
                let fact = self.meant(self.vocabulary.find(field)?, &values[0]);
                let Sort::Known { read, .. } = fact.sort else { return None };
                let is_unknown =
                    values.iter().any(|it| !it.is_empty() && read(&it.replace('_', " ")).is_none());
                let is_equality = opposite(operator).unwrap_or(operator) == "=";
                (is_unknown && is_equality).then_some(Unread::Values(fact, operator, values))
            }
            Shape::Group(_) => None,
        }
    }

    /// In brackets, since a keyword after a comparison would be read as one more of its values.
    fn keyword(&self, word: &str) -> Option<String> {
        let (name, depth) = word.split_at(word.find(':').unwrap_or(word.len()));
        let (fact, name) =
            self.names.iter().find_map(|(fact, _)| Some((fact, self.find(fact, name)?)))?;
        let name = name.replace(' ', "_");
        if depth.is_empty() {
            return Some(format!("({}=={name})", fact.name));
        }
        let place =
            self.vocabulary.facts.iter().find(|it| matches!(it.sort, Sort::Place { .. }))?;
        Some(format!("({}={name}{depth})", place.name))
    }

    /// The fact that `fact=value` asks about, as `place=Lair` does about a branch.
    fn meant<'a>(&'a self, fact: &'a Fact, value: &str) -> &'a Fact {
        let meant = (self.vocabulary.jargon.rewrite)(&fact.name, "=", value);
        let other = meant.and_then(|it| self.vocabulary.find(it.conditions.split('=').next()?));
        other.unwrap_or(fact)
    }
}

enum Unread<'a> {
    Word(&'a str),
    Values(&'a Fact, &'static str, &'a [String]),
}

fn plain(name: &str) -> String {
    without_article(&text::fold(&name.replace('_', " "))).to_owned()
}
