//! A player's runs over time, and their best so far.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;

use super::canvas::{self, GOLD, MINT, Mark, SKY};
use crate::scoring::Unit;
use crate::text::{date, duration};
use crate::time::{DAY, Moment};

/// Over fewer days, two labels could be the same day.
const MIN_DAYS: f64 = 6.0;
/// When the best is this many times a poor result, an even scale would flatten the rest.
const TOO_STEEP: f64 = 50.0;

#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub at: Moment,
    pub result: f64,
    pub won: bool,
}

/// Where each run is along one axis, and how a place on it reads.
pub(super) struct Axis {
    pub places: Vec<f64>,
    pub range: Range<f64>,
    pub label: Box<dyn Fn(&f64) -> String>,
}

/// `runs` are in time order. A better result is always higher.
pub fn progress(title: &str, unit: Unit, runs: &[Attempt]) -> Result<Vec<u8>> {
    let (across, up) = (time_axis(runs), result_axis(unit, runs));
    let radius = match runs.len() {
        ..=40 => 11,
        41..=400 => 6,
        _ => 3,
    };
    let wins = runs.iter().filter(|run| run.won).count();
    let win = if wins <= 40 { Mark::Diamond(MINT) } else { Mark::Dot(MINT, radius + 2) };
    let legend = [
        (wins > 0).then_some((win, "Wins")),
        (wins < runs.len())
            .then_some((Mark::Dot(SKY, 10), if wins > 0 { "Losses" } else { "Runs" })),
        Some((Mark::Line(GOLD), "Best so far")),
    ];
    canvas::render(title, &Vec::from_iter(legend.into_iter().flatten()), |canvas| {
        let ranges = (across.range, up.range);
        let plot = canvas::axes_labelled(canvas, ranges, (5, &across.label), &up.label, 64)?;
        let points = across.places.iter().zip(&up.places);
        let pixels = Vec::from_iter(points.map(|(&x, &y)| plot.backend_coord(&(x, y))));
        // Marks that would hide each other are drawn once, which bounds the work.
        let marks = |won: bool| -> BTreeSet<_> {
            let wanted = pixels.iter().zip(runs).filter(|(_, run)| run.won == won);
            wanted.map(|(&(x, y), _)| (x - x % 2, y - y % 2)).collect()
        };
        marks(false).into_iter().try_for_each(|at| Mark::Dot(SKY, radius).draw(canvas, at))?;
        let last = pixels.last().map_or(0, |&(x, _)| x);
        canvas::draw_line(canvas, best_so_far(pixels.iter().copied(), last).into_iter(), GOLD)?;
        marks(true).into_iter().try_for_each(|at| win.draw(canvas, at))
    })
}

/// By date, with no label after the last run. The runs of a few days go one after another instead.
pub(super) fn time_axis(runs: &[Attempt]) -> Axis {
    let days = Vec::from_iter(runs.iter().map(|run| run.at.unix() as f64 / DAY as f64));
    let (first, last) = (days.first().copied().unwrap_or(0.0), days.last().copied().unwrap_or(0.0));
    if last - first < MIN_DAYS {
        let count = runs.len() as f64;
        let label = move |place: &f64| match place.fract() == 0.0 && (1.0..=count).contains(place) {
            true => ordinal(*place as i64),
            false => String::new(),
        };
        let places = Vec::from_iter((1..=runs.len()).map(|place| place as f64));
        let range = canvas::span(places.iter().copied(), 1.0);
        return Axis { places, range, label: Box::new(label) };
    }
    let format = if last - first > 300.0 { "%b ’%y" } else { "%-d %b" };
    let label = move |day: &f64| match *day <= last {
        true => date::utc(Moment::from_unix(*day as i64 * DAY)).strftime(format).to_string(),
        false => String::new(),
    };
    let room = (last - first) * 0.03;
    Axis { places: days, range: first - room..last + room, label: Box::new(label) }
}

fn ordinal(place: i64) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

pub(super) fn result_axis(unit: Unit, runs: &[Attempt]) -> Axis {
    let results = runs.iter().map(|run| run.result);
    let suffix = if unit.suffix().is_empty() { " pts" } else { unit.suffix() };
    let amount = move |value: f64| canvas::compact(value) + suffix;
    let sign = if matches!(unit, Unit::Points { .. } | Unit::SecondsLasted) { 1.0 } else { -1.0 };
    let places = Vec::from_iter(results.clone().map(|result| sign * result));
    if unit.is_time() {
        // Six seconds or more, so that every label is a different time.
        let range = canvas::span(places.iter().copied(), 6.0);
        let label = move |place: &f64| duration::show((sign * place).max(0.0).round() as i64);
        return Axis { places, range, label: Box::new(label) };
    }
    let mut sorted = places.clone();
    sorted.sort_by(f64::total_cmp);
    let is_steep = sorted.last().is_some_and(|&best| {
        sorted[0] >= 0.0 && best > TOO_STEEP * sorted[sorted.len() / 4].max(1.0)
    });
    if !is_steep {
        let range = canvas::span_of_amounts(places.iter().copied());
        return Axis { places, range, label: Box::new(move |place| amount(sign * place)) };
    }
    let places = Vec::from_iter(results.map(|points| points.max(1.0).log10()));
    // Over three powers of ten, so that every label is one of them.
    let range = canvas::span(places.iter().copied(), 3.2);
    Axis { places, range, label: Box::new(move |power| amount(10_f64.powf(*power))) }
}

/// The corners of a staircase that ends at `right`. In pixels, a higher score is a smaller `y`.
pub(super) fn best_so_far(runs: impl Iterator<Item = (i32, i32)>, right: i32) -> Vec<(i32, i32)> {
    let mut corners: Vec<(i32, i32)> = Vec::new();
    for (x, y) in runs {
        match corners.last() {
            None => corners.push((x, y)),
            Some(&(_, best)) if y < best => corners.extend([(x, best), (x, y)]),
            Some(_) => {}
        }
    }
    corners.extend(corners.last().map(|&(_, best)| (right, best)));
    corners
}
