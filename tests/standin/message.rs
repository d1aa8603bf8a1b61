//! A stored message.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::{BOT, Call};

const EPHEMERAL: u64 = 1 << 6;
pub(super) const BUTTON: u64 = 2;
pub(super) const STRING_MENU: u64 = 3;
pub(super) const CHANNEL_MENU: u64 = 8;

#[derive(Debug, Clone, Default)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    pub content: String,
    pub embeds: Vec<Value>,
    pub components: Vec<Value>,
    pub files: Vec<File>,
    pub private: bool,
    /// Answers an interaction.
    pub is_reply: bool,
    /// That interaction's kind and user.
    pub(super) metadata: Value,
    pub pinned: bool,
    pub edits: usize,
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    pub description: Option<String>,
}

/// The items of a JSON array that may be absent.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// How many of a menu's items must be chosen.
pub(super) fn choosable(menu: &Value) -> RangeInclusive<usize> {
    let limit = |name: &str| menu[name].as_u64().unwrap_or(1) as usize;
    limit("min_values")..=limit("max_values")
}

impl Message {
    pub(super) fn new(id: u64, channel: u64, is_reply: bool, body: &Value) -> Self {
        let private = body["flags"].as_u64().unwrap_or(0) & EPHEMERAL != 0;
        Self { id, channel, is_reply, private, ..Self::default() }
    }

    /// As on Discord, whatever the body leaves out stays as it was.
    pub(super) fn write(&mut self, body: &Value, call: &Call) {
        if let Some(content) = body["content"].as_str() {
            self.content = content.to_owned();
        }
        if let Some(embeds) = body["embeds"].as_array() {
            self.embeds = embeds.clone();
        }
        if let Some(components) = body["components"].as_array() {
            self.components = components.clone();
        }
        if body["attachments"].is_array() {
            self.files.clear();
        }
        for (index, file) in call.files.iter().enumerate() {
            let description = body["attachments"][index]["description"].as_str().map(Into::into);
            self.files.push(File { description, ..file.clone() });
        }
    }

    /// Everything that a reader sees, in markdown.
    pub fn text(&self) -> String {
        let cards = self.embeds.iter();
        let parts =
            cards.flat_map(|card| [&card["title"], &card["description"], &card["footer"]["text"]]);
        let parts = [self.content.as_str()].into_iter().chain(parts.filter_map(Value::as_str));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn says(&self, expected: &str) -> &Self {
        assert!(self.text().contains(expected), "{expected:?} is not in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn omits(&self, unexpected: &str) -> &Self {
        assert!(!self.text().contains(unexpected), "{unexpected:?} is in:\n{}", self.text());
        self
    }

    pub fn buttons(&self) -> impl Iterator<Item = &Value> {
        self.controls().filter(|control| control["type"] == BUTTON)
    }

    /// The menu with this placeholder.
    #[track_caller]
    pub fn menu(&self, name: &str) -> &Value {
        let menu = self.controls().find(|control| control["placeholder"] == name);
        menu.unwrap_or_else(|| panic!("no {name} menu on {self:?}"))
    }

    pub(super) fn controls(&self) -> impl Iterator<Item = &Value> {
        self.components.iter().flat_map(|row| items(&row["components"]))
    }

    pub(super) fn to_json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(),
            "author": {"id": BOT.to_string(), "username": "Runeboard", "bot": true},
            "content": self.content, "embeds": self.embeds, "components": self.components,
            "timestamp": "2026-01-01T00:00:00.000000+00:00", "tts": false,
            "mention_everyone": false, "mentions": [], "mention_roles": [], "attachments": [],
            "pinned": self.pinned, "type": if self.is_reply { 20 } else { 0 },
            "interaction_metadata": self.metadata,
            "flags": if self.private { EPHEMERAL } else { 0 },
        })
    }
}
