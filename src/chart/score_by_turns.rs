//! What a win scores at each turn count, against the board's best.

use anyhow::Result;
use plotters::prelude::{Color, Rectangle};

use super::canvas::{self, BACKGROUND, Canvas, GOLD, INK, MINT, MUTED, Mark, Plot, SKY, TEXT_SIZE};

const RUN: Mark = Mark::Diamond(GOLD);
const WHAT_IF: Mark = Mark::Dot(INK, 11);

/// Points are `(turns, score)`, and `top_scores` are `(rank, score)`.
pub fn score_by_turns(
    curve: &[(i64, i64)],
    run: Option<(i64, i64)>,
    what_ifs: &[(i64, i64)],
    top_scores: &[(i64, i64)],
) -> Result<Vec<u8>> {
    let points = || curve.iter().chain(&run).chain(what_ifs);
    let scores = || points().map(|&(_, score)| score as f64);
    // A score far above the curve would flatten it.
    let ceiling = 3.0 * scores().fold(0.0, f64::max);
    let mut top_scores = top_scores.to_vec();
    top_scores.retain(|&(_, score)| score as f64 <= ceiling);
    top_scores.sort_unstable();
    let across = canvas::span_of_amounts(points().map(|&(turns, _)| turns as f64));
    let up =
        canvas::span_of_amounts(scores().chain(top_scores.iter().map(|&(_, score)| score as f64)));
    let ranges = (across.start.max(0.0)..across.end, up.start.max(0.0)..up.end);

    let legend = [
        run.map(|_| (RUN, "This run")),
        what_ifs.first().map(|_| (WHAT_IF, "What if")),
        top_scores.first().map(|_| (Mark::Line(MINT), "Top scores")),
    ];
    let legend: Vec<_> = legend.into_iter().flatten().collect();
    canvas::render("Score by turns", &legend, |canvas| {
        let plot = canvas::axes(canvas, ranges, (6, &|turns| canvas::compact(*turns)), 90)?;
        let pixel =
            |&(turns, score): &(i64, i64)| plot.backend_coord(&(turns as f64, score as f64));
        let ranks = top_scores.iter().map(|&(rank, score)| (format!("#{rank}"), score));
        draw_levels(canvas, &plot, ranks)?;
        let mut curve = curve.to_vec();
        curve.sort_unstable();
        canvas::draw_line(canvas, curve.iter().map(pixel), SKY)?;
        for at in what_ifs.iter().map(pixel) {
            Mark::Dot(BACKGROUND, 14).draw(canvas, at)?;
            WHAT_IF.draw(canvas, at)?;
        }
        run.iter().try_for_each(|run| RUN.draw(canvas, pixel(run)))
    })
}

/// What one way of winning scores, and the last turn on which that is enough.
pub struct Deadline {
    pub label: String,
    pub curve: Vec<(i64, i64)>,
    pub last_turn: i64,
}

/// The same chart for a game in progress, from turn `now` on, with up to three ways of winning.
pub fn pace(deadlines: &[Deadline], now: i64, goal: i64) -> Result<Vec<u8>> {
    // A very early win would score enough to flatten the rest.
    let shown = |deadline: &Deadline| -> Vec<(i64, i64)> {
        deadline.curve.iter().copied().filter(|&(_, score)| score <= 2 * goal).collect()
    };
    let points: Vec<_> = deadlines.iter().flat_map(shown).chain([(now, goal)]).collect();
    let across = canvas::span_of_amounts(points.iter().map(|&(turns, _)| turns as f64));
    // From nothing, which leaves room below the goal for the word "Now".
    let up = 0.0..canvas::span_of_amounts(points.iter().map(|&(_, score)| score as f64)).end;
    let ranges = (across.start.max(0.0)..across.end, up);

    let ways = || deadlines.iter().zip([SKY, GOLD, INK]);
    let legend: Vec<_> = ways().map(|(way, colour)| (Mark::Line(colour), &*way.label)).collect();
    canvas::render("Score by the turn of the win", &legend, |canvas| {
        let plot = canvas::axes(canvas, ranges, (6, &|turns| canvas::compact(*turns)), 110)?;
        let pixel = |(turns, score): (i64, i64)| plot.backend_coord(&(turns as f64, score as f64));
        draw_now(canvas, &plot, pixel((now, goal)).0)?;
        draw_levels(canvas, &plot, [("Goal".to_owned(), goal)].into_iter())?;
        for (way, colour) in ways() {
            canvas::draw_line(canvas, shown(way).into_iter().map(pixel), colour)?;
            Mark::Dot(BACKGROUND, 14).draw(canvas, pixel((way.last_turn, goal)))?;
            Mark::Dot(colour, 11).draw(canvas, pixel((way.last_turn, goal)))?;
        }
        Ok(())
    })
}

/// An upright line at the present turn, which has no score yet.
fn draw_now(canvas: &Canvas, plot: &Plot, x: i32) -> Result<()> {
    let up = plot.plotting_area().get_pixel_range().1;
    canvas.draw(&Rectangle::new([(x - 2, up.start), (x + 2, up.end)], MUTED.filled()))?;
    canvas::write(canvas, "Now", (MUTED, TEXT_SIZE), (x + 12, up.end - 24))
}

/// Dashed lines at labelled scores. Leaves out one whose label would touch an earlier one's.
fn draw_levels(
    canvas: &Canvas,
    plot: &Plot,
    levels: impl Iterator<Item = (String, i64)>,
) -> Result<()> {
    let across = plot.plotting_area().get_pixel_range().0;
    let mut taken: Vec<i32> = Vec::new();
    for (label, score) in levels {
        let (_, y) = plot.backend_coord(&(plot.x_range().start, score as f64));
        if taken.iter().any(|other| (other - y).abs() < TEXT_SIZE - 4) {
            continue;
        }
        taken.push(y);
        for x in across.clone().step_by(24) {
            canvas.draw(&Rectangle::new(
                [(x, y - 1), ((x + 14).min(across.end), y + 2)],
                MINT.filled(),
            ))?;
        }
        canvas::write(canvas, &label, (MINT, TEXT_SIZE), (across.end + 10, y))?;
    }
    Ok(())
}
