//! One comparison, such as `turns<50k`: its condition, and its words.

use std::ops::Range;

use rust_decimal::Decimal;

use super::condition::{Comparison, Condition, Test};
use super::vocabulary::{Vocabulary, unknown};
use super::{dates, expression, words};
use crate::error::{Refusal, refuse};
use crate::scoring::{Datum, Fact, Kind, Sort, Value};
use crate::text::markdown::{escape, quote};
use crate::text::{self, duration, number};
use crate::time::{DAY, Moment};

pub const ARTICLES: [&str; 3] = ["a ", "an ", "the "];

/// A condition, and its words in two parts, so that `god Xom` and `god Trog` can be joined.
pub struct Meaning {
    pub condition: Condition,
    pub label: String,
    pub words: String,
}

/// The operator that `!=` or the like is the opposite of.
pub fn opposite(operator: &str) -> Option<&'static str> {
    [("!=", "="), ("!==", "=="), ("!~", "=~"), ("!~~", "~~")]
        .into_iter()
        .find_map(|(negative, positive)| (negative == operator).then_some(positive))
}

/// The operator isn't a negative one.
pub fn compare(
    vocabulary: &Vocabulary,
    fact: &Fact,
    operator: &str,
    value: &str,
) -> Result<Meaning, Refusal> {
    let (name, comparison) = (&*fact.name, operator.parse().unwrap_or(Comparison::Equal));
    let tested = |test| Condition::Test(fact.clone(), test);
    let (condition, words) = match operator {
        "=" | "==" if value.is_empty() => (tested(Test::Present).negated(), "none".to_owned()),
        _ if value.is_empty() => return refuse(format!("`{name}{operator}` needs a value.")),
        "=" | "==" | "<" | ">" if value.starts_with(['=', '<', '>', '~']) => {
            let typed = quote(&format!("{operator}{value}"));
            return refuse(format!("{typed} has no operator that I know. Use = != < > <= >= =~"));
        }
        "=~" | "~~" if fact.sort.is_number() => {
            return refuse(format!("`{operator}` searches text. Compare `{name}` with = < or >."));
        }
        "~~" => (tested(Test::regular_expression(value)?), format!("matching {}", quote(value))),
        "=~" => {
            let part = text::fold(value);
            let pattern =
                if part.contains(['*', '?']) { part.clone() } else { format!("*{part}*") };
            (tested(Test::like(&pattern)), format!("like {}", quote(&part.replace('_', " "))))
        }
        "=" if matches!(fact.sort, Sort::Place { .. }) && value.contains('*') => {
            let pattern = spelt(fact, value, false)?;
            (tested(Test::like(&text::fold(&pattern))), escape(&pattern))
        }
        "=" if matches!(fact.sort, Sort::List) => {
            let items = super::syntax::list(value);
            let each = items.iter().map(|item| tested(Test::in_list(item))).collect();
            let items = items.iter().map(|item| escape(&item.replace('_', " ")));
            (Condition::All(each), text::list(items, "and"))
        }
        _ if fact.sort.is_number() => match other_fact(vocabulary, value)? {
            Some(other) => {
                let words = words::bound(comparison, fact.sort, &other.label);
                let difference = expression::operate(fact.clone(), '-', other)?;
                (Condition::Test(difference, Test::Number(comparison, Decimal::ZERO)), words)
            }
            None => numeric(fact, comparison, value).map_err(|cause| cause.of(name))?,
        },
        "=" | "==" => match spelt(fact, value, operator == "==")? {
            none if none.is_empty() => (tested(Test::Present).negated(), "none".to_owned()),
            spelt => (tested(Test::OneOf(spellings(fact, value, &spelt))), escape(&spelt)),
        },
        _ if matches!(fact.sort, Sort::Version) => {
            let version = spelt(fact, value, false)?;
            let words = words::bound(comparison, fact.sort, &escape(&version));
            (tested(Test::Version(comparison, version)), words)
        }
        _ => return refuse(format!("`{name}` is text, so compare it with `=`, `!=` or `=~`.")),
    };
    Ok(Meaning { condition, label: fact.label.to_string(), words })
}

/// The right side of `hp<mhp` or of `sc>${turn*10}`.
fn other_fact(vocabulary: &Vocabulary, value: &str) -> Result<Option<Fact>, Refusal> {
    match expression::inside_braces(value) {
        Some(inside) if expression::is_number(inside) => Ok(None),
        Some(_) => expression::read(vocabulary, value).map(Some),
        None => Ok(vocabulary.find(value).filter(|fact| fact.sort.is_number()).cloned()),
    }
}

/// A text in full. `exact` takes a name from a newer release than we know.
fn spelt(fact: &Fact, typed: &str, exact: bool) -> Result<String, Refusal> {
    let value = text::tidy(&typed.replace('_', " "));
    match fact.sort {
        _ if exact => Ok(value),
        Sort::Choice(choices) => match Kind::Choice(choices).read(&value) {
            Ok(choice) => Ok(choice.to_string()),
            Err(cause) => Err(cause.of(&fact.name)),
        },
        Sort::Place { spell } => Ok(spell(&value)),
        Sort::Known { .. } if value.contains(',') => refuse(format!(
            "For either of two, write `{}`.",
            typed.replace(',', "|").replace('`', "")
        )),
        Sort::Known { usual, read } => read(&value).ok_or_else(|| {
            let advice = format!("Autocomplete lists them. For a new one, use `{}==`.", fact.name);
            unknown(typed, &format!("a known {}", fact.label), usual(), &advice)
        }),
        Sort::Version if !value.starts_with(|c: char| c.is_ascii_digit()) && value != "trunk" => {
            refuse(format!("{} isn't a version. Try 0.33 or 0.33.1.", quote(typed)))
        }
        _ => Ok(value),
    }
}

/// An underscore may also be itself, as it is in a player's name.
fn spellings(fact: &Fact, typed: &str, spelt: &str) -> Vec<String> {
    let folded = text::fold(spelt);
    let mut all = vec![folded.clone()];
    if matches!(fact.sort, Sort::Monster) {
        let bare = without_article(&folded);
        all = ARTICLES.iter().chain(&[""]).map(|article| format!("{article}{bare}")).collect();
    }
    if typed.contains('_') {
        all.push(text::fold(typed));
    }
    all
}

pub fn without_article(monster: &str) -> &str {
    ARTICLES.iter().find_map(|article| monster.strip_prefix(article)).unwrap_or(monster)
}

fn numeric(fact: &Fact, wanted: Comparison, typed: &str) -> Result<(Condition, String), Refusal> {
    let tested = |wanted, bound| Condition::Test(fact.clone(), Test::Number(wanted, bound));
    let typed = expression::inside_braces(typed).unwrap_or(typed);
    let spaced = typed.replace('_', " ");
    let bound: Decimal = match fact.sort {
        Sort::Flag => i64::from(Kind::Flag.read(typed)? == Value::Flag(true)).into(),
        // As in Sequell, a bare number is seconds.
        Sort::Seconds => typed.parse::<Decimal>().or_else(|_| duration::read_precise(&spaced))?,
        Sort::Moment | Sort::Period(_) => {
            let Range { start, end } = dates::period(&spaced)?;
            if wanted == Comparison::Equal {
                let bounds = [(Comparison::AtLeast, start), (Comparison::Less, end)];
                let within = bounds.map(|(wanted, bound)| tested(wanted, bound.unix().into()));
                return Ok((Condition::All(within.into()), words::period(start..end)));
            }
            // A day alone is its midnight, as in Sequell. A month or a year is taken whole.
            let after = match wanted {
                Comparison::AtMost => Some(Comparison::Less),
                Comparison::Greater => Some(Comparison::AtLeast),
                _ => None,
            };
            if let Some(after) = after.filter(|_| end > start + DAY) {
                return numeric(fact, after, &dates::spell(end));
            }
            start.unix().into()
        }
        sort => {
            let (sign, digits) = typed.strip_prefix('-').map_or((1, typed), |digits| (-1, digits));
            let size = match sort {
                Sort::Decimal => number::read_decimal(digits)?,
                _ => number::read_whole(digits)?.into(),
            };
            size * Decimal::from(sign)
        }
    };
    let shown = words::bound_value(fact, &Datum::Number(bound));
    let is_a_midnight =
        fact.sort.is_date() && Datum::Number(bound).moment().is_some_and(Moment::is_midnight);
    let shown = match wanted {
        Comparison::AtMost | Comparison::Greater if is_a_midnight => {
            format!("the start of {shown}")
        }
        _ => shown,
    };
    Ok((tested(wanted, bound), words::bound(wanted, fact.sort, &shown)))
}
