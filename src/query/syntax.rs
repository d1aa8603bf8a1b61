//! Splitting a query into terms, before any word has a meaning.

use winnow::Parser;
use winnow::ascii::{space0, space1};
use winnow::combinator::{alt, delimited, eof, not, opt, preceded, repeat, separated, terminated};
use winnow::token::{one_of, take_till, take_while};

use super::{MAX_QUERY_LENGTH, MAX_TERMS};
use crate::error::{Refusal, refuse};
use crate::text::markdown::quote;

/// Longer ones first, since the first that fits is taken.
const OPERATORS: [&str; 12] =
    ["!==", "!~~", "==", "!=", "=~", "!~", "~~", "<=", ">=", "=", "<", ">"];
const QUOTES: [char; 6] = ['"', '“', '”', '\'', '‘', '’'];

/// Signs of Sequell's syntax that we lack, and what each is.
const LACKING: [(&str, &str); 5] = [
    ("$", "an expression or a subquery"),
    ("((", "grouping with double brackets"),
    ("||", "`||` (use `a|b`)"),
    ("&", "testing two fields at once"),
    (":\"", "formatting"),
];

/// `won`, `!xl>=17` or `god=Xom`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Atom<'a> {
    pub negated: bool,
    pub word: &'a str,
    /// An operator and a value, which may be empty.
    pub comparison: Option<(&'a str, &'a str)>,
}

/// Alternatives, of which one must hold: `xom|trog`. In `!(xom|trog)`, none may.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term<'a> {
    pub negated: bool,
    pub atoms: Vec<Atom<'a>>,
    pub text: &'a str,
}

impl<'a> Term<'a> {
    /// Its one atom, unless it has alternatives or is negated.
    pub fn plain(&self) -> Option<Atom<'a>> {
        match self.atoms[..] {
            [only] if !only.negated && !self.negated => Some(only),
            _ => None,
        }
    }
}

pub fn lacking(typed: &str, what: &str) -> Refusal {
    Refusal::new(format!("{} is Sequell's syntax for {what}, which Runeboard lacks.", quote(typed)))
}

pub fn check_length(text: &str) -> Result<(), Refusal> {
    match text.chars().count() {
        0..=MAX_QUERY_LENGTH => Ok(()),
        length => refuse(format!("That is {length} characters; the most is {MAX_QUERY_LENGTH}.")),
    }
}

/// Takes text that is already tidy.
pub fn terms(text: &str) -> Result<Vec<Term<'_>>, Refusal> {
    let terms = any_number_of_terms(text)?;
    match terms.iter().map(|term| term.atoms.len()).sum() {
        0..=MAX_TERMS => Ok(terms),
        count => refuse(format!("That is {count} terms; the most is {MAX_TERMS}.")),
    }
}

/// For what a keyword stands for, which no user typed.
pub fn any_number_of_terms(text: &str) -> Result<Vec<Term<'_>>, Refusal> {
    let (mut terms, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let typed = rest.split(' ').next().unwrap_or(rest);
        if let Some((_, what)) = LACKING.iter().find(|(sign, _)| typed.contains(sign)) {
            return Err(lacking(typed, what));
        }
        let Ok(term) = terminated(term, alt((space1, eof))).parse_next(&mut rest) else {
            return refuse(format!(
                "{} can't be read. A term is a word such as `won`, or a comparison such as \
                 `turns<50k`. Check its quotes and brackets.",
                quote(typed)
            ));
        };
        terms.push(term);
    }
    Ok(terms)
}

/// All of a tidy text, as its terms and the words between them that are none.
pub fn pieces(text: &str) -> Vec<(&str, Option<Term<'_>>)> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let (word, after_word) = rest.split_once(' ').unwrap_or((rest, ""));
        match terminated(term, alt((space1, eof))).parse_next(&mut rest) {
            Ok(term) => pieces.push((term.text, Some(term))),
            Err(_) => {
                pieces.push((word, None));
                rest = after_word;
            }
        }
    }
    pieces
}

fn term<'a>(input: &mut &'a str) -> winnow::Result<Term<'a>> {
    let alternatives = || separated(1.., atom, '|');
    let bracketed = (negation, delimited('(', alternatives(), ')'));
    alt((bracketed, alternatives().map(|atoms| (false, atoms))))
        .with_taken()
        .map(|((negated, atoms), text)| Term { negated, atoms, text })
        .parse_next(input)
}

fn negation(input: &mut &str) -> winnow::Result<bool> {
    opt('!').map(|mark| mark.is_some()).parse_next(input)
}

fn atom<'a>(input: &mut &'a str) -> winnow::Result<Atom<'a>> {
    (negation, alt((quoted, word)), opt(comparison))
        .map(|(negated, word, comparison)| Atom { negated, word, comparison })
        .parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let letters = take_till(1.., [' ', '|', '(', ')', '!', '=', '<', '>', '~', '"', '“']);
    (letters, opt(call)).take().parse_next(input)
}

/// The `(xl)` of `avg(xl)`.
fn call<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    delimited('(', take_till(0.., ['(', ')']), ')').parse_next(input)
}

/// `xl > 3` and `xl> 3` are one term each, but `god= won` is two: having no god, and winning.
fn comparison<'a>(input: &mut &'a str) -> winnow::Result<(&'a str, &'a str)> {
    let (gap, operator) = (space0, alt(OPERATORS)).parse_next(input)?;
    if !gap.is_empty() || operator.starts_with(['<', '>']) {
        space0.parse_next(input)?;
    }
    Ok((operator, alt((quoted, bare_value)).parse_next(input)?))
}

fn bare_value<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let letters = take_till(1.., [' ', '|', '(', ')', '"', '“']);
    let pieces = repeat::<_, _, (), _, _>(0.., alt((letters, call)));
    preceded(not(one_of(QUOTES)), pieces.take()).parse_next(input)
}

/// Phones turn straight quotes into curly ones, and an apostrophe may be part of a name.
fn quoted<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let between = |marks: &'static [char]| {
        let is_mark = move |c: char| marks.contains(&c);
        delimited(one_of(is_mark), take_while(0.., move |c| !is_mark(c)), one_of(is_mark))
    };
    alt((between(&QUOTES[..3]), between(&QUOTES[3..]))).parse_next(input)
}
