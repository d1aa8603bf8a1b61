//! Fetches some columns of every row, or of some players' rows, and hands over those that match.

use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::Searcher;
use crate::archive::columns::chunk::{BATCH, Chunk};
use crate::archive::columns::fields::{Field, define};
use crate::archive::columns::parts::Part;
use crate::archive::tables::Layout;
use crate::db::BindValues;
use crate::error::{Refusal, Result};
use crate::query::{Batch, Coding, Condition, Conditions, Selection, Test};
use crate::scoring::Fact;

/// More players' rows are found sooner in the column files than by the index of names.
const MAX_NAMES_BY_INDEX: usize = 200;

pub struct Scan {
    pub table: Layout,
    pub selection: Selection,
    pub with_ids: bool,
    /// In lower case, if only these players' rows can match.
    pub names: Option<Vec<String>>,
}

/// Columns of another table, for each row of a chunk that ends with the columns named here.
pub struct Joined {
    pub key: &'static [&'static str],
    pub columns_for: Arc<ColumnsFor>,
}

type ColumnsFor = dyn Fn(&Chunk) -> Vec<Vec<i64>> + Send + Sync;

/// Where some of the rows are read.
enum Source<'a> {
    Part(Part),
    /// The rows after the last part.
    Tail,
    Players(&'a [String]),
}

impl Scan {
    pub fn new(table: Layout, facts: &[Fact], conditions: &Conditions) -> Result<Self, Refusal> {
        let selection = Selection::new(facts, conditions, |fact| define(fact, table))?;
        let names = conditions.terms.iter().find_map(|term| match term {
            Condition::Test(fact, Test::OneOf(names)) if fact.name == "name" => {
                Some(names.clone()).filter(|names| (1..=MAX_NAMES_BY_INDEX).contains(&names.len()))
            }
            _ => None,
        });
        Ok(Self { table, selection, with_ids: false, names })
    }

    pub fn with_ids(self) -> Self {
        Self { with_ids: true, ..self }
    }

    pub fn fields(&self) -> Vec<Field> {
        self.selection.stored().iter().filter_map(Field::of).collect()
    }
}

impl Searcher {
    /// Adds each batch and its matching rows to `state`, off the async threads, and stops at the
    /// look-up's deadline. Also returns what the codes of the scan's facts stand for.
    pub(super) async fn read_all<S: Send + 'static>(
        &mut self,
        scan: Scan,
        joined: Option<Joined>,
        state: S,
        add: impl FnMut(&mut S, &Batch, &[usize]) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<(S, Vec<Coding>)> {
        let (fields, codings) = (scan.fields(), Arc::new(self.codings(&scan).await?));
        let Scan { table, selection, with_ids, names } = scan;
        let own = fields.iter().filter(|field| field.table == table).map(|field| field.column);
        let mut columns = Vec::from_iter(own.chain(with_ids.then_some("id")));
        columns.extend(joined.iter().flat_map(|joined| joined.key));
        let sources = match &names {
            Some(names) => vec![Source::Players(names)],
            None => {
                self.parts(table).iter().copied().map(Source::Part).chain([Source::Tail]).collect()
            }
        };
        let mut work = (state, add, selection);
        for source in sources {
            let (chunk, deadline) =
                (self.read(table, source, &columns).await?, self.connection.deadline());
            let (fields, codings) = (fields.clone(), codings.clone());
            let columns_for = joined.as_ref().map(|joined| joined.columns_for.clone());
            let adding = spawn_blocking(move || {
                let (state, add, selection) = &mut work;
                let others = columns_for.map_or(Vec::new(), |columns_for| columns_for(&chunk));
                let (mut own, mut others) = (chunk.columns.iter(), others.iter());
                let next =
                    |field: &Field| if field.table == table { own.next() } else { others.next() };
                let columns = Vec::from_iter(fields.iter().filter_map(next));
                let ids = own.next().filter(|_| with_ids);
                for first in (0..chunk.rows).step_by(BATCH) {
                    deadline.require_time()?;
                    let rows = first..chunk.rows.min(first + BATCH);
                    let stored = Batch {
                        ids: ids.map_or(&[], |ids| &ids[rows.clone()]),
                        columns: columns.iter().map(|column| &column[rows.clone()]).collect(),
                        codings: codings.iter().collect(),
                        games: rows.len(),
                    };
                    let (batch, matching) = selection.select(&stored)?;
                    add(state, &batch, &matching)?;
                }
                Ok::<_, Refusal>(work)
            });
            work = adding.await.map_err(anyhow::Error::from)??;
        }
        let (state, _, selection) = work;
        Ok((state, selection.codings(&codings)))
    }

    async fn codings(&self, scan: &Scan) -> Result<Vec<Coding>> {
        let mut codings = Vec::new();
        for (fact, field) in scan.selection.stored().iter().zip(scan.fields()) {
            codings.push(match fact.sort.is_number() {
                true => Coding::Number { places: 0 },
                false => Coding::Text(self.texts(field).await?),
            });
        }
        Ok(codings)
    }

    async fn read(
        &mut self,
        table: Layout,
        source: Source<'_>,
        columns: &[&'static str],
    ) -> Result<Chunk> {
        let (mut values, last_id) = (BindValues::default(), table.last_id(&self.head));
        let mut between = |first, last| {
            format!("id BETWEEN {} AND {}", values.number(first), values.number(last))
        };
        let condition = match source {
            Source::Part(part) => match self.archive.read_part(table, &part, columns).await {
                Some(chunk) => return Ok(chunk),
                None => between(part.first_id, part.last_id),
            },
            Source::Tail => {
                between(self.parts(table).last().map_or(1, |part| part.last_id + 1), last_id)
            }
            Source::Players(names) => {
                let names = Vec::from_iter(names.iter().map(|name| values.text(name))).join(", ");
                // The sum keeps a planner from walking every row in the order of its id.
                format!(
                    "name IN (SELECT id FROM terms WHERE kind = 'name' AND folded IN ({names}))
                     AND id + 0 <= {}",
                    values.number(last_id)
                )
            }
        };
        let sql = Chunk::select(table.name, columns, &condition);
        let mut chunk = Chunk::new(columns.len());
        self.connection.each(&sql, &values, |row| chunk.add(&row)).await?;
        Ok(chunk)
    }
}
