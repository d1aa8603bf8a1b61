//! The functions that a query can apply to a fact.

use jiff::ToSpan;
use jiff::civil::DateTime;
use rust_decimal::Decimal;
use rust_decimal::prelude::{FromPrimitive, ToPrimitive};

use super::vocabulary::{Vocabulary, unknown};
use crate::error::{Refusal, refuse};
use crate::scoring::{CalendarUnit, Datum, Fact, Sort};
use crate::text::date;
use crate::text::markdown::escape;
use crate::time::Moment;

#[derive(Clone, Copy)]
enum Function {
    Period(CalendarUnit),
    OfDate(fn(DateTime) -> i8),
    OfNumber(Sort, fn(Decimal) -> Option<Decimal>),
    OfText(fn(&str) -> usize),
}

/// Each with the words for its result.
const FUNCTIONS: [(&str, &str, Function); 15] = [
    ("day", "day", Function::Period(CalendarUnit::Day)),
    ("week", "week", Function::Period(CalendarUnit::Week)),
    ("month", "month", Function::Period(CalendarUnit::Month)),
    ("year", "year", Function::Period(CalendarUnit::Year)),
    ("nhour", "hour", Function::OfDate(|it| it.hour())),
    ("nmin", "minute", Function::OfDate(|it| it.minute())),
    ("ndayofmonth", "day of the month", Function::OfDate(|it| it.day())),
    ("ndayofweek", "weekday", Function::OfDate(|it| it.weekday().to_sunday_zero_offset())),
    ("nweekofyear", "week of the year", Function::OfDate(|it| it.iso_week_date().week())),
    ("nmonth", "month of the year", Function::OfDate(|it| it.month())),
    ("abs", "size", Function::OfNumber(Sort::Decimal, |it| Some(it.abs()))),
    ("int", "whole part", Function::OfNumber(Sort::Whole, |it| Some(it.trunc()))),
    ("log", "logarithm", Function::OfNumber(Sort::Decimal, logarithm)),
    ("length", "length", Function::OfText(|it| it.chars().count())),
    ("size", "number", Function::OfText(|it| it.split(',').filter(|it| !it.is_empty()).count())),
];
const TRUNC: &str = "trunc";

/// For completion: each name, with the words for its result.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    FUNCTIONS.iter().map(|&(name, words, _)| (name, words)).chain([(TRUNC, "in steps")])
}

pub fn is_a_period(word: &str) -> bool {
    FUNCTIONS
        .iter()
        .any(|it| it.0.eq_ignore_ascii_case(word) && matches!(it.2, Function::Period(_)))
}

pub fn apply(vocabulary: &Vocabulary, name: &str, arguments: Vec<Fact>) -> Result<Fact, Refusal> {
    let first = &arguments[0];
    // Sequell once had `trunc10000(turn)`.
    if let Some(digits) = name.strip_prefix(TRUNC) {
        let step = arguments.get(1).map_or(digits, |step| &step.name);
        return match step.parse::<Decimal>() {
            Ok(step) if step > Decimal::ZERO && first.sort.is_number() => Ok(in_steps(first, step)),
            _ => refuse("`trunc` takes a number field and a step, such as `trunc(turn,10000)`."),
        };
    }
    if arguments.len() > 1 {
        return refuse(format!("`{}` takes one field.", escape(name)));
    }
    if let Some(result) = (vocabulary.jargon.function)(name, first) {
        return Ok(result);
    }
    let Some(&(name, words, function)) = FUNCTIONS.iter().find(|it| it.0 == name) else {
        let names = all().map(|(name, _)| name.to_owned()).collect();
        return Err(unknown(name, "a function", names, "Try `month(end)` or `x=avg(xl)`."));
    };
    let (fits, wanted, sort) = match function {
        Function::Period(unit) => {
            (first.sort.is_date(), "a date, such as `end`", Sort::Period(unit))
        }
        Function::OfDate(_) => (first.sort.is_date(), "a date, such as `end`", Sort::Whole),
        Function::OfNumber(sort, _) => (first.sort.is_number(), "a number, such as `turn`", sort),
        Function::OfText(_) => (!first.sort.is_number(), "text, such as `name`", Sort::Whole),
    };
    if !fits {
        return refuse(format!("`{name}` takes {wanted}."));
    }
    let label = match first.name == vocabulary.rows.date() {
        true => words.to_owned(),
        false => format!("{words} of {}", first.label),
    };
    let name = format!("{name}({})", first.name);
    let result =
        Fact::computed(name, sort, arguments, move |values| function.of(values[0].as_ref()));
    Ok(result.labelled(label))
}

impl Function {
    fn of(self, value: Option<&Datum>) -> Option<Datum> {
        Some(match self {
            Self::Period(unit) => Datum::whole(start_of(unit, value?.moment()?)?.unix()),
            Self::OfDate(part) => Datum::whole(part(date::utc(value?.moment()?)).into()),
            Self::OfNumber(_, function) => Datum::Number(function(value?.number()?)?),
            Self::OfText(count) => {
                Datum::whole(value.and_then(Datum::text).map_or(0, count) as i64)
            }
        })
    }
}

/// A week begins on Monday.
fn start_of(unit: CalendarUnit, moment: Moment) -> Option<Moment> {
    let day = date::utc(moment).date();
    Some(date::moment(match unit {
        CalendarUnit::Day => day,
        CalendarUnit::Week => day.checked_sub(day.weekday().to_monday_zero_offset().days()).ok()?,
        CalendarUnit::Month => day.first_of_month(),
        CalendarUnit::Year => day.first_of_year(),
    }))
}

/// To base 10, in steps of a tenth.
fn logarithm(number: Decimal) -> Option<Decimal> {
    Some(Decimal::from_f64(number.to_f64()?.log10())?.trunc_with_scale(1))
}

fn in_steps(fact: &Fact, step: Decimal) -> Fact {
    let sort = if step.is_integer() { fact.sort } else { Sort::Decimal };
    let name = format!("{TRUNC}({},{step})", fact.name);
    let stepped = Fact::computed(name, sort, [fact.clone()], move |values| {
        let steps = values[0].as_ref()?.number()?.checked_div(step)?.floor();
        steps.checked_mul(step).map(Datum::Number)
    });
    stepped.labelled(format!("{} in steps of {}", fact.label, crate::text::number::show(step)))
}
