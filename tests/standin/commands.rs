//! The registered commands, and which of them someone is shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::World;
use super::limits::{Check, kind};
use super::message::items;
use super::rest::Outcome;

const MAX_CREATED_A_DAY: usize = 200;

pub struct Commands {
    pub global: Vec<Arc<Value>>,
    pub of_servers: BTreeMap<u64, Vec<Arc<Value>>>,
    /// Whether the application's Installation page allows User Install.
    pub for_accounts: bool,
    /// The servers that haven't installed the app. Any other has at least its commands.
    pub strangers: BTreeSet<u64>,
    created: BTreeMap<u64, usize>,
}

impl Default for Commands {
    fn default() -> Self {
        Self {
            global: Vec::new(),
            of_servers: BTreeMap::new(),
            for_accounts: true,
            strangers: BTreeSet::new(),
            created: BTreeMap::new(),
        }
    }
}

pub(super) fn is_for(command: &Value, list: &str, value: u64) -> bool {
    command[list].is_null() || items(&command[list]).contains(&value.into())
}

impl Commands {
    /// What the picker has in a server, or in a direct message with the bot.
    pub fn shown(
        &self,
        server: Option<u64>,
        has_own_copy: bool,
    ) -> impl Iterator<Item = &Arc<Value>> {
        let is_installed = server.is_none_or(|server| !self.strangers.contains(&server));
        let global = self.global.iter().filter(move |command| {
            let through = |installation| is_for(command, "integration_types", installation);
            is_for(command, "contexts", server.map_or(1, |_| 0))
                && ((is_installed && through(0)) || (has_own_copy && through(1)))
        });
        let own = server.and_then(|server| self.of_servers.get(&server));
        own.into_iter().flatten().chain(global)
    }

    /// Such as `submit dcss`, each with its options.
    pub fn entries(&self, server: u64) -> BTreeMap<String, Vec<String>> {
        let name = |entry: &Value| entry["name"].as_str().unwrap().to_owned();
        let options = |entry: &Value| items(&entry["options"]).iter().map(name).collect();
        let mut entries = BTreeMap::new();
        for command in self.shown(Some(server), false) {
            let mut listed = vec![(name(command), options(command))];
            if command["options"][0]["type"] == 1 {
                let path = |sub| format!("{} {}", name(command), name(sub));
                listed =
                    items(&command["options"]).iter().map(|it| (path(it), options(it))).collect();
            }
            for (path, options) in listed {
                assert!(entries.insert(path.clone(), options).is_none(), "{path} is shown twice");
            }
        }
        entries
    }
}

impl World {
    pub(super) fn overwrite_global(&mut self, body: &Value) -> Outcome {
        Check(&mut self.breaches).commands(body);
        let is_for_accounts =
            |command: &Value| items(&command["integration_types"]).contains(&1.into());
        if !self.commands.for_accounts && items(body).iter().any(is_for_accounts) {
            return Err((400, 50035));
        }
        let old = listed(&self.commands.global);
        self.commands.global = self.stamped(body, items(&old), None).0;
        Ok(listed(&self.commands.global))
    }

    pub(super) fn commands_of(&self, server: u64) -> Outcome {
        if self.commands.strangers.contains(&server) {
            return Err((403, 50001));
        }
        Ok(listed(self.commands.of_servers.get(&server).map_or(&[], Vec::as_slice)))
    }

    pub(super) fn overwrite_in(&mut self, server: u64, body: &Value) -> Outcome {
        let old = self.commands_of(server)?;
        let (commands, created) = self.stamped(body, items(&old), Some(server));
        let total = self.commands.created.entry(server).or_default();
        *total += created;
        let mut check = Check(&mut self.breaches);
        check.commands(body);
        check.that(*total <= MAX_CREATED_A_DAY, || {
            format!("{total} commands were created in a day")
        });
        for command in items(body) {
            let is_plain = command["contexts"].is_null() && command["integration_types"].is_null();
            check.that(is_plain, || format!("{} has what only global ones may", command["name"]));
        }
        self.commands.of_servers.insert(server, commands);
        self.commands_of(server)
    }

    /// A command keeps its id, and gets a new version. Also gives how many are new.
    fn stamped(
        &mut self,
        body: &Value,
        old: &[Value],
        server: Option<u64>,
    ) -> (Vec<Arc<Value>>, usize) {
        let (mut commands, mut created) = (Vec::new(), 0);
        for mut command in items(body).iter().cloned() {
            let same =
                old.iter().find(|it| it["name"] == command["name"] && kind(it) == kind(&command));
            created += usize::from(same.is_none());
            command["version"] = self.new_id().to_string().into();
            command["id"] = same.map_or(&command["version"], |it| &it["id"]).clone();
            command["guild_id"] = server.map(|server| server.to_string()).into();
            commands.push(Arc::new(command));
        }
        (commands, created)
    }
}

fn listed(commands: &[Arc<Value>]) -> Value {
    commands.iter().map(|command| Value::clone(command)).collect()
}
