//! Turning a file's rows into runs, with the validation that typed runs get.

use std::collections::HashMap;
use std::io::{Read, Seek};
use std::sync::Arc;

use tokio::sync::mpsc::Sender;

use super::report::ImportReport;
use crate::community::boards::presets::make_room;
use crate::community::runs::review::doubt;
use crate::community::runs::trust;
use crate::error::{Refusal, refuse};
use crate::formats::sheet::{Author, Given, Item, Row, Sheet};
use crate::model::{Player, PlayerId, Preset, Status, Trust};
use crate::scoring::{Catalogue, Game, Stats};
use crate::text::lines::ReadError;
use crate::text::markdown::quote;
use crate::text::{self, date};
use crate::time::{DAY, Moment};

const BATCH: usize = 1_000;
const MAX_LISTED: usize = 1_000;

/// A good row, with all that can be settled before the server's lock is taken.
pub struct Checked {
    /// Its `weights` are its preset's, if it has one.
    pub row: Row,
    pub player: Player,
    /// Who gets it in the name's place, in an import of linked names.
    pub member: Option<PlayerId>,
    pub score_key: i64,
    pub status: Status,
    pub held_for: Option<String>,
    pub fingerprint: i64,
    pub warning: Option<String>,
}

pub struct Batch {
    pub runs: Vec<Checked>,
    pub rows_done: u64,
    pub rows_in_all: u64,
}

pub struct Checker {
    games: Catalogue,
    presets: Vec<Preset>,
    /// The game and weights of each preset that the file has defined so far, by folded name.
    new_presets: HashMap<String, (Arc<Game>, Stats)>,
    trust: Trust,
    /// If only linked names are wanted: the member for each.
    members: Option<HashMap<PlayerId, PlayerId>>,
    now: Moment,
}

impl Checker {
    pub fn new(
        games: Catalogue,
        presets: Vec<Preset>,
        trust: Trust,
        members: Option<HashMap<PlayerId, PlayerId>>,
        now: Moment,
    ) -> Self {
        Self { games, presets, new_presets: HashMap::new(), trust, members, now }
    }

    /// Sends the good rows on, unless there are bad ones and they aren't to be skipped.
    pub fn read(
        mut self,
        name: &str,
        source: impl Read + Seek + Send,
        given: &Given,
        skip_bad: bool,
        batches: &Sender<Batch>,
    ) -> Result<ImportReport, ReadError> {
        let mut sheet = Sheet::open(&self.games, given, name, source)?;
        if given.player.is_some() && sheet.survey.names_players() {
            return refuse("That file names its own players. Leave out `player`.");
        }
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
                Item::Row(row) if self.is_a_strangers(&row) => {
                    report.strangers += 1;
                    continue;
                }
                Item::Row(row) => (row.line, self.check(*row)),
                Item::Bad { line, cause } => (line, Err(cause)),
                Item::Unranked => {
                    report.unranked += 1;
                    continue;
                }
            };
            match checked {
                Ok(mut checked) => {
                    if let Some(warning) = checked.warning.take() {
                        report.warned += 1;
                        report.first_warning.get_or_insert((line, warning));
                    }
                    runs.push(checked);
                }
                Err(cause) => {
                    report.bad_rows += 1;
                    if report.bad.len() < MAX_LISTED {
                        report.bad.push((line, cause));
                    }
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

    fn is_a_strangers(&self, row: &Row) -> bool {
        let Some(members) = self.members.as_ref().filter(|_| row.player_id.is_none()) else {
            return false;
        };
        !members.contains_key(&Player::imported(&row.player).id)
    }

    fn check(&mut self, mut row: Row) -> Result<Checked, Refusal> {
        trust::must_take_files_of(self.trust, &row.game)?;
        row.game.must_take_runs()?;
        row.weights = self.weights(&row)?;
        row.stats = row.game.with_team_size(row.stats, 1 + row.mates.len())?;
        let game = &row.game;
        let mut assessment = game.assess(&row.stats, row.weights.as_ref())?;
        // An impossible game from a logfile, or from our own export, is for a moderator to judge.
        if row.fingerprint.is_none() {
            assessment = assessment.possible()?;
            if let Some(day) = row.date.filter(|&day| day > self.now + 2 * DAY) {
                return refuse(format!("`date`: {} is in the future.", date::show(day)));
            }
        }
        game.require_rankable(&row.stats, &assessment)?;

        let doubt = doubt(&assessment, row.date, self.now);
        let status =
            row.status.unwrap_or(if doubt.is_some() { Status::Pending } else { Status::Approved });
        let held_for = match status {
            Status::Approved => None,
            Status::Pending => doubt.or(Some("It was imported as pending.".to_owned())),
            _ => doubt,
        };
        let player = row.named_player();
        let (fingerprint, score_key) =
            (row.fingerprint.unwrap_or_else(|| row.digest()), game.score_key(&assessment));
        let member = self.members.as_ref().and_then(|members| members.get(&player.id)).copied();
        let warning = assessment.warning.filter(|_| row.author == Author::Person);
        Ok(Checked { row, player, member, score_key, status, held_for, fingerprint, warning })
    }

    /// Those of the row's preset, if it has one.
    fn weights(&mut self, row: &Row) -> Result<Option<Stats>, Refusal> {
        let Some(name) = &row.preset else {
            if row.weights.as_ref().is_some_and(|weights| *weights != row.game.default_weights()) {
                return refuse("`weights` of its own need a `preset` name.");
            }
            return Ok(None);
        };
        let stored = self.presets.iter().find(|preset| preset.is_named(name));
        let known = stored.map(|preset| (&preset.game, &preset.weights)).or_else(|| {
            self.new_presets.get(&text::fold(name)).map(|(game, weights)| (game, weights))
        });
        match (known, &row.weights) {
            (Some((game, weights)), given)
                if *game == row.game && given.as_ref().is_none_or(|given| given == weights) =>
            {
                Ok(Some(weights.clone()))
            }
            (Some((game, weights)), _) => refuse(format!(
                "`preset`: {} has other weights here: {}. Use those, or another name.",
                quote(name),
                game.show_weights(weights)
            )),
            (None, None) => refuse(format!(
                "`preset`: this server has none named {}. `/preset save` it, or add `weights`.",
                quote(name)
            )),
            (None, Some(weights)) => {
                make_room(&self.presets, self.new_presets.len())?;
                self.new_presets.insert(text::fold(name), (row.game.clone(), weights.clone()));
                Ok(Some(weights.clone()))
            }
        }
    }
}
