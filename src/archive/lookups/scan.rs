//! Fetches some columns of every game, or of some players' games, and hands them over in batches.

use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::Searcher;
use crate::archive::columns::chunk::{BATCH, Chunk};
use crate::archive::columns::fields::{Field, ID, NAME};
use crate::archive::columns::parts::Part;
use crate::archive::tables::GAMES;
use crate::db::BindValues;
use crate::error::{Refusal, Result};
use crate::query::{Batch, Coding, Condition, Conditions, Test};
use crate::scoring::Fact;

pub struct Scan {
    /// One for each fact, and then the id if that is wanted.
    fields: Vec<Field>,
    pub codings: Arc<[Coding]>,
    /// In lower case, if only these players' games can match.
    names: Option<Vec<String>>,
}

impl Scan {
    pub fn with_ids(mut self) -> Self {
        self.fields.push(ID);
        self
    }
}

/// Where some of the games are read.
enum Source<'a> {
    Part(Part),
    /// The games after the last part.
    Tail,
    Players(&'a [String]),
}

impl Searcher {
    /// A batch may still have games that don't meet the conditions.
    pub(super) async fn prepare(&self, facts: &[Fact], conditions: &Conditions) -> Result<Scan> {
        let fields = facts.iter().map(Field::of).collect::<Result<Vec<_>, _>>()?;
        let (texts, mut codings) = (&self.archive.texts, Vec::new());
        for field in &fields {
            codings.push(match field.is_term() {
                true => {
                    Coding::Text(texts.of(&self.readers, self.head.generation, field.sql).await?)
                }
                false => Coding::Number { places: 0 },
            });
        }
        let names = conditions.terms.iter().find_map(|term| match term {
            Condition::Test(fact, Test::OneOf(names)) if Field::of(fact) == Ok(NAME) => {
                Some(names.clone())
            }
            _ => None,
        });
        Ok(Scan { fields, codings: codings.into(), names })
    }

    /// Adds each batch to `state`, off the async threads, and stops at the look-up's deadline.
    pub(super) async fn run<S: Send + 'static>(
        &mut self,
        scan: &Scan,
        mut state: S,
        mut add: impl FnMut(&mut S, &Batch) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<S> {
        let sources = match &scan.names {
            Some(names) => vec![Source::Players(names)],
            None => self.parts.iter().copied().map(Source::Part).chain([Source::Tail]).collect(),
        };
        for source in sources {
            self.connection.require_time()?;
            let (chunk, codings) = (self.read(source, &scan.fields).await?, scan.codings.clone());
            let adding = spawn_blocking(move || {
                batches(&chunk, &codings).try_for_each(|batch| add(&mut state, &batch))?;
                Ok::<_, Refusal>((state, add))
            });
            (state, add) = adding.await.map_err(anyhow::Error::from)??;
        }
        Ok(state)
    }

    async fn read(&mut self, source: Source<'_>, fields: &[Field]) -> Result<Chunk> {
        let mut values = BindValues::default();
        let mut between = |first, last| {
            format!("id BETWEEN {} AND {}", values.number(first), values.number(last))
        };
        let condition = match source {
            Source::Part(part) => match self.archive.read_part(&part, fields).await {
                Some(chunk) => return Ok(chunk),
                None => between(part.first_id, part.last_id),
            },
            Source::Tail => {
                between(self.parts.last().map_or(1, |part| part.last_id + 1), self.head.last_game)
            }
            Source::Players(names) => {
                let names = Vec::from_iter(names.iter().map(|name| values.text(name))).join(", ");
                // The sum keeps a planner from walking every game in the order of its id.
                format!(
                    "name IN (SELECT id FROM terms WHERE kind = 'name' AND folded IN ({names}))
                     AND id + 0 <= {}",
                    values.number(self.head.last_game)
                )
            }
        };
        let columns = Vec::from_iter(fields.iter().map(|field| field.sql));
        let sql = Chunk::select(GAMES.name, &columns, &condition);
        let mut chunk = Chunk::new(columns.len());
        self.connection.each(&sql, &values, |row| chunk.add(&row)).await?;
        Ok(chunk)
    }
}

fn batches<'a>(chunk: &'a Chunk, codings: &'a [Coding]) -> impl Iterator<Item = Batch<'a>> {
    (0..chunk.rows).step_by(BATCH).map(move |first| {
        let rows = first..chunk.rows.min(first + BATCH);
        let mut columns = Vec::from_iter(chunk.columns.iter().map(|it| &it[rows.clone()]));
        let ids = columns.split_off(codings.len()).pop().unwrap_or_default();
        Batch { ids, columns, codings, games: rows.len() }
    })
}
