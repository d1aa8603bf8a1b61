//! How a season reads, and a player's placings.

use std::collections::BTreeSet;

use rust_decimal::Decimal;

use super::board::paged;
use crate::commands::Reply;
use crate::commands::kit::Press;
use crate::community::{Community, PLACES, SeasonRow, SeasonTable, rank_in};
use crate::error::Result;
use crate::model::{
    BoardName, Event, PAGE_SIZE, PageChoice, Player, PlayerId, Scoring, Season, SeasonStage,
    ServerId, Stage,
};
use crate::text::markdown::{self, escape};
use crate::text::{self, count, number};

/// A row has room for the latest few.
const EVENTS_IN_A_ROW: usize = 8;
const SEASONS_IN_A_PROFILE: usize = 3;
const EVENTS_IN_A_PROFILE: usize = 5;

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
    let to = |page| Press::Season { season: season.id, page, live: viewer.is_none() };
    paged(reply, number, (rows.len() as i64, "player"), to)
}

fn key_to_rows(events: &[Event]) -> String {
    let latest = &events[events.len().saturating_sub(EVENTS_IN_A_ROW)..];
    let names = latest.iter().map(|event| escape(&event.contest.name));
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
    let mine = table.rows.iter().find(|row| row.player.id == player)?;
    Some(format!("**#{}** with {}", mine.rank, points(mine.total)))
}

/// A player's places in the latest seasons and closed events, under a heading if there are any.
pub async fn placings_of(
    community: &Community,
    server: ServerId,
    player: PlayerId,
) -> Result<Vec<String>> {
    let mut db = community.store.read(server).await?;
    let (mut events, mut lines) = (db.events().await?, Vec::new());
    if events.is_empty() {
        return Ok(lines);
    }
    // A place that was earned without a run is on no board, so the latest events are all searched.
    let entered =
        BTreeSet::from_iter(db.boards_of(player).await?.iter().filter_map(BoardName::ladder));
    let older = events.split_off(events.len().min(EVENTS_IN_A_PROFILE));
    events.extend(older.into_iter().filter(|event| entered.contains(&event.ladder)));

    let mut seasons = db.seasons().await?;
    drop(db);
    seasons.retain(|season| events.iter().any(|event| event.league.season == Some(season.id)));
    for season in seasons.iter().take(SEASONS_IN_A_PROFILE) {
        let so_far = if matches!(season.stage, SeasonStage::Closed(_)) { "" } else { " so far" };
        let place = season_place(&community.season_table(server, season).await?, player);
        lines.extend(place.map(|place| format!("{}: {place}{so_far}", escape(&season.name))));
    }
    let mut db = community.store.read(server).await?;
    let most = lines.len() + EVENTS_IN_A_PROFILE;
    for event in events.iter().filter(|event| event.stage == Stage::Closed) {
        if lines.len() < most
            && let Some((rank, key)) = rank_in(&mut db, event, player).await?
        {
            let name = escape(&event.contest.name);
            lines.push(format!("{name}: **#{rank}** with {}", event.show(key)));
        }
    }
    if !lines.is_empty() {
        lines.insert(0, "**Placings**".to_owned());
    }
    Ok(lines)
}
