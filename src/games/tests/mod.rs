//! What holds for every game, and the helpers that each game's tests share.

mod dungeoneering;
mod remaster;
mod rogue;

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use rust_decimal::Decimal;

use super::*;
use crate::scoring::{Answers, Assessment, Field, Kind, MOST_FILTERS, Value};

/// Reads options as they are typed in Discord: `levels:5 items:20`. An underscore in a value is a space.
pub fn typed(game: &Game, options: &str) -> Answers {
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
    assert_eq!(find("Rogue N").unwrap(), find("rogue").unwrap());
    assert_ne!(find("DCSS").unwrap(), find("rogue").unwrap());
    assert_eq!(find("Dungeoneering (remaster)").unwrap().key, "dungeoneering-remaster");
    assert!(find("chess").unwrap_err().to_string().contains("Use dcss, rogue"));
}

#[test]
fn every_description_is_usable() {
    for game in ALL {
        let names: BTreeSet<_> = game.fields.iter().map(|field| field.name).collect();
        assert_eq!(names.len(), game.fields.len(), "{}", game.key);
        assert!(game.filters.len() <= MOST_FILTERS);
        assert_eq!(game.ranking("score").unwrap().title, game.by_score().title);
        assert!(game.ranking("luck").unwrap_err().to_string().contains("ranks by score"));
        assert!(ranked(game, game.example)[0].is_some(), "{}", game.key);
        assess(game, game.example).possible().unwrap();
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
        Kind::Flag => within(0, 1),
        Kind::Count { min, max } | Kind::Quantity { min, max } | Kind::Decimal { min, max } => {
            within(min, max)
        }
        Kind::Minutes { max } => within(0, max),
        Kind::Duration => "[1-9][0-9]{0,5}s".boxed(),
        Kind::Choice(choices) => prop::sample::select(choices).prop_map(str::to_owned).boxed(),
        Kind::Text { .. } => "[a-z*]{1,9}".boxed(),
        Kind::Named { usual, .. } => prop::sample::select(usual()).boxed(),
    };
    let value = text.prop_map(move |text| field.read(&text).unwrap());
    if field.required {
        value.prop_map(Some).boxed()
    } else {
        prop::option::weighted(0.4, value).boxed()
    }
}

fn any_answers(game: &'static Game) -> impl Strategy<Value = Answers> {
    let values: Vec<_> = game.fields.iter().copied().map(any_value).collect();
    values.prop_map(|values| {
        let mut run = Answers::default();
        for (field, value) in game.fields.iter().zip(values) {
            value.into_iter().for_each(|value| run.insert(field.name, value));
        }
        run
    })
}

fn any_run_and_change() -> impl Strategy<Value = (&'static Game, Answers, Answers)> {
    prop::sample::select(ALL)
        .prop_flat_map(|game| (Just(game), any_answers(game), any_answers(game)))
}

proptest! {
    #![proptest_config(crate::text::seeded_cases(400))]

    #[test]
    fn the_lines_add_up_to_a_stated_total_that_can_be_ranked((game, run, _) in any_run_and_change()) {
        let Ok(result) = game.assess(&run, None) else { return Ok(()) };
        let sum: Decimal = result.breakdown.lines.iter().map(|line| line.points).sum();
        if let Some(Value::Whole(stated)) = run.value("score").or(run.value("total_xp")) {
            prop_assert_eq!(sum, Decimal::from(*stated));
        }
        prop_assert_eq!(game.by_score().key_of(sum).map(|key| game.by_score().figure(key)), Some(sum));
    }

    #[test]
    fn no_change_changes_nothing_and_any_change_is_answered((game, run, change) in any_run_and_change()) {
        if let Ok(revised) = (game.revise)(&run, &change) {
            drop(game.assess(&revised, None));
        }
        if let Ok(same) = (game.revise)(&run, &Answers::default()) {
            prop_assert_eq!(same, run);
        }
    }

    #[test]
    fn a_stored_run_reads_back((_, run, _) in any_run_and_change()) {
        prop_assert!(!run.is_empty() && Answers::default().is_empty());
        prop_assert_eq!(serde_json::from_str::<Answers>(&serde_json::to_string(&run).unwrap()).unwrap(), run);
    }

    #[test]
    fn no_field_panics_on_what_is_typed(text in "[-+0-9.,: kmhdse%é]{0,12}") {
        for field in ALL.iter().flat_map(|game| game.fields) {
            if let Ok(value) = field.read(&text) {
                prop_assert_eq!(field.read(&field.spell(&value)), Ok(value));
            }
        }
    }
}
