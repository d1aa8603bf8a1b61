//! One comparison, such as `turns<50k`: its condition, and its words.

use std::ops::Range;

use rust_decimal::Decimal;

use super::condition::{Comparison, Condition, Test};
use super::syntax::lacking;
use super::vocabulary::Vocabulary;
use super::words;
use crate::error::{Refusal, refuse};
use crate::scoring::{Datum, Fact, Kind, Sort, Value};
use crate::text::markdown::{escape, quote};
use crate::text::{self, date, duration, number};
use crate::time::{DAY, Moment};

const ARTICLES: [&str; 3] = ["a ", "an ", "the "];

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
    name: &str,
    operator: &str,
    value: &str,
) -> Result<Meaning, Refusal> {
    let mut fact = vocabulary.fact(name)?;
    if operator == "="
        && let Some(meant) = (vocabulary.jargon.redirect)(&fact.name, &value.replace('_', " "))
    {
        fact = vocabulary.fact(meant)?;
    }
    let comparison = operator.parse().unwrap_or(Comparison::Equal);
    let tested = |test| Condition::Test(fact.clone(), test);
    let (condition, words) = match operator {
        "~~" => return Err(lacking(operator, "a regular expression (use `=~` with `*`)")),
        "=" | "==" if value.is_empty() => (tested(Test::Present).negated(), "none".to_owned()),
        _ if value.is_empty() => return refuse(format!("`{name}{operator}` needs a value.")),
        _ if value.starts_with(['=', '<', '>', '~']) => {
            let typed = quote(&format!("{operator}{value}"));
            return refuse(format!("{typed} has no operator that I know. Use = != < > <= >= =~"));
        }
        "=" if matches!(fact.sort, Sort::Monster) && vocabulary.jargon.lacking.contains(&value) => {
            return Err(lacking(value, "a class of monster"));
        }
        "=~" if fact.sort.is_number() => {
            return refuse(format!("`=~` searches text, and `{name}` isn't text."));
        }
        "=~" => {
            let part = text::fold(&value.replace('_', " "));
            let pattern =
                if part.contains(['*', '?']) { part.clone() } else { format!("*{part}*") };
            (tested(Test::like(&pattern)), format!("like {}", quote(&part)))
        }
        "=" if matches!(fact.sort, Sort::Place { .. }) && value.contains('*') => {
            let pattern = spelt(vocabulary, fact, value, false)?;
            (tested(Test::like(&text::fold(&pattern))), escape(&pattern))
        }
        _ if fact.sort.is_number() => {
            numeric(fact, comparison, value).map_err(|cause| cause.of(name))?
        }
        "=" | "==" => match spelt(vocabulary, fact, value, operator == "==")? {
            none if none.is_empty() => (tested(Test::Present).negated(), "none".to_owned()),
            spelt => (tested(Test::OneOf(spellings(fact, value, &spelt))), escape(&spelt)),
        },
        _ if matches!(fact.sort, Sort::Version) => {
            let version = spelt(vocabulary, fact, value, false)?;
            let words = words::bound(comparison, fact.sort, &escape(&version));
            (tested(Test::Version(comparison, version)), words)
        }
        _ => return refuse(format!("`{name}` is text, so compare it with `=`, `!=` or `=~`.")),
    };
    Ok(Meaning { condition, label: fact.label.to_string(), words })
}

/// A text in full. `exact` takes a name from a newer release than we know.
fn spelt(
    vocabulary: &Vocabulary,
    fact: &Fact,
    typed: &str,
    exact: bool,
) -> Result<String, Refusal> {
    let value = text::tidy(&typed.replace('_', " "));
    match fact.sort {
        _ if exact => Ok(value),
        Sort::Choice(choices) => match Kind::Choice(choices).read(&value) {
            Ok(choice) => Ok(choice.to_string()),
            Err(cause) => Err(cause.of(&fact.name)),
        },
        Sort::Place { spell } => Ok(spell(&value)),
        Sort::Known { usual, read } => read(&value).ok_or_else(|| {
            let unknown = vocabulary.unknown(typed, &format!("a known {}", fact.label), usual());
            Refusal::new(format!("{unknown} For a new one, use `{}==`.", fact.name))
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
        let bare = ARTICLES.iter().find_map(|it| folded.strip_prefix(it)).unwrap_or(&folded);
        all = ARTICLES.iter().chain(&[""]).map(|article| format!("{article}{bare}")).collect();
    }
    if typed.contains('_') {
        all.push(text::fold(typed));
    }
    all
}

fn numeric(fact: &Fact, wanted: Comparison, typed: &str) -> Result<(Condition, String), Refusal> {
    let tested = |wanted, bound| Condition::Test(fact.clone(), Test::Number(wanted, bound));
    let spaced = typed.replace('_', " ");
    let bound: Decimal = match fact.sort {
        Sort::Flag => i64::from(Kind::Flag.read(typed)? == Value::Flag(true)).into(),
        Sort::Decimal => number::read_decimal(typed)?,
        // As in Sequell, a bare number is seconds.
        Sort::Seconds => typed.parse::<Decimal>().or_else(|_| duration::read_precise(&spaced))?,
        Sort::Moment => {
            let Range { start, end } = period(&spaced)?;
            if wanted == Comparison::Equal {
                let bounds = [(Comparison::AtLeast, start), (Comparison::Less, end)];
                let within = bounds.map(|(wanted, bound)| tested(wanted, bound.unix().into()));
                return Ok((Condition::All(within.into()), words::period(start..end)));
            }
            start.unix().into()
        }
        _ => number::read_whole(typed)?.into(),
    };
    let shown = words::bound_value(fact, &Datum::Number(bound));
    Ok((tested(wanted, bound), words::bound(wanted, fact.sort, &shown)))
}

/// A year, a month, a day or a second.
fn period(typed: &str) -> Result<Range<Moment>, Refusal> {
    let month = |text: &str| date::read_month(text, Moment::from_unix(0));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    match typed.split('-').collect::<Vec<_>>()[..] {
        [year] if year.len() == 4 && is_digits(year) => {
            Ok(month(&format!("{year}-01"))?.0..month(&format!("{year}-12"))?.1)
        }
        [year, number] if year.len() == 4 && is_digits(year) && is_digits(number) => {
            month(typed).map(|(start, end)| start..end)
        }
        _ => {
            let date::Reading { moment, whole_day } = date::read(typed, None)?;
            Ok(moment..moment + if whole_day { DAY } else { 1 })
        }
    }
}
