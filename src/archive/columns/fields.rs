//! Which column holds each fact that a look-up can ask about.

use crate::archive::game::ArchivedGame;
use crate::archive::tables::GAMES;
use crate::error::{Refusal, refuse};
use crate::scoring::{Datum, Fact};

/// The first migration gives `winning` this id.
const IS_WIN: &str = "CASE WHEN ending = 1 THEN 1 ELSE 0 END";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field {
    /// The fact's name, which its column has in a column file.
    pub name: &'static str,
    /// A column of `games`, or an expression.
    pub sql: &'static str,
}

const fn field(name: &'static str, sql: &'static str) -> Field {
    Field { name, sql }
}

pub const ID: Field = field("id", "id");
pub const NAME: Field = field("name", "spelling");

/// The columns of a column file. A file that lacks one counts as damaged, and is made again.
pub const FIELDS: [Field; 29] = [
    ID,
    NAME,
    field("src", "source"),
    field("v", "version"),
    field("cv", "series"),
    field("race", "logged_species"),
    field("crace", "species"),
    field("cls", "background"),
    field("char", "combination"),
    field("god", "god"),
    field("title", "title"),
    field("xl", "level"),
    field("sc", "score"),
    field("turn", "turns"),
    field("dur", "seconds"),
    field("urune", "runes"),
    field("fgem", "gems"),
    field("kills", "kills"),
    field("gold", "gold"),
    field("won", IS_WIN),
    field("ktyp", "ending"),
    field("killer", "killer"),
    field("ckiller", "killer_group"),
    field("cause", "cause"),
    field("place", "place"),
    field("br", "branch"),
    field("start", "started"),
    field("end", "ended"),
    field("chosen_seed", "chose_seed"),
];

impl Field {
    pub fn of(fact: &Fact) -> Result<Self, Refusal> {
        match FIELDS.into_iter().find(|field| field.name == fact.name) {
            Some(field) => Ok(field),
            None if fact.name == "player" => Ok(NAME),
            None => refuse(format!("Logfiles don't tell `{}`. Try it with `here`.", fact.name)),
        }
    }

    /// Whether it holds the ids of texts.
    pub fn is_term(self) -> bool {
        GAMES.is_term(self.sql)
    }
}

impl ArchivedGame {
    /// As a look-up in the archive would read it.
    pub fn fact(&self, fact: &Fact) -> Option<Datum> {
        let column = Field::of(fact).ok()?.sql;
        if column == IS_WIN {
            return Some(Datum::whole((self.ending == "winning").into()));
        }
        match GAMES.terms.iter().find(|term| term.name == column) {
            Some(term) => (term.of)(self).map(|text| Datum::Text(text.to_owned())),
            None => (GAMES.numbers.iter().find(|it| it.name == column)?.of)(self).map(Datum::whole),
        }
    }
}
