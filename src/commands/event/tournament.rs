//! The categories of the official DCSS tournament, as `scoring_data.py` in crawl/dcss_tourney has
//! them for 0.33. Banners and Nemelex' Choice are left out.

use crate::games::dcss::feats::{DEVOTED, GEM, GHOST, KILLED, RUNE, WON_WITH};
use crate::games::dcss::{goals, ziggurats};
use crate::model::{Aggregate, Category, Entrants, Goal};

/// For a goal that only its category's cap limits.
const ANY_NUMBER: usize = 1_000;

pub fn categories() -> Vec<Category> {
    let each = |feat: &str, points| Goal::for_each(vec![feat.to_owned()], points, ANY_NUMBER);
    let [entered, ended] = goals::explored().map(|feats| Goal::for_each(feats, 1, ANY_NUMBER));
    let ghosts = Goal { repeats: true, ..Goal::for_each(vec![GHOST.to_owned()], 1, 3) };
    let least = |figure: &str| Aggregate::LeastInAWin(figure.to_owned());
    vec![
        progress(
            "Exploration",
            "3 for each different rune, and 1 for each branch's entry and end",
            Aggregate::Goals(vec![each(RUNE, 3), entered, ended]),
            101,
        ),
        progress(
            "Piety",
            "1 for each god that you champion before leaving any other, and 1 for then winning",
            Aggregate::Goals(vec![each(DEVOTED, 1), each(WON_WITH, 1)]),
            50,
        ),
        progress(
            "Uniques",
            "Each different unique, and three ghosts",
            Aggregate::Goals(vec![each(KILLED, 1), ghosts]),
            94,
        ),
        only_for(
            Entrants::Players,
            progress(
                "Winning",
                "A win, and another with a different species and background",
                Aggregate::VariedWins,
                2,
            ),
        ),
        only_for(
            Entrants::Clans,
            progress(
                "Winning",
                "Different combinations won, up to four for each member",
                Aggregate::FirstWins(4),
                12,
            ),
        ),
        progress(
            "Ziggurats",
            "Floors in one game, and one more for each ziggurat completed",
            Aggregate::Goals(vec![each(ziggurats::FLOOR, 1)]),
            ziggurats::MAX_FLOORS,
        ),
        progress("Gems", "Each different gem", Aggregate::Goals(vec![each(GEM, 1)]), 13),
        only_for(
            Entrants::Players,
            race("Win rate", "Wins over one more than your games", Aggregate::WinRate),
        ),
        race(
            "Streak",
            "Different species or backgrounds won in a row, whichever are fewer",
            Aggregate::VariedStreak,
        ),
        race(
            "Combo records",
            "A combination's best score: 1 from XL 9, 9 if won, and 27 for each of its species' \
             and its background's",
            Aggregate::Records,
        ),
        race("Best score", "In any game", Aggregate::Score),
        race("Fewest turns", "In a win", least("turns")),
        race("Fastest win", "By the clock", least("time")),
        race("Fewest kills", "In a win", least("kills")),
    ]
}

/// One in which the leader's figure earns all of the points.
fn race(name: &str, how: &str, of: Aggregate) -> Category {
    Category { name: name.to_owned(), how: how.to_owned(), of, out_of: None, only_for: None }
}

fn progress(name: &str, how: &str, of: Aggregate, out_of: i64) -> Category {
    Category { out_of: Some(out_of), ..race(name, how, of) }
}

fn only_for(entrants: Entrants, category: Category) -> Category {
    Category { only_for: Some(entrants), ..category }
}
