use std::io::Cursor;

use plotters::style::RGBColor;

use super::canvas::{GOLD, HEIGHT, MINT, MUTED, SKY, WIDTH, compact};
use super::*;
use crate::scoring::Unit;
use crate::time::{DAY, Moment};

const NEW_YEAR: i64 = 1_767_225_600;

const POINTS: Unit = Unit::Points { places: 0, suffix: "" };

/// From `(Unix time, result)`. A million points or more is a win.
fn attempts(runs: &[(i64, f64)]) -> Vec<Attempt> {
    let attempt = |&(at, result): &(i64, f64)| Attempt {
        at: Moment::from_unix(at),
        result,
        won: result >= 1e6,
    };
    runs.iter().map(attempt).collect()
}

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
    progress("", POINTS, &[]).unwrap();
}

#[test]
fn progress_shows_two_runs_or_thousands() {
    let many: Vec<_> =
        (0..5_000).map(|n| (NEW_YEAR + n * 9_000, (n * n % 977 * n) as f64)).collect();
    for runs in [
        &[(NEW_YEAR, 2_788.0), (NEW_YEAR, 0.0)][..],
        &[(NEW_YEAR, -0.5), (NEW_YEAR, -0.5), (NEW_YEAR + DAY, -0.5)],
        &[(0, -5e11), (NEW_YEAR, 5e11)],
        &many,
    ] {
        let chart = progress(&"W🗡".repeat(40), POINTS, &attempts(runs)).unwrap();
        assert!(painted(&chart, SKY) > 200 && painted(&chart, GOLD) > 200);
    }
}

#[test]
fn deaths_are_spread_out_below_a_win_that_looks_different() {
    let scores = [100.0, 1e3, 1e4, 1e7];
    let runs = attempts(&Vec::from_iter((0..).map(|week| NEW_YEAR + 7 * DAY * week).zip(scores)));
    let up = progress::result_axis(POINTS, &runs);
    assert_eq!(up.places, [2.0, 3.0, 4.0, 7.0]);
    assert_eq!([3.0, 7.0].map(|power| (up.label)(&power)), ["1k pts", "10M pts"]);
    assert!(painted(&progress("", POINTS, &runs).unwrap(), MINT) > 300);
    assert_eq!(painted(&progress("", POINTS, &runs[..3]).unwrap(), MINT), 0);
    assert_eq!(progress::result_axis(POINTS, &runs[1..3]).places, [1e3, 1e4]);
}

#[test]
fn no_date_is_after_the_last_run_and_one_evening_goes_run_by_run() {
    let month = progress::time_axis(&attempts(&[(NEW_YEAR - 31 * DAY, 1.0), (NEW_YEAR, 2.0)]));
    let last = month.places[1];
    assert_eq!([last, last + 1.0].map(|day| (month.label)(&day)), ["1 Jan", ""]);
    let evening = progress::time_axis(&attempts(&[(NEW_YEAR, 1.0), (NEW_YEAR + 600, 2.0)]));
    assert_eq!([1.0, 1.5, 2.0, 3.0].map(|at| (evening.label)(&at)), ["1st", "", "2nd", ""]);
}

#[test]
fn a_faster_time_is_higher() {
    let up = progress::result_axis(Unit::Seconds, &attempts(&[(0, 300.0), (1, 238.0)]));
    assert!(up.places[1] > up.places[0]);
    assert_eq!((up.label)(&up.places[1]), "3:58");
}

#[test]
fn a_newcomers_tiles_are_their_combinations_and_a_veterans_are_rows_and_columns() {
    let names = |letters: &str| Vec::from_iter(letters.chars().map(String::from));
    let (rows, columns) = (names("ABCDE"), names("vwxyz"));
    let cell = |games, wins| Cell { games, wins };
    let mut cells = vec![vec![Cell::default(); 5]; 5];
    (cells[0][1], cells[3][4]) = (cell(40, 0), cell(30, 12));
    let few = [[("Dz".to_owned(), cell(30, 12)), ("Aw".to_owned(), cell(40, 0))]];
    assert_eq!(grid::blocks(&rows, &columns, &cells), few);

    cells.iter_mut().flatten().for_each(|cell| cell.games += 1);
    let many = grid::blocks(&rows, &columns, &cells);
    assert_eq!(many[0][3], ("D".to_owned(), cell(35, 12)));
    assert_eq!(many[1][1], ("w".to_owned(), cell(45, 0)));
    assert!(grid("", &rows, &columns, &cells).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_present_turn_is_an_upright_line_and_no_point_on_the_goals() {
    let curve = Vec::from_iter((30..=80).map(|thousands| win_in(thousands * 1_000)));
    let (last_turn, goal) = win_in(50_000);
    let chart = pace(&[Deadline { label: "15 runes".into(), curve, last_turn }], 30_000, goal);
    let chart = chart.unwrap();
    let without = score_by_turns(&[win_in(30_000), win_in(80_000)], None, &[], &[]).unwrap();
    assert!(painted(&chart, MUTED) > painted(&without, MUTED) + 3 * HEIGHT as usize / 2);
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
