//! One game is one run, and two games are two.

use super::morgues::DEATH;
use super::transfer::import;
use super::{Club, Text};

/// The logfile's line for `DEATH`.
fn logged_death() -> &'static str {
    let logfile = include_str!("../../../tests/fixtures/morgues/logfile.txt");
    logfile.lines().find(|line| line.contains("quokka")).unwrap()
}

/// The same game at other times, given as a logfile gives them: `20261124010000`.
pub fn logged(start: &str, end: &str) -> String {
    let timed = |pair: &str| match pair.split_once('=') {
        Some(("start", _)) => format!("start={start}S"),
        Some(("end", _)) => format!("end={end}S"),
        _ => pair.to_owned(),
    };
    logged_death().split(':').map(timed).collect::<Vec<_>>().join(":") + "\n"
}

async fn send(club: &Club, morgue: &str) -> Text {
    Text::of(&club.ask("Ann", &format!("/submit morgue file:{}", club.file(morgue))).await)
}

#[tokio::test]
async fn games_with_equal_figures_are_told_apart_by_their_starts() {
    let club = Club::open().await;
    let game = |minute| logged(&format!("2026112501{minute}00"), &format!("2026112501{minute}04"));
    let log: String = (10..16).map(game).collect();
    club.ok("Mod", &import(&club, &log)).await.has("Imported 6 runs");
    let reversed: String = (10..17).rev().map(game).collect();
    club.ok("Mod", &import(&club, reversed + &log)).await.has("Imported 1 run").has("here: 12");
    send(&club, DEATH).await.has("attached to Run 1");
}

#[tokio::test]
async fn a_morgue_stands_for_one_line_of_its_day_and_no_more() {
    let club = Club::open().await;
    send(&club, DEATH).await.has("Run 1 ·");
    let (first, second) =
        (logged("20261125010000", "20261125010004"), logged("20261125020000", "20261125020004"));
    club.ok("Mod", &import(&club, &first)).await.has("Imported 0 runs");
    club.ok("Mod", &import(&club, &second)).await.has("Imported 1 run");
    club.ok("Mod", &import(&club, second + &first)).await.has("Imported 0 runs");
    send(&club, DEATH).await.has("already Run 1");
}

#[tokio::test]
async fn morgues_are_told_apart_by_day_seed_and_character() {
    let club = Club::open().await;
    let morgues = [
        DEATH.to_owned(),
        DEATH.replace("Dec 25, 2026", "Dec 24, 2026"),
        DEATH.replace("seed: 15658121707757175982", "seed: 7"),
        DEATH.replace("Kobold", "Troll"),
    ];
    for (morgue, run) in morgues.iter().zip(1..) {
        send(&club, morgue).await.has(&format!("Run {run} ·"));
    }
    for (morgue, run) in morgues.iter().zip(1..) {
        send(&club, morgue).await.has(&format!("already Run {run},"));
    }
}
