//! A player's runs over time, and their best so far.

use std::collections::BTreeSet;

use anyhow::Result;

use super::canvas::{self, GOLD, Mark, SKY};
use crate::text::date;
use crate::time::{DAY, Moment};

/// `runs` are `(Unix time, score)`, in time order.
pub fn progress(title: &str, runs: &[(i64, f64)]) -> Result<Vec<u8>> {
    let runs: Vec<(f64, f64)> =
        runs.iter().map(|&(time, score)| (time as f64 / DAY as f64, score)).collect();
    // Six days or more, so that every label is a different day.
    let days = canvas::span(runs.iter().map(|run| run.0), 6.0);
    let scores = canvas::span_of_amounts(runs.iter().map(|run| run.1));
    let format = if days.end - days.start > 300.0 { "%b ’%y" } else { "%-d %b" };
    let label = |day: &f64| {
        date::utc(Moment::from_unix((day * DAY as f64).round() as i64)).strftime(format).to_string()
    };
    let radius = match runs.len() {
        ..=40 => 11,
        41..=400 => 6,
        _ => 3,
    };

    let legend = [(Mark::Dot(SKY, 10), "Runs"), (Mark::Line(GOLD), "Best so far")];
    canvas::render(title, &legend, |canvas| {
        let plot = canvas::axes(canvas, (days, scores), (5, &label), 64)?;
        let pixels = || runs.iter().map(|run| plot.backend_coord(run));
        // Dots that would hide each other are drawn once, which bounds the work.
        let dots: BTreeSet<_> = pixels().map(|(x, y)| (x - x % 2, y - y % 2)).collect();
        let right = plot.plotting_area().get_pixel_range().0.end;
        dots.into_iter().try_for_each(|at| Mark::Dot(SKY, radius).draw(canvas, at))?;
        // Last, so that a cloud of runs can't hide it.
        canvas::draw_line(canvas, best_so_far(pixels(), right).into_iter(), GOLD)
    })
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
