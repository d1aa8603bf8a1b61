//! A formula's text as a tree, before any name in it has a meaning.

use std::ops::Range;

use rust_decimal::Decimal;
use strum::{Display, EnumString, VariantNames};
use winnow::ascii::{digit1, space0};
use winnow::combinator::terminated;
use winnow::combinator::{alt, cut_err, eof, fail, not, opt, peek, preceded, repeat, separated};
use winnow::error::ContextError;
use winnow::stream::LocatingSlice;
use winnow::token::{one_of, take_till, take_while};
use winnow::{ModalResult, Parser};

use crate::text::number;

pub const MAX_FORMULA_LENGTH: usize = 500;
/// Chains of operators are lists, so this bounds all recursion.
pub const DEEPEST_BRACKETS: usize = 12;

const MINUS: [char; 3] = ['-', '−', '–'];

#[derive(Debug, Clone)]
pub struct Node {
    /// In bytes.
    pub span: Range<usize>,
    pub shape: Shape,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Number(Decimal),
    Name(String),
    Negated(Box<Node>),
    Product(Box<Node>, Vec<(Factor, Node)>),
    Sum(Vec<Term>),
    /// With whether it holds when the left is less, equal and greater.
    Comparison(Box<Node>, [bool; 3], Box<Node>),
    Call(Function, Vec<Node>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Factor {
    Times,
    Over,
}

#[derive(Debug, Clone)]
pub struct Term {
    pub subtracted: bool,
    pub node: Node,
    pub label: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Function {
    Min,
    Max,
    Floor,
    Round,
    Pow,
    If,
}

/// What is wrong, and at which byte.
#[derive(Debug)]
pub struct Mistake {
    pub at: usize,
    pub what: String,
}

impl Mistake {
    pub fn at<T>(at: usize, what: impl Into<String>) -> Result<T, Self> {
        Err(Self { at, what: what.into() })
    }
}

impl Node {
    /// Itself, then everything within it.
    pub fn all(&self) -> Vec<&Self> {
        let parts: Vec<&Self> = match &self.shape {
            Shape::Number(_) | Shape::Name(_) => Vec::new(),
            Shape::Negated(inner) => vec![inner],
            Shape::Product(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, node)| node)).collect()
            }
            Shape::Sum(terms) => terms.iter().map(|term| &term.node).collect(),
            Shape::Comparison(left, _, right) => vec![left, right],
            Shape::Call(_, arguments) => arguments.iter().collect(),
        };
        [self].into_iter().chain(parts.into_iter().flat_map(Self::all)).collect()
    }

    /// Each once, in the order of the text.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for node in self.all() {
            if let Shape::Name(name) = &node.shape
                && !names.contains(&name.as_str())
            {
                names.push(name.as_str());
            }
        }
        names
    }
}

type Input<'a> = LocatingSlice<&'a str>;
type Parsed<T> = ModalResult<T, ContextError<&'static str>>;

/// The terms of the outermost sum.
pub fn terms(text: &str) -> Result<Vec<Term>, Mistake> {
    check_size(text)?;
    let end = alt((
        eof,
        preceded(peek(')'), cut_err(fail).context("This bracket closes nothing.")),
        preceded(peek('^'), cut_err(fail).context("Write a power as `pow(a, b)`.")),
        cut_err(fail).context("`+`, `-`, `*` or `/` must come here."),
    ));
    let whole = terminated(expression, end).parse(Input::new(text)).map_err(|error| {
        let what = error.inner().context().next().copied().unwrap_or("This can't be read.");
        Mistake { at: error.offset(), what: what.to_owned() }
    })?;
    Ok(match whole.shape {
        Shape::Sum(terms) => terms,
        _ => vec![Term { subtracted: false, node: whole, label: None }],
    })
}

fn check_size(text: &str) -> Result<(), Mistake> {
    if let Some((at, _)) = text.char_indices().nth(MAX_FORMULA_LENGTH) {
        return Mistake::at(at, format!("A formula can have {MAX_FORMULA_LENGTH} characters."));
    }
    let (mut depth, mut in_label) = (0_usize, false);
    for (at, mark) in text.char_indices() {
        match mark {
            '[' | ']' => in_label = mark == '[',
            '(' if !in_label => depth += 1,
            ')' if !in_label => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST_BRACKETS {
            return Mistake::at(at, format!("Brackets can go {DEEPEST_BRACKETS} deep."));
        }
    }
    Ok(())
}

/// Also takes the spaces on either side.
fn node<'a>(input: &mut Input<'a>, shape: fn(&mut Input<'a>) -> Parsed<Shape>) -> Parsed<Node> {
    let (_, (shape, span), _) = (space0, shape.with_span(), space0).parse_next(input)?;
    Ok(Node { span, shape })
}

fn expression(input: &mut Input) -> Parsed<Node> {
    let left = node(input, sum)?;
    let Some(holds) = opt(comparison).parse_next(input)? else { return Ok(left) };
    let right = node(input, sum)?;
    cut_err(not(comparison))
        .context("Compare two things at a time, as in `(a < b) * (b < c)`.")
        .parse_next(input)?;
    let span = left.span.start..right.span.end;
    Ok(Node { span, shape: Shape::Comparison(left.into(), holds, right.into()) })
}

fn comparison(input: &mut Input) -> Parsed<[bool; 3]> {
    alt((
        alt(("<=", "≤")).value([true, true, false]),
        alt((">=", "≥")).value([false, true, true]),
        alt(("!=", "<>", "≠")).value([true, false, true]),
        alt(("==", "=")).value([false, true, false]),
        '<'.value([true, false, false]),
        '>'.value([false, false, true]),
    ))
    .parse_next(input)
}

fn sum(input: &mut Input) -> Parsed<Shape> {
    let sign = || opt(alt(('+'.value(false), one_of(MINUS).value(true))));
    let (mut terms, mut next) = (Vec::new(), sign().parse_next(input)?.or(Some(false)));
    while let Some(subtracted) = next {
        let node = node(input, product)?;
        terms.push(Term { subtracted, node, label: opt(label).parse_next(input)? });
        next = sign().parse_next(input)?;
    }
    Ok(Shape::Sum(terms))
}

fn label(input: &mut Input) -> Parsed<String> {
    let words = take_till(1.., ['[', ']']).map(str::trim).verify(|it: &str| !it.is_empty());
    let rest = cut_err(terminated(words, (']', space0))).context("A label goes in `[` and `]`.");
    preceded('[', rest).map(str::to_owned).parse_next(input)
}

fn product(input: &mut Input) -> Parsed<Shape> {
    let first = node(input, signed)?;
    let factor =
        alt((one_of(['*', '×']).value(Factor::Times), one_of(['/', '÷']).value(Factor::Over)));
    let rest = repeat(0.., (factor, |input: &mut Input| node(input, signed))).parse_next(input)?;
    Ok(Shape::Product(first.into(), rest))
}

fn signed(input: &mut Input) -> Parsed<Shape> {
    match opt(one_of(MINUS)).parse_next(input)? {
        Some(_) => Ok(Shape::Negated(node(input, operand)?.into())),
        None => operand(input),
    }
}

fn operand(input: &mut Input) -> Parsed<Shape> {
    alt((
        preceded('(', terminated(expression, closing)).map(|inner| inner.shape),
        preceded(peek(one_of(('0'..='9', '.'))), literal),
        preceded(peek((word, space0, '(')), call),
        word.map(|word| match word.to_lowercase().as_str() {
            "yes" => Shape::Number(Decimal::ONE),
            "no" => Shape::Number(Decimal::ZERO),
            name => Shape::Name(name.to_owned()),
        }),
        cut_err(fail).context("A number, a figure or a bracket must come here."),
    ))
    .parse_next(input)
}

fn closing(input: &mut Input) -> Parsed<char> {
    cut_err(')').context("An operator or `)` must come here.").parse_next(input)
}

fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    take_while(1.., |c: char| c.is_alphanumeric() || c == '_').parse_next(input)
}

/// A point is always a decimal point here, and a comma always separates.
fn literal(input: &mut Input) -> Parsed<Shape> {
    cut_err(not(('0', digit1))).context("A number can't begin with 0.").parse_next(input)?;
    let typed = take_while(1.., |c: char| c.is_alphanumeric() || "._".contains(c));
    let read = |typed: &str| {
        // A fourth decimal place keeps `1.250` from being taken for thousands.
        let digits = typed.trim_end_matches(char::is_alphabetic);
        let has_three_places = digits.split_once('.').is_some_and(|(_, rest)| rest.len() == 3);
        let padding = if has_three_places { "0" } else { "" };
        let typed = format!("{digits}{padding}{}", &typed[digits.len()..]);
        number::read_decimal(&typed).ok().filter(|_| digits.matches('.').count() < 2)
    };
    cut_err(typed.verify_map(read))
        .context("This isn't a number of up to 18 digits, such as 500, 0.25 or 35k.")
        .map(Shape::Number)
        .parse_next(input)
}

fn call(input: &mut Input) -> Parsed<Shape> {
    let function = cut_err(word.parse_to())
        .context("The functions are `min`, `max`, `floor`, `round`, `pow` and `if`.")
        .parse_next(input)?;
    let (_, _, arguments, _) =
        (space0, '(', separated(1.., expression, ','), closing).parse_next(input)?;
    Ok(Shape::Call(function, arguments))
}
