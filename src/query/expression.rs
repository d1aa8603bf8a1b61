//! Facts that a query makes of others: `month(end)`, `${ac + ev}` and `avg(sc/turn)`'s argument.

use rust_decimal::Decimal;
use winnow::Parser;
use winnow::ascii::space0;
use winnow::combinator::{alt, delimited, opt, preceded, separated};
use winnow::token::{one_of, take_while};

use super::functions;
use super::vocabulary::Vocabulary;
use crate::error::{Refusal, refuse};
use crate::scoring::{Datum, Fact, Sort};
use crate::text::markdown::{escape, quote};
use crate::text::number;

enum Node<'a> {
    /// A fact or a number.
    Word(&'a str),
    Call(&'a str, Vec<Node<'a>>),
    Operation(Box<Node<'a>>, char, Box<Node<'a>>),
}

/// Takes a fact's name too.
pub fn read(vocabulary: &Vocabulary, typed: &str) -> Result<Fact, Refusal> {
    if let Some(fact) = vocabulary.find(typed) {
        return Ok(fact.clone());
    }
    match sum.parse(inside_braces(typed).unwrap_or(typed)) {
        // `s=month` is `s=month(end)`.
        Ok(Node::Word(word)) if functions::is_a_period(word) => {
            fact(vocabulary, &Node::Call(word, vec![Node::Word(vocabulary.rows.date())]))
        }
        Ok(Node::Word(word)) => vocabulary.fact(word).cloned(),
        Ok(node) => fact(vocabulary, &node),
        Err(_) => refuse(format!(
            "{} is neither a field nor arithmetic. Try `xl`, `month(end)` or `${{ac+ev}}`.",
            quote(typed)
        )),
    }
}

pub fn inside_braces(typed: &str) -> Option<&str> {
    typed.strip_prefix("${")?.strip_suffix('}')
}

/// Whether the text is a number, which is no field.
pub fn is_number(typed: &str) -> bool {
    number::read_whole(typed).is_ok() || typed.parse::<Decimal>().is_ok()
}

fn fact(vocabulary: &Vocabulary, node: &Node) -> Result<Fact, Refusal> {
    match node {
        Node::Word(word) if word.starts_with(|c: char| c.is_ascii_digit()) => {
            let value = word.parse().or_else(|_| number::read_whole(word).map(Decimal::from))?;
            let sort = if value.is_integer() { Sort::Whole } else { Sort::Decimal };
            Ok(Fact::computed(value.to_string(), sort, [], move |_| Some(Datum::Number(value))))
        }
        Node::Word(word) => vocabulary.fact(word).cloned(),
        Node::Call(name, arguments) => {
            let arguments = arguments.iter().map(|argument| fact(vocabulary, argument));
            functions::apply(vocabulary, &name.to_lowercase(), arguments.collect::<Result<_, _>>()?)
        }
        Node::Operation(left, sign, right) => {
            operate(fact(vocabulary, left)?, *sign, fact(vocabulary, right)?)
        }
    }
}

/// It has no value where either side has none, or where it would divide by zero.
pub fn operate(left: Fact, sign: char, right: Fact) -> Result<Fact, Refusal> {
    if let Some(text) = [&left, &right].into_iter().find(|side| !side.sort.is_number()) {
        return refuse(format!(
            "{} is text, so it can't be used in arithmetic.",
            escape(&text.label)
        ));
    }
    let is = |test: fn(Sort) -> bool| (test(left.sort), test(right.sort));
    let sort = match (sign, is(Sort::is_date), is(|sort| matches!(sort, Sort::Seconds))) {
        ('-', (true, true), _) => Sort::Seconds,
        ('+', (true, false) | (false, true), _) | ('-', (true, false), _) => Sort::Moment,
        ('+' | '-', _, (true, true)) => Sort::Seconds,
        ('/', ..) => Sort::Decimal,
        _ if is(|sort| matches!(sort, Sort::Whole | Sort::Flag)) == (true, true) => Sort::Whole,
        _ => Sort::Decimal,
    };
    let label = |side: &Fact| match side.name.starts_with('(') {
        true => format!("({})", side.label),
        false => side.label.to_string(),
    };
    let shown = match sign {
        '*' => '×',
        '/' => '÷',
        '-' => '−',
        other => other,
    };
    let name = format!("({}{sign}{})", left.name, right.name);
    let label = format!("{} {shown} {}", label(&left), label(&right));
    let result = Fact::computed(name, sort, [left, right], move |sides| {
        let (left, right) = (sides[0].as_ref()?.number()?, sides[1].as_ref()?.number()?);
        let result = match sign {
            '+' => left.checked_add(right),
            '-' => left.checked_sub(right),
            '*' => left.checked_mul(right),
            '/' => left.checked_div(right),
            _ => left.checked_rem(right),
        };
        // As the evaluator's columns hold it, so that a board and a look-up agree.
        result.map(|it| Datum::Number(it.round_dp(super::evaluator::PLACES)))
    });
    Ok(result.labelled(label))
}

fn sum<'a>(input: &mut &'a str) -> winnow::Result<Node<'a>> {
    chain(input, &['+', '-'], product)
}

fn product<'a>(input: &mut &'a str) -> winnow::Result<Node<'a>> {
    chain(input, &['*', '/', '%'], operand)
}

/// From left to right.
fn chain<'a>(
    input: &mut &'a str,
    signs: &[char],
    part: fn(&mut &'a str) -> winnow::Result<Node<'a>>,
) -> winnow::Result<Node<'a>> {
    let mut node = part(input)?;
    while let Some(sign) = opt(one_of(signs)).parse_next(input)? {
        node = Node::Operation(node.into(), sign, part(input)?.into());
    }
    Ok(node)
}

fn operand<'a>(input: &mut &'a str) -> winnow::Result<Node<'a>> {
    let negate = |node: Node<'a>| Node::Operation(Node::Word("0").into(), '-', node.into());
    let negative = preceded('-', unsigned).map(negate);
    delimited(space0, alt((negative, unsigned)), space0).parse_next(input)
}

fn unsigned<'a>(input: &mut &'a str) -> winnow::Result<Node<'a>> {
    let word = take_while(1.., |c: char| c.is_alphanumeric() || "_.:".contains(c));
    let arguments = delimited('(', separated(1.., sum, ','), ')');
    let named = (word, opt(arguments)).map(|(word, arguments)| match arguments {
        Some(arguments) => Node::Call(word, arguments),
        None => Node::Word(word),
    });
    alt((delimited('(', sum, ')'), named)).parse_next(input)
}
