//! A floor's XP, line by line, and the bounds past which it can't be real.

use rust_decimal::Decimal;

use super::figures::{BOOSTS, DEATHS, FLOOR_BOOST};
use super::figures::{DOUBLE_TOKENS, SIZE, TIME, TOTAL_XP, UNBALANCED, WHOLE, by_size, overlay};
use crate::error::Refusal;
use crate::scoring::{Assessment, Basis, Breakdown, Check, Stats, Supposed};
use crate::text::{self, duration, number};
use crate::time::{HOUR, MINUTE};

/// In seconds, by size. The fastest large floor on a real screen took 3:58, and this allows a
/// quarter of that. Each smaller size has half the rooms.
const FASTEST: [i64; 3] = [15, 30, 60];
/// How many times the best case a total may be, since the best case is itself an estimate.
const XP_MARGIN: i64 = 2;
/// In %. Dumps of the client disagree on what a stack of floor boost pays, and this is the lesser.
const LESSER_STACK: i64 = 10;

/// One set of rules.
type Formula = fn(&Stats) -> Result<Floor, Refusal>;

/// A floor's XP before it is itemised.
pub struct Floor {
    pub base_tenths: i64,
    pub base_detail: String,
    /// In basis points. These add.
    pub bonuses: Vec<(&'static str, i64)>,
    /// How many of the bonuses were read off the screen, which rounds them to whole percents.
    pub rounded_bonuses: i64,
    /// Factors in basis points. These multiply, in order.
    pub penalties: Vec<(&'static str, i64)>,
    /// When the base wasn't read off the screen: how far to trust it, or why it can't be used.
    pub estimate: Option<Result<String, Refusal>>,
    pub tokens_per_ten_xp: i64,
    /// What this floor and size would give with every other figure at its best.
    pub best_case: i64,
    /// Only such a floor's time is ranked.
    pub is_highest_complexity: bool,
}

impl Floor {
    fn itemise(&self, run: &Stats) -> (Breakdown, i64) {
        let xp = |modifier: i64| (self.base_tenths * modifier.max(0) / WHOLE + 5) / 10;
        let mut breakdown = Breakdown::default();
        let mut modifier = WHOLE;
        breakdown.add("Base XP", &self.base_detail, xp(modifier));
        for &(term, bonus) in &self.bonuses {
            modifier += bonus;
            let percent = number::show_signed(Decimal::new(bonus, 2).round_dp(1));
            breakdown.adjust_to(term, format!("{percent}%"), xp(modifier));
        }
        let unbalanced = ("Unbalanced party", 100 * run.get(UNBALANCED).unwrap_or(100));
        for &(term, factor) in self.penalties.iter().chain([&unbalanced]) {
            modifier = modifier * factor / WHOLE;
            let factor = number::show(Decimal::new(factor, 4));
            breakdown.adjust_to(term, format!("× {factor}"), xp(modifier));
        }
        (breakdown, xp(modifier))
    }

    pub fn xp(&self, run: &Stats) -> i64 {
        self.itemise(run).1
    }

    /// Whether the screen's rounding accounts for the gap between a total and the calculation.
    fn explains(&self, run: &Stats, total: i64) -> bool {
        const HALF_A_PERCENT: i64 = 50;
        let sum = WHOLE + self.bonuses.iter().map(|(_, bonus)| bonus).sum::<i64>();
        let of_bonuses = total * HALF_A_PERCENT * self.rounded_bonuses / sum.max(WHOLE / 10);
        let of_penalty =
            run.get(UNBALANCED).map_or(0, |kept| total * HALF_A_PERCENT / (100 * kept).max(1));
        (total - self.xp(run)).abs() <= (of_bonuses.max(total / 200) + of_penalty).max(1)
    }

    fn assess(self, run: &Stats) -> Result<Assessment, Refusal> {
        let (breakdown, calculated) = self.itemise(run);
        let time = run.get(TIME).filter(|_| self.is_highest_complexity);
        let suspicion = time.and_then(|time| too_fast(run, time));
        let warning = time.and_then(|time| unlikely(run, time));
        let mut result =
            Assessment { breakdown, time, suspicion, warning, ..Assessment::default() };
        let reported = run.get(TOTAL_XP);
        let source = match (reported, &self.estimate) {
            (None, None) => "Calculated from the screen's figures.",
            (None, Some(estimate)) => {
                result.basis = Basis::Estimated;
                match estimate {
                    Ok(trust) => trust,
                    Err(cause) if time.is_some() => return Ok(result.unscored(cause.clone())),
                    Err(cause) => return Err(cause.clone()),
                }
            }
            (Some(total), Some(_)) => {
                result.breakdown = Breakdown::default();
                result.breakdown.add("Total XP", "", total);
                "Reported from the screen. Without its base XP, the total is unchecked."
            }
            (Some(total), None) if self.explains(run, total) => {
                result.breakdown.adjust_to("Screen's rounding", "", total);
                result.check = Check::Consistent;
                "Reported from the screen."
            }
            (Some(total), None) => {
                result.breakdown.adjust_to("Not explained by the other figures", "", total);
                result.warning = Some(format!(
                    "`total_xp` is {}, but the other figures give {}. Check for a typing mistake.",
                    number::show(total),
                    number::show(calculated),
                ));
                "Reported from the screen."
            }
        };
        if reported.is_some() {
            result.basis = Basis::Reported;
        }
        result.notes.push(source.to_owned());

        let xp = reported.unwrap_or(calculated);
        if result.basis != Basis::Estimated {
            result.suspicion = result.suspicion.or(too_much(xp, XP_MARGIN * self.best_case));
        }
        let doubling = if run.or_nothing(DOUBLE_TOKENS) { 2 } else { 1 };
        result.yields.push(text::count(xp / 10 * self.tokens_per_ten_xp * doubling, "token"));
        if let Some(seconds) = run.get(TIME) {
            result.yields.push(format!("{} XP per hour", number::show(xp * 3_600 / seconds)));
        }
        Ok(result)
    }
}

pub fn assess(run: &Stats, floor: Formula) -> Result<Assessment, Refusal> {
    let paid = as_paid(run, floor)?;
    let mut result = floor(&paid)?.assess(&paid)?;
    if paid.get(DEATHS) != run.get(DEATHS) {
        result.notes.push("The total shows that the game waived the penalty for deaths.".into());
    }
    if paid.get(BOOSTS) != run.get(BOOSTS) {
        result
            .notes
            .push(format!("The total shows that each stack of boost paid {LESSER_STACK}%."));
    } else if run.or_nothing(BOOSTS) > 0
        && !run.has(FLOOR_BOOST)
        && !run.has(TOTAL_XP)
        && result.unscored.is_none()
    {
        result.notes.push(format!(
            "A stack of boost may pay only {LESSER_STACK}%. `floor_boost` takes what the screen prints."
        ));
    }
    Ok(result)
}

/// The figures that the game paid for, where only the screen's total can tell. It shows a skull
/// even for a death that it waives.
fn as_paid(run: &Stats, floor: Formula) -> Result<Stats, Refusal> {
    let Some(total) = run.get(TOTAL_XP) else { return Ok(run.clone()) };
    let mut readings = vec![run.clone()];
    if let Some(stacks) = run.get(BOOSTS).filter(|_| !run.has(FLOOR_BOOST)) {
        readings.push(run.clone().with(BOOSTS, None).with(FLOOR_BOOST, LESSER_STACK * stacks));
    }
    let waived = Vec::from_iter(readings.iter().map(|it| it.clone().with(DEATHS, None)));
    for reading in readings.into_iter().chain(waived) {
        let floor = floor(&reading)?;
        if floor.estimate.is_none() && floor.explains(&reading, total) {
            return Ok(reading);
        }
    }
    Ok(run.clone())
}

fn too_fast(run: &Stats, time: i64) -> Option<String> {
    let fastest = by_size(run, FASTEST);
    (time < fastest).then(|| {
        let (size, fastest) = (run.or_nothing(SIZE), duration::show(fastest));
        format!("A {size} floor in under {fastest} is too fast to be believed.")
    })
}

fn unlikely(run: &Stats, time: i64) -> Option<String> {
    let (shown, fastest) = (duration::show(time), by_size(run, FASTEST));
    if (fastest..2 * fastest).contains(&time) {
        return Some(format!("{shown} is unusually fast for a {} floor.", run.or_nothing(SIZE)));
    }
    may_mean_minutes(time).then(|| {
        format!("`time` {shown} is hours. For minutes, write {}.", duration::show(time / MINUTE))
    })
}

/// A spreadsheet stores a typed 4:33 as 4:33:00.
pub fn may_mean_minutes(time: i64) -> bool {
    time >= 2 * HOUR && time % MINUTE == 0
}

fn too_much(xp: i64, most: i64) -> Option<String> {
    (xp > most).then(|| {
        let most = number::show(most);
        format!("More than {most} XP is too much to be believed of this floor and size.")
    })
}

/// Lays a change over a run, scaling a reported total by how much the calculation moved.
fn rescaled(run: &Stats, change: &Stats, floor: Formula) -> Result<Stats, Refusal> {
    let revised = overlay(run, change);
    let Some(total) = run.get(TOTAL_XP).filter(|_| !change.has(TOTAL_XP)) else {
        return Ok(revised);
    };
    let paid = as_paid(run, floor)?;
    let changed = overlay(&paid, change);
    let (before, after) = (floor(&paid)?.xp(&paid), floor(&changed)?.xp(&changed));
    if before == after {
        return Ok(revised);
    }
    let scaled = (total * after + before / 2).checked_div(before).unwrap_or(after);
    let scaled = TOTAL_XP.field().read(&scaled.to_string())?;
    let mut revised = revised;
    revised.insert(TOTAL_XP.name, scaled);
    Ok(revised)
}

/// A what-if's result. `implied` has the screen's figures that follow from the change, and `doubt`
/// says how they were scaled.
pub fn supposed(
    run: &Stats,
    change: &Stats,
    implied: Stats,
    doubt: Option<&'static str>,
    floor: Formula,
) -> Result<Supposed, Refusal> {
    const ASSUMED: &str =
        "Estimated: the screen's total is scaled, with its other figures assumed.";
    let mut stats = rescaled(run, &implied.overlaid(change), floor)?;
    let is_assumed = stats.get(TOTAL_XP) != run.get(TOTAL_XP) && floor(run)?.estimate.is_some();
    let doubt = doubt.or(is_assumed.then_some(ASSUMED));
    // A time says nothing of a dungeon of another size. It stays only if it is all that the run has.
    if doubt.is_some() && !change.has(TIME) && run.get(SIZE) != stats.get(SIZE) {
        stats.remove(TIME.name);
    }
    Ok(Supposed { stats, doubt: doubt.filter(|_| !change.has(TOTAL_XP)) })
}
