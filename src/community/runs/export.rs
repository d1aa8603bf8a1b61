//! Writing a server's runs as a sheet that imports back to the same boards.

use std::collections::HashMap;
use std::io::Write;

use anyhow::Context;

use crate::community::events::eligibility;
use crate::community::events::find::find_round;
use crate::community::events::placings::EventTable;
use crate::community::{BATCH, Community};
use crate::error::Result;
use crate::formats::sheet::{Author, Row, Writer};
use crate::model::{Event, GoalScore, Provenance, Run, RunNumber, RunsOf, ServerId};

const PLACE_COLUMNS: [&str; 2] = ["rank", "event_points"];
const FAILED: &str = "can't write the export";

impl Community {
    /// Every run, or every run that meets an event's rules. Returns how many were written.
    pub async fn export(
        &self,
        server: ServerId,
        event: Option<&str>,
        out: impl Write + Send,
    ) -> Result<u64> {
        let event = match event {
            Some(name) => {
                Some(find_round(&mut self.store.read(server).await?, name, self.now()).await?)
            }
            None => None,
        };
        let (games, mut places) = (self.store.games(server).await?, HashMap::new());
        let sheet = match &event {
            Some(event) => {
                let all =
                    EventTable::read(&mut self.store.read(server).await?, event).await?.placings;
                places.extend(all.iter().filter_map(|it| Some((it.run()?, (it.rank, it.key)))));
                Writer::of_game(&event.game, &games, &PLACE_COLUMNS, out)
            }
            None => Writer::new(&games, out),
        };
        let mut sheet = sheet.context(FAILED)?;
        let (mut from, mut written) = (RunNumber::FIRST, 0);
        loop {
            let runs =
                self.store.read(server).await?.runs_from(RunsOf::Everyone, from, BATCH).await?;
            if runs.is_empty() {
                sheet.finish().context(FAILED)?;
                return Ok(written);
            }
            for run in runs {
                from = run.number.plus(1);
                match &event {
                    Some(event)
                        if eligibility::judge(&event.spec(), &event.rules, &run).is_err() =>
                    {
                        continue;
                    }
                    Some(event) => {
                        let cells = place_cells(event, places.get(&run.number).copied());
                        sheet.write_with(&row(run), cells).context(FAILED)?;
                    }
                    None => sheet.write(&row(run)).context(FAILED)?,
                }
                written += 1;
            }
        }
    }
}

/// Only the run that counts for its player has a rank and a key.
fn place_cells(event: &Event, place: Option<(i64, i64)>) -> Vec<String> {
    let (rank, key) = place.unzip();
    let points = key.filter(|_| event.rules.has_points()).map(|key| GoalScore::of_key(key).points);
    [rank, points].map(|figure| figure.map(|it| it.to_string()).unwrap_or_default()).into()
}

fn row(run: Run) -> Row {
    let typed = run.provenance() == Provenance::Typed;
    let mates = run.team().skip(1).cloned().collect();
    let (preset, weights) = run.preset.map(|preset| (preset.name, preset.weights)).unzip();
    Row {
        typed,
        mates,
        line: 0,
        player_id: run.player.id.user(),
        player: run.player.name,
        banned: run.banned,
        game: run.game,
        stats: run.stats,
        preset,
        weights,
        date: run.played_at,
        started: run.started_at,
        seed: run.seed,
        status: Some(run.status),
        note: run.note,
        fingerprint: Some(run.fingerprint),
        author: Author::Export,
        uncounted: Vec::new(),
    }
}
