//! From the columns that are stored to those that a look-up asks about, and the rows that match.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::batch::{Batch, Coding, MISSING, column_of};
use super::coder::Coder;
use super::filter::Filter;
use crate::error::{Refusal, refuse};
use crate::query::condition::Conditions;
use crate::scoring::{Computation, Fact};
use crate::text::number;

/// For one computed fact.
const MAX_TEXTS: usize = 200_000;
/// Past this many results of one function, it starts again.
const MAX_REMEMBERED: usize = 100_000;

pub struct Selection {
    /// The wanted facts' columns, and then those that only conditions need.
    columns: Vec<Column>,
    stored: Vec<Fact>,
    /// Each comes after its inputs.
    computed: Vec<Computed>,
    /// Each with the columns that it tests.
    terms: Vec<(Filter, Vec<Column>)>,
}

/// By its position in one of the lists above.
#[derive(Clone, Copy)]
enum Column {
    Stored(usize),
    Computed(usize),
}

struct Computed {
    fact: Fact,
    computation: Computation,
    inputs: Vec<Column>,
    coder: Coder,
    /// Empty until it is computed for the present batch, and then only right for the rows that
    /// were still in question.
    codes: Vec<i64>,
    /// By the codes of its inputs, if those are texts and so repeat.
    results: HashMap<Box<[i64]>, i64, RandomState>,
}

impl Selection {
    /// `define` says how the source of the rows makes a fact from what it stores.
    pub fn new(
        wanted: &[Fact],
        conditions: &Conditions,
        define: impl Fn(&Fact) -> Result<Fact, Refusal>,
    ) -> Result<Self, Refusal> {
        let mut facts = wanted.to_vec();
        let filter = |term| Filter::new(std::slice::from_ref(term), &mut facts);
        let filters = Vec::from_iter(conditions.terms.iter().map(filter));
        let (columns, stored, computed, terms) = Default::default();
        let mut selection = Self { columns, stored, computed, terms };
        for fact in &facts {
            let column = selection.column(&define(fact)?);
            selection.columns.push(column);
        }
        for (filter, term) in filters.into_iter().zip(&conditions.terms) {
            let tested =
                term.facts().into_iter().map(|it| selection.columns[column_of(it, &mut facts)]);
            selection.terms.push((filter, tested.collect()));
        }
        // What needs no computing is tested first, which leaves fewer rows to compute the rest for.
        selection
            .terms
            .sort_by_key(|(_, tested)| tested.iter().any(|it| matches!(it, Column::Computed(_))));
        Ok(selection)
    }

    fn column(&mut self, fact: &Fact) -> Column {
        let Some(computation) = fact.computation().cloned() else {
            return Column::Stored(column_of(fact, &mut self.stored));
        };
        if let Some(index) = self.computed.iter().position(|it| it.fact.name == fact.name) {
            return Column::Computed(index);
        }
        let inputs = computation.inputs.iter().map(|input| self.column(input)).collect();
        let (fact, coder, codes, results) =
            (fact.clone(), Coder::new(fact.sort), Vec::new(), HashMap::default());
        self.computed.push(Computed { fact, computation, inputs, coder, codes, results });
        Column::Computed(self.computed.len() - 1)
    }

    /// The columns that each batch must have, in order.
    pub fn stored(&self) -> &[Fact] {
        &self.stored
    }

    /// The same rows with the wanted facts as their first columns, and which of them match.
    pub fn select<'a>(
        &'a mut self,
        stored: &Batch<'a>,
    ) -> Result<(Batch<'a>, Vec<usize>), Refusal> {
        let Self { columns, computed, terms, .. } = self;
        let mut rows = Vec::from_iter(0..stored.games);
        computed.iter_mut().for_each(|column| column.codes.clear());
        for (filter, tested) in terms {
            tested.iter().try_for_each(|&column| compute(computed, column, stored, &rows))?;
            let verdicts = filter.test(&view(columns, computed, stored));
            rows.retain(|&row| verdicts[row]);
        }
        columns.iter().try_for_each(|&column| compute(computed, column, stored, &rows))?;
        Ok((view(columns, computed, stored), rows))
    }

    /// Those of the wanted facts, given those of the stored ones.
    pub fn codings(&self, stored: &[Coding]) -> Vec<Coding> {
        let coding = |column: &Column| match *column {
            Column::Stored(index) => stored[index].clone(),
            Column::Computed(index) => self.computed[index].coder.coding.clone(),
        };
        self.columns.iter().map(coding).collect()
    }
}

fn view<'a>(columns: &[Column], computed: &'a [Computed], stored: &Batch<'a>) -> Batch<'a> {
    let of = |column: &Column| match *column {
        Column::Stored(index) => (stored.columns[index], stored.codings[index]),
        Column::Computed(index) => (&computed[index].codes[..], &computed[index].coder.coding),
    };
    let (columns, codings) = columns.iter().map(of).unzip();
    Batch { ids: stored.ids, columns, codings, games: stored.games }
}

fn compute(
    all: &mut [Computed],
    column: Column,
    stored: &Batch,
    rows: &[usize],
) -> Result<(), Refusal> {
    let Column::Computed(index) = column else { return Ok(()) };
    let (earlier, [this, ..]) = all.split_at_mut(index) else { return Ok(()) };
    if !this.codes.is_empty() {
        return Ok(());
    }
    this.inputs.iter().try_for_each(|&input| compute(earlier, input, stored, rows))?;
    let inputs = view(&this.inputs, earlier, stored);
    let is_of_texts = inputs.codings.iter().all(|coding| matches!(coding, Coding::Text(_)));
    let (mut codes, mut values) = (Vec::new(), Vec::new());
    this.codes.resize(stored.games, MISSING);
    for &row in rows {
        codes.clear();
        codes.extend(inputs.columns.iter().map(|column| column[row]));
        if let Some(&code) = this.results.get(&codes[..]) {
            this.codes[row] = code;
            continue;
        }
        values.clear();
        values.extend(inputs.codings.iter().zip(&codes).map(|(coding, &code)| coding.datum(code)));
        this.codes[row] = this.coder.code((this.computation.function)(&values));
        if is_of_texts {
            this.results.insert(codes[..].into(), this.codes[row]);
        }
    }
    if this.results.len() > MAX_REMEMBERED {
        this.results.clear();
    }
    if this.coder.texts() > MAX_TEXTS {
        return refuse(format!(
            "`{}` has over {} values there, which is the limit. Narrow it to a player or a version.",
            this.fact.name,
            number::show(MAX_TEXTS)
        ));
    }
    Ok(())
}
