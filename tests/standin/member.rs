//! Someone using the bot.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::watch;

use super::commands::is_for;
use super::limits::UPLOAD_LIMIT;
use super::message::{BUTTON, CHANNEL_MENU, choosable, items};
use super::world::Exchange;
use super::{BOT, File, INTERACTION_TOKEN, Message, PATIENCE, SERVER, Shared, World, typing};

const COMMAND: u64 = 2;
const COMPONENT: u64 = 3;
pub(super) const AUTOCOMPLETE: u64 = 4;
pub(super) const MODAL_SUBMIT: u64 = 5;

#[derive(Clone)]
pub struct Member {
    shared: Arc<Shared>,
    user: Value,
    server: Option<u64>,
    /// Has added the app to their account.
    has_own_copy: bool,
    permissions: u64,
    roles: Vec<String>,
    files: Vec<File>,
}

/// An interaction that has been delivered.
pub struct Pending {
    shared: Arc<Shared>,
    server: u64,
    event: Value,
    answer: watch::Receiver<Option<Answer>>,
}

#[derive(Debug, Clone)]
pub struct Answer {
    pub message: Message,
    /// A modal, or autocomplete choices.
    pub data: Value,
    pub deferred: bool,
    /// What Discord holds to three seconds.
    pub acknowledged_after: Duration,
    pub answered_after: Duration,
}

impl Deref for Answer {
    type Target = Message;

    fn deref(&self) -> &Message {
        &self.message
    }
}

pub(super) fn user(name: &str) -> Value {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    let id = 400_000_000_000_000_000 + (hasher.finish() >> 8);
    json!({"id": id.to_string(), "username": format!("user{id}"), "global_name": name})
}

/// Gives every user and member in the JSON the ornaments of [`World::ornaments`], if it is set.
///
/// [`World::ornaments`]: super::World::ornaments
pub(super) fn ornamented(mut json: Value, ornaments: bool) -> Value {
    if let Some(fields) = json.as_object_mut().filter(|_| ornaments) {
        fields.values_mut().for_each(|field| *field = ornamented(field.take(), true));
        if fields.contains_key("username") || fields.contains_key("deaf") {
            let nameplate = json!({"sku_id": null, "asset": "a/", "label": "", "palette": "sky"});
            json["avatar_decoration_data"] = json!({"sku_id": null, "asset": "f".repeat(32)});
            json["collectibles"] = json!({"nameplate": nameplate});
        }
    }
    json
}

impl Member {
    pub(super) fn new(shared: Arc<Shared>, name: &str) -> Self {
        let (roles, files) = (Vec::new(), Vec::new());
        Self {
            shared,
            user: user(name),
            server: Some(SERVER),
            has_own_copy: false,
            permissions: 0,
            roles,
            files,
        }
    }

    /// Becomes a given user, such as one whose runs were imported.
    pub fn with_id(mut self, id: u64) -> Self {
        self.user["id"] = id.to_string().into();
        self
    }

    pub fn id(&self) -> u64 {
        self.user["id"].as_str().unwrap().parse().unwrap()
    }

    /// With Timeout Members.
    pub fn moderator(self) -> Self {
        Self { permissions: 1 << 40, ..self }
    }

    /// With Manage Server.
    pub fn manager(self) -> Self {
        Self { permissions: 1 << 5, ..self }
    }

    pub fn with_role(mut self, role: u64) -> Self {
        self.roles.push(role.to_string());
        self
    }

    pub fn in_server(self, server: u64) -> Self {
        Self { server: Some(server), ..self }
    }

    pub fn in_direct_message(self) -> Self {
        Self { server: None, ..self }
    }

    /// Has added the app to their account.
    pub fn with_own_copy(self) -> Self {
        Self { has_own_copy: true, ..self }
    }

    /// Lets a file option name this file.
    pub fn attach(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let file = File { name: name.to_owned(), bytes: bytes.into(), description: None };
        Self { files: vec![file], ..self.clone() }
    }

    pub fn attach_too(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.extend(self.attach(name, bytes).files);
        self
    }

    /// Runs a line such as `/submit dcss won:true runes:3 turns:50k`.
    pub async fn run(&self, line: &str) -> Answer {
        self.send(line).await.answer().await
    }

    pub async fn send(&self, line: &str) -> Pending {
        let command = self.find_typed(line).await;
        let data = typing::command(&mut self.shared.world(), &command, line, &self.files, false);
        self.interact(COMMAND, data, None).await
    }

    /// Asks for choices for the line's last option.
    pub async fn complete(&self, line: &str) -> Answer {
        let command = self.find_typed(line).await;
        let data = typing::command(&mut self.shared.world(), &command, line, &self.files, true);
        self.interact(AUTOCOMPLETE, data, None).await.answer().await
    }

    /// Long-presses a message of the author's, which has their attached files.
    pub async fn run_on_message(&self, name: &str, author: &Member, text: &str) -> Answer {
        let command = self.find(name, None).await;
        let data = {
            let mut world = self.shared.world();
            let (id, channel) = (world.new_id(), self.server.unwrap_or(0) + 1);
            let mut message =
                Message { id, channel, content: text.into(), ..Message::default() }.to_json();
            message["author"] = author.user.clone();
            message["attachments"] =
                author.files.iter().map(|file| typing::attachment(&mut world, file)).collect();
            let mut data =
                typing::invoked(&command, json!({"messages": {id.to_string(): message}}));
            data["target_id"] = id.to_string().into();
            data
        };
        self.interact(COMMAND, data, None).await.answer().await
    }

    pub async fn run_on_member(&self, name: &str, other: &Member) -> Answer {
        let (command, id) = (self.find(name, None).await, other.id().to_string());
        let mut data = typing::invoked(&command, json!({"users": {&id: other.user}}));
        data["target_id"] = id.into();
        self.interact(COMMAND, data, None).await.answer().await
    }

    async fn find_typed(&self, line: &str) -> Arc<Value> {
        let mut words = line.trim_start_matches('/').split(' ');
        self.find(words.next().unwrap(), words.next()).await
    }

    /// Waits until the picker has the command, and the subcommand if it takes one.
    async fn find(&self, name: &str, subcommand: Option<&str>) -> Arc<Value> {
        let is_it = |command: &&Arc<Value>| {
            let is_named =
                |option: &Value| option["type"] != 1 || option["name"].as_str() == subcommand;
            let options = items(&command["options"]);
            command["name"] == name && (options.is_empty() || options.iter().any(is_named))
        };
        let find = |world: &World| {
            world.commands.shown(self.server, self.has_own_copy).find(is_it).cloned()
        };
        let is_unknown = |world: &World, server| {
            !world.servers.contains(&server)
                && !world.commands.strangers.contains(&server)
                && !world.commands.of_servers.contains_key(&server)
        };
        // The bot learns of a server that has only its commands when one of them is first used.
        let is_first = {
            let world = self.shared.world();
            find(&world).is_none() && self.server.is_some_and(|server| is_unknown(&world, server))
        };
        if is_first && name != "help" {
            Box::pin(self.run("/help")).await;
        }
        self.shared.until(&format!("{name} {subcommand:?} in the picker"), find).await
    }

    /// The installations under which this member may use a command, or press a button.
    fn owners(&self, data: &Value) -> Value {
        let (world, mut owners) = (self.shared.world(), json!({}));
        let global = world.commands.global.iter().find(|command| command["id"] == data["id"]);
        let through = |kind| global.is_none_or(|it| is_for(it, "integration_types", kind));
        if through(0) && self.server.is_none_or(|it| !world.commands.strangers.contains(&it)) {
            owners["0"] = self.server.unwrap_or(0).to_string().into();
        }
        if through(1) && self.has_own_copy && data["guild_id"].is_null() {
            owners["1"] = self.user["id"].clone();
        }
        owners
    }

    pub async fn press(&self, message: &Message, label: &str) -> Answer {
        self.tap(message, label).await.answer().await
    }

    /// Presses a button without waiting for the answer.
    pub async fn tap(&self, message: &Message, label: &str) -> Pending {
        let button = message.buttons().find(|button| button["label"] == label);
        let button = button.unwrap_or_else(|| panic!("no {label} button on {message:?}"));
        assert_ne!(button["disabled"], true, "{label} is disabled");
        let data = json!({"custom_id": button["custom_id"], "component_type": BUTTON});
        self.interact(COMPONENT, data, Some(message)).await
    }

    /// Chooses items by their labels, or channels by their ids, in the menu with this placeholder.
    pub async fn pick(&self, message: &Message, menu: &str, choices: &[&str]) -> Answer {
        let menu = message.menu(menu);
        assert!(choosable(menu).contains(&choices.len()), "{menu} won't take {choices:?}");
        let value = |choice: &&str| {
            if menu["type"] == CHANNEL_MENU {
                return json!(choice);
            }
            let item = items(&menu["options"]).iter().find(|item| item["label"] == *choice);
            item.unwrap_or_else(|| panic!("no {choice} in {menu}"))["value"].clone()
        };
        let values: Value = choices.iter().map(value).collect();
        let data = json!({"custom_id": menu["custom_id"], "component_type": menu["type"], "values": values});
        self.interact(COMPONENT, data, Some(message)).await.answer().await
    }

    /// Submits the modal that a button of `source` opened.
    pub async fn fill(&self, modal: &Answer, source: &Message, text: &str) -> Answer {
        let id = &modal.data["components"][0]["components"][0]["custom_id"];
        assert!(id.is_string(), "not a modal: {modal:?}");
        let row = json!({"type": 1, "components": [{"type": 4, "custom_id": id, "value": text}]});
        let data = json!({"custom_id": modal.data["custom_id"], "components": [row]});
        self.interact(MODAL_SUBMIT, data, Some(source)).await.answer().await
    }

    /// Submits the modal that a command opened, with a text for each of its boxes.
    pub async fn fill_boxes(&self, modal: &Answer, texts: &[&str]) -> Answer {
        let boxes = modal.data["components"].as_array().expect("a modal");
        assert_eq!(boxes.len(), texts.len());
        let row = |(row, text): (&Value, &&str)| {
            let id = &row["components"][0]["custom_id"];
            json!({"type": 1, "components": [{"type": 4, "custom_id": id, "value": text}]})
        };
        let rows: Value = boxes.iter().zip(texts).map(row).collect();
        let data = json!({"custom_id": modal.data["custom_id"], "components": rows});
        self.interact(MODAL_SUBMIT, data, None).await.answer().await
    }

    /// What Discord notes on the messages that answer an interaction.
    fn metadata(&self, id: u64, kind: u64, owners: &Value, source: Option<&Message>) -> Value {
        let mut metadata = json!({
            "id": id.to_string(), "type": kind, "user": self.user,
            "authorizing_integration_owners": owners,
        });
        if kind == MODAL_SUBMIT {
            let opener = if source.is_some() { COMPONENT } else { COMMAND };
            metadata["triggering_interaction_metadata"] = self.metadata(id, opener, owners, source);
        } else if let Some(message) = source {
            metadata["interacted_message_id"] = message.id.to_string().into();
        }
        metadata
    }

    async fn interact(&self, kind: u64, data: Value, source: Option<&Message>) -> Pending {
        // Direct messages arrive on the first shard.
        let server = self.server.unwrap_or(0);
        self.shared.until("a connected shard", |world| world.connection(server).map(drop)).await;
        let channel = source.map_or(server + 1, |message| message.channel);
        let id = self.shared.world().new_id();
        let mut owners = self.owners(&data);
        // Anyone who can see a reply can press its buttons, under the installation that made it.
        if let Some(message) = source.filter(|_| owners == json!({})) {
            owners = message.metadata["authorizing_integration_owners"].clone();
        }
        let mut event = json!({
            "id": id.to_string(), "application_id": BOT.to_string(), "type": kind, "data": data,
            "channel_id": channel.to_string(), "token": format!("{INTERACTION_TOKEN}{id}"),
            "version": 1, "locale": "en-US", "entitlements": [],
            "attachment_size_limit": UPLOAD_LIMIT, "authorizing_integration_owners": owners,
        });
        if let Some(message) = source {
            event["message"] = message.to_json();
        }
        if self.server.is_some() {
            event["guild_id"] = server.to_string().into();
            event["member"] = json!({
                "user": self.user, "roles": self.roles, "deaf": false, "mute": false, "flags": 0,
                "permissions": self.permissions.to_string(),
            });
        } else {
            event["user"] = self.user.clone();
        }
        let event = ornamented(event, self.shared.world().ornaments);
        let (sender, answer) = watch::channel(None);
        let exchange = Exchange {
            kind,
            metadata: self.metadata(id, kind, &owners, source),
            channel,
            sent: Instant::now(),
            source: source.map(|message| message.id),
            original: None,
            acknowledged_after: None,
            deferred: false,
            answer: sender,
        };
        self.shared.world().exchanges.insert(id, exchange);
        let pending = Pending { shared: self.shared.clone(), server, event, answer };
        pending.deliver();
        pending
    }
}

impl Pending {
    /// Calling this is a redelivery.
    pub fn deliver(&self) {
        if let Some(connection) = self.shared.world().connection(self.server) {
            connection.dispatch("INTERACTION_CREATE", self.event.clone());
        }
    }

    /// The answer as it stands now, if there is one.
    pub fn answered(&self) -> Option<Answer> {
        self.answer.borrow().clone()
    }

    pub async fn answer(&self) -> Answer {
        let mut answer = self.answer.clone();
        let answered = tokio::time::timeout(PATIENCE, answer.wait_for(Option::is_some)).await;
        let answered = answered.unwrap_or_else(|_| panic!("no answer to {}", self.event["data"]));
        answered.unwrap().clone().unwrap()
    }
}

impl Answer {
    /// The values of the autocomplete choices.
    pub fn choices(&self) -> Vec<&str> {
        items(&self.data["choices"]).iter().filter_map(|choice| choice["value"].as_str()).collect()
    }
}
