//! Scoring a run of a server's own game: by its formula, or as reported under `score or`.

use rust_decimal::Decimal;

use super::boards::{TURNS, WON};
use super::formula::Formula;
use super::wording::{self, SCORE};
use crate::error::{Refusal, refuse};
use crate::scoring::{
    Assessment, Basis, Breakdown, Definition, Field, Kind, Stats, Supposed, Value,
};
use crate::text::{self, number};

pub struct Scorer {
    pub formula: Result<Formula, Refusal>,
    /// Those that are required are what the formula can't do without.
    pub fields: Vec<Field>,
    pub basis: Basis,
}

impl Scorer {
    /// A closed event's `weights` have the formula that it closed under.
    pub fn score(&self, run: &Stats, weights: &Stats) -> Result<Assessment, Refusal> {
        let earlier = Definition::formula_among(weights).map(|text| Formula::read(&text));
        let formula = earlier.as_ref().unwrap_or(&self.formula).as_ref().map_err(Clone::clone)?;
        self.must_be_within_bounds(run)?;
        let assessment = Assessment { suspicion: suspicion(run), ..Assessment::default() };
        if let Some(score) = reported(run).filter(|_| formula.takes_reported_score) {
            let breakdown = self.explain(formula, run, score);
            return Ok(Assessment { breakdown, basis: Basis::Reported, ..assessment });
        }
        let breakdown = self.itemise(formula, run)?;
        let notes = match names(self.left_out(formula, run)) {
            names if names.is_empty() => Vec::new(),
            names => vec![format!("Not given, so counted as 0: {names}.")],
        };
        Ok(Assessment { breakdown, notes, basis: self.basis, ..assessment })
    }

    /// A reported score moves by as much as the change moves the formula.
    pub fn suppose(&self, run: &Stats, change: &Stats) -> Result<Supposed, Refusal> {
        let formula = self.formula.as_ref().map_err(Clone::clone)?;
        let mut stats = run.overlaid(&wording::with_win(change.clone()));
        let Some(score) = reported(run).filter(|_| !change.has(SCORE)) else {
            return Ok(Supposed { stats, doubt: None });
        };
        let is_changed = |field: &Field| change.value(&field.name).is_some();
        if !self.fields.iter().any(|field| is_changed(field) && formula.uses(&field.name)) {
            return Ok(Supposed { stats, doubt: None });
        }
        let Ok(before) = self.itemise(formula, run) else {
            return Ok(Supposed { stats: stats.with(SCORE, None), doubt: None });
        };
        let unexplained = score - before.total();
        let unknown = names(self.left_out(formula, run).filter(|field| is_changed(field)));
        if !unexplained.is_zero() && !unknown.is_empty() {
            return refuse(format!(
                "That run doesn't give {unknown}, so there is no telling what a change would add."
            ));
        }
        let score = self.itemise(formula, &stats)?.total() + unexplained;
        stats.insert(SCORE.name, SCORE.field().read(&number::spell(score.normalize()))?);
        let doubt = "Part of its score doesn't follow from its figures, and is taken as it was.";
        Ok(Supposed { stats, doubt: (!unexplained.is_zero()).then_some(doubt) })
    }

    fn itemise(&self, formula: &Formula, run: &Stats) -> Result<Breakdown, Refusal> {
        let lacks = |field: &Field| field.required && run.value(&field.name).is_none();
        if formula.takes_reported_score && self.fields.iter().any(lacks) {
            let terms = self.fields.iter().filter(|it| is_a_term(formula, it) || it.required);
            return refuse(format!("Give `score`, or else {}.", names(terms)));
        }
        formula.itemise(run, &self.fields).map_err(|it| Refusal::new(formula.explain(it)))
    }

    /// A reported score has the formula's lines, if the run gives the figures for them.
    fn explain(&self, formula: &Formula, run: &Stats, score: Decimal) -> Breakdown {
        let is_whole = self.left_out(formula, run).next().is_none();
        let terms = self.itemise(formula, run).ok().filter(|it| is_whole || it.total() == score);
        let mut breakdown = terms.unwrap_or_default();
        let rest = score - breakdown.total();
        if breakdown.lines.is_empty() {
            breakdown.add("Score", "", score);
        } else if !rest.is_zero() {
            breakdown.add("Other", "", rest);
        }
        breakdown
    }

    fn left_out(&self, formula: &Formula, run: &Stats) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|it| is_a_term(formula, it) && run.value(&it.name).is_none())
    }

    /// A stored run may be older than its game's bounds.
    fn must_be_within_bounds(&self, run: &Stats) -> Result<(), Refusal> {
        for field in &self.fields {
            match (field.kind, run.value(&field.name)) {
                (Kind::Quantity { min, max }, Some(Value::Whole(it)))
                    if (min..=max).contains(it) => {}
                (Kind::Quantity { .. }, Some(value)) => drop(field.read(&value.to_string())?),
                _ => {}
            }
        }
        Ok(())
    }
}

fn reported(run: &Stats) -> Option<Decimal> {
    run.value(SCORE.name).and_then(Value::number)
}

fn is_a_term(formula: &Formula, field: &Field) -> bool {
    matches!(field.kind, Kind::Number { .. } | Kind::Quantity { .. }) && formula.uses(&field.name)
}

fn names<'a>(fields: impl Iterator<Item = &'a Field>) -> String {
    text::list(fields.map(|field| format!("`{}`", field.name)), "and")
}

fn suspicion(run: &Stats) -> Option<String> {
    let fewest = Decimal::from(i64::from(run.value(WON) == Some(&Value::Flag(true))));
    let turns = run.value(TURNS).and_then(Value::number).filter(|&turns| turns < fewest);
    turns.map(|turns| format!("It can't have taken {turns} turns."))
}
