//! A grid of what has been played and won.

use anyhow::Result;
use plotters::prelude::*;

use super::canvas::{self, BACKGROUND, GOLD, GRID, MUTED, Mark, SKY, WIDTH};

const LEFT: i32 = 66;
const TOP: i32 = 172;
const TEXT_SIZE: i32 = 26;

#[derive(Debug, Clone, Copy, Default)]
pub struct Cell {
    pub games: i64,
    pub wins: i64,
}

/// `cells` has a list for each row. A heading is gold if its row or column has a win.
pub fn grid(
    title: &str,
    rows: &[String],
    columns: &[String],
    cells: &[Vec<Cell>],
) -> Result<Vec<u8>> {
    let size = (WIDTH as i32 - LEFT - 16) / columns.len().max(1) as i32;
    let legend = [(Mark::Square(GOLD), "Wins"), (Mark::Dot(SKY, 8), "Played")];
    let height = TOP + size * rows.len() as i32 + 20;
    canvas::render_at(height as u32, title, &legend, |canvas| {
        let centred = |text: &str, colour, (x, y): (i32, i32)| {
            let left = x - canvas::width(text, TEXT_SIZE) / 2;
            canvas::write(canvas, text, (colour, TEXT_SIZE), (left, y))
        };
        let colour = |is_won| if is_won { GOLD } else { MUTED };
        let middle = |start: i32, index: usize| start + size * index as i32 + size / 2;
        for (column, name) in columns.iter().enumerate() {
            // On two lines by turns, since neighbours would touch.
            let at = (middle(LEFT, column), TOP - if column % 2 == 0 { 46 } else { 18 });
            centred(name, colour(cells.iter().any(|row| row[column].wins > 0)), at)?;
        }
        for (row, (name, cells)) in rows.iter().zip(cells).enumerate() {
            let y = middle(TOP, row);
            centred(name, colour(cells.iter().any(|cell| cell.wins > 0)), (LEFT / 2 + 4, y))?;
            for (column, cell) in cells.iter().enumerate() {
                let (x, half) = (middle(LEFT, column), size / 2 - 1);
                let fill = if cell.wins > 0 { GOLD } else { GRID };
                canvas.draw(&Rectangle::new(
                    [(x - half, y - half), (x + half, y + half)],
                    fill.filled(),
                ))?;
                match cell.wins {
                    0 if cell.games > 0 => Mark::Dot(SKY, 6).draw(canvas, (x, y))?,
                    0 => {}
                    1..=9 => centred(&cell.wins.to_string(), BACKGROUND, (x, y))?,
                    _ => centred("+", BACKGROUND, (x, y))?,
                }
            }
        }
        Ok(())
    })
}
