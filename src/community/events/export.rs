//! Standings as sheets, with a row for each player.

use std::io::Write;

use anyhow::Context;

use super::find::find_round;
use super::placings::{EventTable, game_of};
use super::season_table::SeasonTable;
use super::seasons::find_season;
use crate::community::Community;
use crate::error::Result;
use crate::formats::sheet::write_standings;
use crate::model::{Aggregate, Entrants, Event, GoalScore, Placing, Run, ServerId};
use crate::scoring::Unit;
use crate::text::number;

const FAILED: &str = "can't write the export";

impl Community {
    /// With a column for each event. Returns how many rows were written.
    pub async fn export_season(
        &self,
        server: ServerId,
        name: &str,
        entrants: Entrants,
        out: impl Write,
    ) -> Result<u64> {
        let season = find_season(&mut self.store.read(server).await?, name).await?;
        let SeasonTable { events, rows, .. } = self.season_table(server, &season, entrants).await?;
        let names = events.iter().map(|event| event.rules.name.as_str());
        let headings: Vec<&str> = ["total"].into_iter().chain(names).collect();
        let lines = rows.iter().map(|row| {
            let figures = [Some(row.total)].into_iter().chain(row.points.iter().copied());
            let cells = figures.map(|figure| figure.map(number::spell).unwrap_or_default());
            (row.rank, &row.player, &row.team[..], cells.collect())
        });
        write_standings(entrants, &headings, lines, out).context(FAILED)?;
        Ok(rows.len() as u64)
    }

    /// With a column for each goal and category. Unlike the event's runs, this has its unfinished
    /// games too.
    pub async fn export_standings(
        &self,
        server: ServerId,
        name: &str,
        entrants: Entrants,
        out: impl Write,
    ) -> Result<u64> {
        let event = find_round(&mut self.store.read(server).await?, name, self.now()).await?;
        let _turn = self.turn_for(server, std::slice::from_ref(&event)).await?;
        let mut db = self.store.read(server).await?;
        let (rules, table) = (&event.rules, EventTable::of(&mut db, &event, entrants).await?);
        let mut headings = vec!["run", &*rules.ranking(&event.game).name];
        for (name, aggregate) in Aggregate::rankings(&event.game) {
            if rules.aggregate == Some(aggregate) {
                headings.push(name);
            }
        }
        if rules.has_points() {
            headings.extend(["points", "awarded"]);
            headings.extend(rules.goals.iter().map(|goal| goal.name()));
            headings.extend(rules.categories_for(entrants).map(|it| it.name.as_str()));
        }
        let mut lines = Vec::new();
        for placing in &table.placings {
            let game = if rules.is_counted() { game_of(&mut db, placing).await? } else { None };
            let cells = cells(&event, entrants, placing, game.as_ref());
            lines.push((placing.rank, &placing.player, &placing.team[..], cells));
        }
        write_standings(entrants, &headings, lines.into_iter(), out).context(FAILED)?;
        Ok(table.placings.len() as u64)
    }
}

fn cells(event: &Event, entrants: Entrants, placing: &Placing, run: Option<&Run>) -> Vec<String> {
    let Event { rules, game, .. } = event;
    let key = match rules.is_counted() {
        true if rules.is_pooled() => placing.run().and(run).map(|run| run.score_key),
        true => GoalScore::of_key(placing.key).score_key,
        false => Some(placing.key),
    };
    let ranking = rules.ranking(game);
    let figure = key.map(|key| match ranking.unit {
        Unit::Seconds | Unit::SecondsLasted => ranking.show(key),
        _ => number::spell(ranking.figure(key)),
    });
    let number = placing.run().map(|number| number.to_string());
    let mut cells = vec![number.unwrap_or_default(), figure.unwrap_or_default()];
    if rules.is_counted() {
        cells.push(GoalScore::of_key(placing.key).points.to_string());
    }
    if rules.has_points() {
        cells.push(placing.awarded.to_string());
        cells.extend(placing.goal_points(rules, run).iter().map(ToString::to_string));
        let shares = placing.earnings.as_ref().map_or(&[][..], |earnings| &earnings.shares);
        cells.extend((0..rules.categories_for(entrants).count()).map(|index| {
            shares.get(index).map_or("0".to_owned(), |it| number::spell(it.points.round_dp(2)))
        }));
    }
    cells
}
