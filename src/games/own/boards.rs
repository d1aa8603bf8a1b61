//! How the runs of a server's own game are ranked, and named on its boards.

use super::formula::PLACES;
use super::phrases::{phrase, words};
use crate::scoring::{Best, CHOSEN_SEED, Definition, Field, Figure, FigureKind, Kind, Stats};
use crate::scoring::{Measure, Ranking, Unit};
use crate::text;

pub const WON: &str = "won";
pub const TURNS: &str = "turns";

const FIGURES_IN_A_LABEL: usize = 3;

pub fn by_score(rules: &Definition) -> Ranking {
    let is_time = rules.sole_figure().is_some_and(|figure| figure.kind == FigureKind::Time);
    let (title, unit) = match (rules.best, is_time) {
        (Best::Highest, false) => ("Top scores", Unit::Points { places: PLACES, suffix: "" }),
        (Best::Lowest, false) => ("Lowest scores", Unit::Penalty { places: PLACES }),
        (Best::Highest, true) => ("Longest", Unit::SecondsLasted),
        (Best::Lowest, true) => ("Fastest", Unit::PreciseSeconds),
    };
    Ranking { unit, takes: "runs that can be scored".into(), ..Ranking::score(title, PLACES, "") }
}

/// `gold` ranks by a figure in its usual direction, and `-gold` in the other.
pub fn by_figures(rules: &Definition) -> Vec<Ranking> {
    let has_wins = rules.has(WON, FigureKind::Flag);
    let (mut usual, mut reversed) = (Vec::new(), Vec::new());
    for figure @ Figure { name, kind, .. } in &rules.figures {
        let is_score = rules.sole_figure() == Some(figure);
        let is_race = !is_score && (*kind == FigureKind::Time || name == TURNS);
        let lowest_first = is_race || (is_score && rules.best == Best::Lowest);
        match kind {
            FigureKind::Text => {}
            _ if rules.reported_score() == Some(name) => {}
            FigureKind::Flag => usual.push(by_flag(name)),
            FigureKind::Number | FigureKind::Time => {
                // The quickest game of all is one that is given up at once.
                usual.push(by_amount(figure, lowest_first, is_race && has_wins));
                let other = by_amount(figure, !lowest_first, false);
                reversed.push(Ranking { name: format!("-{name}").into(), ..other });
            }
        }
    }
    usual.retain(|ranking| ranking.name != by_score(rules).name);
    usual.into_iter().chain(reversed).collect()
}

fn by_amount(Figure { name, kind, .. }: &Figure, lowest_first: bool, only_wins: bool) -> Ranking {
    let (extreme, unit) = match (kind, lowest_first) {
        (FigureKind::Time, true) => ("Shortest", Unit::PreciseSeconds),
        (FigureKind::Time, false) => ("Longest", Unit::SecondsLasted),
        (_, true) if name == TURNS => ("Fewest", Unit::Penalty { places: PLACES }),
        (_, true) => ("Lowest", Unit::Penalty { places: PLACES }),
        (_, false) => ("Most", Unit::Points { places: PLACES, suffix: "" }),
    };
    let (among, runs) = if only_wins { (" in a win", "wins") } else { ("", "runs") };
    Ranking {
        name: name.clone().into(),
        title: format!("{extreme} {}{among}", words(name)).into(),
        unit,
        measure: Measure::Figure { name: name.clone(), only_if: only_wins.then(|| WON.to_owned()) },
        takes: format!("{runs} that give `{name}`").into(),
        split: None,
    }
}

fn by_flag(name: &str) -> Ranking {
    Ranking {
        name: name.to_owned().into(),
        title: text::capitalise(&words(name)).into(),
        unit: Unit::Yes,
        measure: Measure::Figure { name: name.to_owned(), only_if: Some(name.to_owned()) },
        takes: format!("runs with `{name}=yes`").into(),
        split: None,
    }
}

/// `won · 8,200 gold · depth 9`. The score is shown beside it, so a run with no more has no label.
pub fn label(fields: &[Field], score: Option<&str>, run: &Stats) -> String {
    let is_flag = |field: &&Field| matches!(field.kind, Kind::Flag);
    let in_order = fields.iter().filter(is_flag).chain(fields.iter().filter(|it| !is_flag(it)));
    let others = in_order.filter(|field| Some(&*field.name) != score);
    let phrases = others.filter_map(|field| phrase(field, run)).take(FIGURES_IN_A_LABEL);
    let seed = if run.or_nothing(CHOSEN_SEED) { "chosen seed" } else { "" };
    text::dotted(phrases.chain([seed.to_owned()]))
}
