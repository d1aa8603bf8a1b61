//! The one game or milestone that a look-up picks.

use crate::archive::accounts::games::GameRow;
use crate::archive::accounts::milestones::MilestoneRow;
use crate::archive::columns::fields::{Field, define};
use crate::archive::game::ArchivedGame;
use crate::archive::milestone::ArchivedMilestone;
use crate::archive::tables::{GAMES, Layout, MILESTONES};
use crate::scoring::{Datum, Fact};

/// A game, or a milestone with its game if that has ended.
#[derive(Debug, Clone)]
pub struct Archived {
    pub(super) game: Option<GameRow>,
    pub(super) milestone: Option<MilestoneRow>,
}

impl Archived {
    pub fn game(&self) -> Option<&ArchivedGame> {
        self.game.as_ref().map(|row| &row.game)
    }

    pub fn milestone(&self) -> Option<&ArchivedMilestone> {
        self.milestone.as_ref().map(|row| &row.milestone)
    }

    /// As a look-up would read it.
    pub fn fact(&self, fact: &Fact) -> Option<Datum> {
        let table = if self.milestone.is_some() { Layout::MILESTONES } else { Layout::GAMES };
        define(fact, table).ok()?.evaluate(&|stored| {
            let Field { table, column } = Field::of(stored)?;
            let (id, value) = match table == Layout::GAMES {
                true => self.game.as_ref().map(|row| (row.id, GAMES.value(&row.game, column)))?,
                false => self
                    .milestone
                    .as_ref()
                    .map(|row| (row.id, MILESTONES.value(&row.milestone, column)))?,
            };
            if column == "id" { Some(Datum::whole(id)) } else { value }
        })
    }
}
