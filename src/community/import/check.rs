//! Turning a file's rows into runs, with the validation that typed runs get.

use std::io::{Read, Seek};

use tokio::sync::mpsc::Sender;

use super::ImportReport;
use crate::community::presets::make_room;
use crate::community::submit::doubt;
use crate::formats::sheet::{Author, Item, Row, Sheet};
use crate::games;
use crate::refusal::{Refusal, refuse};
use crate::status::Status;
use crate::store::{Player, Preset, Run, Source};
use crate::text::date::{self, DAY};
use crate::text::lines::ReadError;
use crate::text::{self, markdown::quote};

const BATCH: usize = 1_000;
const MOST_LISTED: usize = 1_000;

pub struct Checked {
    pub run: Run,
    /// Which says how far its fingerprint can be trusted to be its own.
    pub author: Author,
}

pub struct Batch {
    pub runs: Vec<Checked>,
    pub rows_done: u64,
    pub rows_in_all: u64,
}

pub struct Checker {
    /// The server's presets, and those that the file has defined so far.
    presets: Vec<Preset>,
    now: i64,
}

impl Checker {
    pub fn new(presets: Vec<Preset>, now: i64) -> Self {
        Self { presets, now }
    }

    /// Sends the good rows on, unless there are bad ones and they aren't to be skipped.
    pub fn read(
        mut self,
        name: &str,
        source: impl Read + Seek + Send,
        skip_bad: bool,
        batches: &Sender<Batch>,
    ) -> Result<ImportReport, ReadError> {
        let mut sheet = Sheet::open(games::ALL, name, source)?;
        if !skip_bad {
            let report = self.pass(&mut sheet, |_| true)?;
            if report.bad_rows > 0 {
                return Ok(ImportReport { refused: true, ..report });
            }
        }
        self.pass(&mut sheet, |batch| batches.blocking_send(batch).is_ok())
    }

    /// Reads the whole file, or as much of it as `take` accepts.
    fn pass(
        &mut self,
        sheet: &mut Sheet,
        mut take: impl FnMut(Batch) -> bool,
    ) -> Result<ImportReport, ReadError> {
        let survey = &sheet.survey;
        let mut report = ImportReport {
            columns: survey.readings(),
            implied_game: survey.implied_game().map(|game| game.title.to_owned()),
            tabs: sheet.tabs.clone(),
            ..ImportReport::default()
        };
        let (mut runs, rows_in_all) = (Vec::new(), survey.rows);
        for (item, rows_done) in sheet.items()?.zip(1..) {
            let (line, checked) = match item? {
                Item::Row(row) => (row.line, self.check(*row)),
                Item::Bad { line, cause } => (line, Err(cause)),
                Item::Unranked => {
                    report.unranked += 1;
                    continue;
                }
            };
            match checked {
                Ok(checked) => runs.push(checked),
                Err(cause) => {
                    report.bad_rows += 1;
                    report.bad.extend((report.bad.len() < MOST_LISTED).then_some((line, cause)));
                }
            }
            if runs.len() == BATCH
                && !take(Batch { runs: std::mem::take(&mut runs), rows_done, rows_in_all })
            {
                return Ok(report);
            }
        }
        take(Batch { runs, rows_done: rows_in_all, rows_in_all });
        Ok(report)
    }

    fn check(&mut self, row: Row) -> Result<Checked, Refusal> {
        let preset = self.preset(&row)?;
        let game = row.game;
        let mut assessment =
            game.assess(&row.answers, preset.as_ref().map(|preset| &preset.weights))?;
        // An impossible game from a logfile, or from our own export, is for a moderator to judge.
        if row.fingerprint.is_none() {
            assessment = assessment.possible()?;
            if let Some(day) = row.date.filter(|&day| day > self.now + 2 * DAY) {
                return refuse(format!("`date`: {} is in the future.", date::show(day)));
            }
        }
        game.require_rankable(&row.answers, &assessment)?;

        let doubt = doubt(&assessment, row.date, self.now);
        let status =
            row.status.unwrap_or(if doubt.is_some() { Status::Pending } else { Status::Approved });
        let held_for = match status {
            Status::Approved => None,
            Status::Pending => doubt.or(Some("It was imported as pending.".to_owned())),
            _ => doubt,
        };
        let player = match row.player_id {
            Some(id) => Player::new(id, &row.player),
            None => Player::imported(&row.player),
        };
        let figures = || {
            let preset = row.preset.as_deref().map(text::fold);
            let (answers, date) = row.identity();
            text::digest(
                serde_json::json!([player.id, game.key, preset, answers, date]).to_string(),
            )
        };
        let run = Run {
            number: 0,
            fingerprint: row.fingerprint.unwrap_or_else(figures),
            origin: 0,
            imported_as: row.player_id.is_none().then_some(player.id),
            player,
            banned: row.banned,
            game,
            preset,
            revision: game.revision,
            score_key: game.score_key(&assessment),
            answers: row.answers,
            status,
            held_for,
            note: row.note,
            started_at: row.started,
            played_at: row.date,
            submitted_at: self.now,
            seed: row.seed,
            source: Source::Import,
        };
        Ok(Checked { run, author: row.author })
    }

    fn preset(&mut self, row: &Row) -> Result<Option<Preset>, Refusal> {
        let Some(name) = &row.preset else {
            if row.weights.as_ref().is_some_and(|weights| *weights != row.game.default_weights()) {
                return refuse("`weights` of its own need a `preset` name.");
            }
            return Ok(None);
        };
        let known = self.presets.iter().find(|preset| preset.is_named(name));
        match (known, &row.weights) {
            (Some(preset), weights)
                if preset.game == row.game
                    && weights.as_ref().is_none_or(|given| *given == preset.weights) =>
            {
                Ok(Some(preset.clone()))
            }
            (Some(_), _) => refuse(format!("`preset`: {} has other weights here.", quote(name))),
            (None, None) => refuse(format!(
                "`preset`: this server has none named {}. `/preset save` it, or add `weights`.",
                quote(name)
            )),
            (None, Some(weights)) => {
                make_room(&self.presets)?;
                let (name, weights) = (name.clone(), weights.clone());
                self.presets.push(Preset {
                    id: 0,
                    game: row.game,
                    name,
                    weights,
                    ladder: 0,
                    deleted: false,
                });
                Ok(self.presets.last().cloned())
            }
        }
    }
}
