//! Reading the terms that say what to show: `max=sc`, `s=god`, `x=avg(xl)`, `o=%` and `-2`.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::show::{Aggregate, Function, GroupTest, Grouping, Level, Measure, Pick, Show};
use super::syntax::{self, Shape, Term};
use super::vocabulary::{Vocabulary, unknown};
use super::{SHOWING, expression};
use crate::error::{Refusal, refuse};
use crate::scoring::{Datum, Fact, Sort};
use crate::text::{self, markdown::quote, number};

const MAX_VALUES: usize = 8;
const MAX_LEVELS: usize = 5;
pub const RANDOM: &str = "random";

/// Sequell's options. It has several spellings of some.
const OPTIONS: [(&str, Switch); 8] = [
    ("-log", Switch::Log),
    ("-morgue", Switch::Log),
    ("-graph", Switch::Graph),
    ("-game", Switch::Game),
    ("-random", Switch::Random),
    ("-tv", Switch::Replay),
    ("-ttyrec", Switch::Replay),
    ("-count", Switch::Several),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    /// Only the morgue is wanted.
    Log,
    Graph,
    /// The game of a milestone.
    Game,
    Random,
    /// Sequell plays it back in a terminal.
    Replay,
    /// Sequell lists several games, where we have Previous and Next.
    Several,
}

/// Those terms, as they were typed.
#[derive(Default, Clone)]
pub struct Showing {
    options: BTreeMap<&'static str, String>,
    pub index: Option<i64>,
    pub switches: Vec<Switch>,
    /// The terms after `?:`.
    pub having: Vec<Term>,
}

impl Showing {
    /// False if the term is a condition.
    pub fn take(&mut self, term: &Term) -> Result<bool, Refusal> {
        let option = |name: &str| SHOWING.into_iter().find(|it| it.eq_ignore_ascii_case(name));
        let (name, value) = match term.plain() {
            // A replay's own options, as in `-tv:<2`, look like a comparison.
            Some(Shape::Comparison { field, .. }) if field.starts_with("-tv") => {
                return self.take_word(field);
            }
            Some(Shape::Word(word))
                if total_in(word)
                    .is_some_and(|it| !matches!(it.0, Function::Min | Function::Max)) =>
            {
                (Some("x"), &**word)
            }
            Some(Shape::Comparison { field, operator: "=", values }) => {
                (option(field), &*values[0])
            }
            Some(Shape::Word(word)) => match syntax::call(word) {
                Some((name, argument)) => (option(name), argument),
                None => return self.take_word(word),
            },
            _ => return Ok(false),
        };
        let Some(name) = name else { return Ok(false) };
        match self.options.insert(name, value.to_owned()) {
            Some(earlier) if name == "x" && earlier != value => {
                self.options.insert(name, format!("{earlier},{value}"));
            }
            Some(earlier) if earlier != value => {
                return refuse(format!(
                    "{} repeats an earlier term. Give one.",
                    quote(&term.text())
                ));
            }
            _ => {}
        }
        Ok(true)
    }

    fn take_word(&mut self, word: &str) -> Result<bool, Refusal> {
        let name = word.split(':').next().unwrap_or(word).to_lowercase();
        match (word.parse::<i32>(), OPTIONS.iter().find(|option| option.0 == name)) {
            (Ok(0), _) => return refuse("There is no game 0. Use `-1` for the latest."),
            (Ok(index), _) if self.index.replace(index.into()).is_some() => {
                return refuse(format!("{} repeats an earlier number. Give one.", quote(word)));
            }
            (Ok(_), _) => {}
            (_, Some(&(_, switch))) => self.switches.push(switch),
            _ if word.starts_with('-') && !word.starts_with("--") => {
                let known = OPTIONS.map(|(name, _)| name.to_owned()).into();
                return Err(unknown(word, "an option", known, "Try `-log` or `-graph`."));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Adds a shortcut's own terms, where none of their kind was typed.
    pub fn fall_back_on(&mut self, usual: Self) {
        let is_ordered = self.is_ordered();
        for (name, value) in usual.options {
            if !(is_ordered && name == "max") {
                self.options.entry(name).or_insert(value);
            }
        }
        self.index = self.index.or(usual.index);
        self.switches.extend(usual.switches);
    }

    pub fn is_ordered(&self) -> bool {
        self.options.contains_key("max") || self.options.contains_key("min")
    }

    pub fn finish(&self, vocabulary: &Vocabulary, is_ratio: bool) -> Result<Show, Refusal> {
        let (levels, shown) = (self.list("s"), self.list("x"));
        if shown.len() > MAX_VALUES {
            return refuse(format!("`x=` shows at most {MAX_VALUES} values."));
        }
        let has_totals = shown.iter().any(|value| total_in(value).is_some());
        if levels.is_empty()
            && !has_totals
            && (self.options.contains_key("o") || !self.having.is_empty())
        {
            return refuse("`o=` and `?:` are for groups. Add `s=`, or order games with `max=`.");
        }
        if self.options.contains_key("max") && self.options.contains_key("min") {
            return refuse("Give `max=` or `min=`, not both.");
        }
        if is_ratio && !shown.is_empty() {
            return refuse("A ratio counts games. Ask for `x=` in a look-up without the `/`.");
        }
        if !levels.is_empty() {
            return self.grouping(vocabulary, is_ratio).map(Show::Groups);
        }
        if !is_ratio && !has_totals {
            return self.pick(vocabulary).map(Show::Game);
        }
        let values = shown.iter().map(|value| aggregate(vocabulary, value));
        let values: Vec<_> = values.collect::<Result<_, _>>()?;
        Ok(match &values[..] {
            // `x=min(turn) -log` wants the morgue of that game.
            [Aggregate { function: function @ (Function::Min | Function::Max), fact }]
                if self.switches.contains(&Switch::Log) =>
            {
                let (order, extra) = (fact.clone(), vec![fact.clone()]);
                let (greatest_first, index) =
                    (*function == Function::Max, self.index.unwrap_or(-1));
                Show::Game(Pick { order, greatest_first, index, extra })
            }
            _ => Show::Totals(values),
        })
    }

    fn list(&self, option: &str) -> Vec<&str> {
        let mut items = self.options.get(option).map_or(Vec::new(), |list| syntax::list(list));
        // The count is always shown.
        items.retain(|item| option == "o" || !item.eq_ignore_ascii_case("n"));
        items
    }

    /// The field of `max=` or `min=`, and whether it is `max=`.
    fn order(&self) -> Option<(&str, bool)> {
        let given = |name, is_max| self.options.get(name).map(|field| (field.as_str(), is_max));
        given("max", true).or(given("min", false))
    }

    fn pick(&self, vocabulary: &Vocabulary) -> Result<Pick, Refusal> {
        let (name, greatest_first) = self.order().unwrap_or((vocabulary.rows.date(), true));
        let mut order = expression::read(vocabulary, name)?;
        let extra = self.list("x").into_iter().map(|name| expression::read(vocabulary, name));
        let mut extra: Vec<Fact> = extra.collect::<Result<_, _>>()?;
        if self.switches.contains(&Switch::Random) {
            order = shuffled(order);
        } else if self.is_ordered() && extra.iter().all(|fact| fact.name != order.name) {
            extra.insert(0, order.clone());
        }
        Ok(Pick { order, greatest_first, index: self.index.unwrap_or(-1), extra })
    }

    fn grouping(&self, vocabulary: &Vocabulary, is_ratio: bool) -> Result<Grouping, Refusal> {
        // A total among the groups, as in `s=name,max(xl)`, is one more thing to show.
        let (totals, keys): (Vec<_>, Vec<_>) =
            self.list("s").into_iter().partition(|key| total_in(key).is_some());
        if !(1..=MAX_LEVELS).contains(&keys.len()) {
            return refuse(format!(
                "`s=` groups by one to {MAX_LEVELS} fields, as in `s=god,char`."
            ));
        }
        let mut values = Values { vocabulary, is_ratio, all: Vec::new() };
        let mut by_values = Vec::new();
        for shown in self.list("x").into_iter().chain(totals) {
            let measure = values.measure(shown)?;
            if shown.starts_with(['+', '-']) {
                by_values.push((measure, signed(shown).0));
            }
        }
        if let Some((field, is_max)) = self.order() {
            let function = if is_max { "max" } else { "min" };
            by_values.push((values.measure(&format!("{function}({field})"))?, is_max));
        }
        // Sequell's `%` asks for each group's share of the games, which is always shown.
        let read = |key: &str| expression::read(vocabulary, signed(key).1.trim_end_matches('%'));
        let facts: Vec<_> = keys.iter().map(|key| read(key)).collect::<Result<_, _>>()?;
        let mut levels = Vec::new();
        for (key, by) in keys.iter().zip(&facts) {
            let mut order = Vec::new();
            for typed in self.list("o") {
                let descending = signed(typed).0;
                match read(typed).ok().filter(|it| facts.iter().any(|by| by.name == it.name)) {
                    Some(named) if named.name == by.name => order.push((Measure::Key, descending)),
                    Some(_) => {}
                    None => order.push((values.measure(typed)?, descending)),
                }
            }
            order.extend(&by_values);
            // A chart of dates has the latest of them.
            if order.is_empty() && by.sort.is_date() && self.switches.contains(&Switch::Graph) {
                order.push((Measure::Key, true));
            }
            order.push((values.counted(), signed(key).0));
            order.push((Measure::Games, true));
            levels.push(Level { by: by.clone(), order });
        }
        let having = self.having.iter().map(|term| values.test(term)).collect::<Result<_, _>>()?;
        Ok(Grouping { levels, values: values.all, having })
    }
}

/// The aggregates of groups. One that orders or tests them is shown too.
struct Values<'a> {
    vocabulary: &'a Vocabulary,
    is_ratio: bool,
    all: Vec<Aggregate>,
}

impl Values<'_> {
    fn counted(&self) -> Measure {
        if self.is_ratio { Measure::Matching } else { Measure::Games }
    }

    fn measure(&mut self, typed: &str) -> Result<Measure, Refusal> {
        let wanted = match signed(typed).1.to_lowercase().as_str() {
            "." => return Ok(Measure::Key),
            "%" if self.is_ratio => return Ok(Measure::Share),
            "n" | "%" | "num.n" => return Ok(self.counted()),
            "den.n" => return Ok(Measure::Games),
            _ if self.is_ratio => return refuse("A ratio is ordered by `%`, `N`, `den.N` or `.`"),
            _ => aggregate(self.vocabulary, typed)?,
        };
        let is_it =
            |it: &Aggregate| it.function == wanted.function && it.fact.name == wanted.fact.name;
        if let Some(index) = self.all.iter().position(is_it) {
            return Ok(Measure::Value(index));
        }
        if self.all.len() == MAX_VALUES {
            return refuse(format!("`x=` and `o=` show at most {MAX_VALUES} values."));
        }
        self.all.push(wanted);
        Ok(Measure::Value(self.all.len() - 1))
    }

    fn test(&mut self, term: &Term) -> Result<GroupTest, Refusal> {
        let unreadable = || {
            let typed = quote(&term.text());
            Refusal::new(format!("{typed} is no test of groups. Try `N>5`, `den.N>5` or `%>50`."))
        };
        let Some(Shape::Comparison { field, operator, values }) = term.plain() else {
            return Err(unreadable());
        };
        let (measure, value) = (self.measure(field)?, &values[0]);
        let mut bound = number::read_decimal(value.trim_end_matches('%'))?;
        // As in Sequell, a half may be 0.5.
        if measure == Measure::Share && (bound > Decimal::ONE || value.ends_with('%')) {
            bound /= Decimal::ONE_HUNDRED;
        }
        let operator = if *operator == "!=" && bound.is_zero() { ">" } else { operator };
        Ok(GroupTest { measure, comparison: operator.parse().map_err(|_| unreadable())?, bound })
    }
}

/// Whether it asks for the largest first, and the rest.
fn signed(text: &str) -> (bool, &str) {
    (!text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn total_in(typed: &str) -> Option<(Function, &str)> {
    let (name, argument) = syntax::call(signed(typed).1)?;
    Some((name.parse().ok()?, argument))
}

/// A plain field among totals stands for its greatest value.
fn aggregate(vocabulary: &Vocabulary, typed: &str) -> Result<Aggregate, Refusal> {
    let (function, field) = total_in(typed).unwrap_or((Function::Max, signed(typed).1));
    let fact = expression::read(vocabulary, field)?;
    match function {
        Function::Cdist | Function::Min | Function::Max => {}
        _ if !fact.sort.is_number() => {
            return refuse(format!("{} is text. Use a number, such as `sc`.", quote(field)));
        }
        Function::Sum | Function::Std | Function::Variance if fact.sort.is_date() => {
            return refuse("Dates can't be added up. Try `min`, `max` or `median`.");
        }
        _ => {}
    }
    Ok(Aggregate { function, fact })
}

/// A new order at each asking.
fn shuffled(order: Fact) -> Fact {
    let salt = fastrand::u64(..);
    Fact::computed(RANDOM, Sort::Whole, [order], move |values| {
        Some(Datum::whole(text::digest(format!("{salt}{values:?}")) >> 1))
    })
}
