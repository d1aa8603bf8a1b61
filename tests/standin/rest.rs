//! The REST API, and the host of attachments and morgues.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::faults::error;
use super::limits::Check;
use super::member::{AUTOCOMPLETE, MODAL_SUBMIT, ornamented};
use super::{Answer, BOT, Call, Fault, File, INTERACTION_TOKEN, Message, Shared, TOKEN, World};

/// What the bot writes over a public "thinking…" before it answers in private.
const PLACEHOLDER: &str = "…";

/// A body, or an HTTP status with one of Discord's error codes.
pub(super) type Outcome = Result<Value, (u16, u32)>;

pub(super) async fn serve(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let token = request.headers().get("authorization").cloned();
    let Some(call) = read(request).await else { return error(400, 50109) };
    let fault = Fault::take(&mut shared.world(), &call);
    if let Some(Fault::SlowToArrive(delay)) = fault {
        tokio::time::sleep(delay).await;
    }
    let response = shared.change(|world| {
        let response = fault.as_ref().is_none_or(Fault::acts).then(|| match token {
            Some(_) if !is_api => {
                world.breaches.push(format!("the token was sent to {}", call.path));
                error(400, 0)
            }
            None if !is_api => match world.hosted.get(&call.path) {
                Some(bytes) => bytes.clone().into_response(),
                None => error(404, 0),
            },
            Some(token) if token == format!("Bot {TOKEN}") => respond(world.route(&call)),
            _ => error(401, 0),
        });
        if world.keeps_history {
            world.calls.push(call);
        }
        response
    });
    match fault {
        Some(fault) => fault.respond(response).await,
        None => response.unwrap(),
    }
}

fn respond(outcome: Outcome) -> Response {
    match outcome {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(body) => Json(body).into_response(),
        Err((status, code)) => error(status, code),
    }
}

/// None if the sender went away part of the way through.
async fn read(request: Request) -> Option<Call> {
    let mut call = Call {
        method: request.method().to_string(),
        path: request.uri().path().trim_start_matches("/api/v10").to_owned(),
        query: request.uri().query().unwrap_or_default().to_owned(),
        body: Value::Null,
        files: Vec::new(),
        at: Instant::now(),
    };
    let kind = request.headers().get("content-type");
    if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        while let Some(part) = parts.next_field().await.ok()? {
            let name = part.file_name().map(str::to_owned);
            let bytes = part.bytes().await.ok()?;
            match name {
                Some(name) => {
                    call.files.push(File { name, bytes: bytes.into(), description: None })
                }
                None => call.body = serde_json::from_slice(&bytes).ok()?,
            }
        }
    } else if kind.is_some() {
        call.body = Json::from_request(request, &()).await.ok().map(|Json(body)| body)?;
    }
    Some(call)
}

pub(super) fn id(text: &str) -> u64 {
    text.trim_start_matches(INTERACTION_TOKEN).parse().unwrap_or(0)
}

impl World {
    fn check(&mut self) -> Check<'_> {
        Check(&mut self.breaches)
    }

    fn route(&mut self, call: &Call) -> Outcome {
        if call.files.iter().any(|file| file.bytes.len() > self.largest_file) {
            return Err((413, 40005));
        }
        let segments: Vec<&str> = call.path.split('/').skip(1).collect();
        match (call.method.as_str(), segments.as_slice()) {
            ("GET", ["gateway"] | ["gateway", "bot"]) => Ok(json!({
                "url": format!("ws://{}/gateway", self.address), "shards": 1,
                "session_start_limit":
                    {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1},
            })),
            ("PUT", ["applications", _, "commands"]) => self.overwrite_global(&call.body),
            ("PUT", ["applications", _, "guilds", server, "commands"]) => {
                self.overwrite_in(id(server), &call.body)
            }
            ("GET", ["applications", _, "guilds", server, "commands"]) => {
                self.commands_of(id(server))
            }
            ("POST", ["interactions", interaction, _, "callback"]) => {
                self.callback(id(interaction), call)
            }
            (_, ["webhooks", _, token, rest @ ..]) => self.webhook(id(token), rest, call),
            (_, ["channels", channel, rest @ ..]) => self.channel(id(channel), rest, call),
            ("GET", ["guilds", server, ..]) if !self.servers.contains(&id(server)) => {
                Err((404, 10004))
            }
            ("GET", ["guilds", server]) => Ok(self.guild_with_roles(id(server))),
            ("GET", ["guilds", server, "channels"]) => Ok(self.channels(id(server))),
            ("POST", ["guilds", server, "roles"]) => self.create_role(id(server), &call.body),
            (method @ ("PUT" | "DELETE"), ["guilds", _, "members", user, "roles", role]) => {
                self.change_role(id(user), id(role), method == "PUT")
            }
            ("GET", ["guilds", _, "members", user]) => Ok(json!({
                "user": ornamented(json!({"id": user, "username": "Runeboard"}), self.ornaments),
                "roles": Vec::from_iter(self.roles.bots.map(|role| role.to_string())),
                "deaf": false, "mute": false, "flags": 0,
            })),
            _ => self.unknown(call),
        }
    }

    pub(super) fn unknown(&mut self, call: &Call) -> Outcome {
        self.breaches.push(format!("no such route: {} {}", call.method, call.path));
        Err((404, 0))
    }

    pub(super) fn create(&mut self, channel: u64, is_reply: bool, body: &Value) -> u64 {
        let id = self.new_id();
        self.messages.insert(id, Message::new(id, channel, is_reply, body));
        id
    }

    fn create_reply(&mut self, interaction: u64, body: &Value) -> u64 {
        let exchange = &self.exchanges[&interaction];
        let (channel, metadata) = (exchange.channel, exchange.metadata.clone());
        let id = self.create(channel, true, body);
        self.messages.get_mut(&id).unwrap().metadata = metadata;
        id
    }

    pub(super) fn write(
        &mut self,
        id: u64,
        body: &Value,
        call: &Call,
    ) -> Result<Message, (u16, u32)> {
        let message = self.messages.get_mut(&id).ok_or((404, 10008))?;
        message.edits += usize::from(!message.text().is_empty());
        message.write(body, call);
        Check(&mut self.breaches).message(body, message);
        Ok(message.clone())
    }

    fn callback(&mut self, interaction: u64, call: &Call) -> Outcome {
        let exchange = self.exchanges.get_mut(&interaction).ok_or((404, 10062))?;
        if exchange.acknowledged_after.is_some() {
            return Err((400, 40060));
        }
        exchange.acknowledged_after = Some(exchange.sent.elapsed());
        let (kind, data) = (call.body["type"].as_u64().unwrap_or(0), &call.body["data"]);
        exchange.deferred = matches!(kind, 5 | 6);
        let (asked, source) = (exchange.kind, exchange.source);
        let original = match kind {
            8 if asked == AUTOCOMPLETE => {
                self.check().choices(&data["choices"]);
                None
            }
            9 if asked != AUTOCOMPLETE && asked != MODAL_SUBMIT => {
                self.check().modal(data);
                None
            }
            4 | 5 if asked != AUTOCOMPLETE => Some(self.create_reply(interaction, data)),
            6 | 7 if source.is_some() => source,
            _ => {
                self.breaches.push(format!("response {kind} to an interaction of type {asked}"));
                return Err((400, 50035));
            }
        };
        self.exchanges.get_mut(&interaction).unwrap().original = original;
        match (kind, original) {
            (5 | 6, _) => {}
            (_, Some(original)) => {
                let message = self.write(original, data, call)?;
                self.conclude(interaction, message, Value::Null);
            }
            (_, None) => self.conclude(interaction, Message::default(), data.clone()),
        }
        Ok(Value::Null)
    }

    fn webhook(&mut self, interaction: u64, rest: &[&str], call: &Call) -> Outcome {
        let exchange = self.exchanges.get(&interaction);
        let exchange = exchange.filter(|exchange| exchange.acknowledged_after.is_some());
        let exchange = exchange.ok_or((404, 10015))?;
        let original = exchange.original.unwrap_or(0);
        let target = match (call.method.as_str(), rest) {
            ("PATCH", ["messages", "@original"]) => original,
            // A follow-up fills a deferred reply that is still empty, and takes on its privacy.
            ("POST", []) => match self.messages.get(&original) {
                Some(thinking) if thinking.text().is_empty() => original,
                _ => self.create_reply(interaction, &call.body),
            },
            ("DELETE", ["messages", "@original"]) => {
                return self.messages.remove(&original).map(|_| Value::Null).ok_or((404, 10008));
            }
            _ => return self.unknown(call),
        };
        let message = self.write(target, &call.body, call)?;
        let written = message.to_json();
        if message.content != PLACEHOLDER {
            self.conclude(interaction, message, Value::Null);
        }
        Ok(written)
    }

    fn conclude(&mut self, interaction: u64, message: Message, data: Value) {
        let (exchange, message_id) = (&self.exchanges[&interaction], message.id);
        exchange.answer.send_replace(Some(Answer {
            message,
            data,
            deferred: exchange.deferred,
            acknowledged_after: exchange.acknowledged_after.unwrap(),
            answered_after: exchange.sent.elapsed(),
        }));
        if !self.keeps_history {
            self.exchanges.remove(&interaction);
            if self.messages.get(&message_id).is_some_and(|message| message.is_reply) {
                self.messages.remove(&message_id);
            }
        }
    }
}
