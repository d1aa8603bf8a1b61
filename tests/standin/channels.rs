//! The part of the REST API that is about channels and their messages.

use serde_json::{Value, json};

use super::rest::{Outcome, id};
use super::world::Thread;
use super::{BOT, Call, Message, World, server_of};

const VIEW_CHANNEL: u64 = 1 << 10;
const SEND_MESSAGES: u64 = 1 << 11;
const READ_HISTORY: u64 = 1 << 16;
const PIN_MESSAGES: u64 = 1 << 51;

impl World {
    pub(super) fn can_view(&self, channel: u64) -> bool {
        self.denied.get(&channel).is_none_or(|denied| denied & VIEW_CHANNEL == 0)
    }

    pub(super) fn channel(&mut self, channel: u64, rest: &[&str], call: &Call) -> Outcome {
        let denied = self.denied.get(&channel).copied().unwrap_or(0);
        if self.deleted_channels.contains(&channel) {
            return Err((404, 10003));
        }
        if !self.can_view(channel) || !self.servers.contains(&server_of(channel)) {
            return Err((403, 50001));
        }
        let thread = self.threads.get(&channel).copied();
        match (call.method.as_str(), rest) {
            ("PATCH", []) if thread == Some(Thread::Locked) => Err((403, 160_005)),
            ("PATCH", []) if thread.is_some() && call.body == json!({"archived": false}) => {
                self.threads.insert(channel, Thread::Active);
                Ok(json!({"id": channel.to_string()}))
            }
            ("PATCH" | "PUT", _) if matches!(thread, Some(Thread::Archived | Thread::Locked)) => {
                Err((400, 50083))
            }
            ("GET", []) => Ok(json!({
                "id": channel.to_string(), "guild_id": server_of(channel).to_string(),
                "type": 0, "name": "general", "position": 0,
                "permission_overwrites":
                    [{"id": BOT.to_string(), "type": 1, "allow": "0", "deny": denied.to_string()}],
            })),
            ("GET", ["messages"]) if denied & READ_HISTORY != 0 => Ok(json!([])),
            ("GET", ["messages"]) => Ok(self.history(channel, &call.query)),
            ("GET", ["messages", _]) if denied & READ_HISTORY != 0 => Err((403, 50001)),
            ("GET", ["messages", message]) => {
                self.messages.get(&id(message)).map(Message::to_json).ok_or((404, 10008))
            }
            ("POST", ["messages"]) if denied & SEND_MESSAGES != 0 => Err((403, 50013)),
            ("POST", ["messages"]) => self.post(channel, call),
            ("PATCH", ["messages", message]) => {
                Ok(self.write(id(message), &call.body, call)?.to_json())
            }
            ("DELETE", ["messages", message]) => {
                self.messages.remove(&id(message)).map(|_| Value::Null).ok_or((404, 10008))
            }
            ("PUT", ["messages", "pins", _]) if denied & PIN_MESSAGES != 0 => Err((403, 50013)),
            ("PUT", ["messages", "pins", message]) => {
                self.messages.get_mut(&id(message)).ok_or((404, 10008))?.pinned = true;
                Ok(Value::Null)
            }
            _ => self.unknown(call),
        }
    }

    /// The first hundred messages after the one named in the query, newest first.
    fn history(&self, channel: u64, query: &str) -> Value {
        let after = query.split('&').find_map(|pair| pair.strip_prefix("after=")).map_or(0, id);
        let later = self.messages.range(after + 1..).map(|(_, message)| message);
        let visible = later.filter(|message| message.channel == channel && !message.private);
        let page: Vec<Value> = visible.take(100).map(Message::to_json).collect();
        page.into_iter().rev().collect()
    }

    fn post(&mut self, channel: u64, call: &Call) -> Outcome {
        let nonce = call.body["nonce"].as_str().filter(|_| call.body["enforce_nonce"] == true);
        let earlier = nonce.and_then(|nonce| self.nonces.get(nonce));
        if let Some(earlier) = earlier {
            let gone = Message { id: *earlier, channel, ..Message::default() };
            return Ok(self.messages.get(earlier).unwrap_or(&gone).to_json());
        }
        let message = self.create(channel, false, &call.body);
        self.nonces.extend(nonce.map(|nonce| (nonce.to_owned(), message)));
        Ok(self.write(message, &call.body, call)?.to_json())
    }
}
