//! What must hold for any input to each of our parsers. From the repository's root:
//!
//! ```sh
//! mkdir -p fuzz/corpus/morgue
//! cargo +nightly fuzz run -s none morgue fuzz/corpus/morgue tests/fixtures/morgues
//! ```

use crate::commands::ButtonId;
use crate::formats::bundle::{self, Content, Contents};
use crate::formats::sheet::{self, Given, Item, Row, Sheet};
use crate::games::{self, dcss, own};
use crate::text::{date, duration, number, when};
use crate::{query, scoring, time};

pub fn morgue(file: &[u8]) {
    let Ok(game) = dcss::read_named_game(file, "") else { return };
    game.check();
    if let Ok(run) = game.stats() {
        drop(dcss::plan::score_at(&run, 40_000));
    }
}

/// The prefix makes every input a logfile.
pub fn logfile(file: &[u8]) {
    let file = [b"v=0.33:name=A:", file].concat();
    drop(dcss::read_games(&file[..], "", |game| drop(game.map(|game| game.check()))));
}

/// Any game's own file, alone or packed, is refused or gives runs that can be scored or refused.
/// `tests/fixtures/games` has a file of each game to start from.
pub fn game_file(file: &[u8]) {
    let games = own::of_templates();
    drop(Contents::of(games, games::built_in(), std::io::Cursor::new(file)));
    for game in games {
        // Without being recognised, so that every input reaches a parser.
        drop(bundle::read_one_run(game, "", file));
        let seed = String::from_utf8_lossy(file);
        assert!(game.is_same_seed(&seed, &seed));
        for found in bundle::runs_in(game, "", file).unwrap_or_default() {
            let Ok(Content::Recorded { parsed, .. }) = found.content else { continue };
            (game.label)(&parsed.stats);
            if let Ok(result) = game.assess(&parsed.stats, None) {
                assert_eq!(game.by_score().figure(game.score_key(&result)), result.total());
            }
        }
    }
}

/// Whatever is imported can be scored or refused, and comes back from an export.
pub fn sheet(file: &[u8]) {
    let Some(rows) = import(file) else { return };
    let mut writer = sheet::Writer::new(games::built_in(), Vec::new()).unwrap();
    for row in &rows {
        drop(row.game.assess(&row.stats, row.weights.as_ref()));
        writer.write(row).unwrap();
    }
    // A logfile's rows, which all have fingerprints, hold more than a sheet does.
    if rows.iter().all(|row| row.fingerprint.is_none()) {
        assert_eq!(import(&writer.finish().unwrap()), Some(rows));
    }
}

fn import(file: &[u8]) -> Option<Vec<Row>> {
    let mut sheet =
        Sheet::open(games::built_in(), &Given::default(), "", std::io::Cursor::new(file)).ok()?;
    let items: Vec<Item> = sheet.items().unwrap().map(Result::unwrap).collect();
    assert_eq!(items.len() as u64, sheet.survey.rows);
    let good = |item| {
        if let Item::Row(row) = item {
            Some(Row { line: 0, uncounted: Vec::new(), ..*row })
        } else {
            None
        }
    };
    Some(items.into_iter().filter_map(good).collect())
}

pub fn number(text: &str) {
    number::split_list(text);
    drop(number::read_whole(text));
    drop(games::training::Goal::read(text));
    for field in games::built_in().iter().flat_map(|game| &game.fields) {
        if let Ok(value) = field.read(text) {
            assert_eq!(field.read(&field.spell(&value)), Ok(value));
        }
    }
}

pub fn time(text: &str) {
    drop(duration::read(text));
    drop(date::read_month(text, time::Moment::from_unix(1_800_000_000)));
    let now = time::Moment::from_unix(1_800_000_000);
    let zone = when::zone_in(text).unwrap_or("UTC".into());
    for edge in [when::Edge::Start, when::Edge::End] {
        if let Ok(moment) = (when::Reader { now, from: now, zone: "UTC" }).read(text, edge) {
            when::show(moment, &zone, edge);
        }
    }
    if let Ok(reading) = date::read(text, date::order_shown_by(text)) {
        let again = date::read(&date::spell(reading.moment), None);
        assert_eq!(again.map(|again| again.moment), Ok(reading.moment));
    }
}

pub fn button(id: &str) {
    if let Some(press) = ButtonId::parse(id) {
        assert_eq!(ButtonId::parse(&press.to_string()), Some(press));
    }
}

/// Any query is refused or put into words, and conditions are read again from their stored text.
pub fn query(text: &str) {
    if let Ok(query::Query { lookup, .. }) = query::Query::parse(&dcss::GAME, text) {
        query::words::show(&lookup.show, lookup.rows);
        let stats =
            dcss::GAME.read([("won", "yes"), ("runes", "3"), ("turns", "50k"), ("species", "Mi")]);
        let (stats, ended) = (&stats.expect("a run"), Some(time::Moment::from_unix(0)));
        let run = scoring::Played {
            stats,
            score: 1.into(),
            player: "Ann",
            source: None,
            started: None,
            ended,
        };
        let mut evaluator =
            query::RunEvaluator::new(&lookup).expect("every fact can be asked of a run");
        evaluator.add(1, &run);
        evaluator.finish(query::Window::first(10)).expect("one run is within every limit");
    }
    query::Completer::of_lookup(&dcss::GAME, text).finish(&[]);
    if let Ok(tidy) = query::tidy(text) {
        query::dates::settle(
            &query::Vocabulary::of(&dcss::GAME),
            &tidy,
            time::Moment::from_unix(0),
        );
        query::HeldNames::new(&dcss::GAME).spell_out(&tidy);
    }
    for game in games::built_in().iter() {
        if let Ok(conditions) = query::Conditions::parse(game, text) {
            let again = query::Conditions::parse(game, &conditions.text);
            assert_eq!(again.map(|again| again.words()), Ok(conditions.words()));
        }
    }
}

/// A formula, then a run's figures, then a list of figures, a line each. Whatever is scored fits a
/// board exactly, and the run is read as an xlogfile's line too.
pub fn formula(text: &str) {
    let mut lines = text.split('\n');
    let (formula, run) = (lines.next().map(str::to_owned), lines.next().unwrap_or("a=7 b=0.5"));
    let figures = lines.next().unwrap_or("a, b, c, won: yes/no, t: time, death: text").to_owned();
    let draft = own::Draft { name: Some("A".into()), figures: Some(figures), formula, best: None };
    let Ok(game) = draft.create(None) else { return };
    own::typed::complete(&game, run);
    for figures in [run, &game.example] {
        let Ok(stats) = own::typed::read(&game, figures) else { continue };
        (game.label)(&stats);
        let Ok(result) = game.assess(&stats, None) else { continue };
        assert_eq!(game.by_score().figure(game.score_key(&result)), result.total());
        for ranking in &game.figure_rankings {
            ranking.key(&stats, &result).map(|key| ranking.show(key));
        }
    }
    let (games, log) = (scoring::Catalogue::new([game.into()]), format!("name=A:a=1:{run}"));
    if let Ok(mut sheet) = Sheet::open(&games, &Given::default(), "", std::io::Cursor::new(log)) {
        sheet.items().unwrap().for_each(drop);
    }
}
