//! How the feed reads: online games, runes and the Orb, and the summary of a backlog.

use super::{record, run};
use crate::commands::Reply;
use crate::error::Result;
use crate::games::dcss;
use crate::model::{Backlog, Beaten, CharacterRecord, Milestone, Run};
use crate::store::Db;
use crate::text::markdown::escape;
use crate::text::{self, count};

/// `streak` is the length of the streak with which it passed the server's longest.
pub async fn game(
    db: &mut Db,
    run: &Run,
    beaten: &[Beaten],
    character_record: Option<CharacterRecord>,
    streak: Option<i64>,
) -> Result<Reply> {
    let (name, label) = (escape(&run.player.name), (run.game.label)(&run.answers));
    let title = match run.answers.or_nothing(dcss::WON) {
        true => format!("🏆 {name} won · {label}"),
        false => format!("{name}'s game ended · {label}"),
    };
    let reply = Reply::card(title)
        .line(format!("**{}** · Run {}", run::score(run), run.number))
        .line(run::figures(run));
    let mut lines = Vec::new();
    if let Some(record) = character_record {
        lines.push(best_of_its_kind(db, run, record).await?);
    }
    lines.extend(streak.map(|wins| {
        format!("🔥 **{} in a row**, the server's longest streak.", count(wins, "win"))
    }));
    record::falls(reply.paragraph(lines), db, run, beaten, "🏆 Server record: ").await
}

async fn best_of_its_kind(db: &mut Db, run: &Run, record: CharacterRecord) -> Result<String> {
    let previous = match record.previous {
        Some(number) => db.run(number).await?,
        None => None,
    };
    let before = match previous.filter(Run::is_ranked) {
        Some(old) if old.player.id == run.player.id => {
            format!(", past their own {}", run::score(&old))
        }
        Some(old) => format!(", past {}'s {}", escape(&old.player.name), run::score(&old)),
        None => String::new(),
    };
    let character = run.game.character.iter().filter_map(|field| run.answers.value(&field.name));
    let character = escape(&Vec::from_iter(character.map(ToString::to_string)).join(" "));
    Ok(format!("🥇 The server's best **{character}**{before}."))
}

pub fn milestone(player: &str, milestone: &Milestone) -> Reply {
    let sentence = milestone.sentence.trim_end_matches(['.', '!']);
    Reply::card(text::clip(&escape(&format!("{player} {sentence}")), 250)).line(format!(
        "{} · {}",
        escape(&milestone.character),
        count(milestone.turns, "turn")
    ))
}

pub async fn backlog(db: &mut Db, backlog: &Backlog) -> Result<Reply> {
    let amounts = [
        (backlog.wins, "win"),
        (backlog.records, "server record"),
        (backlog.late_deaths, "late death"),
        (backlog.milestones, "milestone"),
    ];
    let amounts = amounts.into_iter().filter(|&(amount, _)| amount > 0);
    let mut best = Vec::new();
    for &(_, number) in &backlog.best {
        best.extend(db.run(number).await?.filter(Run::is_ranked).map(|run| {
            let (name, label) = (escape(&run.player.name), (run.game.label)(&run.answers));
            format!("{name} · **{}**\n{label} · Run {number}", run::score(&run))
        }));
    }
    let amounts = text::list(amounts.map(|(amount, noun)| count(amount, noun)), "and");
    Ok(Reply::card("Catching up")
        .line(format!("The online games brought {amounts}."))
        .paragraph(best))
}
