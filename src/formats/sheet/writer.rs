//! Export: CSV that imports back to the same runs.

use std::io::{self, Write};

use super::{Row, cell, columns};
use crate::scoring::{Game, Kind};
use crate::text::date;

pub struct Writer<W: Write> {
    csv: csv::Writer<W>,
    columns: Vec<&'static str>,
}

impl<W: Write> Writer<W> {
    /// Writes the header.
    pub fn new(games: &[&Game], sink: W) -> io::Result<Self> {
        let (mut csv, columns) = (csv::Writer::from_writer(sink), columns::names(games));
        csv.write_record(&columns).map_err(io_error)?;
        Ok(Self { csv, columns })
    }

    pub fn write(&mut self, row: &Row) -> io::Result<()> {
        let cells = self.columns.iter().map(|column| spell(row, column).unwrap_or_default());
        self.csv.write_record(cells).map_err(io_error)
    }

    /// Flushes, and gives the sink back.
    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// Keeps the kind, so that a closed pipe can be told from a full disk.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

fn spell(row: &Row, column: &str) -> Option<String> {
    match column {
        "player" => Some(cell::guard(&row.player)),
        "player_id" => row.player_id.map(cell::spell_id),
        "game" => Some(row.game.key.to_owned()),
        "date" => row.date.map(date::spell),
        "status" => row.status.map(|status| status.name().to_owned()),
        "preset" => row.preset.as_deref().map(cell::guard),
        "weights" => row.weights.as_ref().map(|weights| cell::spell_weights(row.game, weights)),
        "note" => row.note.as_deref().map(cell::guard),
        "started" => row.started.map(date::spell),
        "seed" => row.seed.as_deref().map(cell::guard),
        "banned" => row.banned.then(|| true.to_string()),
        "fingerprint" => row.fingerprint.map(cell::spell_fingerprint),
        name => {
            let value = row.answers.value(name)?;
            let field = row.game.fields.iter().find(|field| field.name == name)?;
            Some(match field.kind {
                Kind::Text { .. } | Kind::Named { .. } => cell::guard(&field.spell(value)),
                _ => field.spell(value),
            })
        }
    }
}
