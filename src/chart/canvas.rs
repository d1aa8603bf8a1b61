//! What every chart shares: its size, colours, font, axes and encoding.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::text::clip;

// A phone shows this at two fifths of its size, so text and lines are large.
pub const WIDTH: u32 = 900;
pub const HEIGHT: u32 = 600;
pub const TEXT_SIZE: i32 = 34;
const TITLE_SIZE: i32 = 42;
const MARGIN: i32 = 24;
const LEGEND_MIDDLE: i32 = 86;

// The background is opaque, so Discord's theme changes nothing. The three accents differ in
// shape too, for readers who can't tell them apart.
pub const BACKGROUND: RGBColor = RGBColor(0x1e, 0x21, 0x28);
pub const GRID: RGBColor = RGBColor(0x36, 0x3b, 0x46);
pub const INK: RGBColor = RGBColor(0xf2, 0xf3, 0xf5);
pub const MUTED: RGBColor = RGBColor(0xb5, 0xba, 0xc4);
pub const SKY: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
pub const GOLD: RGBColor = RGBColor(0xff, 0xc1, 0x3d);
pub const MINT: RGBColor = RGBColor(0x5f, 0xd6, 0xa4);

pub type Canvas<'a> = DrawingArea<BitMapBackend<'a>, Shift>;
pub type Plot<'a> =
    ChartContext<'a, BitMapBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

#[derive(Clone, Copy)]
pub enum Mark {
    Dot(RGBColor, i32),
    Diamond(RGBColor),
    Line(RGBColor),
    Square(RGBColor),
}

impl Mark {
    pub fn draw(self, canvas: &Canvas, (x, y): (i32, i32)) -> Result<()> {
        let diamond = |size| [(x - size, y), (x, y - size), (x + size, y), (x, y + size)];
        match self {
            Self::Dot(colour, radius) => {
                canvas.draw(&Circle::new((x, y), radius, colour.filled()))?
            }
            Self::Diamond(colour) => {
                canvas.draw(&Polygon::new(diamond(23), BACKGROUND))?;
                canvas.draw(&Polygon::new(diamond(18), colour))?;
            }
            Self::Square(colour) => canvas
                .draw(&Rectangle::new([(x - 14, y - 14), (x + 14, y + 14)], colour.filled()))?,
            Self::Line(colour) => {
                canvas
                    .draw(&Rectangle::new([(x - 16, y - 3), (x + 16, y + 3)], colour.filled()))?;
            }
        }
        Ok(())
    }
}

/// Draws the title and legend, lets `draw` add the rest, and encodes it all.
pub fn render(
    title: &str,
    legend: &[(Mark, &str)],
    draw: impl FnOnce(&Canvas) -> Result<()>,
) -> Result<Vec<u8>> {
    render_at(HEIGHT, title, legend, draw)
}

pub fn render_at(
    height: u32,
    title: &str,
    legend: &[(Mark, &str)],
    draw: impl FnOnce(&Canvas) -> Result<()>,
) -> Result<Vec<u8>> {
    static HAS_FONT: LazyLock<bool> = LazyLock::new(|| {
        register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular()).is_ok()
    });
    ensure!(*HAS_FONT, "the compiled-in font can't be read");

    let mut pixels = [BACKGROUND.0, BACKGROUND.1, BACKGROUND.2].repeat((WIDTH * height) as usize);
    {
        let canvas = BitMapBackend::with_buffer(&mut pixels, (WIDTH, height)).into_drawing_area();
        draw_heading(&canvas, title, legend)?;
        draw(&canvas)?;
        canvas.present()?;
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

/// Writes text that starts at `x` and is centred on `y`.
pub fn write(
    canvas: &Canvas,
    text: &str,
    (colour, size): (RGBColor, i32),
    (x, y): (i32, i32),
) -> Result<()> {
    let style = ("sans-serif", size).into_font().color(&colour);
    // The library centres the font's whole height, which leaves capitals and digits high.
    let middle = y + size / 6;
    Ok(canvas.draw_text(text, &style.pos(Pos::new(HPos::Left, VPos::Center)), (x, middle))?)
}

pub fn width(text: &str, size: i32) -> i32 {
    ("sans-serif", size).into_font().box_size(text).map_or(0, |(width, _)| width as i32)
}

fn draw_heading(canvas: &Canvas, title: &str, legend: &[(Mark, &str)]) -> Result<()> {
    let mut shortenings = (1..=60).rev().map(|length| clip(title, length));
    let title = shortenings.find(|title| width(title, TITLE_SIZE) <= WIDTH as i32 - 2 * MARGIN);
    write(canvas, &title.unwrap_or_default(), (INK, TITLE_SIZE), (MARGIN, 34))?;

    let mut left = MARGIN;
    for (mark, name) in legend {
        mark.draw(canvas, (left + 18, LEGEND_MIDDLE))?;
        write(canvas, name, (MUTED, TEXT_SIZE), (left + 46, LEGEND_MIDDLE))?;
        left += 46 + width(name, TEXT_SIZE) + 32;
    }
    Ok(())
}

/// Draws the grid and both axes, with at most `labels_across` labels below the plot and `right`
/// pixels beside it.
pub fn axes<'a>(
    canvas: &Canvas<'a>,
    ranges: (Range<f64>, Range<f64>),
    labels_across: (usize, &dyn Fn(&f64) -> String),
    right: i32,
) -> Result<Plot<'a>> {
    axes_labelled(canvas, ranges, labels_across, &|value| compact(*value), right)
}

/// The same, for values that aren't amounts.
pub fn axes_labelled<'a>(
    canvas: &Canvas<'a>,
    (across, up): (Range<f64>, Range<f64>),
    (labels_across, label_across): (usize, &dyn Fn(&f64) -> String),
    label_up: &dyn Fn(&f64) -> String,
    right: i32,
) -> Result<Plot<'a>> {
    let ticks = RangedCoordf64::from(up.clone()).key_points(6);
    let longest = ticks.iter().map(|tick| label_up(tick).len()).max().unwrap_or(1);
    let mut plot = ChartBuilder::on(canvas)
        .margin_top(LEGEND_MIDDLE + 44)
        .margin_right(right)
        .x_label_area_size(62)
        .y_label_area_size(longest.max(3) as u32 * 20 + 36)
        .build_cartesian_2d(across, up)?;
    plot.configure_mesh()
        .x_labels(labels_across)
        .y_labels(6)
        .max_light_lines(0)
        .bold_line_style(GRID.stroke_width(2))
        .axis_style(GRID.stroke_width(2))
        .label_style(("sans-serif", TEXT_SIZE).into_font().color(&MUTED))
        .x_label_formatter(label_across)
        .y_label_formatter(label_up)
        .draw()?;
    Ok(plot)
}

/// Joins the points with round corners, which the library's mitres aren't at a sharp turn.
pub fn draw_line(
    canvas: &Canvas,
    points: impl Iterator<Item = (i32, i32)>,
    colour: RGBColor,
) -> Result<()> {
    let mut points: Vec<_> = points.collect();
    points.dedup();
    for ends in points.windows(2) {
        canvas.draw(&PathElement::new(ends, colour.stroke_width(6)))?;
        Mark::Dot(colour, 2).draw(canvas, ends[1])?;
    }
    Ok(())
}

/// A range with room around every value, at least `narrowest` wide even if they are all equal.
pub fn span(values: impl Iterator<Item = f64>, narrowest: f64) -> Range<f64> {
    let bounds = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (least, most) = bounds.unwrap_or_default();
    let room = ((most - least) * 0.06).max((narrowest - (most - least)) / 2.0);
    least - room..most + room
}

/// A [`span`] that is wide enough for its [`compact`] labels to differ.
pub fn span_of_amounts(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let largest = values.clone().map(f64::abs).fold(0.0, f64::max);
    span(values, (largest / 50.0).max(1.0))
}

/// `35M`, `12.5k`.
pub fn compact(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (unit, suffix) =
        units.into_iter().find(|(unit, _)| value.abs() >= *unit).unwrap_or((1.0, ""));
    // Adding zero turns -0 into 0.
    format!("{}{suffix}", (value / unit * 1e3).round() / 1e3 + 0.0)
}
