//! A what-if, in which the screen's base XP follows whatever it depends on.

use super::figures::*;
use super::{estimate, rules};
use crate::error::Refusal;
use crate::games::daemonheim::{self, DESIGNED_FOR, TOTAL_XP, overlay};
use crate::scoring::{Stats, Supposed};

const SCALED: &str = "Estimated: the screen's XP is scaled by how much the estimate moves.";
const NO_PRESTIGE: &str = "Estimated, assuming that the run's `prestige` was its floor. If it was \
    higher, this is far out.";
const UNKNOWN: &str = "Estimated: base XP also depends on complexity, difficulty and the rooms \
    opened. By how much isn't known, so that is left out.";

pub fn suppose(run: &Stats, change: &Stats) -> Result<Supposed, Refusal> {
    // What the screen shows without saying it: the prestige, and that a floor was a repeat.
    let mut known = run.clone().with(PRESTIGE, estimate::prestige(run));
    if run.get(PRESTIGE_XP) == Some(0) && !run.has(OPEN_FLOOR) {
        known = known.with(REPEATED, true);
    }
    let changed = overlay(&known, change);
    let (before, after) = (estimate::base(&known)?, estimate::base(&changed)?);
    let (mut implied, mut doubt) = (Stats::default(), None);
    for (figure, before, after) in [(FLOOR_XP, before.0, after.0), (PRESTIGE_XP, before.1, after.1)]
    {
        let Some(screen) = run.get(figure).filter(|_| !change.has(figure) && before != after)
        else {
            continue;
        };
        let scale = if before > 0.0 && screen > 0 { screen as f64 / before } else { 1.0 };
        implied = implied.with(figure, (scale * after).round() as i64);
        doubt = Some(SCALED);
    }
    let keeps = |figure| run.has(figure) && !change.has(figure);
    let rests_on_estimate = rules::floor(run)?.estimate.is_some();
    if keeps(TOTAL_XP) && rests_on_estimate && before != after {
        doubt = Some(SCALED);
    }
    let differs = |figure| change.get(figure).is_some_and(|new: i64| run.get(figure) != Some(new));
    let moves_the_base = complexity(run) != complexity(&changed)
        || differs(BONUS_ROOMS)
        || (differs(DESIGNED_FOR) && daemonheim::party(run)? != daemonheim::party(&changed)?);
    if moves_the_base && (keeps(FLOOR_XP) || (keeps(TOTAL_XP) && rests_on_estimate)) {
        doubt = Some(UNKNOWN);
    }
    if doubt == Some(SCALED) && !known.has(PRESTIGE) && prestige_floor(&changed)?.is_some() {
        doubt = Some(NO_PRESTIGE);
    }
    daemonheim::supposed(run, change, implied, doubt, rules::floor)
}
