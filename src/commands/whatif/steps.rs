//! The buttons that take a DCSS what-if a step further.

use crate::commands::common::options::RUN;
use crate::commands::common::planning::NO_RUN;
use crate::commands::kit::{Button, ButtonId, Style, button};
use crate::games::dcss::plan::{sensible_runes, usual_win};
use crate::games::dcss::{GAME, GEMS, LEVEL, RUNES, SCORE, SPECIES, TURNS, VERSION, WON, XP};
use crate::games::dcss::{MAX_RUNES, MIN_TURNS_TO_WIN, RUNES_TO_WIN};
use crate::model::Run;
use crate::scoring::{Field, Stats};

/// Where a run's own button starts: a win a little faster, or a loss as an ordinary win.
pub fn first_options(run: &Run) -> Vec<(String, String)> {
    let (mut options, turns) =
        (vec![(RUN.name, run.number.to_string())], run.stats.or_nothing(TURNS));
    if run.stats.or_nothing(WON) {
        options.push((TURNS.name, fewer_turns(turns).unwrap_or(turns).to_string()));
    } else {
        options.push((WON.name, true.to_string()));
        options.push((RUNES.name, run.stats.or_nothing(RUNES).max(RUNES_TO_WIN).to_string()));
        options.push((TURNS.name, turns.max(usual_win().or_nothing(TURNS)).to_string()));
    }
    options.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// The same for a win that is no stored run. It works wherever `/score` does.
pub fn from_figures(win: &Stats) -> Option<Button> {
    let (turns, runes) = (win.get(TURNS).filter(|_| win.or_nothing(WON))?, win.get(RUNES)?);
    // An id is short, and a stated score has the experience in it.
    let experience =
        if win.has(SCORE) { vec![SCORE.name] } else { vec![XP.name, LEVEL.name, SPECIES.name] };
    let needed = [vec![RUNES.name, TURNS.name, GEMS.name, VERSION.name], experience].concat();
    let is_needed = |field: &&Field| needed.contains(&&*field.name);
    let given =
        |field: &Field| Some((field.name.to_string(), field.spell(win.value(&field.name)?)));
    let mut options = vec![(RUN.name.to_owned(), NO_RUN.to_owned())];
    options.extend(GAME.fields.iter().filter(is_needed).filter_map(given));
    let press = ButtonId::Step { turns: fewer_turns(turns)?, runes, options };
    press.fits().then(|| button("What if", Style::Plain, &press))
}

/// From a win of these turns and runes. A step that can't be taken has no button.
pub fn buttons(turns: i64, runes: i64, options: &[(String, String)]) -> Vec<Button> {
    let to = |label, turns, runes| {
        let press = ButtonId::Step { turns, runes, options: options.to_vec() };
        press.fits().then(|| button(label, Style::Plain, &press))
    };
    let faster = fewer_turns(turns).and_then(|turns| to("Fewer turns", turns, runes));
    let more = sensible_runes(runes).into_iter().find(|&more| more > runes && more <= MAX_RUNES);
    faster.into_iter().chain(more.and_then(|runes| to("More runes", turns, runes))).collect()
}

/// The next round number below, unless no known win is so fast.
fn fewer_turns(turns: i64) -> Option<i64> {
    let step = match turns {
        ..=20_000 => 1_000,
        20_001..=100_000 => 5_000,
        _ => 25_000,
    };
    Some((turns - 1) / step * step).filter(|&fewer| fewer >= MIN_TURNS_TO_WIN)
}
