//! Writing a server's runs as a sheet that imports back to the same boards.

use std::io::Write;

use anyhow::Context;

use super::{BATCH, Community, contest, find_event};
use crate::error::Result;
use crate::formats::sheet::{Author, Row, Writer};
use crate::model::{Provenance, Run, RunNumber, RunsOf, ServerId};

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
        let mut sheet = Writer::new(&self.store.games(server).await?, out).context(FAILED)?;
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
    let typed = run.provenance() == Provenance::Typed;
    let (preset, weights) = run.preset.map(|preset| (preset.name, preset.weights)).unzip();
    Row {
        typed,
        line: 0,
        player_id: run.player.id.user(),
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
