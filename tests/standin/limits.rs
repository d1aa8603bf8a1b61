//! Discord's limits on what a bot sends.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::Message;
use super::message::{BUTTON, CHANNEL_MENU, STRING_MENU, choosable, items};

pub const UPLOAD_LIMIT: usize = 10 * 1024 * 1024;

pub(super) const SLASH: u64 = 1;
pub(super) const ON_USER: u64 = 2;
pub(super) const ON_MESSAGE: u64 = 3;

pub(super) fn kind(command: &Value) -> u64 {
    command["type"].as_u64().unwrap_or(SLASH)
}

/// Collects breaches.
pub(super) struct Check<'a>(pub &'a mut Vec<String>);

impl Check<'_> {
    pub fn that(&mut self, holds: bool, breach: impl FnOnce() -> String) {
        if !holds {
            self.0.push(breach());
        }
    }

    /// Counts UTF-16 units, the strictest reading of "characters".
    fn length(&mut self, what: &str, text: &Value, allowed: RangeInclusive<usize>) -> usize {
        let length = text.as_str().map_or(0, |text| text.encode_utf16().count());
        self.that(allowed.contains(&length), || format!("{what} has {length} characters: {text}"));
        length
    }

    fn at_most<'v>(&mut self, what: &str, list: &'v Value, most: usize) -> &'v [Value] {
        let list = items(list);
        self.that(list.len() <= most, || format!("{} {what}", list.len()));
        list
    }

    fn distinct<'v>(&mut self, what: &str, values: impl Iterator<Item = &'v Value>) {
        let mut seen = BTreeSet::new();
        for value in values {
            self.that(seen.insert(value.to_string()), || format!("{what} {value} is repeated"));
        }
    }

    /// The body of a request, and the message as that leaves it.
    pub fn message(&mut self, body: &Value, message: &Message) {
        let mentions = &body["allowed_mentions"];
        let silent =
            ["parse", "users", "roles"].iter().all(|kind| items(&mentions[kind]).is_empty());
        self.that(mentions.is_object() && silent, || format!("a message could ping: {body}"));
        let empty = message.text().trim().is_empty() && message.files.is_empty();
        self.that(!empty, || "a message is empty".into());
        self.length("content", &body["content"], 0..=2_000);
        self.length("a nonce", &body["nonce"], 0..=25);

        let embeds = self.at_most("embeds", &body["embeds"], 10);
        let total: usize = embeds.iter().map(|embed| self.embed(embed, message)).sum();
        self.that(total <= 6_000, || format!("embeds have {total} characters"));

        for row in self.at_most("rows", &body["components"], 5) {
            let in_row = self.at_most("buttons in a row", &row["components"], 5);
            self.that(!in_row.is_empty(), || "a row is empty".into());
            for component in in_row {
                self.length("a component's id", &component["custom_id"], 1..=100);
                if component["type"] == BUTTON {
                    self.length("a button's label", &component["label"], 1..=80);
                } else {
                    self.that(in_row.len() == 1, || "a menu shares its row".into());
                    self.menu(component);
                }
            }
        }
        self.distinct("the id", message.controls().map(|control| &control["custom_id"]));

        for attachment in self.at_most("attachments", &body["attachments"], 10) {
            self.length("alt text", &attachment["description"], 0..=1_024);
        }
        for file in &message.files {
            self.that(file.bytes.len() <= UPLOAD_LIMIT, || format!("{} is too large", file.name));
        }
    }

    fn menu(&mut self, menu: &Value) {
        self.length("a menu's placeholder", &menu["placeholder"], 0..=150);
        let (least, most) = choosable(menu).into_inner();
        self.that(least <= most && (1..=25).contains(&most), || format!("{menu} can't be used"));
        let options = self.at_most("items in a menu", &menu["options"], 25);
        if menu["type"] == STRING_MENU {
            self.that(most <= options.len(), || format!("{menu} has too few items"));
        } else {
            self.that(menu["type"] == CHANNEL_MENU, || format!("{menu} is of an unknown type"));
        }
        for option in options {
            self.length("an item's label", &option["label"], 1..=100);
            self.length("an item's value", &option["value"], 1..=100);
            self.length("an item's description", &option["description"], 0..=100);
        }
        self.distinct("the item", options.iter().map(|option| &option["value"]));
        let chosen = options.iter().filter(|option| option["default"] == true).count()
            + items(&menu["default_values"]).len();
        self.that(chosen <= most, || format!("{menu} has too many defaults"));
    }

    fn embed(&mut self, embed: &Value, message: &Message) -> usize {
        if let Some(url) = embed["image"]["url"].as_str() {
            let attached =
                message.files.iter().any(|file| url == format!("attachment://{}", file.name));
            self.that(attached, || format!("{url} is not attached"));
        }
        let mut total = self.length("a title", &embed["title"], 0..=256)
            + self.length("a description", &embed["description"], 0..=4_096)
            + self.length("a footer", &embed["footer"]["text"], 0..=2_048);
        for field in self.at_most("fields", &embed["fields"], 25) {
            total += self.length("a field's name", &field["name"], 1..=256);
            total += self.length("a field's value", &field["value"], 1..=1_024);
        }
        total
    }

    pub fn modal(&mut self, modal: &Value) {
        self.length("a modal's id", &modal["custom_id"], 1..=100);
        self.length("a modal's title", &modal["title"], 1..=45);
        for row in self.at_most("rows", &modal["components"], 5) {
            let input = &row["components"][0];
            self.length("an input's label", &input["label"], 1..=45);
            self.length("an input's hint", &input["placeholder"], 0..=100);
            let longest = input["max_length"].as_u64().unwrap_or(4_000) as usize;
            self.length("an input's value", &input["value"], 0..=longest);
        }
    }

    pub fn choices(&mut self, choices: &Value) -> usize {
        let mut total = 0;
        for choice in self.at_most("choices", choices, 25) {
            total += self.length("a choice's name", &choice["name"], 1..=100);
            total += self.length("a choice's value", &choice["value"], 0..=100);
        }
        total
    }

    pub fn commands(&mut self, commands: &Value) {
        self.distinct("the command", items(commands).iter().map(|command| &command["name"]));
        for (of_kind, most) in [(SLASH, 100), (ON_USER, 15), (ON_MESSAGE, 15)] {
            let count = items(commands).iter().filter(|it| kind(it) == of_kind).count();
            self.that(count <= most, || format!("{count} commands of type {of_kind}"));
        }
        for command in items(commands) {
            let name = &command["name"];
            if kind(command) == SLASH {
                let total = self.option(command);
                self.that(total <= 8_000, || format!("{name} has {total} characters"));
            } else {
                self.length("a name", name, 1..=32);
                self.length("a description", &command["description"], 0..=0);
                self.at_most("options of a command that isn't typed", &command["options"], 0);
            }
        }
    }

    /// A command, a subcommand or an option. Returns its length with everything under it.
    fn option(&mut self, option: &Value) -> usize {
        let name = option["name"].as_str().unwrap_or_default();
        let legal = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || "-_".contains(c);
        self.that(name.chars().all(legal), || format!("{name:?} is not a legal name"));
        let both = option["autocomplete"] == true && !items(&option["choices"]).is_empty();
        self.that(!both, || format!("{name} has choices and autocompletes"));

        let children = self.at_most("options", &option["options"], 25);
        self.distinct("the option", children.iter().map(|child| &child["name"]));
        let subcommands = children.iter().filter(|child| child["type"] == 1).count();
        self.that(subcommands == 0 || subcommands == children.len(), || {
            format!("{name} mixes kinds")
        });
        let ordered = children.is_sorted_by_key(|child| child["required"] != true);
        self.that(ordered, || format!("{name} has a required option after an optional one"));

        self.length("a name", &option["name"], 1..=32)
            + self.length("a description", &option["description"], 1..=100)
            + self.choices(&option["choices"])
            + children.iter().map(|child| self.option(child)).sum::<usize>()
    }
}
