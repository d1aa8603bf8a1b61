//! The commands whose answer is put together from several look-ups.

use super::percent;
use crate::community::{Found, FoundGame};
use crate::query::Answer;
use crate::scoring::{Checklist, Datum, Report};
use crate::text::markdown::{escape, small};
use crate::text::{capitalise, count, number};

const RESTS_ON_MILESTONES: &str = "Only games whose milestones I have are counted.";
/// With more left than this, what is done is the shorter list.
const MAX_LIST_LENGTH: usize = 14;

/// The lines that come before the last look-up's own answer, or take its place.
pub fn lines(found: &Found) -> Vec<String> {
    let (argument, last) = (&found.query.argument, found.answer.count());
    match (found.query.shortcut.report, found.summaries.first()) {
        (Report::Wins, Some(Answer::Totals(all))) if all.count > 0 => {
            let rate = percent(all.matching, all.count);
            vec![format!(
                "**{}** in {} · **{rate}**",
                count(all.matching, "win"),
                count(all.count, "game")
            )]
        }
        (Report::Duel, Some(deaths)) if deaths.count() + last > 0 => {
            let (name, deaths) = (escape(&capitalise(argument)), deaths.count());
            vec![
                format!("{name} wins **{}** of battles.", percent(deaths, deaths + last)),
                format!("{} to {name}, and {}.", count(deaths, "death"), count(last, "defeat")),
                small(RESTS_ON_MILESTONES),
            ]
        }
        (Report::Share(feat), Some(games)) if games.count() > 0 => {
            let (part, whole) = (number::show(last), count(games.count(), "game"));
            vec![
                format!("**{}** {feat} · {part} of {whole}", percent(last, games.count())),
                small(RESTS_ON_MILESTONES),
            ]
        }
        (Report::Checklist(lists), _) => {
            let answers = found.summaries.iter().chain([&found.answer]);
            let each = |((noun, all), answer): (&Checklist, _)| {
                let all = all(argument).into_iter().map(|name| (has(answer, &name), name));
                checklist(noun, &Vec::from_iter(all))
            };
            lists.iter().zip(answers).flat_map(each).collect()
        }
        _ => Vec::new(),
    }
}

fn has(answer: &Answer<FoundGame>, name: &str) -> bool {
    let Answer::Groups { listed, .. } = answer else { return false };
    listed.iter().any(|group| group.key.as_ref().and_then(Datum::text) == Some(name))
}

/// Each name with whether it has been won.
fn checklist(noun: &str, all: &[(bool, String)]) -> Vec<String> {
    let names =
        |wanted| Vec::from_iter(all.iter().filter(|it| it.0 == wanted).map(|it| it.1.as_str()));
    let (won, left) = (names(true), names(false));
    let mut lines = vec![format!("**{} of {} {noun}** won", won.len(), all.len())];
    if !left.is_empty() {
        lines.push(format!("Left: {}", left.join(", ")));
    }
    if !won.is_empty() && left.len() > MAX_LIST_LENGTH {
        lines.push(small(format!("Won with: {}", won.join(", "))));
    }
    lines
}
