//! One run of a sheet or a log.

use std::borrow::Cow;
use std::sync::Arc;

use super::columns::Column;
use crate::error::{Refusal, refuse};
use crate::model::{Player, Status, UserId};
use crate::scoring::{Game, ParsedGame, Stats};
use crate::text::{self, MAX_NAME_LENGTH, clip, tidy};
use crate::time::Moment;

/// One run, with each field read but nothing scored.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// Where the row starts in its file, from 1.
    pub line: u64,
    pub player: String,
    pub player_id: Option<UserId>,
    pub banned: bool,
    pub mates: Vec<Player>,
    pub game: Arc<Game>,
    pub stats: Stats,
    pub preset: Option<String>,
    pub weights: Option<Stats>,
    pub date: Option<Moment>,
    pub started: Option<Moment>,
    pub seed: Option<String>,
    pub status: Option<Status>,
    pub note: Option<String>,
    pub fingerprint: Option<i64>,
    /// It was typed with nothing to show for it, which an import doesn't change.
    pub typed: bool,
    pub author: Author,
    /// The figures that were implied or came under other headings, in a row that is whole without
    /// them. They are no part of its identity, so a sheet stays the same runs when we learn to
    /// read more of its columns.
    pub uncounted: Vec<Cow<'static, str>>,
}

/// What wrote a row, which says how far its fingerprint can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// The game's own log. The fingerprint is a [`ParsedGame`]'s, which two short games can share.
    Log,
    /// An export. The fingerprint is that of one stored run.
    Export,
    /// There is no fingerprint.
    Person,
}

impl Row {
    /// Nothing for a game that boards don't take.
    pub(super) fn logged(
        line: u64,
        game: Arc<Game>,
        parsed: ParsedGame,
    ) -> Result<Option<Self>, Refusal> {
        if parsed.unranked.is_some() {
            return Ok(None);
        }
        Ok(Some(Self {
            line,
            player: player_name(&parsed.name)?,
            player_id: None,
            banned: false,
            mates: Vec::new(),
            game,
            stats: parsed.stats,
            preset: None,
            weights: None,
            date: parsed.ended,
            started: parsed.started,
            fingerprint: Some(parsed.fingerprint),
            typed: false,
            author: Author::Log,
            seed: parsed.seed,
            status: None,
            note: None,
            uncounted: Vec::new(),
        }))
    }

    /// The game that a log told of. Nothing for a sheet's row.
    pub fn parsed(&self) -> Option<ParsedGame> {
        let fingerprint = self.fingerprint.filter(|_| self.author == Author::Log)?;
        Some(ParsedGame {
            name: self.player.clone(),
            stats: self.stats.clone(),
            started: self.started,
            ended: self.date,
            seed: self.seed.clone(),
            fingerprint,
            unranked: None,
        })
    }

    /// Whom it names.
    pub fn named_player(&self) -> Player {
        match self.player_id {
            Some(id) => Player::member(id, &self.player),
            None => Player::imported(&self.player),
        }
    }

    /// What stands for the fingerprint of a row that has none. Equal rows share it.
    pub fn digest(&self) -> i64 {
        let preset = self.preset.as_deref().map(text::fold);
        let (stats, date) = self.identity();
        let mates: String = self.mates.iter().map(|mate| format!("+{}", mate.id)).collect();
        let player = self.named_player().id;
        let figures = serde_json::json!([player, self.game.key, preset, stats, date]);
        text::digest(format!("{figures}{mates}"))
    }

    /// The fingerprint of the second, third or a later one of several equal rows.
    pub fn twin_of(fingerprint: i64, count: i64) -> i64 {
        text::digest(format!("twin/{fingerprint}/{count}"))
    }

    /// The figures and the date that tell this row from others, when it has no fingerprint.
    pub fn identity(&self) -> (Cow<'_, Stats>, Option<Moment>) {
        let fingerprinted = (self.game.wording.fingerprinted)(&self.stats);
        let mut stats = fingerprinted.map_or(Cow::Borrowed(&self.stats), Cow::Owned);
        self.uncounted.iter().for_each(|name| stats.to_mut().remove(name));
        (stats, self.date.filter(|_| !self.uncounted.contains(&Column::Date.name().into())))
    }
}

pub(super) fn player_name(text: &str) -> Result<String, Refusal> {
    match tidy(text).as_str() {
        "" => refuse("`player` is empty. Every run needs a name."),
        name => Ok(clip(name, MAX_NAME_LENGTH)),
    }
}
