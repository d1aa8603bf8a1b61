use super::*;
use crate::games::dungeoneering::GAME;
use crate::games::training::{Goal, Pace, Route, Rules, Start, level_at, xp_for};

fn route(goal: i64, rules: Rules, (level, prestige, done): (i64, i64, i64), pace: Pace) -> Route {
    let start = Start { xp: xp_for(level), tokens: 0, prestige, done };
    Route::to(Goal::Level(goal), rules, start, &typed(&GAME, "size:large party:5"), pace).unwrap()
}

#[test]
fn the_levels_are_those_of_the_game() {
    assert_eq!([1, 2, 99, 120].map(xp_for), [0, 83, 13_034_431, 104_273_167]);
    assert_eq!([82, 83, 13_034_430, 200_000_000].map(level_at), [1, 2, 98, 120]);
}

#[test]
fn a_goal_is_read_as_people_type_it() {
    for (typed, goal) in [
        ("99", Goal::Level(99)),
        ("Level 120", Goal::Level(120)),
        ("200m", Goal::Xp(200_000_000)),
        ("5,000,000 XP", Goal::Xp(5_000_000)),
        ("200k tokens", Goal::Tokens(200_000)),
        ("Bone crusher", Goal::Reward { name: "the bonecrusher", tokens: 34_000 }),
    ] {
        assert_eq!(Goal::read(typed), Ok(goal));
    }
}

#[test]
fn a_classic_route_does_each_floor_as_it_opens_and_then_resets() {
    // Levels 3, 5 and 7, which open floors 2, 3 and 4, begin at 174, 388 and 650 XP. Level 8 is 801.
    // So the floors go 1 | 1 2 | 1 2 3 | 1 2 3.
    let slow = route(8, Rules::Classic, (1, 1, 0), Pace::Steady(90));
    assert_eq!((slow.floors(), slow.resets), (9, vec![1, 3, 6]));
    assert_eq!(route(99, Rules::Classic, (80, 40, 40), Pace::Estimated(1.0)).resets[0], 0);
}

#[test]
fn each_floor_of_a_route_gives_what_score_estimates() {
    let gains =
        |route: Route| Vec::from_iter(route.xp.windows(2).map(|pair| pair[1] - pair[0]).take(3));
    let classic = |(floor, prestige)| {
        total(&GAME, &format!("floor:{floor} prestige:{prestige} size:large party:5 level_mod:-12"))
    };
    let walked = gains(route(99, Rules::Classic, (90, 43, 43), Pace::Estimated(1.0)));
    assert_eq!(walked, [(44, 44), (45, 45), (1, 45)].map(classic));
    let remaster = total(Rules::Remaster.game(), "floor:45 level:90 size:large party:5");
    assert_eq!(gains(route(99, Rules::Remaster, (90, 0, 0), Pace::Estimated(1.0))), [remaster; 3]);
}
