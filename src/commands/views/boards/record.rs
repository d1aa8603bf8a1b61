//! How a server record reads.

use crate::commands::Reply;
use crate::commands::views::runs::run;
use crate::community::Leaderboard;
use crate::error::Result;
use crate::model::{Beaten, Run};
use crate::text::markdown::{escape, small};

/// `earlier` has the runs that it beat, of those that are still ranked.
pub fn record(run: &Run, beaten: &[Beaten], earlier: &[Run]) -> Result<Reply> {
    let by_the_team = |record: &Beaten| {
        run.game.ranking(&record.ranking).is_ok_and(|ranking| run.holders(ranking).len() > 1)
    };
    let opening = match beaten.iter().any(by_the_team) {
        true => Reply::card("🏆 Server record").line(run::names(run.team())),
        false => Reply::card(format!("🏆 Server record for {}", escape(&run.player.name))),
    };
    let opening = opening.line(small(run::run_title(run)));
    let news = falls(opening.clone(), run, beaten, earlier, "")?;
    let corrected = format!("Run {} was corrected, and is no record.", run.number);
    Ok(if news == opening { Reply::card("Server record").line(corrected) } else { news })
}

/// Adds a paragraph for each record, with `label` before its board's name.
pub fn falls(
    mut reply: Reply,
    run: &Run,
    beaten: &[Beaten],
    earlier: &[Run],
    label: &str,
) -> Result<Reply> {
    for Beaten { ranking, previous } in beaten {
        let ranking = run.game.ranking(ranking)?;
        let key = |run: &Run| ranking.key(&run.stats, &run.assess().ok()?);
        let figure = |run: &Run| Some(ranking.show(key(run)?));
        // The old record may have been voided or erased while this waited to be sent.
        let holder = earlier.iter().find(|run| Some(run.number) == *previous);
        if holder.and_then(key).zip(key(run)).is_some_and(|(old, new)| old <= new) {
            continue;
        }
        let before = match holder.and_then(|holder| Some((holder, figure(holder)?))) {
            Some((holder, old)) if holder.entrant(ranking) == run.entrant(ranking) => {
                Some(format!("Beats their own {old}."))
            }
            Some((holder, old)) if holder.holders(ranking).len() > 1 => {
                Some(format!("Beats {old} by {}.", run::names(holder.team())))
            }
            Some((holder, old)) => Some(format!("Beats {}'s {old}.", escape(&holder.player.name))),
            None => previous.is_none().then(|| "The first on this board.".to_owned()),
        };
        if let Some(new) = figure(run) {
            reply = reply
                .paragraph([
                    format!("{label}{}", Leaderboard::of_run(run, ranking).title()),
                    format!("**{new}**"),
                ])
                .lines(before.map(small));
        }
    }
    Ok(reply)
}
