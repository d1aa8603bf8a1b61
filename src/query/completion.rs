//! Completing the term that is being typed. Each suggestion is the whole text.

use std::collections::HashSet;

use strum::VariantNames;

use super::comparing::without_article;
use super::condition::Conditions;
use super::head::Head;
use super::lookup::Query;
use super::show::Function;
use super::syntax::EXPLANATION;
use super::vocabulary::Vocabulary;
use super::{SHOWING, events, functions};
use crate::scoring::{Fact, Game, Rows, Sort};
use crate::text;

const SUBJECTS: [(&str, &str); 3] =
    [(".", "your games"), ("here", "this server's games"), ("*", "everyone's games")];
const TO_SHOW: [(&str, &str); 8] = [
    ("max=", "the game with the most of…"),
    ("min=", "the game with the least of…"),
    ("s=", "count them by…"),
    ("x=", "also show…"),
    ("/", "what share of them…"),
    ("o=", "order the groups by…"),
    ("-log", "its morgue"),
    ("-graph", "draw the groups"),
];
const ORDERS: [(&str, &str); 3] = [("%", "share"), ("N", "count"), (".", "the groups' own order")];

pub struct Completion {
    pub text: String,
    /// The text, with what its last word means.
    pub label: String,
}

/// A word that may come next, and what it means.
type Word = (String, String);

pub struct Completer<'a> {
    typed: &'a str,
    /// The end of `typed` that a suggestion takes the place of.
    begun: &'a str,
    words: Vec<Word>,
    is_good: bool,
    wanted: Option<Fact>,
}

impl<'a> Completer<'a> {
    pub fn of_conditions(game: &Game, typed: &'a str) -> Self {
        let is_good = Conditions::parse(game, typed).is_ok();
        Self { is_good, ..Self::of_term(&Vocabulary::of(game), typed, &[]) }
    }

    pub fn of_lookup(game: &Game, typed: &'a str) -> Self {
        let shortcuts = game.wording.jargon.shortcuts;
        let mut words = typed.trim_start().split(' ').peekable();
        let command =
            words.next_if(|first| first.starts_with('!') && first.len() < typed.trim_start().len());
        let is_it = |name: &&str| command.is_some_and(|command| command.eq_ignore_ascii_case(name));
        let shortcut = shortcuts.iter().find(|it| it.names.iter().any(is_it));
        let rows =
            Head::parse(game, command.unwrap_or_default()).map_or(Rows::Games, |it| it.rows());
        let (vocabulary, argument) =
            (Vocabulary::of_rows(game, rows), shortcut.and_then(|it| it.argument));
        let before = words.count() - 1;
        let is_subject =
            before == usize::from(argument.is_some()) && shortcut.is_some() == command.is_some();
        let mut completer =
            Self::of_term(&vocabulary, typed, if is_subject { &SUBJECTS } else { &TO_SHOW });
        let is_a_word = typed.rsplit(' ').next() == Some(completer.begun);
        if let Some(fact) = argument.filter(|_| before == 0).and_then(|it| vocabulary.find(it)) {
            (completer.words, completer.wanted) = (values(&vocabulary, fact), Some(fact.clone()));
        } else if is_subject && is_a_word {
            completer.wanted = vocabulary.find("name").cloned();
        }
        let first = typed.trim_start();
        if !first.contains(' ') && (first.is_empty() || first.starts_with('!')) {
            let named = shortcuts.iter().map(|it| (it.names[0].to_owned(), it.help.to_owned()));
            (completer.begun, completer.words) =
                (first, explained(&SUBJECTS).chain(named).collect());
        }
        Self { is_good: Query::parse(game, typed).is_ok(), ..completer }
    }

    fn of_term(vocabulary: &Vocabulary, typed: &'a str, more: &'static [(&str, &str)]) -> Self {
        let term = typed.rsplit(' ').next().unwrap_or(typed);
        let marks = ['|', '!', '(', ',', '=', '<', '>', '~', '@'];
        let (mut begun, mut wanted) = (term.rsplit(marks).next().unwrap_or(term), None);
        let words = match term.trim_start_matches(['!', '(']).split_once(['=', '<', '>', '~']) {
            Some((name, value)) if SHOWING.contains(&name) => {
                begun = begun.trim_start_matches(['-', '+']);
                to_show(
                    vocabulary,
                    name,
                    value.rsplit(',').next().is_some_and(|it| it.contains('(')),
                )
            }
            Some((name, _)) => {
                wanted = vocabulary.find(name.trim_end_matches('!')).cloned();
                wanted.iter().flat_map(|fact| values(vocabulary, fact)).collect()
            }
            None if term.contains('@') => {
                wanted = vocabulary.find("name").cloned();
                Vec::new()
            }
            None => {
                let keywords = vocabulary.keywords().into_iter().map(|word| {
                    let help = vocabulary.find(&word).map(|fact| fact.help.to_string());
                    (word, help.unwrap_or_default())
                });
                let fields = fields(vocabulary, |fact| match fact.sort {
                    Sort::Flag => None,
                    sort => Some(if sort.is_number() { ">=" } else { "=" }),
                });
                let event =
                    (format!("{}=", events::FIELD), "an event's rules and window".to_owned());
                explained(more).chain(keywords).chain(fields).chain([event]).collect()
            }
        };
        Self { typed, begun, words, is_good: false, wanted }
    }

    /// The fact of which stored games may have more values, and how the value begins.
    pub fn wanted(&self) -> Option<(&Fact, String)> {
        let is_open =
            |fact: &&Fact| !fact.sort.is_number() && !matches!(fact.sort, Sort::Choice(_));
        self.wanted.as_ref().filter(is_open).map(|fact| (fact, self.begun.to_lowercase()))
    }

    pub fn wants_an_event(&self) -> bool {
        self.typed[..self.typed.len() - self.begun.len()]
            .to_lowercase()
            .ends_with(&format!("{}=", events::FIELD))
    }

    /// Text that is already good comes first, since Enter takes the first suggestion.
    pub fn finish(self, stored: &[String]) -> Vec<Completion> {
        let head = &self.typed[..self.typed.len() - self.begun.len()];
        let begun = self.begun.to_lowercase();
        let words = self.words.into_iter().chain(stored.iter().map(|value| as_a_value(value)));
        let fitting = words.filter(|(word, _)| word.to_lowercase().starts_with(&begun));
        let fitting = Vec::from_iter(fitting.map(|(word, help)| (format!("{head}{word}"), help)));
        let itself = Some(text::tidy(self.typed)).filter(|typed| self.is_good && !typed.is_empty());
        let itself = itself.map(|typed| {
            let same = fitting.iter().find(|(text, _)| text.eq_ignore_ascii_case(&typed));
            (typed, same.map(|(_, help)| help.clone()).unwrap_or_default())
        });
        let mut seen = HashSet::new();
        let all =
            itself.into_iter().chain(fitting).filter(|(text, _)| seen.insert(text.to_lowercase()));
        let label = |(text, help): Word| match help.is_empty() {
            true => Completion { label: text.clone(), text },
            false => Completion { label: format!("{text}{EXPLANATION}{help}"), text },
        };
        all.map(label).collect()
    }
}

fn explained(words: &'static [(&str, &str)]) -> impl Iterator<Item = Word> {
    words.iter().map(|&(word, help)| (word.to_owned(), help.to_owned()))
}

/// Those for which `after` gives what follows the name.
fn fields(vocabulary: &Vocabulary, after: impl Fn(&Fact) -> Option<&str>) -> Vec<Word> {
    let word = |(name, fact): (&str, &Fact)| {
        Some((format!("{name}{}", after(fact)?), fact.help.to_string()))
    };
    vocabulary.names().into_iter().filter_map(word).collect()
}

fn to_show(vocabulary: &Vocabulary, option: &str, in_brackets: bool) -> Vec<Word> {
    let totals =
        Function::VARIANTS.iter().map(|name| (format!("{name}("), "of all of them".to_owned()));
    let functions = functions::all().map(|(name, words)| (format!("{name}("), words.to_owned()));
    match option {
        _ if in_brackets => fields(vocabulary, |_| Some(")")),
        "max" | "min" => fields(vocabulary, |fact| fact.sort.is_number().then_some("")),
        "s" => {
            let fields = fields(vocabulary, |fact| (!fact.sort.is_date()).then_some(""));
            fields.into_iter().chain(functions).collect()
        }
        "x" => totals.chain(fields(vocabulary, |_| Some(""))).collect(),
        _ => explained(&ORDERS).chain(totals).collect(),
    }
}

fn values(vocabulary: &Vocabulary, fact: &Fact) -> Vec<Word> {
    let values = match fact.sort {
        Sort::Known { usual, .. } => usual(),
        Sort::Choice(choices) => choices.iter().map(|&choice| choice.to_owned()).collect(),
        Sort::Flag => vec!["yes".to_owned(), "no".to_owned()],
        Sort::Moment => ["today", "yesterday", "7d", "30d"].map(str::to_owned).into(),
        _ => return (vocabulary.jargon.examples)(fact).iter().map(|it| as_a_value(it)).collect(),
    };
    values.iter().map(|value| (value.replace(' ', "_"), String::new())).collect()
}

fn as_a_value(text: &str) -> Word {
    (without_article(text).replace(' ', "_"), String::new())
}
