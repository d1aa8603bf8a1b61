//! The words of NetHack and its variants, for any game that has their figures.

use crate::scoring::{Datum, Definition, Fact, FigureKind, Played, Sort};
use crate::text;

pub const DEATH: &str = "death";
/// How a win's `death` starts. Vanilla's `escaped (with the Amulet)` is no win.
const WINS: [&str; 3] = ["ascended", "defied", "escaped (with amulet)"];

/// Each is found by its name or by a log's three letters, whichever the run has.
pub static FACTS: [Fact; 4] = [
    Fact::derived("role", &[], "role", SORT, &["role"], |run| letters_of(run, "role")),
    Fact::derived("race", &[], "race", SORT, &["race"], |run| letters_of(run, "race")),
    Fact::derived("align", &[], "align", SORT, &["align"], |run| letters_of(run, "align")),
    Fact::derived("gender", &[], "gender", SORT, &["gender"], |run| letters_of(run, "gender")),
];
/// Variants add roles and races of their own, so there is no list.
const SORT: Sort = Sort::Known { usual: Vec::new, read: |name| Some(letters(name)) };

/// Whether these are the figures of its xlogfile. Other games have roles and deaths too.
pub fn resembles(rules: &Definition) -> bool {
    let is_text = |name| rules.has(name, FigureKind::Text);
    let has_points = rules.has("points", FigureKind::Number);
    [has_points, is_text("role"), is_text(DEATH)].into_iter().filter(|&has| has).count() >= 2
        && FACTS.iter().all(|fact| {
            is_text(&fact.name) || rules.figures.iter().all(|figure| figure.name != fact.name)
        })
}

pub fn is_win(death: &str) -> bool {
    let death = text::fold(death);
    WINS.iter().any(|win| death.starts_with(win))
}

fn letters_of(run: &Played, figure: &str) -> Option<Datum> {
    Some(Datum::Text(letters(&run.stats.value(figure)?.to_string())))
}

fn letters(name: &str) -> String {
    match text::keyword(name).as_str() {
        "elven" | "elvish" | "elves" => "Elf".to_owned(),
        name => text::capitalise(&name.chars().take(3).collect::<String>()),
    }
}
