//! The one description of a game, from which its options, help, boards and CSV columns all come.

use rust_decimal::Decimal;

use super::{Answers, Assessment, Basis, Field, Readers, Value, Wording};
use crate::refusal::{Refusal, refuse};
use crate::text::markdown::quote;
use crate::text::{self, duration, number};

/// The store has this many columns for a game's filters.
pub const MOST_FILTERS: usize = 4;

#[derive(Debug)]
pub struct Game {
    /// The subcommand's name, which is also stored with each run.
    pub key: &'static str,
    pub title: &'static str,
    /// Raised whenever a change to the rules would score a stored run differently.
    pub revision: i64,
    pub fields: &'static [Field],
    /// Kept with a run and exported, but no part of its score. Only those in `fields` are options.
    pub details: &'static [Field],
    pub wording: Wording,
    /// What a server's presets may tune, each with its default.
    pub weights: &'static [(Field, &'static str)],
    /// The score comes first.
    pub rankings: &'static [Ranking],
    /// Stored by position, so only ever append.
    pub filters: &'static [Filter],
    /// The figures that tell apart two games whose records have the same fingerprint.
    pub character: &'static [Field],
    /// For a game that writes files of its own.
    pub readers: Option<Readers>,
    /// The formula in brief, for `/help`.
    pub formula: &'static str,
    /// Options that score, for `/help`.
    pub example: &'static str,
    /// What to give so that an estimate becomes a result that ranks.
    pub exact_needs: &'static str,
    /// Scores a run under the given weights.
    pub score: fn(run: &Answers, weights: &Answers) -> Result<Assessment, Refusal>,
    /// Lays a change over a run. A stated total must follow the change, not pin it.
    pub revise: fn(run: &Answers, change: &Answers) -> Result<Answers, Refusal>,
    /// A run in a few words of markdown.
    pub label: fn(run: &Answers) -> String,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Game {
    /// Reads named texts as this game's fields.
    pub fn read<'a>(
        &self,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Answers, Refusal> {
        let texts = self.spell_out(texts)?;
        read_fields(self.fields, texts.iter().map(|(name, text)| (*name, text.as_str())))
    }

    /// Replaces each shorthand, such as `species:MiFi`, with the figures that it stands for.
    pub fn spell_out<'a>(
        &self,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Vec<(&'a str, String)>, Refusal> {
        let texts: Vec<_> = texts.into_iter().collect();
        let mut spelled = Vec::new();
        for &(name, text) in &texts {
            let Some(meant) = (self.wording.shorthand)(name, text) else {
                spelled.push((name, text.to_owned()));
                continue;
            };
            for field in self.fields {
                let Some(value) = meant.value(field.name) else { continue };
                let other = texts.iter().find(|(other, _)| *other == field.name && *other != name);
                if let Some((other, given)) = other
                    && field.read(given)? != *value
                {
                    return refuse(format!(
                        "`{name}` {} and `{other}` {} disagree.",
                        quote(text),
                        quote(given)
                    ));
                }
                spelled.push((field.name, field.spell(value)));
            }
        }
        Ok(spelled)
    }

    /// Every figure that a run can keep and a sheet can hold, once each.
    pub fn figures(&self) -> impl Iterator<Item = &'static Field> {
        self.fields.iter().filter(|field| !self.is_detail(field.name)).chain(self.details)
    }

    pub fn is_detail(&self, name: &str) -> bool {
        self.details.iter().any(|detail| detail.name == name)
    }

    /// Reads named texts as this game's weights.
    pub fn read_weights<'a>(
        &self,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Answers, Refusal> {
        let fields: Vec<Field> = self.weights.iter().map(|(field, _)| *field).collect();
        read_fields(&fields, texts)
    }

    pub fn default_weights(&self) -> Answers {
        self.read_weights(self.weights.iter().map(|(field, default)| (field.name, *default)))
            .expect("a game's default weights are within its own bounds")
    }

    /// Scores a run, under the default weights unless others are given.
    pub fn assess(&self, run: &Answers, weights: Option<&Answers>) -> Result<Assessment, Refusal> {
        let absent = |field: &&Field| field.required && run.value(field.name).is_none();
        if let Some(field) = self.fields.iter().find(absent) {
            return Err(field.missing());
        }
        match weights {
            Some(weights) => (self.score)(run, weights),
            None => (self.score)(run, &self.default_weights()),
        }
    }

    /// Refuses a run that no board would take.
    pub fn require_rankable(&self, run: &Answers, assessment: &Assessment) -> Result<(), Refusal> {
        if self.rankings.iter().any(|ranking| ranking.key(run, assessment).is_some()) {
            return Ok(());
        }
        refuse(format!("An estimate can't be ranked. Give {}.", self.exact_needs))
    }

    pub fn ranking(&self, name: &str) -> Result<&'static Ranking, Refusal> {
        self.rankings.iter().find(|ranking| ranking.name == name).ok_or_else(|| {
            let names = text::list(self.rankings.iter().map(|ranking| ranking.name), "or");
            Refusal::new(format!("{} ranks by {names}, not by {}.", self.title, quote(name)))
        })
    }

    pub fn by_score(&self) -> &'static Ranking {
        &self.rankings[0]
    }

    /// The sort key of a total, whether or not a board would take it.
    pub fn score_key(&self, assessment: &Assessment) -> i64 {
        self.by_score()
            .key_of(assessment.total())
            .expect("a game's bounds keep its totals in range")
    }

    /// `levels 100 · items 50`.
    pub fn show_weights(&self, weights: &Answers) -> String {
        let shown = self.weights.iter().filter_map(|(field, _)| {
            Some(format!("{} {}", field.name, field.show(weights.value(field.name)?)))
        });
        shown.collect::<Vec<_>>().join(" · ")
    }
}

/// Finds a game by its key or its title.
pub fn find_game(games: &[&'static Game], name: &str) -> Result<&'static Game, Refusal> {
    let exact = games.iter().find(|game| game.key == name);
    let loose = || {
        let name = text::keyword(name);
        games.iter().find(|game| [game.key, game.title].map(text::keyword).contains(&name))
    };
    exact.or_else(loose).copied().ok_or_else(|| {
        let keys = text::list(games.iter().map(|game| game.key), "or");
        Refusal::new(format!("{} isn't a game here. Use {keys}.", quote(name)))
    })
}

fn read_fields<'a>(
    fields: &[Field],
    texts: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Answers, Refusal> {
    let mut answers = Answers::default();
    for (name, text) in texts {
        let Some(field) = fields.iter().find(|field| field.name == name) else {
            let names = text::list(fields.iter().map(|field| format!("`{}`", field.name)), "or");
            return refuse(format!("{} isn't an option here. Use {names}.", quote(name)));
        };
        answers.insert(name, field.read(text)?);
    }
    Ok(answers)
}

/// One way of ordering a game's runs.
#[derive(Debug)]
pub struct Ranking {
    pub name: &'static str,
    pub title: &'static str,
    pub unit: Unit,
    /// The figure to rank by, for runs that this ranking takes.
    pub measure: fn(&Answers, &Assessment) -> Option<Decimal>,
    /// Which runs those are, to follow "ranks only".
    pub takes: &'static str,
    /// A filter whose values never share a board, and the value shown by default.
    pub split: Option<(&'static str, &'static str)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Unit {
    /// More is better.
    Points { places: u32, suffix: &'static str },
    /// Fewer is better.
    Turns,
    /// Fewer is better.
    Seconds,
}

impl Unit {
    /// What follows a number of points, such as ` XP`.
    pub fn suffix(self) -> &'static str {
        if let Self::Points { suffix, .. } = self { suffix } else { "" }
    }
}

impl Ranking {
    /// The usual first ranking: the total, unless it is an estimate.
    pub const fn score(title: &'static str, places: u32, suffix: &'static str) -> Self {
        Self {
            name: "score",
            title,
            unit: Unit::Points { places, suffix },
            measure: |_, result| (result.basis != Basis::Estimated).then(|| result.total()),
            takes: "exact results, not estimates",
            split: None,
        }
    }

    /// The run's sort key: a whole number, and smaller is always better.
    pub fn key(&self, run: &Answers, assessment: &Assessment) -> Option<i64> {
        self.key_of((self.measure)(run, assessment)?)
    }

    pub fn key_of(&self, figure: Decimal) -> Option<i64> {
        let key = match self.unit {
            Unit::Points { places, .. } => -figure * Decimal::from(10_i64.pow(places)),
            Unit::Turns | Unit::Seconds => figure,
        };
        key.try_into().ok()
    }

    pub fn figure(&self, key: i64) -> Decimal {
        match self.unit {
            Unit::Points { places, .. } => Decimal::new(-key, places),
            Unit::Turns | Unit::Seconds => key.into(),
        }
    }

    pub fn show(&self, key: i64) -> String {
        match self.unit {
            Unit::Points { suffix, .. } => number::show(self.figure(key)) + suffix,
            Unit::Turns => text::count(key, "turn"),
            Unit::Seconds => duration::show(key),
        }
    }
}

/// Something that a board or an event can be narrowed to.
#[derive(Debug)]
pub struct Filter {
    /// How the wanted value is asked for and read.
    pub field: Field,
    /// A run's value, to compare with the wanted one.
    pub of: fn(&Answers) -> Option<Value>,
    /// The wanted value in a board's title.
    pub title: fn(&str) -> String,
}

impl Filter {
    pub fn value(&self, run: &Answers) -> Option<String> {
        (self.of)(run).map(|value| value.to_string())
    }

    /// `wanted` may have been stored under a name that has since changed.
    pub fn takes(&self, run: &Answers, wanted: &str) -> bool {
        (self.of)(run).is_some_and(|value| {
            value.to_string() == wanted || self.field.read(wanted) == Ok(value)
        })
    }
}
