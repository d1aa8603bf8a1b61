//! How the archive's columns make each fact that a look-up can ask about.

use crate::archive::details;
use crate::archive::tables::Layout;
use crate::error::{Refusal, refuse};
use crate::games::dcss::details::TEXTS;
use crate::games::dcss::grouping;
use crate::scoring::{Datum, Fact, OF_THE_GAME, Sort};

/// The facts that are a column of another name, in whichever table has that column.
const COLUMNS: [(&str, &str); 27] = [
    ("name", "spelling"),
    ("player", "spelling"),
    ("src", "source"),
    ("vlong", "long_version"),
    ("v", "version"),
    ("cv", "series"),
    ("race", "logged_species"),
    ("crace", "species"),
    ("cls", "background"),
    ("char", "combination"),
    ("xl", "level"),
    ("sc", "score"),
    ("turn", "turns"),
    ("dur", "seconds"),
    ("urune", "runes"),
    ("fgem", "gems"),
    ("ktyp", "ending"),
    ("end_type", "ending"),
    ("ckiller", "killer_group"),
    ("start", "started"),
    ("end", "ended"),
    ("time", "reached"),
    ("chosen_seed", "chose_seed"),
    ("milestone", "sentence"),
    ("logged type", "kind"),
    ("logged oplace", "oplace"),
    ("branch", "branch"),
];

/// A column of one of the two tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field {
    pub table: Layout,
    pub column: &'static str,
}

impl Field {
    fn named(table: Layout, column: &str) -> Option<Self> {
        table
            .columns()
            .into_iter()
            .find(|known| *known == column)
            .map(|column| Self { table, column })
    }

    /// The column that a fact stands for, if [`define`] made it of one.
    pub fn of(stored: &Fact) -> Option<Self> {
        let (table, column) = stored.name.trim_end_matches('#').split_once('/')?;
        Self::named(Layout::BOTH.into_iter().find(|known| known.name == table)?, column)
    }

    fn fact(self) -> Fact {
        let sort = if self.table.is_term(self.column) { Sort::Text } else { Sort::Whole };
        Fact::plain(format!("{}/{}", self.table.name, self.column), sort)
    }

    /// Its numbers alone, which spares reading the texts that they stand for.
    pub fn ids(self) -> Fact {
        Fact::plain(format!("{}#", self.fact().name), Sort::Whole)
    }
}

/// The same fact, made only of columns. `table` is what the look-up counts.
pub fn define(fact: &Fact, table: Layout) -> Result<Fact, Refusal> {
    if Field::of(fact).is_some() {
        return Ok(fact.clone());
    }
    let (own, name) = match fact.name.strip_prefix(OF_THE_GAME) {
        Some(name) => (Layout::GAMES, name),
        None => (table, &*fact.name),
    };
    let column = |name: &str| Field::named(own, name).map(Field::fact);
    let tidied = |logged, tidy: fn(&str) -> String| {
        Some(column(logged)?.mapped(fact.name.clone(), fact.sort, tidy))
    };
    let listed = COLUMNS.iter().find(|(known, _)| *known == name).map(|(_, column)| *column);
    let logged = TEXTS.into_iter().find(|key| name.strip_prefix("logged ") == Some(key));
    let defined = match name {
        "cls" if own == Layout::MILESTONES => tidied("logged_background", grouping::background),
        "god" if own == Layout::MILESTONES => tidied("logged_god", grouping::god),
        "place" if own == Layout::MILESTONES => tidied("logged_place", grouping::place),
        "won" => column("ending").map(|ending| {
            Fact::computed(fact.name.clone(), fact.sort, [ending], |ending| {
                Some(Datum::whole((ending[0].as_ref()?.text()? == "winning").into()))
            })
        }),
        // As in Sequell, a number that a line lacks is 0.
        "kills" | "gold" => column(name).map(|count| {
            Fact::computed(fact.name.clone(), fact.sort, [count], |count| {
                count[0].clone().or(Some(Datum::whole(0)))
            })
        }),
        _ => match listed.or(logged.map(details::column)) {
            Some(stored) => column(stored),
            // A column that has a computed fact's name holds it as it was logged.
            None => column(name).filter(|_| fact.computation().is_none()),
        },
    };
    match defined {
        Some(defined) => Ok(defined),
        None if fact.computation().is_some() => {
            fact.clone().with_inputs(|input| define(input, table))
        }
        None if name == "rune" => {
            refuse("Runes are in milestones. Start with `!lm`, as in `!lm * rune=slimy won`.")
        }
        None => refuse(format!("Logfiles don't tell `{name}`. Try it with `here`.")),
    }
}
