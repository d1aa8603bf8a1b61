//! A look-up's groups by day, week, month or year, as a line.

use anyhow::Result;

use super::canvas::{self, Mark, SKY};
use crate::text::date;
use crate::time::{DAY, Moment};

/// More dots than this would hide the line.
const MAX_DOTS: usize = 40;

pub struct Series {
    /// In order.
    pub points: Vec<(Moment, f64)>,
    /// The most days from one period to the next.
    pub step: i64,
    /// Whether a period that has no point counts as 0.
    pub gaps_are_zero: bool,
}

impl Series {
    /// In days, and down to zero on either side of a gap.
    fn line(&self) -> Vec<(f64, f64)> {
        let mut line: Vec<(f64, f64)> = Vec::new();
        for &(moment, value) in &self.points {
            let (day, step) = ((moment.unix() / DAY) as f64, self.step as f64);
            if let Some(&(before, _)) =
                line.last().filter(|last| self.gaps_are_zero && day - last.0 > step)
            {
                let middle = before.midpoint(day);
                line.extend([((before + step).min(middle), 0.0), ((day - step).max(middle), 0.0)]);
            }
            line.push((day, value));
        }
        line
    }
}

pub fn series(title: &str, series: &Series) -> Result<Vec<u8>> {
    let line = series.line();
    let across = canvas::span(line.iter().map(|point| point.0), 4.0);
    let up = canvas::span_of_amounts(line.iter().map(|point| point.1).chain([0.0]));
    let format = if across.end - across.start > 150.0 { "%b %Y" } else { "%-d %b" };
    let label =
        |day: &f64| date::utc(Moment::from_unix(*day as i64 * DAY)).strftime(format).to_string();
    let lowest = line.iter().map(|point| point.1).fold(0.0, f64::min);
    canvas::render(title, &[], |canvas| {
        let plot = canvas::axes(canvas, (across, lowest..up.end), (4, &label), 70)?;
        canvas::draw_line(canvas, line.iter().map(|point| plot.backend_coord(point)), SKY)?;
        for &(moment, value) in series.points.iter().filter(|_| series.points.len() <= MAX_DOTS) {
            Mark::Dot(SKY, 8)
                .draw(canvas, plot.backend_coord(&((moment.unix() / DAY) as f64, value)))?;
        }
        Ok(())
    })
}
