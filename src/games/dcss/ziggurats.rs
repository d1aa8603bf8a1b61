//! How far a game got through ziggurats, as feats.

use crate::scoring::{Feats, Snapshot};

/// Leaving a ziggurat from its last floor.
pub const COMPLETED: &str = "ziggurat";
/// A game has one of these for each floor that the tournament credits it with.
pub const FLOOR: &str = "zig_floor=";
/// The tournament counts five ziggurats.
pub const MAX_FLOORS: i64 = 5 * (DEPTH + 1);
const DEPTH: i64 = 27;
/// With the turn.
const EXIT: &str = "zig_exit=";

fn visit() -> String {
    format!("{}zig=", Feats::LAST)
}

pub(super) fn add_floor(feats: &mut Feats, place: &str) {
    if let Some(depth @ 1..=DEPTH) = place.strip_prefix("Zig:").and_then(|it| it.parse().ok()) {
        feats.add(&format!("{}{depth}", visit()));
    }
}

pub(super) fn add_completion(feats: &mut Feats, turn: i64) {
    feats.add(&format!("{EXIT}{turn}"));
}

/// Each completed ziggurat is its floors and one for leaving. The deepest floor since is added.
/// Source: `add_ziggurat_milestone` in crawl/dcss_tourney's `loaddb.py`.
pub(super) fn add_totals(feats: &mut Feats, done: &Feats, place: &str) {
    let exits = done.find(EXIT).filter_map(|(exit, _)| exit[EXIT.len()..].parse::<i64>().ok());
    let (exits, visit) = (Vec::from_iter(exits), visit());
    let since = done.find(&visit).filter(|(_, snapshot)| {
        exits.iter().all(|&exit| snapshot.map(Snapshot::turn) > Some(exit))
    });
    let deepest = since.filter_map(|(floor, _)| floor[visit.len()..].parse::<i64>().ok()).max();
    // No note tells of leaving, but a game that went on elsewhere did leave.
    let has_left = deepest == Some(DEPTH) && !place.is_empty() && !place.starts_with("Zig");
    if has_left || !exits.is_empty() {
        feats.add(COMPLETED);
    }
    let floors = (exits.len() as i64 * (DEPTH + 1)).saturating_add(deepest.unwrap_or(0));
    (1..=floors.min(MAX_FLOORS)).for_each(|floor| feats.add(&format!("{FLOOR}{floor}")));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::dcss::{TURNS, feats};
    use crate::scoring::Stats;

    #[test]
    fn only_the_dive_after_the_last_completed_ziggurat_is_added() {
        let steps = [
            (10, "zig.enter", "Zig:1"),
            (20, "zig", "Zig:3"),
            (30, "zig", "Zig:27"),
            (40, "zig.exit", "Zig:27"),
            (50, "zig.enter", "Zig:1"),
            (60, "zig", "Zig:3"),
        ];
        for (reached, floors) in [1, 3, 27, 28, 29, 31].into_iter().enumerate() {
            let mut done = Feats::default();
            for &(turn, kind, place) in steps[..=reached].iter().rev() {
                let so_far = Stats::default().with(TURNS, turn);
                done.extend(&feats::in_milestone(turn, kind, "", place).done_at(&so_far));
            }
            let all = feats::implied(&done.given_to(Stats::default()));
            assert_eq!(all.find(FLOOR).count(), floors);
            assert_eq!(all.find(COMPLETED).count(), usize::from(floors > 27));
        }
    }
}
