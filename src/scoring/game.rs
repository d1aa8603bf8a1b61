//! The one description of a game, from which its options, help, boards and CSV columns all come.

use std::fmt;

use super::{
    Assessment, Basis, Field, FileFormat, Filter, Key, OwnGame, Ranking, Readers, Stats, Teams,
    Wording,
};
use crate::error::{Refusal, refuse};
use crate::text;
use crate::text::markdown::{escape, quote};

/// The store has this many columns for a game's filters.
pub const MAX_FILTERS: usize = 4;

type Scorer = Box<dyn Fn(&Stats, &Stats) -> Result<Assessment, Refusal> + Send + Sync>;
type Reviser = Box<dyn Fn(&Stats, &Stats) -> Result<Stats, Refusal> + Send + Sync>;
type Labeller = Box<dyn Fn(&Stats) -> String + Send + Sync>;
type Supposer = Box<dyn Fn(&Stats, &Stats) -> Result<Supposed, Refusal> + Send + Sync>;

/// A run as it might have been.
pub struct Supposed {
    pub stats: Stats,
    /// Why its total is an estimate, though its figures look like measured ones.
    pub doubt: Option<&'static str>,
}

pub struct Game {
    /// The subcommand's name, which is also stored with each run.
    pub key: String,
    pub title: String,
    /// What tells it from another game of the same name.
    pub edition: Option<&'static str>,
    /// Raised whenever a change to the rules would score a stored run differently.
    pub revision: i64,
    pub fields: Vec<Field>,
    /// Kept with a run and exported, but no part of its score. Only those in `fields` are options.
    pub details: Vec<Field>,
    pub wording: Wording,
    /// What it was made from, if it is one server's own.
    pub own: Option<OwnGame>,
    /// What a server's presets may tune, each with its default.
    pub weights: Vec<(Field, &'static str)>,
    /// The score comes first.
    pub rankings: Vec<Ranking>,
    /// Further ways to rank, whose boards are worked out when they are asked for.
    pub figure_rankings: Vec<Ranking>,
    /// Stored by position, so only ever append.
    pub filters: Vec<Filter>,
    /// The figures that tell apart two games whose records have the same fingerprint.
    pub character: Vec<Field>,
    /// What an event can ask a run to have a minimum of, and the word for one of those.
    pub threshold: Option<(Key<i64>, &'static str)>,
    /// For a built-in game that writes files of its own.
    pub readers: Option<Readers>,
    /// For a server's own game, if it is one whose files we read.
    pub file_format: Option<FileFormat>,
    pub teams: Option<&'static Teams>,
    /// The formula in brief, for `/help`.
    pub formula: String,
    /// Options that score, for `/help`.
    pub example: String,
    /// What to give so that an estimate becomes a result that ranks.
    pub exact_needs: String,
    /// Scores a run under the given weights.
    pub score: Scorer,
    /// Lays a correction over a run. A total that its player stated stays as it is.
    pub revise: Reviser,
    /// For a what-if in which more must follow than `revise` moves when a run is corrected.
    pub suppose: Option<Supposer>,
    /// A run in a few words of markdown.
    pub label: Labeller,
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.key)
    }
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
    ) -> Result<Stats, Refusal> {
        let texts = self.spell_out(texts)?;
        read_fields(&self.fields, texts.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    /// Replaces each shorthand, such as `species:MiFi`, with the figures that it stands for.
    pub fn spell_out<'a>(
        &self,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Vec<(String, String)>, Refusal> {
        let texts: Vec<_> = texts.into_iter().collect();
        let mut spelled = Vec::new();
        for &(name, text) in &texts {
            let Some(meant) = (self.wording.shorthand)(name, text) else {
                spelled.push((name.to_owned(), text.to_owned()));
                continue;
            };
            for field in &self.fields {
                let Some(value) = meant.value(&field.name) else { continue };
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
                spelled.push((field.name.to_string(), field.spell(value)));
            }
        }
        Ok(spelled)
    }

    /// Every figure that a run can keep and a sheet can hold, once each.
    pub fn figures(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !self.is_detail(&field.name)).chain(&self.details)
    }

    /// Gives a run the details that it lacks, from another account of the same game.
    pub fn fill_details(&self, run: &mut Stats, from: &Stats) {
        for Field { name, .. } in &self.details {
            if let (None, Some(value)) = (run.value(name), from.value(name)) {
                run.insert(name, value.clone());
            }
        }
    }

    /// Whether two runs have the same required figures.
    pub fn agree_on_essentials(&self, one: &Stats, other: &Stats) -> bool {
        let mut required = self.fields.iter().filter(|field| field.required);
        required.all(|field| one.value(&field.name) == other.value(&field.name))
    }

    pub fn is_same_seed(&self, one: &str, other: &str) -> bool {
        match self.file_format {
            Some(FileFormat { spell_seed, .. }) => spell_seed(one) == spell_seed(other),
            None => one == other,
        }
    }

    pub fn is_detail(&self, name: &str) -> bool {
        self.details.iter().any(|detail| detail.name == name)
    }

    /// Reads named texts as this game's weights.
    pub fn read_weights<'a>(
        &self,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Stats, Refusal> {
        let fields: Vec<Field> = self.weights.iter().map(|(field, _)| field.clone()).collect();
        read_fields(&fields, texts)
    }

    pub fn default_weights(&self) -> Stats {
        self.read_weights(self.weights.iter().map(|(field, default)| (&*field.name, *default)))
            .expect("a game's default weights are within its own bounds")
    }

    /// Scores a run, under the default weights unless others are given.
    pub fn assess(&self, run: &Stats, weights: Option<&Stats>) -> Result<Assessment, Refusal> {
        let absent = |field: &&Field| field.required && run.value(&field.name).is_none();
        if let Some(field) = self.fields.iter().find(absent) {
            return Err(field.missing());
        }
        match weights {
            Some(weights) => (self.score)(run, weights),
            None => (self.score)(run, &self.default_weights()),
        }
    }

    /// The run as it would have been after a change, and what it would have scored.
    pub fn what_if(
        &self,
        run: &Stats,
        change: &Stats,
        weights: Option<&Stats>,
    ) -> Result<(Stats, Assessment), Refusal> {
        let Supposed { stats, doubt } = match &self.suppose {
            Some(suppose) => suppose(run, change)?,
            None => Supposed { stats: (self.revise)(run, change)?, doubt: None },
        };
        let mut result = self.assess(&stats, weights)?.possible()?;
        if let Some(doubt) = doubt.filter(|_| result.basis != Basis::Estimated) {
            let others = result.notes.drain(..).skip(1);
            result.notes = [doubt.to_owned()].into_iter().chain(others).collect();
            result.basis = Basis::Estimated;
        }
        Ok((stats, result))
    }

    /// The title, with the edition if there are several.
    pub fn full_title(&self) -> String {
        self.edition.map_or(self.title.clone(), |edition| format!("{} ({edition})", self.title))
    }

    /// Refuses a run that no board would take.
    pub fn require_rankable(&self, run: &Stats, assessment: &Assessment) -> Result<(), Refusal> {
        if self.rankings.iter().any(|ranking| ranking.key(run, assessment).is_some()) {
            return Ok(());
        }
        refuse(format!("An estimate can't be ranked. Give {}.", self.exact_needs))
    }

    pub fn all_rankings(&self) -> impl Iterator<Item = &Ranking> {
        self.rankings.iter().chain(&self.figure_rankings)
    }

    pub fn ranking(&self, name: &str) -> Result<&Ranking, Refusal> {
        let exact = self.all_rankings().find(|ranking| ranking.name == name);
        // Phones sometimes send a whole autocomplete label.
        let folded = || text::fold(name.split('·').next().unwrap_or(name)).replace(' ', "_");
        let loose = || self.all_rankings().find(|ranking| ranking.name == folded());
        exact.or_else(loose).ok_or_else(|| {
            let only = if self.all_rankings().count() == 1 { " only" } else { "" };
            let (title, names) = (&self.title, self.ranking_names(&[]));
            Refusal::new(format!("{title} ranks{only} by {names}, not by {}.", quote(name)))
        })
    }

    /// `score, turns or time`, in markdown. A figure's other direction goes without saying.
    pub fn ranking_names(&self, more: &[&str]) -> String {
        let names = self.all_rankings().map(|ranking| &*ranking.name);
        let names = names.filter(|name| !name.starts_with('-')).chain(more.iter().copied());
        text::list(names.map(escape), "or")
    }

    /// What follows `/score` or `/submit` in an example.
    pub fn example_options(&self) -> String {
        match self.own {
            Some(_) => format!("custom game:{} figures:{}", self.key, self.example),
            None => format!("{} {}", self.key, self.example),
        }
    }

    pub fn is_deleted(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.deleted)
    }

    pub fn must_take_runs(&self) -> Result<(), Refusal> {
        match self.is_deleted() {
            true => refuse(format!("{} was deleted, and takes no new runs.", self.title)),
            false => Ok(()),
        }
    }

    /// Whether its boards also rank by wins, win rate and streak.
    pub fn has_wins(&self) -> bool {
        self.wording.jargon.is_win.is_some()
    }

    pub fn is_win(&self, run: &Stats) -> bool {
        self.wording.jargon.is_win.is_some_and(|is_win| is_win(run))
    }

    pub fn by_score(&self) -> &Ranking {
        &self.rankings[0]
    }

    pub fn is_by_score(&self, ranking: &Ranking) -> bool {
        ranking.name == self.by_score().name
    }

    /// The sort key of a total, whether or not a board would take it.
    pub fn score_key(&self, assessment: &Assessment) -> i64 {
        self.by_score()
            .key_of(assessment.total())
            .expect("a game's bounds keep its totals in range")
    }

    /// `levels 100 · items 50`.
    pub fn show_weights(&self, weights: &Stats) -> String {
        let shown = self.weights.iter().filter_map(|(field, _)| {
            Some(format!("{} {}", field.name, field.show(weights.value(&field.name)?)))
        });
        shown.collect::<Vec<_>>().join(" · ")
    }
}

fn read_fields<'a>(
    fields: &[Field],
    texts: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Stats, Refusal> {
    let mut stats = Stats::default();
    for (name, text) in texts {
        let Some(field) = fields.iter().find(|field| field.name == name) else {
            let names = text::list(fields.iter().map(|field| format!("`{}`", field.name)), "or");
            return refuse(format!("{} isn't an option here. Use {names}.", quote(name)));
        };
        stats.insert(name, field.read(text)?);
    }
    Ok(stats)
}
