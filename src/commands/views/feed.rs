//! How the feed reads: online games, runes and the Orb, and the summary of a backlog.

use super::{record, run};
use crate::commands::Reply;
use crate::error::Result;
use crate::games::dcss;
use crate::model::{Backlog, Beaten, Milestone, Run};
use crate::store::Db;
use crate::text::markdown::escape;
use crate::text::{self, count};

pub async fn game(db: &mut Db, run: &Run, beaten: &[Beaten]) -> Result<Reply> {
    let (name, label) = (escape(&run.player.name), (run.game.label)(&run.answers));
    let title = match run.answers.or_nothing(dcss::WON) {
        true => format!("🏆 {name} won · {label}"),
        false => format!("{name}'s game ended · {label}"),
    };
    let reply = Reply::card(title)
        .line(format!("**{}** · Run {}", run::score(run), run.number))
        .line(run::figures(run));
    record::falls(reply, db, run, beaten, "🏆 Server record: ").await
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
