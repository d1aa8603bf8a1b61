//! What whoever sends a sheet says of all its rows. It is read as further columns, before the first.

use csv::StringRecord;

use super::columns::Column;
use super::header::Header;
use super::spelling;
use crate::error::{Refusal, refuse};
use crate::model::Player;
use crate::text::{self, markdown::quote, pairs};

#[derive(Debug, Clone, Default)]
pub struct Given {
    /// Whose runs they are, if the sheet names nobody.
    pub player: Option<Player>,
    /// Each name and its text.
    pub figures: Vec<(String, String)>,
}

impl Given {
    /// `figures` is as it was typed: `theme=Occult party=5`.
    pub fn read(player: Option<Player>, figures: Option<&str>) -> Result<Self, Refusal> {
        let typed = text::tidy(figures.unwrap_or_default());
        match pairs::read_figures(&typed, |_| true) {
            Ok(figures) => Ok(Self { player, figures }),
            Err(word) => refuse(format!(
                "`figures`: {} needs a name and a value, as in `won=yes`.",
                quote(word)
            )),
        }
    }

    /// The headings and the cells to add to a sheet that has this header.
    pub(super) fn columns(&self, own: &Header) -> (StringRecord, StringRecord) {
        let (mut headings, mut cells) = (StringRecord::new(), StringRecord::new());
        if let Some(player) = self.player.as_ref().filter(|_| !own.has(Column::Player)) {
            headings.push_field(Column::Player.name());
            cells.push_field(&spelling::guard(&player.name));
            if let Some(id) = player.id.user().filter(|_| !own.has(Column::PlayerId)) {
                headings.push_field(Column::PlayerId.name());
                cells.push_field(&spelling::spell_id(id));
            }
        }
        for (name, text) in &self.figures {
            headings.push_field(name);
            cells.push_field(text);
        }
        (headings, cells)
    }
}

pub(super) fn joined(given: &StringRecord, own: StringRecord) -> StringRecord {
    if given.is_empty() { own } else { given.iter().chain(&own).collect() }
}
