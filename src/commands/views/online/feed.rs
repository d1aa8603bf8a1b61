//! How the feed reads: online games, runes and the Orb, and the summary of a backlog.

use crate::commands::Reply;
use crate::commands::views::boards::record;
use crate::commands::views::runs::run;
use crate::error::Result;
use crate::games::dcss;
use crate::model::{Backlog, Beaten, CharacterRecord, MilestoneNews, Run};
use crate::text::markdown::{escape, small};
use crate::text::{self, count};

/// `streak` is the length of the streak with which it passed the server's longest. `earlier`
/// has the runs that it beat, of those that are still ranked.
pub fn game(
    run: &Run,
    beaten: &[Beaten],
    character_record: Option<CharacterRecord>,
    earlier: &[Run],
    streak: Option<i64>,
) -> Result<Reply> {
    let (name, label) = (escape(&run.player.name), (run.game.label)(&run.stats));
    let title = match run.stats.or_nothing(dcss::WON) {
        true => format!("🏆 {name} won · {label}"),
        false => format!("{name}'s game ended · {label}"),
    };
    let reply = Reply::card(title)
        .line(format!("**{}** · Run {}", run::score(run), run.number))
        .line(small(run::figures(run)));
    let mut lines = Vec::new();
    if let Some(record) = character_record {
        lines.push(best_of_its_kind(
            run,
            earlier.iter().find(|run| Some(run.number) == record.previous),
        ));
    }
    lines.extend(streak.map(|wins| {
        format!("🔥 **{} in a row**, the server's longest streak.", count(wins, "win"))
    }));
    record::falls(reply.paragraph(lines), run, beaten, earlier, "🏆 Server record: ")
}

fn best_of_its_kind(run: &Run, previous: Option<&Run>) -> String {
    let before = match previous {
        Some(old) if old.player.id == run.player.id => {
            format!(", past their own {}", run::score(old))
        }
        Some(old) => format!(", past {}'s {}", escape(&old.player.name), run::score(old)),
        None => String::new(),
    };
    let character = run.game.character.iter().filter_map(|field| run.stats.value(&field.name));
    let character = escape(&Vec::from_iter(character.map(ToString::to_string)).join(" "));
    format!("🥇 The server's best **{character}**{before}.")
}

pub fn milestone(player: &str, milestone: &MilestoneNews) -> Reply {
    let sentence = milestone.sentence.trim_end_matches(['.', '!']);
    Reply::card(text::clip(&escape(&format!("{player} {sentence}")), 250)).line(format!(
        "{} · {}",
        escape(&milestone.character),
        count(milestone.turns, "turn")
    ))
}

pub fn backlog(backlog: &Backlog, best: &[Run]) -> Reply {
    let amounts = [
        (backlog.wins, "win"),
        (backlog.records, "server record"),
        (backlog.late_deaths, "late death"),
        (backlog.milestones, "milestone"),
    ];
    let amounts = amounts.into_iter().filter(|&(amount, _)| amount > 0);
    let best = best.iter().map(|run| {
        let (name, label) = (escape(&run.player.name), (run.game.label)(&run.stats));
        format!(
            "{name} · **{}**\n{}",
            run::score(run),
            small(format!("{label} · Run {}", run.number))
        )
    });
    let amounts = text::list(amounts.map(|(amount, noun)| count(amount, noun)), "and");
    Reply::card("Catching up").line(format!("The online games brought {amounts}.")).paragraph(best)
}
