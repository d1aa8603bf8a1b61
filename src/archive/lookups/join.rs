//! Gives milestones the columns of their games.
//!
//! Only the games of milestones that can match are held, since all games wouldn't fit in memory.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::Searcher;
use super::scan::Scan;
use crate::archive::columns::chunk::Chunk;
use crate::archive::columns::fields::Field;
use crate::archive::tables::Layout;
use crate::error::{Result, refuse};
use crate::query::{Conditions, MISSING};
use crate::scoring::OF_THE_GAME;
use crate::text::number;

const MAX_GAMES: usize = 1_500_000;
/// The columns that tell a game, in both tables.
pub const KEY: [&str; 3] = ["name", "source", "started"];

/// Cut to 32 bits, which ids fit, and starts do until 2106.
type Key = [u32; 3];

#[derive(Default)]
pub struct Join {
    /// Where each game is in the columns.
    places: HashMap<Key, u32, RandomState>,
    columns: Vec<Vec<i64>>,
}

fn key(columns: &[impl AsRef<[i64]>], row: usize) -> Key {
    std::array::from_fn(|part| columns[part].as_ref()[row] as u32)
}

impl Join {
    /// The games' columns for each milestone of a chunk, which ends with the key's columns.
    pub fn columns_for(&self, chunk: &Chunk) -> Vec<Vec<i64>> {
        let keys = &chunk.columns[chunk.columns.len() - KEY.len()..];
        let places = Vec::from_iter((0..chunk.rows).map(|row| self.places.get(&key(keys, row))));
        let gather = |column: &Vec<i64>| {
            places
                .iter()
                .map(|place| place.map_or(MISSING, |&place| column[place as usize]))
                .collect()
        };
        self.columns.iter().map(gather).collect()
    }
}

impl Searcher {
    pub(super) async fn join(&mut self, conditions: &Conditions, wanted: &[Field]) -> Result<Join> {
        let keys = |table| KEY.map(|column| Field { table, column }.ids());
        let mut own = conditions.clone();
        own.terms.retain(|term| {
            term.facts()
                .into_iter()
                .flat_map(|it| it.parts())
                .all(|it| !it.name.starts_with(OF_THE_GAME))
        });
        let scan = Scan::new(Layout::MILESTONES, &keys(Layout::MILESTONES), &own)?;
        let names = scan.names.clone();
        let finding = self.read_all(scan, None, Join::default(), |join, batch, rows| {
            for &row in rows {
                let next = join.places.len() as u32;
                join.places.entry(key(&batch.columns, row)).or_insert(next);
            }
            if join.places.len() > MAX_GAMES {
                return refuse(format!(
                    "That asks about the ends of over {} games, which is the limit. Narrow it to a \
                     player, a version or a kind of milestone.",
                    number::show(MAX_GAMES)
                ));
            }
            Ok(())
        });
        let mut join = finding.await?.0;
        join.columns = vec![vec![MISSING; join.places.len()]; wanted.len()];

        let facts =
            Vec::from_iter(keys(Layout::GAMES).into_iter().chain(wanted.iter().map(|it| it.ids())));
        let scan = Scan { names, ..Scan::new(Layout::GAMES, &facts, &Conditions::default())? };
        let filling = self.read_all(scan, None, join, |join, batch, rows| {
            for &row in rows {
                if let Some(&place) = join.places.get(&key(&batch.columns, row)) {
                    for (column, codes) in join.columns.iter_mut().zip(&batch.columns[KEY.len()..])
                    {
                        column[place as usize] = codes[row];
                    }
                }
            }
            Ok(())
        });
        Ok(filling.await?.0)
    }
}
