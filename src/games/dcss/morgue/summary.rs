//! The paragraph that a finished game has, from its score to how long it lasted.

use super::lines::{Pattern, TITLE, cut_off, first, number, regex, translated};
use super::place;
use crate::error::{Refusal, refuse};
use crate::games::dcss::{LoggedGame, Outcome, character, ending};
use crate::text::{self, date, duration};
use crate::time::Moment;

/// More than any summary has.
const MAX_LINES: usize = 25;

static SCORE: Pattern =
    Pattern::new("(level ", || regex(r"^(-?\d{1,10}) (.+) \(level (\d{1,2})[,)]"));
/// A score line in any language.
static ANY_SCORE: Pattern = Pattern::new("/", || regex(r"^\d{1,10} .+[(（].*\d+/\d+.*[)）]"));
static BEGAN: Pattern =
    Pattern::new("Began as", || regex(r"^Began as an? (.+?)(?: on (\w+ +\d+, \d+))?\.?$"));
/// Before 0.8, a shared computer wrote `Ann's game lasted`.
static LASTED: Pattern =
    Pattern::new("game lasted", || regex(r"^.+ game lasted (.+) \((\d{1,10}) turns?\)"));
static GOD: Pattern = Pattern::new("Was ", || {
    regex(r"^Was (?:an?|the) (?:[A-Z]\w+ ){1,2}of (.+?)(?: \(penitent\))?\.?$")
});
static DATE: Pattern = Pattern::new(" on ", || regex(r" on ([A-Z][a-z]+ \d{1,2}, \d{4})"));
static DAMAGE: Pattern = Pattern::new("damage)", || regex(r" ?\(\d+ damage\)"));

pub struct Summary<'a> {
    /// `Ann the Conqueror`.
    pub titled: &'a str,
    /// Whether it gave the turns and the time. Old builds didn't for a game without a clock.
    pub is_timed: bool,
}

/// Nothing for a game in progress. `lines` follow the version line, and wrap round to those above.
pub fn read<'a>(game: &mut LoggedGame, lines: &[&'a str]) -> Result<Option<Summary<'a>>, Refusal> {
    let (Some((at, score)), Some((_, began))) = (SCORE.find(lines), BEGAN.find(lines)) else {
        return match (SCORE.find(lines), BEGAN.find(lines), ANY_SCORE.find(first(3, lines))) {
            (None, None, None) => Ok(None),
            (Some((at, _)), ..) if at + 2 >= lines.len() => Err(cut_off()),
            (None, Some(_), _) => {
                refuse("That morgue's score line is missing, or has been changed.")
            }
            _ => Err(translated()),
        };
    };
    (game.score, game.level) = (Some(number(&score, 1)), number(&score, 3));
    game.wizard |= lines[at].ends_with("*WIZ*") || lines[at].ends_with("*EXPLORE*");
    (game.species, game.background) = character::split(&began[1]);
    game.started = began.get(2).and_then(|date| day(date.as_str()));

    let rest = first(MAX_LINES, &lines[at + 1..]);
    let rest = &rest[BEGAN.find(rest).map_or(0, |(began_at, _)| began_at + 1)..];
    let lasted = LASTED.find(rest);
    if let Some((_, lasted)) = &lasted {
        (game.seconds, game.turns) = (duration::read(&lasted[1])?, number(lasted, 2));
    }
    let end = lasted.as_ref().map(|(end, _)| *end).or_else(|| Some(TITLE.find(rest)?.0));
    let mut ending = match end {
        Some(end) => &rest[..end],
        None if rest.len() < MAX_LINES => return Err(cut_off()),
        None => return Err(translated()),
    };
    if let Some((_, god)) = GOD.find(first(1, ending)) {
        (game.god, ending) = (Some(god[1].to_owned()), &ending[1..]);
    }
    read_ending(game, ending);
    Ok(score.get(2).map(|titled| Summary { titled: titled.as_str(), is_timed: lasted.is_some() }))
}

fn day(text: &str) -> Option<Moment> {
    date::read(text, None).ok().map(|day| day.moment)
}

fn read_ending(game: &mut LoggedGame, lines: &[&str]) {
    let told = lines.join(" ");
    game.ended = DATE.find(lines).and_then(|(_, found)| day(&found[1])).or(game.started);
    game.outcome = ending::outcome(&told);
    if matches!(game.outcome, Outcome::Won | Outcome::Left) {
        game.place = None;
        let (runes, gems) = ending::carried(&told);
        (game.runes, game.gems) = (runes.unwrap_or(game.runes), gems.unwrap_or(game.gems));
        return;
    }
    let without = |pattern: &Pattern, line: &str| {
        pattern.of(line).map_or(line.to_owned(), |found| line.replace(&found[0], ""))
    };
    let mut how = lines;
    if let Some((last, before)) = lines.split_last()
        && let Some(place) = place::read(&without(&DATE, last))
    {
        (game.place, how) = (Some(place), before);
    }
    if game.outcome == Outcome::Died {
        let how: Vec<String> =
            how.iter().map(|line| without(&DAMAGE, line).replace("... ", "")).collect();
        let how: Vec<&str> = how.iter().map(String::as_str).collect();
        game.killer = ending::killer(&how).map(str::to_owned);
        game.cause = Some(text::tidy(&how.join(" ")));
    }
}
