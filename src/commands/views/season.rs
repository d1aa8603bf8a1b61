//! How a season reads, and a player's placings.

use rust_decimal::Decimal;

use super::board::paged;
use crate::commands::Reply;
use crate::commands::kit::ButtonId;
use crate::community::{EventPlace, LatestPlaces, PLACES, SeasonRow, SeasonTable};
use crate::model::{
    Event, PAGE_SIZE, PageChoice, Player, PlayerId, Scoring, Season, SeasonStage, Stage,
};
use crate::text::markdown::{self, escape};
use crate::text::{self, count, number};

/// A row has room for the latest few.
const EVENTS_IN_A_ROW: usize = 8;

pub fn season_title(season: &Season) -> String {
    let state = match season.stage {
        SeasonStage::Open => "open",
        SeasonStage::Closing => "ending",
        SeasonStage::Closed(_) => "final results",
    };
    format!("{} · {state}", escape(&season.name))
}

pub fn season_rules(season: &Season) -> Vec<String> {
    let mut lines = vec![match season.scoring {
        Scoring::Places => {
            format!("An event's first ten places earn {} points.", text::list(PLACES, "and"))
        }
        Scoring::Points => "Each event's own points are added up.".to_owned(),
    }];
    lines.extend(season.best_of.map(|best| match best {
        1 => "Only a player's best event counts.".to_owned(),
        _ => format!("Only a player's best {best} events count."),
    }));
    lines.extend(season.length.map(|length| format!("It lasts {}.", count(length, "event"))));
    lines.extend(season.role.map(|role| format!("The winner gets {}", markdown::role(role))));
    lines
}

fn points(total: Decimal) -> String {
    format!("{} point{}", number::show(total), if total == Decimal::ONE { "" } else { "s" })
}

/// Without a viewer, this is one of the bot's own messages.
pub fn season(
    season: &Season,
    table: &SeasonTable,
    page: PageChoice,
    viewer: Option<&Player>,
) -> Reply {
    let SeasonTable { events, rows } = table;
    let reply = Reply::card(season_title(season)).lines(season_rules(season));
    if rows.is_empty() {
        return reply.paragraph(["Nobody has a place in its events yet. `/events` lists them."]);
    }
    let running = events.iter().filter(|event| event.stage != Stage::Closed).count();
    let so_far = match running {
        0 => format!("After {}", count(events.len() as i64, "event")),
        _ => {
            format!("{} so far, with {running} still running", count(events.len() as i64, "event"))
        }
    };
    let dropped = rows.iter().any(|row| !row.dropped.is_empty());
    let ahead = rows.iter().position(|row| viewer.is_some_and(|viewer| viewer.id == row.player.id));
    let number = page.among(rows.len() as i64, ahead.unwrap_or_default() as i64);
    let shown = rows.chunks(PAGE_SIZE as usize).nth(number as usize - 1).unwrap_or_default();
    let own = viewer.map(|viewer| match ahead.map(|index| &rows[index]) {
        Some(mine) => {
            format!("{} is #{} with {}.", escape(&viewer.name), mine.rank, points(mine.total))
        }
        None => format!("{} isn't on this board.", escape(&viewer.name)),
    });
    let reply = reply
        .line(format!("{so_far}."))
        .lines((events.len() > 1).then(|| key_to_rows(events)))
        .lines(dropped.then_some("Those in brackets don't count."))
        .paragraph(shown.iter().flat_map(|it| row(it).into_iter().take(events.len())))
        .paragraph(own);
    let to = |page| ButtonId::Season { season: season.id, page, live: viewer.is_none() };
    paged(reply, number, rows.len() as i64, "player", to)
}

fn key_to_rows(events: &[Event]) -> String {
    let latest = &events[events.len().saturating_sub(EVENTS_IN_A_ROW)..];
    let names = latest.iter().map(|event| escape(&event.rules.name));
    format!("Under each name are its points from {}.", text::list(names, "and"))
}

fn row(row: &SeasonRow) -> [String; 2] {
    let earlier = row.points.len().saturating_sub(EVENTS_IN_A_ROW);
    let each = row.points.iter().enumerate().skip(earlier).map(|(at, points)| match *points {
        Some(points) if row.dropped.contains(&at) => format!("({})", number::show(points)),
        Some(points) => number::show(points),
        None => "–".to_owned(),
    });
    let each: Vec<String> = (earlier > 0).then(|| "…".to_owned()).into_iter().chain(each).collect();
    [
        format!("**#{}** {} · **{}**", row.rank, escape(&row.player.name), points(row.total)),
        each.join(" · "),
    ]
}

/// `**#2** with 43 points`.
pub fn season_place(table: &SeasonTable, player: PlayerId) -> Option<String> {
    table.rows.iter().find(|row| row.player.id == player).map(place)
}

fn place(row: &SeasonRow) -> String {
    format!("**#{}** with {}", row.rank, points(row.total))
}

/// A player's places in the latest seasons and closed events, under a heading if there are any.
pub fn latest_places(LatestPlaces { seasons, events }: &LatestPlaces) -> Vec<String> {
    let mut lines = Vec::new();
    for (season, row) in seasons {
        let so_far = if matches!(season.stage, SeasonStage::Closed(_)) { "" } else { " so far" };
        lines.push(format!("{}: {}{so_far}", escape(&season.name), place(row)));
    }
    for EventPlace { event, rank, key } in events {
        lines.push(format!("{}: **#{rank}** with {}", escape(&event.rules.name), event.show(*key)));
    }
    if !lines.is_empty() {
        lines.insert(0, "**Placings**".to_owned());
    }
    lines
}
