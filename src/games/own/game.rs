//! Making a [`Game`] from what a server has stored.

use std::sync::Arc;

use super::boards::{self, WON};
use super::formula::Formula;
use super::scorer::Scorer;
use super::template::Template;
use super::templates::TEMPLATES;
use super::{figures, typed, wording};
use crate::scoring::{
    Basis, Best, CHOSEN_SEED, Definition, FROM_LOG, Field, Figure, FigureKind, Game, Kind, OwnGame,
};
use crate::text::markdown::escape;

/// The first number and the later ones of made-up runs, and whether their flags are set.
const SAMPLES: [(i64, i64, &str); 4] =
    [(1_200, 3, "yes"), (8, 2, "yes"), (1, 50, "no"), (5_000_000, 20_000, "no")];

/// Added to each game's own revision. Raise it when this module would score or rank a stored run
/// differently.
const REVISION: i64 = 1;

pub fn build(own: OwnGame) -> Game {
    let rules = &own.rules;
    let formula = Formula::read(&rules.formula);
    let mut fields = fields(rules, |name| formula.as_ref().is_ok_and(|formula| formula.uses(name)));
    let sole_figure = rules.sole_figure().map(|figure| figure.name.clone());
    let basis = if sole_figure.is_some() { Basis::Reported } else { Basis::Calculated };
    let scorer = Arc::new(Scorer { formula, fields: fields.clone(), basis });
    if rules.reported_score().is_some() {
        fields.iter_mut().for_each(|field| field.required = false);
    }
    let shown_as_score = sole_figure.or(rules.reported_score().map(str::to_owned));
    let wording = wording::of(rules);
    let (complete, supposer, labelled) = (wording.complete, scorer.clone(), fields.clone());
    let file_format = Template::of(&own).and_then(|template| template.file_format);
    let mut details = Vec::new();
    if rules.has(WON, FigureKind::Flag) {
        details.push(FROM_LOG.field());
    }
    if file_format.is_some() {
        details.push(CHOSEN_SEED.field());
    }
    let mut game = Game {
        edition: None,
        teams: None,
        suppose: match rules.reported_score() {
            Some(_) => Some(Box::new(move |run, change| supposer.suppose(run, change))),
            None => None,
        },
        key: own.key.clone(),
        title: escape(&own.name),
        revision: own.revision + REVISION,
        fields,
        details,
        wording,
        weights: vec![],
        rankings: vec![boards::by_score(rules)],
        figure_rankings: boards::by_figures(rules),
        filters: vec![],
        character: vec![],
        threshold: None,
        readers: None,
        file_format,
        formula: escape(&rules.formula),
        example: String::new(),
        exact_needs: "its figures".into(),
        score: Box::new(move |run, weights| scorer.score(run, weights)),
        revise: Box::new(move |run, change| Ok(run.overlaid(&complete(change.clone(), &|_| true)))),
        label: Box::new(move |run| boards::label(&labelled, shown_as_score.as_deref(), run)),
        own: Some(own),
    };
    let scores = |example: &String| {
        typed::read(&game, example).and_then(|run| game.assess(&run, None)).is_ok()
    };
    let examples = examples(&game);
    game.example = examples.iter().find(|it| scores(it)).unwrap_or(&examples[0]).clone();
    game
}

/// A number that is left out counts as 0, unless that could well be the best result.
fn fields(rules: &Definition, uses: impl Fn(&str) -> bool) -> Vec<Field> {
    let mut is_first = true;
    let field = |figure: &Figure| {
        let required = uses(&figure.name)
            && match figure.kind {
                FigureKind::Number => std::mem::take(&mut is_first) || rules.best == Best::Lowest,
                FigureKind::Time => true,
                FigureKind::Flag | FigureKind::Text => false,
            };
        figures::field(figure, required)
    };
    rules.figures.iter().map(field).collect()
}

/// Figures to try, since a formula may have no value for some.
fn examples(game: &Game) -> Vec<String> {
    let listed = game.own.as_ref().map(|own| figures::Listed(&own.rules.figures).to_string());
    let template = TEMPLATES.iter().find(|it| Some(it.figures) == listed.as_deref()).copied();
    let template = template.or_else(|| Template::of(game.own.as_ref()?));
    let reported = game.own.as_ref().and_then(|own| own.rules.reported_score());
    let made_up = SAMPLES.map(|(first, later, flag)| {
        let mut numbers = [first].into_iter().chain((1..).map(|nth| later * nth));
        let pairs =
            game.fields.iter().filter(|field| Some(&*field.name) != reported).filter_map(|field| {
                let value = match field.kind {
                    Kind::Flag => flag.to_owned(),
                    Kind::PreciseDuration => "25:30".to_owned(),
                    Kind::Number { .. } => numbers.next()?.to_string(),
                    Kind::Quantity { min, max } => numbers.next()?.clamp(min, max).to_string(),
                    _ => return None,
                };
                Some(format!("{}={value}", field.name))
            });
        pairs.collect::<Vec<_>>().join(" ")
    });
    template.map(|template| template.example.to_owned()).into_iter().chain(made_up).collect()
}
