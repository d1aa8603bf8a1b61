//! How a look-up begins: its command, and whose games it is about.

use super::vocabulary::{Vocabulary, unknown};
use super::{chat, meaning, syntax};
use crate::error::{Refusal, refuse};
use crate::scoring::{Game, Rows, Shortcut, Sort};
use crate::text::{self, pairs::first_word};

const MAX_WORDS_IN_AN_ARGUMENT: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    /// `.`, or no subject.
    Asker,
    /// By their id in Discord.
    Member(i64),
    /// `@Ann`: the member of that name, or else the name.
    Called(String),
    Here,
    Name(String),
    /// `*`.
    Anyone,
}

impl Subject {
    /// `<@123>`, which is how Discord sends a mention.
    pub fn mentioned(word: &str) -> Option<Self> {
        let id = word.strip_prefix("<@")?.strip_suffix('>')?;
        id.trim_start_matches('!').parse().ok().map(Self::Member)
    }
}

#[derive(Debug, Clone)]
pub struct Head {
    pub shortcut: &'static Shortcut,
    /// None if the shortcut takes none, or if it is the asker's name.
    pub argument: Option<String>,
    pub subject: Option<Subject>,
    /// The terms.
    pub rest: String,
}

impl Head {
    pub fn parse(game: &Game, typed: &str) -> Result<Self, Refusal> {
        let (typed, shortcuts) = (syntax::tidy(typed)?, game.wording.jargon.shortcuts);
        let (first, after) = first_word(&typed);
        let is_it = |it: &&Shortcut| it.names.iter().any(|name| name.eq_ignore_ascii_case(first));
        let named = shortcuts.iter().find(is_it);
        let Some(shortcut) = named.or(shortcuts.first()) else {
            return refuse(format!("{} has no look-ups.", game.title));
        };
        let vocabulary = Vocabulary::of_rows(game, rows_of(shortcut.queries[0]));
        let (has_command, rest) = if named.is_some() { (true, after) } else { (false, &*typed) };
        let (argument, rest) = argument(&vocabulary, shortcut, rest)?;
        let (word, after) = first_word(rest);
        let (subject, rest) = match word.strip_prefix('!').filter(|it| is_a_name(&vocabulary, it)) {
            // As in Sequell, that is everyone else.
            Some(name) if has_command => (Some(Subject::Anyone), format!("!@{name} {after}")),
            Some(_) => {
                let names = shortcuts.iter().flat_map(|it| it.names).map(|&it| it.to_owned());
                return Err(unknown(word, "a command", names.collect(), "Type `!` for the list."));
            }
            None if word.contains('|') && word.split('|').all(|it| is_a_name(&vocabulary, it)) => {
                (Some(Subject::Anyone), format!("@{word} {after}"))
            }
            None => match subject(&vocabulary, word, after) {
                Some(subject) => (Some(subject), after.to_owned()),
                None => (None, rest.to_owned()),
            },
        };
        Ok(Self { shortcut, argument, subject, rest: chat::in_terms(&rest, vocabulary.rows) })
    }

    /// The same with its subject as a term, for a first word that turned out to be nobody's name.
    pub fn without_subject(&self) -> Option<Self> {
        let Some(Subject::Name(word)) = &self.subject else { return None };
        let rest = chat::in_terms(&format!("{word} {}", self.rest), self.rows());
        Some(Self { subject: None, rest, ..self.clone() })
    }

    /// The same as a look-up of milestones, if it is a plain one of games.
    pub fn about_milestones(&self, game: &Game) -> Option<Self> {
        let shortcut = game.wording.jargon.shortcuts.iter().find(|it| it.queries == ["!lm"])?;
        (self.shortcut.queries == ["!lg"]).then(|| Self { shortcut, ..self.clone() })
    }

    pub fn rows(&self) -> Rows {
        self.shortcut.queries.last().map_or(Rows::Games, |query| rows_of(query))
    }
}

pub(super) fn rows_of(query: &str) -> Rows {
    if query.starts_with("!lm") { Rows::Milestones } else { Rows::Games }
}

/// The argument, with underscores for its spaces, and the text after it.
fn argument<'a>(
    vocabulary: &Vocabulary,
    shortcut: &Shortcut,
    text: &'a str,
) -> Result<(Option<String>, &'a str), Refusal> {
    let Some(fact) = shortcut.argument.map(|name| vocabulary.fact(name)).transpose()? else {
        return Ok((None, text));
    };
    let (first, after) = first_word(text);
    if fact.is_called("name") {
        return Ok(match subject(vocabulary, first, after) {
            Some(Subject::Name(name) | Subject::Called(name)) => (Some(name), after),
            Some(_) => (None, after),
            None => (None, text),
        });
    }
    let known = match fact.sort {
        Sort::Known { usual, .. } => usual(),
        _ => (vocabulary.jargon.examples)(fact),
    };
    let is_known = |name: &str| {
        let (name, with_the) = (text::keyword(name), format!("the{}", text::keyword(name)));
        known
            .iter()
            .map(|known| text::keyword(known))
            .any(|known| known == name || known == with_the)
    };
    let (mut name, mut rest, mut longest) = (first.to_owned(), after, (first.to_owned(), after));
    for _ in 1..MAX_WORDS_IN_AN_ARGUMENT {
        let word;
        (word, rest) = first_word(rest);
        name = format!("{name}_{word}");
        if word.starts_with(char::is_alphabetic)
            && (is_known(&name) || (vocabulary.jargon.ends_a_monster)(word))
        {
            longest = (name.clone(), rest);
        }
    }
    let (name, rest) = (longest.0.trim_matches(['"', '“', '”']), longest.1);
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-'".contains(c)) {
        return refuse(format!(
            "`{}` needs a name first. It shows {}.",
            shortcut.names[0], shortcut.help
        ));
    }
    Ok((Some(name.to_owned()), rest))
}

/// A keyword comes first, so that a new account named Won changes nobody's look-ups.
fn is_a_name(vocabulary: &Vocabulary, word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
        && word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        && !chat::is_a_word(word)
        && word.parse::<i16>().is_err()
        && meaning::is_unknown(vocabulary, word)
}

/// None if the word is a term.
fn subject(vocabulary: &Vocabulary, word: &str, after: &str) -> Option<Subject> {
    if let Some(member) = Subject::mentioned(word) {
        return Some(member);
    }
    let is_compared = after.trim_start().starts_with(['=', '<', '>']);
    Some(match (word.to_lowercase().as_str(), word.split_at_checked(1)) {
        ("." | "@." | "me" | "my", _) => Subject::Asker,
        ("*" | "@*" | "everyone", _) => Subject::Anyone,
        ("here", _) => Subject::Here,
        _ if word.contains('|') => return None,
        (_, Some(("@", name))) if !name.is_empty() => Subject::Called(name.to_owned()),
        (_, Some((":", name))) if !name.is_empty() => Subject::Name(name.to_owned()),
        _ if !is_compared && is_a_name(vocabulary, word) => Subject::Name(word.to_owned()),
        _ => return None,
    })
}
