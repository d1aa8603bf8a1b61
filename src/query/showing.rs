//! Reading the terms that say what to show: `max=sc`, `s=god`, `x=avg(xl)`, `o=%` and `-2`.

use std::collections::BTreeMap;

use strum::VariantNames;

use super::meaning::SHOWING;
use super::order;
use super::show::{Aggregate, Function, Grouping, Measure, Pick, Show};
use super::syntax::{Term, lacking};
use super::vocabulary::Vocabulary;
use crate::error::{Refusal, refuse};
use crate::scoring::{Fact, Sort};
use crate::text::{markdown::quote, number};

const MAX_VALUES: usize = 4;
const LACKING_FUNCTIONS: [&str; 4] = ["median", "count", "std", "variance"];

/// Those terms, as they were typed.
#[derive(Default)]
pub struct Showing<'a> {
    pub options: BTreeMap<&'static str, &'a str>,
    index: Option<i64>,
    /// The terms after `?:`.
    pub having: Vec<Term<'a>>,
}

impl<'a> Showing<'a> {
    /// False if the term is a condition.
    pub fn take(&mut self, term: &Term<'a>) -> Result<bool, Refusal> {
        let Some(atom) = term.plain() else { return Ok(false) };
        let option = SHOWING.into_iter().find(|name| name.eq_ignore_ascii_case(atom.word));
        let repeated = match (option, atom.comparison, atom.word.parse::<i32>()) {
            (Some(name), Some(("=", value)), _) => self.options.insert(name, value).is_some(),
            (_, None, Ok(0)) => return refuse("There is no game 0. Use `-1` for the latest."),
            (_, None, Ok(index)) => self.index.replace(index.into()).is_some(),
            _ => return Ok(false),
        };
        if repeated {
            return refuse(format!("{} repeats an earlier term. Give one.", quote(term.text)));
        }
        Ok(true)
    }

    pub fn finish(&self, vocabulary: &Vocabulary, is_ratio: bool) -> Result<Show, Refusal> {
        let option = |name| self.options.get(name).copied();
        let shown: Vec<&str> = option("x").map_or(Vec::new(), |list| list.split(',').collect());
        if shown.len() > MAX_VALUES {
            return refuse(format!("`x=` shows at most {MAX_VALUES} values."));
        }
        if option("s").is_none() && (option("o").is_some() || !self.having.is_empty()) {
            return refuse("`o=` and `?:` are for groups. Add `s=`, or order games with `max=`.");
        }
        if option("s").is_none() && !is_ratio && !shown.iter().any(|value| value.contains('(')) {
            return self.pick(vocabulary, &shown).map(Show::Game);
        }
        if option("max").or(option("min")).is_some() || self.index.is_some() {
            return refuse(
                "`max=`, `min=` and a number pick one game, so they don't go with `s=`, `/` or a \
                 total. Try `x=max(sc)`.",
            );
        }
        if is_ratio && !shown.is_empty() {
            return Err(lacking("x=", "a ratio of totals"));
        }
        let values = shown.iter().map(|value| aggregate(vocabulary, signed(value).1));
        let values = values.collect::<Result<_, _>>()?;
        match option("s") {
            Some(by) => self.grouping(vocabulary, by, &shown, values, is_ratio).map(Show::Groups),
            None => Ok(Show::Totals(values)),
        }
    }

    fn pick(&self, vocabulary: &Vocabulary, shown: &[&str]) -> Result<Pick, Refusal> {
        let (name, greatest_first) = match (self.options.get("max"), self.options.get("min")) {
            (Some(_), Some(_)) => return refuse("Give `max=` or `min=`, not both."),
            (None, Some(name)) => (*name, false),
            (name, None) => (name.copied().unwrap_or("end"), true),
        };
        let extra = shown.iter().map(|name| vocabulary.fact(name).cloned());
        let order = match vocabulary.fact(name)? {
            fact if order::goes_by_numbers(fact.sort) => fact.clone(),
            _ => amount(vocabulary, name)?,
        };
        Ok(Pick {
            order,
            greatest_first,
            index: self.index.unwrap_or(-1),
            extra: extra.collect::<Result<_, _>>()?,
        })
    }

    fn grouping(
        &self,
        vocabulary: &Vocabulary,
        by: &str,
        shown: &[&str],
        mut values: Vec<Aggregate>,
        is_ratio: bool,
    ) -> Result<Grouping, Refusal> {
        if by.contains(',') {
            return Err(lacking(&format!("s={by}"), "groups within groups"));
        }
        let (descending, name) = signed(by);
        // Sequell's `%` asks for each group's share of the games, which is always shown.
        let by = vocabulary.fact(name.trim_end_matches('%'))?.clone();
        if matches!(by.sort, Sort::Moment) {
            return refuse(format!("`s={}` would make a group of every game.", by.name));
        }
        let counted = if is_ratio { Measure::Matching } else { Measure::Games };
        let mut order = Vec::new();
        for typed in self.options.get("o").iter().flat_map(|list| list.split(',')) {
            let (descending, name) = signed(typed);
            let measure = match name.to_lowercase().as_str() {
                "." => Measure::Key,
                "%" if is_ratio => Measure::Share,
                "n" | "%" | "num.n" => counted,
                "den.n" => Measure::Games,
                _ if by.is_called(name) => Measure::Key,
                _ if is_ratio => return refuse("A ratio is ordered by `%`, `N`, `den.N` or `.`"),
                _ => Measure::Value(position(&mut values, aggregate(vocabulary, name)?)?),
            };
            order.push((measure, descending));
        }
        let marked = shown.iter().enumerate().filter(|(_, value)| value.starts_with(['+', '-']));
        order.extend(marked.map(|(index, value)| (Measure::Value(index), signed(value).0)));
        if order.is_empty() {
            order.push((if is_ratio { Measure::Share } else { Measure::Games }, descending));
        }
        order.push((Measure::Games, true));

        let mut having = Vec::new();
        for term in &self.having {
            let unknown = || lacking(term.text, "a test of groups other than `N>5` or `den.N>5`");
            let atom = term.plain().ok_or_else(unknown)?;
            let (operator, count) = atom.comparison.ok_or_else(unknown)?;
            let measure = match (atom.word.to_lowercase().as_str(), count) {
                ("n" | "num.n", _) | ("%", "0") => counted,
                ("den.n", _) => Measure::Games,
                _ => return Err(unknown()),
            };
            let comparison = operator.parse().map_err(|_| unknown())?;
            having.push((measure, comparison, number::read_whole(count)?));
        }
        Ok(Grouping { by, values, order, having })
    }
}

/// Whether it asks for the largest first, and the rest.
fn signed(text: &str) -> (bool, &str) {
    (!text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// An aggregate that orders groups is shown too.
fn position(values: &mut Vec<Aggregate>, wanted: Aggregate) -> Result<usize, Refusal> {
    let is_it = |it: &Aggregate| it.function == wanted.function && it.fact.name == wanted.fact.name;
    if let Some(index) = values.iter().position(is_it) {
        return Ok(index);
    }
    if values.len() == MAX_VALUES {
        return refuse(format!("`x=` and `o=` show at most {MAX_VALUES} values."));
    }
    values.push(wanted);
    Ok(values.len() - 1)
}

fn amount(vocabulary: &Vocabulary, name: &str) -> Result<Fact, Refusal> {
    match vocabulary.fact(name)? {
        fact if fact.sort.is_number() => Ok(fact.clone()),
        _ => refuse(format!("`{name}` is text. Use a number, a time or a date, such as `sc`.")),
    }
}

fn aggregate(vocabulary: &Vocabulary, typed: &str) -> Result<Aggregate, Refusal> {
    let Some((name, field)) = typed.strip_suffix(')').and_then(|call| call.split_once('(')) else {
        return refuse(format!("{} must be a total here, such as `avg(xl)`.", quote(typed)));
    };
    let function = match name.parse() {
        Ok(function) => function,
        Err(_) if LACKING_FUNCTIONS.contains(&name) => return Err(lacking(name, "a total")),
        Err(_) => {
            let known = Function::VARIANTS.iter().map(|&name| name.to_owned());
            return Err(vocabulary.unknown(name, "a total", known.collect()));
        }
    };
    let fact = match function {
        Function::Cdist => vocabulary.fact(field)?.clone(),
        _ => amount(vocabulary, field)?,
    };
    if function == Function::Sum && matches!(fact.sort, Sort::Moment) {
        return refuse("Dates can't be added up. Try `min` or `max`.");
    }
    Ok(Aggregate { function, fact })
}
