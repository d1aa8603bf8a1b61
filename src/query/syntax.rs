//! Splitting a query into terms, before any word has a meaning.

use winnow::Parser;
use winnow::ascii::{space0, space1};
use winnow::combinator::{alt, delimited, eof, not, opt, peek, preceded, repeat, terminated};
use winnow::token::{any, one_of, take_till, take_while};

use super::{MAX_QUERY_LENGTH, MAX_TERMS};
use crate::error::{Refusal, refuse};
use crate::text::{self, markdown::quote};

/// Between two lists of terms, of which one must hold.
pub const OR: &str = "||";
/// Before the conditions of a ratio's numerator.
pub const RATIO: &str = "/";
/// Before the tests of groups.
pub const HAVING: &str = "?:";
/// What autocomplete puts before an explanation, which a phone may send with the text.
pub const EXPLANATION: &str = " · ";

const MAX_BRACKETS_DEEP: usize = 12;
/// Longer ones first, since the first that fits is taken.
const OPERATORS: [&str; 12] =
    ["!==", "!~~", "==", "!=", "=~", "!~", "~~", "<=", ">=", "=", "<", ">"];
const QUOTES: [char; 6] = ['"', '“', '”', '\'', '‘', '’'];

/// Alternatives, of which one must hold: `xom|trog`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub atoms: Vec<Atom>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Atom {
    pub negated: bool,
    pub shape: Shape,
    /// As it was typed, after any `!`.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shape {
    /// `won`.
    Word(String),
    /// `xl>=17` or `god=Xom|Trog`. There is at least one value, which may be empty.
    Comparison { field: String, operator: &'static str, values: Vec<String> },
    /// Terms in brackets. Sequell's double brackets are a group within a group.
    Group(Vec<Term>),
}

impl Term {
    /// Its one atom, unless it has alternatives or is negated.
    pub fn plain(&self) -> Option<&Shape> {
        match &self.atoms[..] {
            [only] if !only.negated => Some(&only.shape),
            _ => None,
        }
    }

    pub fn word(&self) -> Option<&str> {
        if let Some(Shape::Word(word)) = self.plain() { Some(word) } else { None }
    }

    pub fn text(&self) -> String {
        self.respelt(&|_| None)
    }

    /// Its text, with whatever `change` gives in place of an atom.
    pub fn respelt(&self, change: &dyn Fn(&Shape) -> Option<String>) -> String {
        let spell = |atom: &Atom| {
            let text = match &atom.shape {
                Shape::Group(terms) => {
                    let respelt = Vec::from_iter(terms.iter().map(|term| term.respelt(change)));
                    format!("({})", respelt.join(" "))
                }
                shape => change(shape).unwrap_or_else(|| atom.text.clone()),
            };
            if atom.negated { format!("!{text}") } else { text }
        };
        Vec::from_iter(self.atoms.iter().map(spell)).join("|")
    }

    fn size(&self) -> usize {
        let size = |atom: &Atom| match &atom.shape {
            Shape::Word(_) => 1,
            Shape::Comparison { values, .. } => values.len(),
            Shape::Group(terms) => terms.iter().map(Self::size).sum(),
        };
        self.atoms.iter().map(size).sum()
    }
}

/// The text in the form that is parsed, if it is within the limits.
pub fn tidy(typed: &str) -> Result<String, Refusal> {
    let length = typed.chars().count();
    if length > MAX_QUERY_LENGTH {
        return refuse(format!("That is {length} characters; the most is {MAX_QUERY_LENGTH}."));
    }
    let mut depth = 0_usize;
    for character in typed.chars() {
        match character {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_BRACKETS_DEEP {
            return refuse(format!("Brackets can be at most {MAX_BRACKETS_DEEP} deep."));
        }
    }
    Ok(text::tidy(typed.split(EXPLANATION).next().unwrap_or(typed)))
}

/// Takes text that is already tidy.
pub fn terms(text: &str) -> Result<Vec<Term>, Refusal> {
    let terms = any_number_of_terms(text)?;
    match terms.iter().map(Term::size).sum() {
        0..=MAX_TERMS => Ok(terms),
        count => refuse(format!("That is {count} terms; the most is {MAX_TERMS}.")),
    }
}

/// For what a keyword stands for, which no user typed.
pub fn any_number_of_terms(text: &str) -> Result<Vec<Term>, Refusal> {
    let unreadable = |word: &str| {
        let advice = match word {
            _ if word.contains(":\"") || word.contains(":'") => {
                "Replies have their own format here, so leave it out. `x=ac,ev` shows more fields."
            }
            _ if word.starts_with('$') => "Arithmetic goes in braces, such as `${ac+ev}>50`.",
            _ => {
                "A term is a word such as `won`, or a comparison such as `turns<50k`. Check its \
                 quotes and brackets."
            }
        };
        Refusal::new(format!("{} can't be read. {advice}", quote(word)))
    };
    pieces(text).into_iter().map(|piece| piece.map_err(unreadable)).collect()
}

/// The same text, with whatever `change` gives in place of a word or a comparison.
pub fn respell(text: &str, change: &dyn Fn(&Shape) -> Option<String>) -> String {
    let spell = |piece| match piece {
        Ok(term) => Term::respelt(&term, change),
        Err(word) => str::to_owned(word),
    };
    Vec::from_iter(pieces(text).into_iter().map(spell)).join(" ")
}

/// All of a tidy text, as its terms and the words between them that are none.
fn pieces(text: &str) -> Vec<Result<Term, &str>> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (word, after_word) = rest.split_once(' ').unwrap_or((rest, ""));
        match spaced_term.parse_next(&mut rest) {
            Ok(term) => pieces.push(Ok(term)),
            Err(_) => {
                pieces.push(Err(word));
                rest = after_word;
            }
        }
    }
    pieces
}

/// A term and the space after it, which a separator needs on neither side.
fn spaced_term(input: &mut &str) -> winnow::Result<Term> {
    let word = |text: &str| {
        let shape = Shape::Word(text.to_owned());
        Term { atoms: vec![Atom { negated: false, shape, text: text.to_owned() }] }
    };
    let end = alt((space1, eof, peek(")"), peek(separator)));
    alt((terminated(separator.map(word), space0), terminated(term, end))).parse_next(input)
}

fn separator<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    // A date may have slashes too.
    alt((OR, HAVING, terminated(RATIO, not(one_of('0'..='9'))))).parse_next(input)
}

fn term(input: &mut &str) -> winnow::Result<Term> {
    let mut atoms = vec![atom(input)?];
    while let Some(next) = opt(preceded('|', atom)).parse_next(input)? {
        atoms.push(next);
    }
    Ok(Term { atoms })
}

fn atom(input: &mut &str) -> winnow::Result<Atom> {
    let negated = opt('!').parse_next(input)?.is_some();
    let group = delimited(('(', space0), repeat(1.., spaced_term), ')').map(Shape::Group);
    let (shape, text) = alt((group, word_or_comparison)).with_taken().parse_next(input)?;
    Ok(Atom { negated, shape, text: text.to_owned() })
}

fn word_or_comparison(input: &mut &str) -> winnow::Result<Shape> {
    let field = alt((quoted, word)).parse_next(input)?.to_owned();
    let Some((gap, operator)) = opt((space0, operator)).parse_next(input)? else {
        return Ok(Shape::Word(field));
    };
    // `xl > 3` and `xl> 3` are one term each, but `god= won` is two: having no god, and winning.
    let takes_a_field = super::SHOWING.iter().any(|option| option.eq_ignore_ascii_case(&field));
    if !gap.is_empty() || operator.starts_with(['<', '>']) || takes_a_field {
        space0.parse_next(input)?;
    }
    if operator.ends_with("~~") {
        let values = vec![alt((quoted, regular_expression)).parse_next(input)?.to_owned()];
        return Ok(Shape::Comparison { field, operator, values });
    }
    let mut values = vec![value(input, "!=<>~")?.to_owned()];
    // In `god=Xom|Trog|xl>9`, the last alternative is a comparison of its own.
    while let Some(next) = opt(another_value).parse_next(input)? {
        values.push(next.to_owned());
    }
    Ok(Shape::Comparison { field, operator, values })
}

fn another_value<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    ('|', not(one_of(['|', '!', '(']))).parse_next(input)?;
    terminated(|input: &mut &'a str| value(input, ""), not((space0, operator))).parse_next(input)
}

fn operator(input: &mut &str) -> winnow::Result<&'static str> {
    let known = |typed: &str| OPERATORS.into_iter().find(|known| *known == typed);
    // `~=` and `~` are common slips for `=~`.
    alt((alt(OPERATORS).verify_map(known), ('~', opt('=')).value("=~"))).parse_next(input)
}

/// With its arguments, if it is a function.
fn word<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let letters = repeat::<_, _, (), _, _>(1.., letter);
    alt((braces, (letters, opt(brackets)).take())).parse_next(input)
}

fn letter(input: &mut &str) -> winnow::Result<char> {
    let is_plain = |c: &char| !" |()!=<>~\"“{".contains(*c);
    preceded(not(alt((separator, "${"))), any.verify(is_plain)).parse_next(input)
}

/// `signs` are those of operators that it may contain.
fn value<'a>(input: &mut &'a str, signs: &str) -> winnow::Result<&'a str> {
    let sign = one_of(|character| signs.contains(character));
    let piece = alt((", ".void(), braces.void(), letter.void(), sign.void(), brackets.void()));
    let bare = preceded(not(one_of(QUOTES)), repeat::<_, _, (), _, _>(0.., piece).take());
    alt((quoted, bare)).parse_next(input)
}

/// It ends at a space, or at a bracket that it didn't open.
fn regular_expression<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let letters = take_till(1.., [' ', '(', ')', '\\']);
    let piece = alt((('\\', any).void(), brackets.void(), letters.void()));
    repeat::<_, _, (), _, _>(0.., piece).take().parse_next(input)
}

/// The `(xl)` of `avg(xl)`.
fn brackets<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let inside = repeat::<_, _, (), _, _>(0.., alt((take_till(1.., ['(', ')']), brackets)));
    ('(', inside, ')').take().parse_next(input)
}

/// `${ac + ev}`.
fn braces<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    ("${", take_till(0.., '}'), '}').take().parse_next(input)
}

/// Phones turn straight quotes into curly ones, and an apostrophe may be part of a name.
fn quoted<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let between = |marks: &'static [char]| {
        let is_mark = move |c: char| marks.contains(&c);
        delimited(one_of(is_mark), take_while(0.., move |c| !is_mark(c)), one_of(is_mark))
    };
    alt((between(&QUOTES[..3]), between(&QUOTES[3..]))).parse_next(input)
}

/// The items of `a, f(b, c)`.
pub fn list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_a_comma = |character| {
        depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
        character == ',' && depth == 0
    };
    text.split(is_a_comma).map(str::trim).collect()
}

/// The name and the argument of `avg(xl)`.
pub fn call(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.split_once('(')
}
