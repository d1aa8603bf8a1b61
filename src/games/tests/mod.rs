//! What holds for every game, and the helpers that each game's tests share.

mod dungeoneering;
mod remaster;
mod rogue;
mod supposing;
mod training;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};
use rust_decimal::Decimal;

use super::*;
use crate::scoring::{Assessment, Field, Game, Kind, MAX_FILTERS, Stats, Value};
use crate::text;

/// Reads options as they are typed in Discord: `levels:5 items:20`. An underscore in a value is a space.
pub fn typed(game: &Game, options: &str) -> Stats {
    let pairs = options.split_whitespace().map(|option| option.split_once(':').unwrap());
    let pairs: Vec<_> = pairs.map(|(name, value)| (name, value.replace('_', " "))).collect();
    game.read(pairs.iter().map(|(name, value)| (*name, value.as_str()))).unwrap()
}

pub fn assess(game: &Game, options: &str) -> Assessment {
    game.assess(&typed(game, options), None).unwrap()
}

pub fn total(game: &Game, options: &str) -> i64 {
    assess(game, options).total().try_into().unwrap()
}

/// Why the options can't be submitted.
pub fn refusal(game: &Game, options: &str) -> String {
    let run = typed(game, options);
    let result = game.assess(&run, None).and_then(Assessment::possible);
    result.and_then(|result| game.require_rankable(&run, &result)).unwrap_err().to_string()
}

/// Each line as `term (detail) points`.
pub fn lines(result: &Assessment) -> Vec<String> {
    let lines = result.breakdown.lines.iter();
    lines
        .map(|line| format!("{} ({}) {}", line.term, line.detail, line.points.normalize()))
        .collect()
}

/// What each of the game's boards shows for the run.
pub fn ranked(game: &Game, options: &str) -> Vec<Option<String>> {
    let (run, result) = (typed(game, options), assess(game, options));
    game.rankings.iter().map(|board| Some(board.show(board.key(&run, &result)?))).collect()
}

/// The title of the board that each filter puts the run on.
pub fn filtered(game: &Game, options: &str) -> Vec<String> {
    let run = typed(game, options);
    game.filters.iter().filter_map(|filter| Some((filter.title)(&filter.value(&run)?))).collect()
}

pub type TableRow = BTreeMap<&'static str, &'static str>;

/// The rows of a file in `tests/fixtures/results`, whose README credits each.
pub fn table(file: &'static str) -> Vec<TableRow> {
    let mut rows = file.lines().map(|line| line.split('\t'));
    let header = rows.next().unwrap();
    rows.map(|row| header.clone().zip(row).collect()).collect()
}

/// The named columns of a row, as options.
pub fn options(row: &TableRow, columns: &str) -> String {
    columns.split(' ').map(|name| format!("{name}:{} ", row[name].replace(' ', "_"))).collect()
}

#[test]
fn a_game_is_found_by_its_key_or_title() {
    let find = |name| built_in().find(name);
    assert_eq!(find("Rogue N").unwrap(), find("rogue").unwrap());
    assert_ne!(find("DCSS").unwrap(), find("rogue").unwrap());
    assert_eq!(find("Dungeoneering (remaster)").unwrap().key, "dungeoneering-remaster");
    assert!(find("chess").unwrap_err().to_string().contains("Use dcss, rogue"));
}

#[test]
fn every_description_is_usable() {
    for game in built_in().iter() {
        let names: BTreeSet<_> = game.fields.iter().map(|field| &field.name).collect();
        assert_eq!(names.len(), game.fields.len(), "{}", game.key);
        assert!(game.filters.len() <= MAX_FILTERS);
        assert_eq!(game.ranking("score").unwrap().title, game.by_score().title);
        assert!(game.ranking("luck").unwrap_err().to_string().contains(" by score"));
        assert!(ranked(game, &game.example)[0].is_some(), "{}", game.key);
        assess(game, &game.example).possible().unwrap();
        assert!(refusal(game, "").contains("is missing"));
        assert!(game.read([("luck", "1")]).unwrap_err().to_string().contains("isn't an option"));
    }
}

fn any_value(field: Field) -> BoxedStrategy<Option<Value>> {
    let within = |min: i64, max: i64| {
        let numbers = prop_oneof![Just(min), Just(max), min..=max, min..=max.min(100_000)];
        numbers.prop_map(|number| number.to_string()).boxed()
    };
    let text = match field.kind {
        Kind::Number { most } => within(-most, most),
        Kind::Flag => within(0, 1),
        Kind::Count { min, max } | Kind::Quantity { min, max } | Kind::Decimal { min, max } => {
            within(min, max)
        }
        Kind::Minutes { max } => within(0, max),
        Kind::Duration | Kind::PreciseDuration => "[1-9][0-9]{0,5}s".boxed(),
        Kind::Choice(choices) => prop::sample::select(choices).prop_map(str::to_owned).boxed(),
        Kind::Text { .. } => "[a-z*]{1,9}".boxed(),
        Kind::Named { usual, .. } => prop::sample::select(usual()).boxed(),
    };
    let required = field.required;
    let value = text.prop_map(move |text| field.read(&text).unwrap());
    if required { value.prop_map(Some).boxed() } else { prop::option::weighted(0.4, value).boxed() }
}

fn any_answers(game: Arc<Game>) -> impl Strategy<Value = Stats> {
    let values: Vec<_> = game.fields.iter().cloned().map(any_value).collect();
    values.prop_map(move |values| {
        let mut run = Stats::default();
        for (field, value) in game.fields.iter().zip(values) {
            value.into_iter().for_each(|value| run.insert(&field.name, value));
        }
        run
    })
}

/// Holds each game to a rule on a hundred cases that it takes. Random figures often contradict one
/// another, so a case may be rejected, but a game that refuses nearly all of them fails.
fn holds_for_every_game(rule: impl Fn(&Game, Stats, Stats) -> TestCaseResult) {
    for game in built_in().iter() {
        let config = ProptestConfig { max_global_rejects: 2_000, ..text::seeded_cases(100) };
        let cases = (any_answers(game.clone()), any_answers(game.clone()));
        let outcome = TestRunner::new(config).run(&cases, |(run, change)| rule(game, run, change));
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", game.key));
    }
}

fn taken<T>(answer: Result<T, impl ToString>) -> Result<T, TestCaseError> {
    answer.map_err(|refusal| TestCaseError::reject(refusal.to_string()))
}

const STATED_TOTALS: [&str; 2] = ["score", "total_xp"];

fn adds_up(game: &Game, run: &Stats) -> TestCaseResult {
    let result = taken(game.assess(run, None))?;
    let sum: Decimal = result.breakdown.lines.iter().map(|line| line.points).sum();
    if let Some(Value::Whole(stated)) = STATED_TOTALS.iter().find_map(|name| run.value(name)) {
        prop_assert_eq!(sum, Decimal::from(*stated));
    }
    let board = game.by_score();
    prop_assert_eq!(board.key_of(sum).map(|key| board.figure(key)), Some(sum));
    Ok(())
}

#[test]
fn the_lines_add_up_to_a_stated_total_that_can_be_ranked() {
    holds_for_every_game(|game, run, _| adds_up(game, &run));
}

#[test]
fn no_change_changes_nothing() {
    holds_for_every_game(|game, run, _| {
        taken(game.assess(&run, None))?;
        prop_assert_eq!((game.revise)(&run, &Stats::default()), Ok(run));
        Ok(())
    });
}

#[test]
fn a_change_takes_effect_and_the_run_still_adds_up() {
    holds_for_every_game(|game, run, change| {
        let revised = taken((game.revise)(&run, &change))?;
        for field in game.fields.iter().filter(|field| change.value(&field.name).is_some()) {
            prop_assert_eq!(
                revised.value(&field.name),
                change.value(&field.name),
                "{}",
                field.name
            );
        }
        adds_up(game, &revised)
    });
}

proptest! {
    #![proptest_config(text::seeded_cases(400))]

    #[test]
    fn a_stored_run_reads_back(run in prop::sample::select(built_in().to_vec()).prop_flat_map(any_answers)) {
        prop_assert!(!run.is_empty() && Stats::default().is_empty());
        prop_assert_eq!(serde_json::from_str::<Stats>(&serde_json::to_string(&run).unwrap()).unwrap(), run);
    }

    #[test]
    fn no_field_panics_on_what_is_typed(text in "[-+0-9.,: kmhdse%é]{0,12}") {
        for field in built_in().iter().flat_map(|game| &game.fields) {
            if let Ok(value) = field.read(&text) {
                prop_assert_eq!(field.read(&field.spell(&value)), Ok(value));
            }
        }
    }
}
