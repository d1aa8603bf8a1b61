//! What a term means in one game: keywords, alternatives and negation.

use super::comparing::{Meaning, compare, opposite};
use super::condition::{Condition, Conditions};
use super::syntax::{self, Atom, Term, lacking};
use super::vocabulary::Vocabulary;
use crate::error::{Refusal, refuse};
use crate::scoring::{Fact, Game, Keyword, Kind, Sort};
use crate::text::{self, markdown::quote};

/// The words that say what a look-up shows.
pub const SHOWING: [&str; 5] = ["max", "min", "s", "x", "o"];

impl Conditions {
    pub fn parse(game: &Game, typed: &str) -> Result<Self, Refusal> {
        syntax::check_length(typed)?;
        Self::read(&Vocabulary::of(game), &text::tidy(typed))
    }

    fn read(vocabulary: &Vocabulary, text: &str) -> Result<Self, Refusal> {
        let mut conditions = Self::default();
        for term in syntax::terms(text)? {
            let word = term.atoms[0].word.to_lowercase();
            if SHOWING.contains(&word.as_str()) && vocabulary.find(&word).is_none() {
                let typed = quote(term.text);
                return refuse(format!("{typed} is for `/lookup`. Only conditions go here."));
            }
            conditions.add(vocabulary, &term)?;
        }
        Ok(conditions)
    }

    pub(super) fn add(&mut self, vocabulary: &Vocabulary, term: &Term) -> Result<(), Refusal> {
        let meaning = of_term(vocabulary, term).map_err(|cause| {
            let before = self.text.rsplit(' ').next().and_then(|before| before.split_once('='));
            let is_word = term.plain().is_some_and(|atom| atom.comparison.is_none());
            let is_text =
                |name| matches!(vocabulary.find(name), Some(Fact { sort: Sort::Text, .. }));
            match before {
                Some((name, _)) if is_word && is_text(name) => Refusal::new(format!(
                    "{cause} If it is part of `{name}`, put quotes around both words."
                )),
                _ => cause,
            }
        })?;
        self.phrases.push(phrase(&meaning));
        self.push(meaning.condition);
        self.text = format!("{} {}", self.text, term.text).trim_start().to_owned();
        Ok(())
    }
}

fn phrase(Meaning { label, words, .. }: &Meaning) -> String {
    format!("{label} {words}").trim().to_owned()
}

fn of_term(vocabulary: &Vocabulary, term: &Term) -> Result<Meaning, Refusal> {
    let (first, others) = (term.atoms[0], &term.atoms[1..]);
    if first.negated && first.comparison.is_none() && others.iter().any(|atom| !atom.negated) {
        return refuse(format!(
            "{} could mean two things. For neither, write `!(a|b)`; otherwise write `b|!a`.",
            quote(term.text)
        ));
    }
    let is_field = |atom: &Atom| {
        let fact = vocabulary.find(atom.word).filter(|fact| !matches!(fact.sort, Sort::Flag));
        fact.is_some() || vocabulary.jargon.lacking.contains(&atom.word)
    };
    if first.comparison.is_none() && is_field(&first) && !others.is_empty() {
        return Err(lacking(term.text, "testing two fields at once"));
    }
    // In `god=Xom|Trog`, the bare words are more values for the comparison before them.
    let is_value = |atom: &Atom| atom.comparison.is_none() && !atom.negated;
    let (mut alternatives, mut rest) = (Vec::new(), &term.atoms[..]);
    while let Some((atom, after)) = rest.split_first() {
        let values = after.iter().take_while(|it| atom.comparison.is_some() && is_value(it));
        let values: Vec<&str> = values.map(|value| value.word).collect();
        rest = &after[values.len()..];
        alternatives.push(of_atom(vocabulary, atom, &values)?);
    }
    Ok(negated_if(term.negated, either(alternatives)))
}

fn of_atom(vocabulary: &Vocabulary, atom: &Atom, values: &[&str]) -> Result<Meaning, Refusal> {
    let Some((operator, first)) = atom.comparison else {
        return Ok(negated_if(atom.negated, keyword(vocabulary, atom.word)?));
    };
    let positive = opposite(operator);
    let one = |value: &&str| compare(vocabulary, atom.word, positive.unwrap_or(operator), value);
    let alternatives = [first].iter().chain(values).map(one).collect::<Result<_, _>>()?;
    Ok(negated_if(atom.negated != positive.is_some(), either(alternatives)))
}

fn either(alternatives: Vec<Meaning>) -> Meaning {
    let label = alternatives[0].label.clone();
    let (label, phrases): (_, Vec<String>) = match alternatives.iter().all(|it| it.label == label) {
        true => (label, alternatives.iter().map(|it| it.words.clone()).collect()),
        false => (String::new(), alternatives.iter().map(phrase).collect()),
    };
    let condition = Condition::any(alternatives.into_iter().map(|it| it.condition).collect());
    Meaning { condition, label, words: phrases.join(" or ") }
}

fn negated_if(negated: bool, meaning: Meaning) -> Meaning {
    if !negated {
        return meaning;
    }
    let words = match meaning.words.as_str() {
        "none" => "any".to_owned(),
        "any" => "none".to_owned(),
        words if words.contains(" or ") => format!("neither {}", words.replace(" or ", " nor ")),
        words => format!("not {words}"),
    };
    Meaning { condition: meaning.condition.negated(), words, ..meaning }
}

fn keyword(vocabulary: &Vocabulary, word: &str) -> Result<Meaning, Refusal> {
    if let Some(name) = word.strip_prefix(['@', ':']).filter(|name| !name.is_empty()) {
        return compare(vocabulary, "name", "=", name);
    }
    if let Some(Keyword { conditions, words }) = (vocabulary.jargon.keyword)(word)? {
        let mut parts = Vec::new();
        for term in syntax::any_number_of_terms(&conditions)? {
            parts.push(of_term(vocabulary, &term)?);
        }
        let (label, words) = match words {
            Some(words) => (String::new(), words.to_owned()),
            None => (parts[0].label.clone(), parts[0].words.clone()),
        };
        let mut terms: Vec<_> = parts.into_iter().map(|part| part.condition).collect();
        let condition = if terms.len() == 1 { terms.remove(0) } else { Condition::All(terms) };
        return Ok(Meaning { condition, label, words });
    }
    for fact in &vocabulary.facts {
        match fact.sort {
            Sort::Flag if fact.is_called(word) => {
                let condition = compare(vocabulary, word, "=", "yes")?.condition;
                let words = fact.label.to_string();
                return Ok(Meaning { condition, label: String::new(), words });
            }
            sort if fact.is_called(word) && sort.is_number() => {
                return refuse(format!("`{word}` needs a comparison, such as `{word}>…`."));
            }
            // As in Sequell, a text's name asks that there is one.
            _ if fact.is_called(word) => {
                return Ok(negated_if(true, compare(vocabulary, word, "=", "")?));
            }
            Sort::Choice(choices) if Kind::Choice(choices).read(word).is_ok() => {
                return compare(vocabulary, &fact.name, "=", word);
            }
            _ => {}
        }
    }
    Err(vocabulary.unknown(word, "a keyword", vocabulary.keywords()))
}
