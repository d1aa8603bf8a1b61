//! A server's roles, and giving them under Discord's rules.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::rest::Outcome;
use super::{World, gateway};

pub const MANAGE_ROLES: u64 = 1 << 28;

#[derive(Default)]
pub struct Roles {
    pub all: BTreeMap<u64, Role>,
    /// The one role that the bot has.
    pub bots: Option<u64>,
    /// Users who aren't in the server.
    pub absent: BTreeSet<u64>,
}

#[derive(Default)]
pub struct Role {
    pub position: u16,
    pub permissions: u64,
    /// What the server's first channel allows it besides.
    pub in_a_channel: u64,
    /// The same for its second channel.
    pub in_a_second_channel: u64,
    pub managed: bool,
    pub holders: BTreeSet<u64>,
}

impl World {
    pub(super) fn guild_with_roles(&self, server: u64) -> Value {
        let mut guild = gateway::guild(server);
        for (id, role) in &self.roles.all {
            let mut json = guild["roles"][0].clone();
            (json["id"], json["name"]) = (id.to_string().into(), format!("Role {id}").into());
            (json["position"], json["managed"]) = (role.position.into(), role.managed.into());
            json["permissions"] = role.permissions.to_string().into();
            guild["roles"].as_array_mut().unwrap().push(json);
        }
        guild
    }

    /// Discord leaves out the channels that the bot can't view.
    pub(super) fn channels(&self, server: u64) -> Value {
        let channel = |id: u64, allowed: fn(&Role) -> u64| {
            let overwrites = Value::from_iter(self.roles.all.iter().map(|(id, role)| {
                json!({"id": id.to_string(), "type": 0, "allow": allowed(role).to_string(), "deny": "0"})
            }));
            let json =
                json!({"id": id.to_string(), "type": 0, "permission_overwrites": overwrites});
            self.can_view(id).then_some(json)
        };
        let first = channel(server + 1, |role| role.in_a_channel);
        let second = channel(server + 2, |role| role.in_a_second_channel);
        first.into_iter().chain(second).collect()
    }

    /// A role that is given no permissions gets those of @everyone.
    pub(super) fn create_role(&mut self, server: u64, body: &Value) -> Outcome {
        let own = self.roles.bots.map(|id| &self.roles.all[&id]);
        if own.is_none_or(|own| own.permissions & MANAGE_ROLES == 0) {
            return Err((403, 50013));
        }
        let mut json = gateway::guild(server)["roles"][0].take();
        let permissions = body.get("permissions").unwrap_or(&json["permissions"]);
        let permissions = permissions.as_str().unwrap().parse().unwrap();
        let id = self.new_id();
        self.roles.all.insert(id, Role { position: 1, permissions, ..Role::default() });
        json["id"] = id.to_string().into();
        Ok(json)
    }

    pub(super) fn change_role(&mut self, user: u64, role: u64, give: bool) -> Outcome {
        let Roles { all, bots, absent } = &mut self.roles;
        let own = bots.map(|id| &all[&id]).filter(|own| own.permissions & MANAGE_ROLES != 0);
        let reach = own.map_or(0, |own| own.position);
        let role = all.get_mut(&role).ok_or((404, 10011))?;
        if absent.contains(&user) {
            return Err((404, 10007));
        }
        if role.position >= reach || role.managed {
            return Err((403, 50013));
        }
        role.holders.retain(|&holder| holder != user);
        role.holders.extend(give.then_some(user));
        Ok(Value::Null)
    }
}
