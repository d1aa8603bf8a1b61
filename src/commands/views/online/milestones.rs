//! How an online game's milestones read.

use crate::archive::ArchivedMilestone;
use crate::commands::views::run_title;
use crate::commands::{File, Reply};
use crate::model::Run;
use crate::text::markdown::escape;
use crate::text::{count, date, number};

/// A card holds 4,096 characters.
const MAX_LIST_LENGTH: usize = 3_300;
/// Far more than any real game has, and few enough for any upload limit.
const MAX_IN_A_FILE: usize = 3_000;

/// As many as fit, and a file that has them all with their times.
pub fn milestones(run: &Run, source: &str, all: &[ArchivedMilestone]) -> Reply {
    let reply = Reply::card(run_title(run));
    if all.is_empty() {
        return reply.line(
            "The bot has no milestones of this game. They may be older than those that it reads.",
        );
    }
    let mut length = 0;
    let fits = |line: &String| {
        length += line.encode_utf16().count() + 1;
        length <= MAX_LIST_LENGTH
    };
    let shown = Vec::from_iter(all.iter().map(|it| escape(&describe(it))).take_while(fits));
    let rest = all.len().min(MAX_IN_A_FILE) - shown.len();
    let in_file = all.iter().take(MAX_IN_A_FILE);
    let text: String =
        in_file.map(|it| format!("{} · {}\n", date::spell(it.reached), describe(it))).collect();
    let name = format!("run-{}-milestones.txt", run.number);
    reply
        .line(format!("{} logged by {}:", count(all.len() as i64, "milestone"), escape(source)))
        .paragraph(shown)
        .paragraph((rest > 0).then(|| format!("The file has {} more.", number::show(rest as i64))))
        .file(File { name, bytes: text.into_bytes(), description: None })
}

/// `Turn 4,200 · Lair:1 · entered the Lair of Beasts.`
fn describe(milestone: &ArchivedMilestone) -> String {
    let place = milestone.place.as_ref().map(|place| format!(" · {place}")).unwrap_or_default();
    format!("Turn {}{place} · {}", number::show(milestone.turns), milestone.sentence)
}
