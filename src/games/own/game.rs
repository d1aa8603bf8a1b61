//! Making a [`Game`] from what a server has stored.

use std::sync::Arc;

use rust_decimal::Decimal;
use strum::VariantArray;

use super::boards::{self, TURNS, WON};
use super::formula::Formula;
use super::templates::Template;
use super::wording::SCORE;
use super::{figures, typed, wording};
use crate::error::{Refusal, refuse};
use crate::scoring::{Assessment, Basis, Best, Definition, Field, Figure, FigureKind, Stats};
use crate::scoring::{Breakdown, FROM_LOG, Game, Kind, OwnGame, Supposed, Value};
use crate::text::{self, markdown::escape};

/// The first number and the later ones of made-up runs, and whether their flags are set.
const SAMPLES: [(i64, i64, &str); 4] =
    [(1_200, 3, "yes"), (8, 2, "yes"), (1, 50, "no"), (5_000_000, 20_000, "no")];

/// Added to each game's own revision. Raise it when this module would score or rank a stored run
/// differently.
const REVISION: i64 = 1;

pub fn build(own: OwnGame) -> Game {
    let rules = &own.rules;
    let formula = Arc::new(Formula::read(&rules.formula));
    let uses = |name: &str| formula.as_ref().as_ref().is_ok_and(|formula| formula.uses(name));
    let mut fields = fields(rules, uses);
    let needed = Vec::from_iter(fields.iter().filter(|field| field.required).cloned());
    if rules.reported_score().is_some() {
        fields.iter_mut().for_each(|field| field.required = false);
    }
    let sole_figure = rules.sole_figure().map(|figure| figure.name.clone());
    let basis = if sole_figure.is_some() { Basis::Reported } else { Basis::Calculated };
    let shown_as_score = sole_figure.or(rules.reported_score().map(str::to_owned));
    let wording = wording::of(rules);
    let (complete, scored, labelled) = (wording.complete, fields.clone(), fields.clone());
    let mut game = Game {
        edition: None,
        teams: None,
        suppose: if rules.reported_score().is_some() { Some(suppose) } else { None },
        key: own.key.clone(),
        title: escape(&own.name),
        revision: own.revision + REVISION,
        fields,
        details: if rules.has(WON, FigureKind::Flag) { vec![FROM_LOG.field()] } else { vec![] },
        wording,
        weights: vec![],
        rankings: vec![boards::by_score(rules)],
        figure_rankings: boards::by_figures(rules),
        filters: vec![],
        character: vec![],
        threshold: None,
        readers: None,
        formula: escape(&rules.formula),
        example: String::new(),
        exact_needs: "its figures".into(),
        score: Box::new(move |run, weights| {
            let earlier = Definition::formula_among(weights).map(|text| Formula::read(&text));
            let formula = earlier.as_ref().unwrap_or(&formula).as_ref().map_err(Clone::clone)?;
            must_be_within_bounds(&scored, run)?;
            if formula.takes_reported_score {
                if let Some(reported) = run.value(SCORE.name).and_then(Value::number) {
                    return Ok(as_reported(reported, run));
                }
                if let Some(field) = needed.iter().find(|it| run.value(&it.name).is_none()) {
                    return refuse(format!("Give `score`, or else `{}`.", field.name));
                }
            }
            Ok(Assessment { basis, ..score(formula, &scored, run)? })
        }),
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

/// A stored run may be older than its game's bounds.
fn must_be_within_bounds(fields: &[Field], run: &Stats) -> Result<(), Refusal> {
    for field in fields {
        match (field.kind, run.value(&field.name)) {
            (Kind::Quantity { min, max }, Some(Value::Whole(it))) if (min..=max).contains(it) => {}
            (Kind::Quantity { .. }, Some(value)) => drop(field.read(&value.to_string())?),
            _ => {}
        }
    }
    Ok(())
}

fn as_reported(score: Decimal, run: &Stats) -> Assessment {
    let mut breakdown = Breakdown::default();
    breakdown.add("Score", String::new(), score);
    Assessment {
        breakdown,
        basis: Basis::Reported,
        suspicion: suspicion(run),
        ..Assessment::default()
    }
}

/// A reported score would hide the change, so it is worked out afresh.
fn suppose(run: &Stats, change: &Stats) -> Result<Supposed, Refusal> {
    let change = wording::with_win(change.clone());
    Ok(Supposed { stats: run.clone().with(SCORE, None).overlaid(&change), doubt: None })
}

fn score(formula: &Formula, fields: &[Field], run: &Stats) -> Result<Assessment, Refusal> {
    let breakdown = formula.itemise(run, fields).map_err(|it| Refusal::new(formula.explain(it)))?;
    let is_left_out = |field: &&Field| {
        matches!(field.kind, Kind::Number { .. } | Kind::Quantity { .. })
            && run.value(&field.name).is_none()
            && formula.uses(&field.name)
    };
    let left_out = fields.iter().filter(is_left_out).map(|field| format!("`{}`", field.name));
    let left_out = Some(text::list(left_out, "and")).filter(|names| !names.is_empty());
    let notes =
        Vec::from_iter(left_out.map(|names| format!("Not given, so counted as 0: {names}.")));
    Ok(Assessment { breakdown, notes, suspicion: suspicion(run), ..Assessment::default() })
}

fn suspicion(run: &Stats) -> Option<String> {
    let fewest = Decimal::from(i64::from(run.value(WON) == Some(&Value::Flag(true))));
    let turns = run.value(TURNS).and_then(Value::number).filter(|&turns| turns < fewest);
    turns.map(|turns| format!("It can't have taken {turns} turns."))
}

/// Figures to try, since a formula may have no value for some.
fn examples(game: &Game) -> Vec<String> {
    let listed = game.own.as_ref().map(|own| figures::Listed(&own.rules.figures).to_string());
    let template = Template::VARIANTS.iter().find(|it| Some(it.figures()) == listed.as_deref());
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
    template.map(|template| template.example().to_owned()).into_iter().chain(made_up).collect()
}
