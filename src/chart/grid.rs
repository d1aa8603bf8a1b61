//! What has been played and won, as tiles that are large enough for a phone.

use std::cmp::Reverse;
use std::iter::Sum;

use anyhow::Result;
use plotters::prelude::*;

use super::canvas::{self, BACKGROUND, Canvas, GOLD, GRID, INK, MUTED, Mark, SKY, WIDTH};
use crate::text::number;

const MARGIN: i32 = 20;
const TOP: i32 = 120;
const TILE_HEIGHT: i32 = 92;
const GAP: i32 = 6;
const TEXT_SIZE: i32 = 42;
/// With more than three lines of them, a tile stands for a whole row or column.
const MAX_COMBINATIONS: usize = 18;
const COMBINATIONS_ACROSS: usize = 6;
/// For the rows, and as many again for the columns.
const LINES_OF_HEADINGS: usize = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell {
    pub games: i64,
    pub wins: i64,
}

impl Sum for Cell {
    fn sum<I: Iterator<Item = Self>>(cells: I) -> Self {
        let add = |a: Self, b: Self| Self { games: a.games + b.games, wins: a.wins + b.wins };
        cells.fold(Self::default(), add)
    }
}

type Tile = (String, Cell);

/// `cells` has a list for each row.
pub fn grid(
    title: &str,
    rows: &[String],
    columns: &[String],
    cells: &[Vec<Cell>],
) -> Result<Vec<u8>> {
    let blocks = blocks(rows, columns, cells);
    let across = match blocks.len() {
        1 => COMBINATIONS_ACROSS,
        _ => rows.len().max(columns.len()).div_ceil(LINES_OF_HEADINGS),
    };
    let width = (WIDTH as i32 - 2 * MARGIN) / across as i32;
    let (mut placed, mut top) = (Vec::new(), TOP);
    for block in &blocks {
        for line in block.chunks(across) {
            let lefts = (MARGIN..).step_by(width as usize);
            placed.extend(line.iter().zip(lefts).map(|(tile, left)| (tile, (left, top))));
            top += TILE_HEIGHT;
        }
        top += MARGIN;
    }
    let legend = [(Mark::Square(GOLD), "Wins"), (Mark::Square(SKY), "Games, with no win yet")];
    canvas::render_at(top as u32, title, &legend, |canvas| {
        placed.into_iter().try_for_each(|(tile, corner)| draw_tile(canvas, tile, corner, width))
    })
}

/// The combinations that were played, best first. If they are many, every row and every column.
pub(super) fn blocks(rows: &[String], columns: &[String], cells: &[Vec<Cell>]) -> Vec<Vec<Tile>> {
    let mut played = Vec::new();
    for (row, cells) in rows.iter().zip(cells) {
        let of_row = columns.iter().zip(cells).filter(|(_, cell)| cell.games > 0);
        played.extend(of_row.map(|(column, &cell)| (format!("{row}{column}"), cell)));
    }
    if played.len() <= MAX_COMBINATIONS {
        played.sort_by_key(|(_, cell)| Reverse((cell.wins, cell.games)));
        return vec![played];
    }
    let of_rows = cells.iter().map(|row| row.iter().copied().sum());
    let of_columns = (0..columns.len()).map(|column| cells.iter().map(|row| row[column]).sum());
    vec![
        rows.iter().cloned().zip(of_rows).collect(),
        columns.iter().cloned().zip(of_columns).collect(),
    ]
}

fn draw_tile(canvas: &Canvas, (name, cell): &Tile, (x, y): (i32, i32), width: i32) -> Result<()> {
    let (fill, inks, amount) = match *cell {
        Cell { games: 0, .. } => (BACKGROUND, [MUTED; 2], String::new()),
        Cell { games, wins: 0 } => (GRID, [INK, SKY], brief(games)),
        Cell { wins, .. } => (GOLD, [BACKGROUND; 2], brief(wins)),
    };
    let corners = [(x, y), (x + width - GAP, y + TILE_HEIGHT - GAP)];
    canvas.draw(&Rectangle::new(corners, fill.filled()))?;
    if cell.games == 0 {
        canvas.draw(&Rectangle::new(corners, GRID.stroke_width(2)))?;
    }
    for ((text, ink), middle) in [name, &amount].into_iter().zip(inks).zip([y + 23, y + 63]) {
        let left = x + (width - GAP - canvas::width(text, TEXT_SIZE)) / 2;
        canvas::write(canvas, text, (ink, TEXT_SIZE), (left, middle))?;
    }
    Ok(())
}

/// A tile has room for three figures.
fn brief(amount: i64) -> String {
    if amount < 1_000 { number::show(amount) } else { format!("{}k", amount / 1_000) }
}
