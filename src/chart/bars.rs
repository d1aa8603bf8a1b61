//! A bar for each group of a look-up.

use anyhow::Result;
use plotters::prelude::*;

use super::canvas::{self, INK, MUTED, SKY, WIDTH};
use crate::text::clip;

const TOP: i32 = 84;
const ROW: i32 = 48;
const TEXT_SIZE: i32 = 32;
const MAX_LABEL_LENGTH: usize = 20;
const MARGIN: i32 = 24;

pub struct Bar {
    pub label: String,
    pub length: f64,
    /// Its length as it is written beside it.
    pub figure: String,
}

pub fn bars(title: &str, bars: &[Bar]) -> Result<Vec<u8>> {
    let height = TOP + ROW * bars.len() as i32 + MARGIN;
    canvas::render_at(height as u32, title, &[], |canvas| {
        let label = |bar: &Bar| clip(&bar.label, MAX_LABEL_LENGTH);
        let widest = |text: &dyn Fn(&Bar) -> String| {
            bars.iter().map(|bar| canvas::width(&text(bar), TEXT_SIZE)).max().unwrap_or(0)
        };
        let left = MARGIN + widest(&label) + 16;
        let room = WIDTH as i32 - left - widest(&|bar| bar.figure.clone()) - 12 - MARGIN;
        let longest = bars.iter().map(|bar| bar.length).fold(f64::MIN_POSITIVE, f64::max);
        for (bar, middle) in bars.iter().zip((TOP + ROW / 2..).step_by(ROW as usize)) {
            let right = left + ((bar.length / longest * f64::from(room)) as i32).max(2);
            canvas::write(canvas, &label(bar), (INK, TEXT_SIZE), (MARGIN, middle))?;
            canvas
                .draw(&Rectangle::new([(left, middle - 17), (right, middle + 17)], SKY.filled()))?;
            canvas::write(canvas, &bar.figure, (MUTED, TEXT_SIZE), (right + 12, middle))?;
        }
        Ok(())
    })
}
