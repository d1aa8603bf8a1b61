//! What both sets of Dungeoneering rules share: floors, parties, boards and the XP arithmetic.

use rust_decimal::Decimal;

use crate::error::{Refusal, refuse};
use crate::scoring::{Answers, Assessment, Basis, Breakdown, Check, Filter, Key, Kind};
use crate::scoring::{Category, Measure, Phrase, Ranking, Unit, Value, Wording};
use crate::text::{self, number};

/// 100%, in the basis points that the game uses.
pub const WHOLE: i64 = 10_000;
pub const MOST_XP: i64 = 10_000_000;

const SIZES: [&str; 3] = ["small", "medium", "large"];
const THEMES: [&str; 6] = ["Frozen", "Abandoned 1", "Furnished", "Abandoned 2", "Occult", "Warped"];
const LAST_FLOORS: [i64; 6] = [11, 17, 29, 35, 47, 60];

pub const FLOOR: Key<i64> = Key::count("floor", "Floor number", 1, 60).required();
pub const SIZE: Key<String> = Key::new("size", "Dungeon size", Kind::Choice(&SIZES)).required();
pub const PARTY: Key<i64> = Key::count("party", "Players in the party", 1, 5);
pub const DESIGNED_FOR: Key<i64> =
    Key::count("designed_for", "Party size chosen as the difficulty (default: everyone)", 1, 5);
pub const DEATHS: Key<i64> = Key::count("deaths", "Times you died", 0, 100);
pub const UNBALANCED: Key<i64> = Key::count("unbalanced", "Unbalanced party penalty, in %", 0, 60);
pub const DOUBLE_TOKENS: Key<bool> = Key::flag("double_tokens", "Double tokens were active");
pub const TOTAL_XP: Key<i64> = Key::quantity("total_xp", "Total XP on the end screen", MOST_XP);
pub const TIME: Key<i64> = Key::new("time", "Floor time, such as 6:53", Kind::Duration);
const THEME: Key<String> = Key::new("theme", "Floor theme", Kind::Choice(&THEMES));

pub fn filters() -> Vec<Filter> {
    vec![
        Filter {
            field: THEME.field(),
            of: |run| Some(Value::Text(theme(run.get(FLOOR)?).to_owned())),
            title: str::to_owned,
        },
        Filter {
            field: SIZE.field(),
            of: |run| run.get(SIZE).map(Value::Text),
            title: str::to_owned,
        },
        Filter {
            field: PARTY.field(),
            of: |run| Some(Value::Whole(run.get(PARTY).unwrap_or(1))),
            title: party_title,
        },
    ]
}

pub const WORDING: Wording = Wording {
    headings: &[
        (&["floornumber"], FLOOR.field()),
        (&["dungeonsize", "floorsize"], SIZE.field()),
        (&["partysize", "teamsize", "players"], PARTY.field()),
        (&["duration", "floortime", "realtime"], TIME.field()),
    ],
    phrases: &[Phrase {
        headings: &["theme"],
        meaning: "the theme's deepest floor, where no floor is given",
        replaces: &[FLOOR.field()],
        read: |text| {
            let theme = THEME.field().kind.read(text)?.to_string();
            let floor = THEMES.iter().zip(LAST_FLOORS).find(|(name, _)| **name == theme);
            Ok(Answers::default().with(FLOOR, floor.map(|(_, floor)| floor)))
        },
    }],
    records: &[Category { title: "Fastest", ranking: "time", facts: &["size", "theme", "party"] }],
    ..Wording::PLAIN
};

pub const MOST_XP_RANKING: Ranking = Ranking::score("Most XP", 0, " XP");

pub fn fastest(time: fn(&Answers, &Assessment) -> Option<Decimal>) -> Ranking {
    Ranking {
        name: "time".into(),
        title: "Fastest".into(),
        unit: Unit::Seconds,
        measure: Measure::Derived(time),
        takes: "timed floors at the highest complexity".into(),
        split: Some((SIZE.name, "large")),
    }
}

pub fn theme(floor: i64) -> &'static str {
    THEMES[LAST_FLOORS.partition_point(|&last| last < floor)]
}

pub fn label(run: &Answers) -> String {
    let party = party_title(&run.get(PARTY).unwrap_or(1).to_string());
    format!("Floor {} · {} · {party}", run.or_nothing(FLOOR), run.or_nothing(SIZE))
}

fn party_title(players: &str) -> String {
    if players == "1" { "solo".to_owned() } else { format!("party of {players}") }
}

/// Picks the run's entry from a table of small, medium and large.
pub fn by_size<T: Copy>(run: &Answers, table: [T; 3]) -> T {
    let size = run.or_nothing(SIZE);
    table[SIZES.iter().position(|name| *name == size).unwrap_or_default()]
}

/// The party's size, and the size that the dungeon was designed for.
pub fn party(run: &Answers) -> Result<(i64, i64), Refusal> {
    let party = run.get(PARTY).unwrap_or(1);
    let designed_for = run.get(DESIGNED_FOR).unwrap_or(party);
    if designed_for > party {
        return refuse(format!(
            "`designed_for`: a party of {party} can't enter a dungeon designed for \
             {designed_for}. Raise `party` or lower `designed_for`."
        ));
    }
    Ok((party, designed_for))
}

/// A floor's XP before it is itemised.
pub struct Floor {
    pub base_tenths: i64,
    pub base_detail: String,
    /// In basis points. These add.
    pub bonuses: Vec<(&'static str, i64)>,
    /// Factors in basis points. These multiply, in order.
    pub penalties: Vec<(&'static str, i64)>,
    /// When the base wasn't read off the screen: how far to trust it, or why it can't be used.
    pub estimate: Option<Result<&'static str, Refusal>>,
    pub tokens_per_ten_xp: i64,
}

impl Floor {
    fn itemise(&self, run: &Answers) -> (Breakdown, i64) {
        let xp = |modifier: i64| (self.base_tenths * modifier.max(0) / WHOLE + 5) / 10;
        let mut breakdown = Breakdown::default();
        let mut modifier = WHOLE;
        breakdown.add("Base XP", &self.base_detail, xp(modifier));
        for &(term, bonus) in &self.bonuses {
            modifier += bonus;
            let percent = number::show_signed(Decimal::new(bonus, 2).round_dp(1));
            breakdown.adjust_to(term, format!("{percent}%"), xp(modifier));
        }
        let unbalanced = ("Unbalanced party", WHOLE - 100 * run.or_nothing(UNBALANCED));
        for &(term, factor) in self.penalties.iter().chain([&unbalanced]) {
            modifier = modifier * factor / WHOLE;
            let factor = number::show(Decimal::new(factor, 4));
            breakdown.adjust_to(term, format!("× {factor}"), xp(modifier));
        }
        (breakdown, xp(modifier))
    }

    pub fn assess(self, run: &Answers) -> Result<Assessment, Refusal> {
        let (breakdown, calculated) = self.itemise(run);
        let mut result = Assessment { breakdown, ..Assessment::default() };
        let reported = run.get(TOTAL_XP);
        let source = match (reported, self.estimate) {
            (None, None) => "Calculated from the screen's figures.",
            (None, Some(estimate)) => {
                result.basis = Basis::Estimated;
                estimate?
            }
            (Some(total), Some(estimate)) => {
                if estimate.is_ok() {
                    result.breakdown.adjust_to("Off the estimate", "", total);
                } else {
                    result.breakdown = Breakdown::default();
                    result.breakdown.add("Total XP", "", total);
                }
                "Reported from the screen. Without its base XP, the total is unchecked."
            }
            // The screen rounds its percentages, so an honest total can be 0.5% or 1 XP out.
            (Some(total), None) if (total - calculated).abs() <= (total / 200).max(1) => {
                result.breakdown.adjust_to("Screen's rounding", "", total);
                result.check = Check::Consistent;
                "Reported from the screen."
            }
            (Some(total), None) => {
                result.breakdown.adjust_to("Unexplained", "", total);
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
        let doubling = if run.or_nothing(DOUBLE_TOKENS) { 2 } else { 1 };
        result.yields.push(text::count(xp / 10 * self.tokens_per_ten_xp * doubling, "token"));
        if let Some(seconds) = run.get(TIME) {
            result.yields.push(format!("{} XP per hour", number::show(xp * 3_600 / seconds)));
        }
        Ok(result)
    }
}

/// Lays a change over a run, scaling a reported total by how much the calculation moved.
pub fn revise(
    run: &Answers,
    change: &Answers,
    floor: fn(&Answers) -> Result<Floor, Refusal>,
) -> Result<Answers, Refusal> {
    let revised = run.overlaid(change);
    let Some(total) = run.get(TOTAL_XP).filter(|_| !change.has(TOTAL_XP)) else {
        return Ok(revised);
    };
    let (before, after) = (floor(run)?.itemise(run).1, floor(&revised)?.itemise(&revised).1);
    if before == after {
        return Ok(revised);
    }
    let scaled = (total * after + before / 2).checked_div(before).unwrap_or(after);
    let scaled = TOTAL_XP.field().read(&scaled.to_string())?;
    let mut revised = revised;
    revised.insert(TOTAL_XP.name, scaled);
    Ok(revised)
}
