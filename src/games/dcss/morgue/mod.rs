//! Morgue files and character dumps. A player can reorder or leave out any section, so each figure
//! is looked for wherever it may be.

mod lines;
mod notes;
mod place;
mod summary;

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{LoggedGame, Mode, Outcome, character, fork, god, version};
use crate::error::{Refusal, refuse};
use crate::games::dcss::figures::{MAX_GEMS, MAX_RUNES};
use crate::scoring::Check;
use crate::text::{self, duration};
use lines::{Pattern, TITLE, cut_off, first, number, regex, translated};
use notes::Note;

const STAT_LINES: usize = 3;

static FIRST_LINE: Pattern = Pattern::new(" version ", || {
    regex(r"(Dungeon Crawl Stone Soup|[A-Za-z ]*DCSS|Dungeon Sprint) version (\S+)")
});
static ANY_FIRST_LINE: Pattern =
    Pattern::new(" character file", || regex(r"^(.+) version \S+.* character file"));
static TRANSLATED_FIRST_LINE: Pattern =
    Pattern::new("Stone Soup", || regex(r"Dungeon Crawl Stone Soup .*\d\.\d+\S* \("));
static SEED: Pattern =
    Pattern::new("Game seed", || regex(r"^Game seed: (\d{1,20})( \(custom seed)?"));
static STAT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\b(?:(Gold)|(Next)|XL|Exp|Level):? ?(\d{1,10})"));
static GOD: Pattern = Pattern::new("God: ", || regex(r"God: \*?([A-Za-z][A-Za-z ]*[a-z])"));
/// The label is the key that lists runes: `}`, unless the player chose another.
static RUNES: Pattern = Pattern::new(" rune", || regex(r"^\S{1,8}: (\d{1,2})/\d+ runes?"));
static SACRIFICES: LazyLock<Regex> = LazyLock::new(|| regex(r"\binexperienced(?: ([1-3]))?"));
static KILLS: Pattern =
    Pattern::new("vanquished", || regex(r"^(?:Grand Total: )?(\d{1,9}) creatures? vanquished"));

pub fn resembles(line: &str) -> bool {
    [&FIRST_LINE, &ANY_FIRST_LINE, &TRANSLATED_FIRST_LINE]
        .iter()
        .any(|pattern| pattern.of(line).is_some())
}

pub fn read(lines: &[String]) -> Result<LoggedGame, Refusal> {
    // A quoted paste has `>` before each line.
    let lines: Vec<String> = lines.iter().map(|line| text::tidy(line)).collect();
    let lines = lines.iter().map(|line| line.trim_start_matches(['>', ' ']));
    let mut lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let (start, mut game) = read_first_line(&lines)?;
    let last_line = lines[lines.len() - 1];
    let title = TITLE.find(&lines);
    if title.as_ref().is_some_and(|(at, _)| lines.len() - at <= STAT_LINES) {
        return Err(cut_off());
    }
    if let Some((at, title)) = &title {
        (game.turns, game.seconds) =
            (number(title, 3), duration::read(&title[4]).unwrap_or_default());
        read_overview(&mut game, first(80, &lines[at + 1..]));
    }
    let notes = notes::find(&lines);
    (game.gems, game.wizard) = (notes::gems(&notes), notes::tell_of_cheating(&notes));
    // A grand total, where there is one, is the largest.
    game.kills = lines.iter().filter_map(|line| Some(number(&KILLS.of(line)?, 1))).max();
    lines.rotate_left(start + 1);
    lines.pop();

    let opening = notes.iter().find_map(|note| note.text.split_once(" began the quest"));
    let opening = opening.and_then(|(who, _)| who.trim_end_matches(',').rsplit_once(" the "));
    if let Some((_, title)) = &title {
        // The title line may have shortened the character to four letters.
        let described = opening.map(|(_, character)| character).filter(|_| !title[2].contains(' '));
        (game.species, game.background) = character::split(described.unwrap_or(&title[2]));
    }
    let titled = match (summary::read(&mut game, &lines)?, &title) {
        (Some(summary), _) if summary.is_timed || title.is_some() => summary.titled,
        (None, Some((_, title))) => &title[1],
        _ if lines.len() <= STAT_LINES => return Err(cut_off()),
        _ => return refuse("That morgue has neither a score nor the character's stats."),
    };
    game.name = name(titled, opening.map(|(name, _)| name.trim_end_matches(',')));
    let rest = titled[game.name.len()..].trim_start_matches([',', ' ']);
    game.title = Some(rest.strip_prefix("the ").unwrap_or(rest).to_owned())
        .filter(|title| !title.is_empty());
    game.feats = notes::feats(&notes, &game);
    if matches!(game.outcome, Outcome::Died | Outcome::Quit) {
        require_runes_and_gems(&game, &lines, &notes, last_line)?;
    }
    Ok(game)
}

fn read_first_line(lines: &[&str]) -> Result<(usize, LoggedGame), Refusal> {
    let Some((start, found)) = FIRST_LINE.find(lines) else {
        if let Some((_, found)) = ANY_FIRST_LINE.find(lines) {
            fork::refuse_if_marked(&found[0])?;
            return Err(fork::unknown(&found[1]));
        }
        if TRANSLATED_FIRST_LINE.find(lines).is_some() {
            return Err(translated());
        }
        return refuse("That isn't a DCSS morgue: the line that names the version is missing.");
    };
    version::refuse_forks(&found[2])?;
    let mut game = LoggedGame {
        version: found[2].to_owned(),
        mode: Mode::named_in(&found[1]),
        ..LoggedGame::default()
    };
    if let Some((_, seed)) = SEED.find(first(5, &lines[start..])) {
        game.seed = Some(seed[1].to_owned());
        if seed.get(2).is_some() && game.mode == Mode::Normal {
            game.mode = Mode::Seeded;
        }
    }
    Ok((start, game))
}

/// Takes the title off `Name the Title`. Either may hold ` the `, so the notes' word is best.
fn name(titled: &str, from_notes: Option<&str>) -> String {
    if let Some(name) = from_notes.filter(|name| titled.starts_with(name)) {
        return name.to_owned();
    }
    // These two go without an article in the title line.
    let bare = [" La Petite Mort", ", Who Hides the Stars"];
    if let Some(name) = bare.iter().find_map(|title| titled.strip_suffix(title)) {
        return name.to_owned();
    }
    let inside_title = |at: usize| {
        [" of", " in", " Who Hides"].iter().any(|word| titled[..at].ends_with(word))
            && titled[..at].contains(" the ")
    };
    let end = titled.rmatch_indices(" the ").map(|(at, _)| at).find(|&at| !inside_title(at));
    titled[..end.unwrap_or(titled.len())].to_owned()
}

/// The stats and what follows them. A translation hides these, and none of them is essential.
fn read_overview(game: &mut LoggedGame, lines: &[&str]) {
    let stats = first(STAT_LINES + 1, lines);
    for stat in stats.iter().flat_map(|line| STAT.captures_iter(line)) {
        let figure = number(&stat, 3);
        match (stat.get(1), stat.get(2)) {
            (Some(_gold), _) => game.gold = game.gold.or(Some(figure)),
            (_, Some(_next)) => game.progress = Some(figure),
            _ if game.level == 0 => game.level = figure,
            _ => {}
        }
    }
    game.god = GOD.find(stats).map(|(_, god)| god[1].to_owned()).filter(|god| god != god::NO_GOD);
    game.runes = RUNES.find(lines).map_or(0, |(_, runes)| number(&runes, 1));
    game.place =
        lines.iter().filter(|line| line.starts_with("You ")).find_map(|line| place::read(line));

    // The list of mutations wraps, so read on to the next labelled line.
    let mut mutations = lines.iter().skip_while(|line| !line.starts_with("A:")).copied();
    if let Some(first) = mutations.next() {
        let wrapped = mutations.take_while(|line| line.get(1..2) != Some(":"));
        let mutations = wrapped.fold(first.to_owned(), |all, line| all + " " + line);
        game.sacrifices =
            Some(SACRIFICES.captures(&mutations).map_or(0, |found| number(&found, 1).max(1)));
    }
}

/// A lost game's summary has neither its runes nor its gems, so they may have gone with the rest.
fn require_runes_and_gems(
    game: &LoggedGame,
    lines: &[&str],
    notes: &[Note],
    last_line: &str,
) -> Result<(), Refusal> {
    if notes.iter().any(|note| note.turn >= game.turns) {
        return Ok(());
    }
    if !notes.is_empty() && Note::read(last_line).is_some() {
        return Err(cut_off());
    }
    let lists_runes = RUNES.find(lines).is_some();
    let runes = (game.runes..=MAX_RUNES).filter(|&runes| runes == game.runes || !lists_runes);
    let mut fuller = runes.flat_map(|runes| (game.gems..=MAX_GEMS).map(move |gems| (runes, gems)));
    let fits =
        |(runes, gems)| LoggedGame { runes, gems, ..game.clone() }.check() == Check::Consistent;
    if matches!(game.check(), Check::Impossible(_)) && fuller.any(fits) {
        return refuse(
            "That morgue's score needs runes or gems that it doesn't list. It is cut off, or its \
             `dump_order` leaves out `stats` or `notes`.",
        );
    }
    Ok(())
}
