//! How a season reads, and a player's placings.

use rust_decimal::Decimal;

use crate::commands::kit::{ButtonId, LeagueButton, button};
use crate::commands::views::boards::rows;
use crate::commands::{Reply, Style};
use crate::community::{EventPlace, LatestPlaces, PLACES, SeasonRow, SeasonTable};
use crate::model::{
    Entrants, Event, PAGE_SIZE, PageChoice, Player, PlayerId, Scoring, Season, SeasonStage, Stage,
};
use crate::text::markdown::{self, escape, small};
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
        .extend(season.clan_role.map(|it| format!("The winning clan gets {}", markdown::role(it))));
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
    let SeasonTable { entrants, events, rows, .. } = table;
    let to_players = |page| ButtonId::Season { season: season.id, page, live: viewer.is_none() };
    let to_clans = |page| ButtonId::League(LeagueButton::SeasonClans(season.id, page));
    let (title, noun, other) = match entrants {
        Entrants::Players => {
            let clans = button("Clans", Style::Plain, &to_clans(Some(1)));
            (season_title(season), "player", table.has_clans.then_some(clans))
        }
        Entrants::Clans => {
            let players = button("Players", Style::Plain, &to_players(Some(1)));
            (format!("{} · clans", season_title(season)), "clan", Some(players))
        }
    };
    if rows.is_empty() {
        let who = if *entrants == Entrants::Clans { "No clan" } else { "Nobody" };
        return Reply::card(title)
            .line(format!("{who} has a place in its events yet. `/events` lists them."))
            .paragraph(season_rules(season))
            .buttons(other);
    }
    let ahead = rows.iter().position(|row| viewer.is_some_and(|viewer| row.is_held_by(viewer.id)));
    let number = page.among(rows.len() as i64, ahead.unwrap_or_default() as i64);
    let shown = rows.chunks(PAGE_SIZE as usize).nth(number as usize - 1).unwrap_or_default();
    let own = viewer.map(|viewer| match ahead.map(|index| &rows[index]) {
        Some(mine) => {
            let who = if *entrants == Entrants::Clans { &mine.player } else { viewer };
            rows::own_place(who, Some((mine.rank, points(mine.total))))
        }
        None => rows::own_place(viewer, None),
    });
    let reply = Reply::card(title)
        .lines(shown.iter().flat_map(|it| row(it).into_iter().take(events.len())))
        .lines(own)
        .lines(notes(table).iter().map(small));
    let to = |page| if *entrants == Entrants::Clans { to_clans(page) } else { to_players(page) };
    let mut reply = rows::paged(reply, number, rows.len() as i64, noun, to);
    let rules = ButtonId::League(LeagueButton::SeasonRules(season.id));
    reply.buttons.extend([button("Rules", Style::Plain, &rules)].into_iter().chain(other));
    reply
}

/// How far a season has got, and how its rows are read.
fn notes(SeasonTable { events, rows, .. }: &SeasonTable) -> Vec<String> {
    let held = count(events.len() as i64, "event");
    let mut notes = vec![match events.iter().filter(|it| it.stage != Stage::Closed).count() {
        0 => format!("After {held}."),
        running => format!("{held} so far, with {running} still running."),
    }];
    if events.len() > 1 {
        notes.push(key_to_rows(events));
    }
    if rows.iter().any(|row| !row.dropped.is_empty()) {
        notes.push("Those in brackets don't count.".to_owned());
    }
    if rows.windows(2).any(|pair| pair[0].total == pair[1].total && pair[0].rank != pair[1].rank) {
        notes.push(
            "Ties go to more bonus points, and then to the best score in one game.".to_owned(),
        );
    }
    notes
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
    [rows::row(row.rank, &row.player.name, &points(row.total)), small(each.join(" · "))]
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
