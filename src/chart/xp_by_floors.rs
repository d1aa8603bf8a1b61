//! A plan's XP after each floor.

use anyhow::Result;

use super::canvas::{self, GOLD, MINT, Mark, SKY};

const GOAL: Mark = Mark::Diamond(GOLD);
const RESET: Mark = Mark::Dot(MINT, 9);
/// More marks than this would hide the line.
const MAX_RESETS: usize = 40;

/// `xp` begins before the first floor, and `resets` are positions in it.
pub fn xp_by_floors(xp: &[i64], resets: &[usize]) -> Result<Vec<u8>> {
    let floors = xp.len().saturating_sub(1);
    // Five floors or more, so that every label is a whole number.
    let across = 0.0..(floors as f64 * 1.03).max(5.0);
    let up = canvas::span_of_amounts(xp.iter().map(|&xp| xp as f64));
    let resets = if resets.len() <= MAX_RESETS { resets } else { &[] };
    let legend = [(Mark::Line(SKY), "XP"), (GOAL, "Goal"), (RESET, "Reset")];
    let legend = &legend[..if resets.is_empty() { 2 } else { 3 }];
    canvas::render("XP by floors played", legend, |canvas| {
        let ranges = (across, up.start.max(0.0)..up.end);
        let plot = canvas::axes(canvas, ranges, (6, &|floors| canvas::compact(*floors)), 64)?;
        let pixel = |floor: usize| plot.backend_coord(&(floor as f64, xp[floor] as f64));
        canvas::draw_line(canvas, (0..xp.len()).map(pixel), SKY)?;
        resets.iter().try_for_each(|&floor| RESET.draw(canvas, pixel(floor)))?;
        GOAL.draw(canvas, pixel(floors))
    })
}
