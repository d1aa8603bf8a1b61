//! Writing a server's runs as a sheet that imports back to the same boards.

use std::io::Write;

use anyhow::Context;

use super::tasks::BATCH;
use super::{Community, contest, find_event};
use crate::error::Result;
use crate::formats::sheet::{Author, Row, Writer};
use crate::games;
use crate::store::{Run, RunsOf, ServerId};

impl Community {
    /// Every run, or every run that meets an event's rules. Returns how many were written.
    pub async fn export(
        &self,
        server: ServerId,
        event: Option<&str>,
        out: impl Write + Send,
    ) -> Result<u64> {
        const FAILED: &str = "can't write the export";
        let event = match event {
            Some(name) => Some(find_event(&mut self.store.read(server).await?, name).await?),
            None => None,
        };
        let mut sheet = Writer::new(games::ALL, out).context(FAILED)?;
        let (mut after, mut written) = (0, 0);
        loop {
            let runs =
                self.store.read(server).await?.runs_after(RunsOf::Everyone, after, BATCH).await?;
            if runs.is_empty() {
                sheet.finish().context(FAILED)?;
                return Ok(written);
            }
            for run in runs {
                after = run.number;
                if let Some(event) = &event
                    && contest::judge(&event.terms(), &event.contest, &run).is_err()
                {
                    continue;
                }
                sheet.write(&row(run)).context(FAILED)?;
                written += 1;
            }
        }
    }
}

fn row(run: Run) -> Row {
    let (preset, weights) = run.preset.map(|preset| (preset.name, preset.weights)).unzip();
    Row {
        line: 0,
        player_id: Some(run.player.id).filter(|&id| id > 0),
        player: run.player.name,
        banned: run.banned,
        game: run.game,
        answers: run.answers,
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
