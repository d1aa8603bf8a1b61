//! Names of several words, typed as in chat: `deep elf`, and `killer=orc priest`.

use super::comparing::ARTICLES;
use super::syntax::{Shape, Term};
use super::vocabulary::Vocabulary;
use crate::scoring::Sort;

const MAX_WORDS_IN_A_KEYWORD: usize = 4;

/// The same terms, with the words of one name made one.
pub fn join_words(
    vocabulary: &Vocabulary,
    terms: &[Term],
    is_unknown: impl Fn(&str) -> bool,
) -> Vec<Term> {
    let (mut joined, mut rest) = (Vec::<Term>::new(), terms);
    while let Some((next, after)) = rest.split_first() {
        if joined.last_mut().is_some_and(|last| continue_value(vocabulary, last, next, &is_unknown))
        {
            rest = after;
            continue;
        }
        let (mut term, mut longest) = (next.clone(), 0);
        if let [atom] = &mut term.atoms[..]
            && let Shape::Word(word) = &mut atom.shape
        {
            let mut name = word.clone();
            let more = after.iter().map_while(Term::word).take(MAX_WORDS_IN_A_KEYWORD - 1);
            for (count, more) in (1..).zip(more) {
                name = format!("{name}_{more}");
                if matches!((vocabulary.jargon.keyword)(&name, vocabulary.rows), Ok(Some(_))) {
                    (*word, longest) = (name.clone(), count);
                }
            }
        }
        joined.push(term);
        rest = &after[longest..];
    }
    joined
}

/// Adds a word to the value that a term ends with, if it can mean nothing else.
fn continue_value(
    vocabulary: &Vocabulary,
    term: &mut Term,
    next: &Term,
    is_unknown: impl Fn(&str) -> bool,
) -> bool {
    let last = term.atoms.last_mut().map(|atom| &mut atom.shape);
    let (Some(Shape::Comparison { field, values, .. }), Some(word)) = (last, next.word()) else {
        return false;
    };
    let (Some(fact), Some(value)) = (vocabulary.find(field), values.last_mut()) else {
        return false;
    };
    let longer = format!("{value}_{word}");
    let is_stray = || {
        word.starts_with(char::is_alphabetic) && vocabulary.find(word).is_none() && is_unknown(word)
    };
    let belongs = match fact.sort {
        _ if value.is_empty() => false,
        Sort::Monster if ARTICLES.contains(&&*format!("{} ", value.to_lowercase())) => true,
        Sort::Monster => (vocabulary.jargon.ends_a_monster)(word) || is_stray(),
        Sort::Text | Sort::List => is_stray(),
        Sort::Known { usual, .. } => {
            let begun = longer.replace('_', " ").to_lowercase() + " ";
            usual().iter().any(|name| (name.to_lowercase() + " ").starts_with(&begun))
        }
        _ => false,
    };
    if belongs {
        *value = longer;
    }
    belongs
}
