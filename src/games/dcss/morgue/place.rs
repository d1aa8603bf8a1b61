//! Where a character is or ended, in a logfile's short form.

use super::lines::{Pattern, regex};
use crate::games::dcss::tables::{Branch, TABLES};
use crate::text;

static PLACE: Pattern = Pattern::new(" ", || {
    regex(
        r"^(?:\.\.\.|Quit the game|Entered \w+ mode|You (?:are|were)) (?:on [Ll]evel (\d+) of|in) ([^(.!]+)",
    )
});

/// `level 3 of the Lair of Beasts` becomes `Lair:3`, as in a logfile.
pub fn read(line: &str) -> Option<String> {
    let found = PLACE.of(line)?;
    let long = found[2].trim();
    let long = ["the ", "an ", "a "].iter().find_map(|the| long.strip_prefix(the)).unwrap_or(long);
    let is_it = |it: &&Branch| it.long.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(long));
    let short = match TABLES.branches.iter().find(is_it) {
        Some(branch) => branch.name.clone(),
        None => text::capitalise(long.split(' ').next().unwrap_or(long)),
    };
    Some(found.get(1).map_or(short.clone(), |depth| format!("{short}:{}", depth.as_str())))
}
