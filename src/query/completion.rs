//! Completing the term that is being typed. Each suggestion is the whole text.

use std::collections::HashSet;

use strum::VariantNames;

use super::condition::Conditions;
use super::lookup::Lookup;
use super::meaning::SHOWING;
use super::order;
use super::show::Function;
use super::vocabulary::Vocabulary;
use crate::scoring::{Game, Sort};
use crate::text;

const SUBJECTS: [&str; 3] = [".", "here", "*"];
const TO_SHOW: [&str; 8] = ["max=", "min=", "s=", "x=", "/", "o=", "-log", "-graph"];

pub fn complete_conditions(game: &Game, typed: &str) -> Vec<String> {
    complete(&Vocabulary::of(game), typed, &[], Conditions::parse(game, typed).is_ok())
}

pub fn complete_lookup(game: &Game, typed: &str) -> Vec<String> {
    if typed.trim().is_empty() {
        return SUBJECTS.map(str::to_owned).into();
    }
    let is_first = !typed.trim_start().contains(' ');
    let more = if is_first { &SUBJECTS[..] } else { &TO_SHOW };
    complete(&Vocabulary::of(game), typed, more, Lookup::parse(game, typed).is_ok())
}

/// Text that is already good comes first, since Enter takes the first suggestion.
fn complete(vocabulary: &Vocabulary, typed: &str, more: &[&str], is_good: bool) -> Vec<String> {
    let term = typed.rsplit(' ').next().unwrap_or(typed);
    let marks = ['|', '!', '(', ',', '=', '<', '>', '~'];
    let mut begun = term.rsplit(marks).next().unwrap_or(term);
    let words = match term.trim_start_matches(['!', '(']).split_once(['=', '<', '>', '~']) {
        Some((name, value)) if SHOWING.contains(&name) => {
            begun = begun.trim_start_matches(['-', '+']);
            to_show(vocabulary, name, value.rsplit(',').next().is_some_and(|it| it.contains('(')))
        }
        Some((name, _)) => values(vocabulary, name.trim_end_matches('!')),
        None => {
            let facts = vocabulary.facts.iter().filter(|fact| !matches!(fact.sort, Sort::Flag));
            let names = facts.flat_map(|fact| {
                let operator = if fact.sort.is_number() { ">=" } else { "=" };
                let names = [&*fact.name].into_iter().chain(fact.aliases.iter().copied());
                names.map(move |name| format!("{name}{operator}"))
            });
            let more = more.iter().map(|&word| word.to_owned());
            more.chain(vocabulary.keywords()).chain(names).collect()
        }
    };
    let (head, begun) = (&typed[..typed.len() - begun.len()], begun.to_lowercase());
    let fitting = words.into_iter().filter(|word| word.to_lowercase().starts_with(&begun));
    let itself = Some(text::tidy(typed)).filter(|typed| is_good && !typed.is_empty());
    let mut seen = HashSet::new();
    let all = itself.into_iter().chain(fitting.map(|word| format!("{head}{word}")));
    all.filter(|text| seen.insert(text.to_lowercase())).collect()
}

fn to_show(vocabulary: &Vocabulary, option: &str, in_brackets: bool) -> Vec<String> {
    let names = vocabulary.fact_names().into_iter();
    let functions = Function::VARIANTS.iter().map(|name| format!("{name}("));
    let sort = |name: &String| vocabulary.find(name).map(|fact| fact.sort);
    match option {
        _ if in_brackets => names.map(|name| name + ")").collect(),
        "max" | "min" => {
            let has_order = |sort: Sort| sort.is_number() || order::goes_by_numbers(sort);
            names.filter(|name| sort(name).is_some_and(has_order)).collect()
        }
        "s" => names.filter(|name| !matches!(sort(name), Some(Sort::Moment))).collect(),
        "x" => functions.chain(names).collect(),
        _ => ["%", "N", "."].map(str::to_owned).into_iter().chain(functions).collect(),
    }
}

fn values(vocabulary: &Vocabulary, name: &str) -> Vec<String> {
    let values = match vocabulary.find(name).map(|fact| fact.sort) {
        Some(Sort::Known { usual, .. }) => usual(),
        Some(Sort::Choice(choices)) => choices.iter().map(|&choice| choice.to_owned()).collect(),
        Some(Sort::Flag) => vec!["yes".to_owned(), "no".to_owned()],
        _ => Vec::new(),
    };
    values.iter().map(|value| value.replace(' ', "_")).collect()
}
