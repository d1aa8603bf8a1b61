//! How the standings of an event with goals or first attempts read.

use super::board::paged;
use super::rules::goals;
use crate::commands::Reply;
use crate::commands::kit::Press;
use crate::community::{EventTable, game_of};
use crate::error::Result;
use crate::model::{Counted, Event, PAGE_SIZE, PageChoice, Placing, Player, Provenance, Run};
use crate::store::Db;
use crate::text::markdown::escape;
use crate::text::number;

/// A page of rows, and the viewer's own place and goals. None if nobody has a place.
pub async fn standings(
    reply: Reply,
    db: &mut Db,
    event: &Event,
    page: PageChoice,
    viewer: Option<&Player>,
) -> Result<Option<Reply>> {
    let table = EventTable::read(db, event).await?;
    let (all, players) = (&table.placings, table.placings.len() as i64);
    if all.is_empty() {
        return Ok(None);
    }
    let ahead = viewer.and_then(|viewer| all.iter().position(|it| it.is_held_by(viewer.id)));
    let number = page.among(players, ahead.unwrap_or_default() as i64);
    let mut rows = Vec::new();
    for placing in all.chunks(PAGE_SIZE as usize).nth(number as usize - 1).unwrap_or_default() {
        let (name, figure) = (escape(&placing.player.name), event.show(placing.key));
        rows.push(format!("**#{}** {name} · **{figure}**", placing.rank));
        rows.push(details(event, placing, game_of(db, placing).await?));
    }
    let mut reply = reply.paragraph(rows);
    if let Some(viewer) = viewer {
        reply = own_progress(reply, db, event, &table, viewer).await?;
    }
    let to = |page| Press::Event { event: event.id, page, live: viewer.is_none() };
    let row = if event.ranks_teams() { "team" } else { "player" };
    Ok(Some(paged(reply, number, (players, row), to)))
}

/// Where one player stands, and which goals they have.
pub async fn own_progress(
    reply: Reply,
    db: &mut Db,
    event: &Event,
    table: &EventTable,
    player: &Player,
) -> Result<Reply> {
    let (name, mine) = (escape(&player.name), table.placing_of(player.id));
    let place = match (mine, table.attempts_of(player.id).last()) {
        (Some(mine), _) => format!("{name} is #{} with {}.", mine.rank, event.show(mine.key)),
        (None, None) => format!("{name} isn't on this board."),
        (None, Some(attempt)) => match attempt.game {
            Counted::Run(run) => format!("{name}'s attempt is Run {run}, which doesn't rank."),
            Counted::Unfinished(_) => format!("{name}'s attempt is a game that hasn't ended."),
            Counted::Removed => format!("{name}'s attempt is a game that was unlinked or erased."),
        },
    };
    let game = match mine {
        Some(mine) => game_of(db, mine).await?,
        None => None,
    };
    Ok(reply.paragraph([place]).paragraph(goals(event, game.as_ref())))
}

/// `MiFi · XL 9 · Lair:2 · Run 12 · score 4,100 · +2 awarded`.
fn details(event: &Event, placing: &Placing, game: Option<Run>) -> String {
    let mut parts = Vec::from_iter(game.as_ref().map(|run| (run.game.label)(&run.answers)));
    match (game, placing.run()) {
        (Some(run), Some(number)) => {
            parts.push(format!("Run {number}"));
            parts.extend(
                event.contest.has_goals().then(|| format!("score {}", super::run::score(&run))),
            );
            parts.extend((run.provenance() == Provenance::Typed).then(|| "typed".to_owned()));
        }
        (Some(_), None) => parts.push("unfinished".to_owned()),
        (None, _) => {}
    }
    parts.extend(
        (placing.awarded != 0).then(|| format!("{} awarded", number::show_signed(placing.awarded))),
    );
    parts.join(" · ")
}
