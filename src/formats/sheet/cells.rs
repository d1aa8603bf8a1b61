//! How a record's cells become a row.

use std::borrow::Cow;
use std::collections::HashSet;

use csv::StringRecord;

use super::columns::Column;
use super::header::{Header, Layout};
use super::row::{Author, Row, player_name};
use super::spelling;
use crate::error::{Refusal, refuse};
use crate::model::{Player, PlayerId, UserId};
use crate::scoring::{Catalogue, Kind, Stats, Value};
use crate::text::markdown::{escape, quote};
use crate::text::{self, MAX_NAME_LENGTH, MAX_REMARK_LENGTH, date};

pub struct Cells<'a> {
    pub header: &'a Header,
    pub record: &'a StringRecord,
}

impl<'a> Cells<'a> {
    fn raw(&self, column: Column) -> &'a str {
        self.header
            .columns
            .get(&column)
            .and_then(|&index| self.record.get(index))
            .unwrap_or_default()
    }

    fn at(&self, index: usize) -> Option<&'a str> {
        spelling::content(self.record.get(index)?)
    }

    pub fn text(&self, column: Column) -> Option<&'a str> {
        spelling::content(self.raw(column))
    }

    fn value<T>(
        &self,
        column: Column,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.text(column).map(read).transpose().map_err(|cause| cause.of(column.name()))
    }

    fn flag(&self, column: Column) -> Result<bool, Refusal> {
        Ok(self.value(column, |text| Kind::Flag.read(text))? == Some(Value::Flag(true)))
    }

    pub fn row(&self, games: &Catalogue, line: u64) -> Result<Row, Refusal> {
        if let Some(extra) =
            self.record.iter().skip(self.header.headings.len()).find_map(spelling::content)
        {
            return refuse(format!(
                "{} is past the last column. Put quotes around cells such as \"50,000\".",
                quote(extra)
            ));
        }
        let mut player = self.text(Column::Player).unwrap_or_default();
        let lead = self.header.columns.get(&Column::Player);
        if self
            .header
            .members
            .iter()
            .any(|position| position.is_list && Some(&position.name) == lead)
        {
            player = text::names(player).next().unwrap_or_default();
        }
        if player.contains('\n') {
            return refuse("`player` runs over several lines. Look for a stray quote.");
        }
        let is_footer =
            ["total", "totals", "sum", "average"].contains(&text::keyword(player).as_str());
        if is_footer && self.text(Column::Game).is_none() {
            return refuse("This looks like a row of totals. Remove it, or fill in its `game`.");
        }
        let layout = match self.value(Column::Game, |name| games.find(name))? {
            Some(game) => self.header.layouts.iter().find(|layout| layout.game == game),
            None => self.header.implied(),
        };
        let Some(layout @ Layout { game, .. }) = layout else {
            return refuse("`game` is empty. Name each run's game.");
        };
        let stats = self.stats(layout)?;
        let moment = |text: &str| Ok(date::read(text, self.header.date_order)?.moment);
        let words = |longest| move |text: &str| Ok(Kind::Text { longest }.read(text)?.to_string());
        let guarded_id = self.raw(Column::PlayerId).trim_start().starts_with('\'');
        let (mut preset, mut weights) = (None, None);
        if !game.weights.is_empty() {
            preset = self.value(Column::Preset, words(MAX_NAME_LENGTH))?;
            weights = self.value(Column::Weights, |text| spelling::read_weights(game, text))?;
        }
        let fingerprint = self.value(Column::Fingerprint, spelling::read_fingerprint)?;
        let player = player_name(player)?;
        let player_id = self.value(Column::PlayerId, |text| spelling::read_id(text, guarded_id))?;
        Ok(Row {
            line,
            mates: if game.teams.is_some() { self.mates(&player, player_id)? } else { Vec::new() },
            player,
            player_id,
            banned: self.flag(Column::Banned)?,
            game: game.clone(),
            uncounted: self.uncounted(layout, &stats),
            stats,
            preset,
            weights,
            date: self.value(Column::Date, moment)?,
            started: self.value(Column::Started, moment)?,
            seed: self.value(Column::Seed, spelling::read_seed)?,
            status: self.value(Column::Status, spelling::read_status)?,
            note: self.value(Column::Note, words(MAX_REMARK_LENGTH))?,
            fingerprint,
            typed: self.flag(Column::Typed)?,
            author: if fingerprint.is_some() { Author::Export } else { Author::Person },
        })
    }

    /// Everyone else whom the row names, once each.
    fn mates(&self, player: &str, id: Option<UserId>) -> Result<Vec<Player>, Refusal> {
        let mut named = HashSet::from([Player::imported(player).id]);
        named.extend(id.map(PlayerId::Member));
        let mut mates = Vec::new();
        for position in &self.header.members {
            let heading = || text::clip(&text::keyword(&self.header.headings[position.name]), 40);
            let players = position.players(self.record).map_err(|cause| cause.of(heading()))?;
            mates.extend(players.into_iter().filter(|mate| named.insert(mate.id)));
        }
        Ok(mates)
    }

    fn stats(&self, layout: &Layout) -> Result<Stats, Refusal> {
        let (mut stats, wording) = (Stats::default(), &layout.game.wording);
        for figure in &layout.figures {
            let Some(text) = self.at(figure.index) else { continue };
            match (wording.shorthand)(&figure.field.name, text) {
                Some(meant) => stats = meant.overlaid(&stats),
                None => stats.insert(&figure.field.name, figure.read(text)?),
            }
        }
        for &(index, phrase) in &layout.phrases {
            let Some(text) = self.at(index) else { continue };
            let heading = || escape(&text::clip(&self.header.headings[index], 40));
            let told = (phrase.read)(&text::tidy(text))
                .map_err(|cause| Refusal::new(format!("{}: {cause}", heading())))?;
            stats = told.overlaid(&stats);
        }
        Ok((wording.complete)(stats, &|name| layout.has(name)))
    }

    /// See [`Row::uncounted`].
    fn uncounted(&self, layout: &Layout, stats: &Stats) -> Vec<Cow<'static, str>> {
        let is_plain = |name: &str| {
            let mut figures = layout.figures.iter();
            figures.any(|figure| {
                figure.is_plain && figure.field.name == name && self.at(figure.index).is_some()
            })
        };
        let fingerprinted = (layout.game.wording.fingerprinted)(stats);
        let stats = fingerprinted.as_ref().unwrap_or(stats);
        let others = layout
            .game
            .figures()
            .filter(|field| stats.value(&field.name).is_some() && !is_plain(&field.name));
        let others: Vec<_> = others.collect();
        let replaced = || layout.game.wording.phrases.iter().flat_map(|phrase| phrase.replaces);
        let is_replaced = |name| replaced().any(|field| field.name == name);
        if others.iter().any(|field| field.required || is_replaced(&*field.name)) {
            return Vec::new();
        }
        let has_other_date = !self.header.date_counts && self.text(Column::Date).is_some();
        let date = has_other_date.then_some(Column::Date.name().into());
        others.iter().map(|field| field.name.clone()).chain(date).collect()
    }
}
