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
use crate::model::{Event, GoalScore, Placing, Run, ServerId};
use crate::scoring::Unit;
use crate::text::number;

const FAILED: &str = "can't write the export";

impl Community {
    /// With a column for each event. Returns how many players were written.
    pub async fn export_season(
        &self,
        server: ServerId,
        name: &str,
        out: impl Write,
    ) -> Result<u64> {
        let season = find_season(&mut self.store.read(server).await?, name).await?;
        let SeasonTable { events, rows } = self.season_table(server, &season).await?;
        let names = events.iter().map(|event| event.rules.name.as_str());
        let headings: Vec<&str> = ["total"].into_iter().chain(names).collect();
        let lines = rows.iter().map(|row| {
            let figures = [Some(row.total)].into_iter().chain(row.points.iter().copied());
            let cells = figures.map(|figure| figure.map(number::spell).unwrap_or_default());
            (row.rank, &row.player, cells.collect())
        });
        write_standings(&headings, lines, out).context(FAILED)?;
        Ok(rows.len() as u64)
    }

    /// With a column for each goal. Unlike the event's runs, this has its unfinished games too.
    pub async fn export_standings(
        &self,
        server: ServerId,
        name: &str,
        out: impl Write,
    ) -> Result<u64> {
        let mut db = self.store.read(server).await?;
        let event = find_round(&mut db, name, self.now()).await?;
        let (rules, table) = (&event.rules, EventTable::read(&mut db, &event).await?);
        let mut headings = vec!["run", &*rules.ranking(&event.game).name];
        if rules.has_goals() {
            headings.extend(["points", "awarded"]);
            headings.extend(rules.goals.iter().map(|goal| goal.name()));
        }
        let mut lines = Vec::new();
        for placing in &table.placings {
            let game = if rules.has_goals() { game_of(&mut db, placing).await? } else { None };
            lines.push((placing.rank, &placing.player, cells(&event, placing, game.as_ref())));
        }
        write_standings(&headings, lines.into_iter(), out).context(FAILED)?;
        Ok(table.placings.len() as u64)
    }
}

fn cells(Event { rules, game, .. }: &Event, placing: &Placing, run: Option<&Run>) -> Vec<String> {
    let score = rules.has_goals().then(|| GoalScore::of_key(placing.key));
    let key = score.map_or(Some(placing.key), |score| score.score_key);
    let ranking = rules.ranking(game);
    let figure = key.map(|key| match ranking.unit {
        Unit::Seconds | Unit::SecondsLasted => ranking.show(key),
        _ => number::spell(ranking.figure(key)),
    });
    let number = placing.run().map(|number| number.to_string());
    let mut cells = vec![number.unwrap_or_default(), figure.unwrap_or_default()];
    if let Some(GoalScore { points, .. }) = score {
        let played = run.map(|run| (run, run.feats()));
        let earned = rules.goals.iter().map(|goal| match &played {
            Some((run, feats)) if goal.is_met(run, feats) => goal.points,
            _ => 0,
        });
        cells.extend([points, placing.awarded].into_iter().chain(earned).map(|it| it.to_string()));
    }
    cells
}
