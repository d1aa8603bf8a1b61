//! Export: CSV that imports back to the same runs.

use std::io::{self, Write};

use super::columns::{Column, Exported};
use super::row::Row;
use super::spelling;
use crate::model::{Entrants, Player};
use crate::scoring::{Catalogue, Game, Kind};
use crate::text::date;

pub struct Writer<W: Write> {
    csv: csv::Writer<W>,
    columns: Vec<Exported>,
}

impl<W: Write> Writer<W> {
    /// Writes the header.
    pub fn new(games: &Catalogue, sink: W) -> io::Result<Self> {
        Self::with_columns(Exported::in_order(games), &[], sink)
    }

    /// With one game's columns, and some more after them.
    pub fn of_game(game: &Game, games: &Catalogue, more: &[&str], sink: W) -> io::Result<Self> {
        let mut columns = Exported::in_order(games);
        columns.retain(|column| match column {
            Exported::Column(_) => true,
            Exported::Figure(name) => game.figures().any(|field| field.name == *name),
            Exported::Mate(_) | Exported::MateId(_) => game.teams.is_some(),
        });
        Self::with_columns(columns, more, sink)
    }

    fn with_columns(columns: Vec<Exported>, more: &[&str], sink: W) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(sink);
        let names = columns.iter().map(Exported::name).chain(more.iter().map(|&name| name.into()));
        csv.write_record(names).map_err(io_error)?;
        Ok(Self { csv, columns })
    }

    pub fn write(&mut self, row: &Row) -> io::Result<()> {
        self.write_with(row, Vec::new())
    }

    pub fn write_with(&mut self, row: &Row, more: Vec<String>) -> io::Result<()> {
        let cells = self.columns.iter().map(|column| spell(row, column).unwrap_or_default());
        self.csv.write_record(cells.chain(more)).map_err(io_error)
    }

    /// Flushes, and gives the sink back.
    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// Standings: a row for each player, or for each clan and its members, with figures under some
/// headings.
pub fn write_standings<'a>(
    entrants: Entrants,
    headings: &[&str],
    rows: impl Iterator<Item = (i64, &'a Player, &'a [Player], Vec<String>)>,
    sink: impl Write,
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(sink);
    let first = match entrants {
        Entrants::Players => ["rank", "player", "player_id"],
        Entrants::Clans => ["rank", "clan", "members"],
    };
    let headings = first.iter().chain(headings);
    csv.write_record(headings.map(|heading| spelling::guard(heading))).map_err(io_error)?;
    for (rank, player, members, figures) in rows {
        let who = match entrants {
            Entrants::Players => player.id.user().map(spelling::spell_id).unwrap_or_default(),
            Entrants::Clans => {
                spelling::guard(&Vec::from_iter(members.iter().map(|it| &*it.name)).join("; "))
            }
        };
        let cells = [rank.to_string(), spelling::guard(&player.name), who];
        csv.write_record(cells.into_iter().chain(figures)).map_err(io_error)?;
    }
    csv.flush()
}

/// Keeps the kind, so that a closed pipe can be told from a full disk.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

fn spell(row: &Row, column: &Exported) -> Option<String> {
    match column {
        Exported::Column(Column::Player) => Some(spelling::guard(&row.player)),
        Exported::Column(Column::PlayerId) => row.player_id.map(spelling::spell_id),
        Exported::Column(Column::Game) => Some(row.game.key.to_owned()),
        Exported::Column(Column::Date) => row.date.map(date::spell),
        Exported::Column(Column::Status) => row.status.map(|status| status.to_string()),
        Exported::Column(Column::Preset) => row.preset.as_deref().map(spelling::guard),
        Exported::Column(Column::Weights) => {
            row.weights.as_ref().map(|weights| spelling::spell_weights(&row.game, weights))
        }
        Exported::Column(Column::Note) => row.note.as_deref().map(spelling::guard),
        Exported::Column(Column::Started) => row.started.map(date::spell),
        Exported::Column(Column::Seed) => row.seed.as_deref().map(spelling::guard),
        Exported::Column(Column::Banned) => row.banned.then(|| true.to_string()),
        Exported::Column(Column::Fingerprint) => row.fingerprint.map(spelling::spell_fingerprint),
        Exported::Column(Column::Typed) => row.typed.then(|| true.to_string()),
        Exported::Mate(position) => Some(spelling::guard(&row.mates.get(*position)?.name)),
        Exported::MateId(position) => row.mates.get(*position)?.id.user().map(spelling::spell_id),
        Exported::Figure(name) => {
            let value = row.stats.value(name)?;
            let field = row.game.figures().find(|field| field.name == *name)?;
            Some(match field.kind {
                Kind::Text { .. } | Kind::Named { .. } => spelling::guard(&field.spell(value)),
                _ => field.spell(value),
            })
        }
    }
}
