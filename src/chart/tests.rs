use std::io::Cursor;

use plotters::style::RGBColor;

use super::canvas::{GOLD, HEIGHT, MINT, SKY, WIDTH, compact};
use super::*;
use crate::time::DAY;

const NEW_YEAR: i64 = 1_767_225_600;

/// How many pixels of the plot, below the legend, have this colour.
fn painted(file: &[u8], RGBColor(red, green, blue): RGBColor) -> usize {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height, frame.color_type), (WIDTH, HEIGHT, png::ColorType::Rgb));
    pixels.chunks(3).skip(115 * WIDTH as usize).filter(|pixel| *pixel == [red, green, blue]).count()
}

fn win_in(turns: i64) -> (i64, i64) {
    (turns, 1_264_000 + 1_406_250_000_000 / (turns + 1))
}

#[test]
fn the_curve_the_run_and_the_top_scores_are_drawn() {
    let curve: Vec<_> = (30..=80).map(|thousands| win_in(thousands * 1_000)).collect();
    let chart =
        |top: &[_]| score_by_turns(&curve, Some(win_in(50_000)), &[win_in(40_000)], top).unwrap();
    let first = chart(&[(1, 35_000_000)]);
    for colour in [SKY, GOLD, MINT] {
        assert!(painted(&first, colour) > 300);
    }
    assert!(first == chart(&[(2, 34_900_000), (1, 35_000_000)]), "labels would collide");
    assert_eq!(painted(&chart(&[(1, 2_000_000_000)]), MINT), 0);
}

#[test]
fn a_chart_with_next_to_nothing_in_it_still_draws() {
    score_by_turns(&[], None, &[], &[]).unwrap();
    score_by_turns(&[(0, 0)], Some((0, 0)), &[(0, 0)], &[(1, 0)]).unwrap();
    progress("", &[]).unwrap();
}

#[test]
fn progress_shows_one_run_or_thousands() {
    let many: Vec<_> =
        (0..5_000).map(|n| (NEW_YEAR + n * 9_000, (n * n % 977 * n) as f64)).collect();
    for runs in [
        &[(NEW_YEAR, 2_788.0)][..],
        &[(NEW_YEAR, -0.5), (NEW_YEAR, -0.5), (NEW_YEAR + DAY, -0.5)],
        &[(0, -5e11), (NEW_YEAR, 5e11)],
        &many,
    ] {
        let chart = progress(&"W🗡".repeat(40), runs).unwrap();
        assert!(painted(&chart, SKY) > 200 && painted(&chart, GOLD) > 200);
    }
}

#[test]
fn the_best_so_far_only_climbs() {
    let runs = [(0, 50), (10, 70), (20, 30), (30, 30)];
    assert_eq!(
        progress::best_so_far(runs.into_iter(), 40),
        [(0, 50), (20, 50), (20, 30), (40, 30)]
    );
}

#[test]
fn axis_labels_are_short() {
    let labels = [35e6, 12_500.0, -1e3, 0.1 + 0.2, -0.0, 2e9].map(compact);
    assert_eq!(labels, ["35M", "12.5k", "-1k", "0.3", "0", "2B"]);
}
