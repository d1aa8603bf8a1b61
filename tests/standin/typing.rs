//! Turns a typed line into an interaction's data, as Discord's own client does.

use serde_json::{Value, json};

use super::limits::kind;
use super::member::user;
use super::message::items;
use super::{File, World};

/// A player is given by name, a channel or role by id, and a file by the name that it was
/// attached under. With `focused`, the last option is the one being typed.
pub(super) fn command(
    world: &mut World,
    command: &Value,
    line: &str,
    files: &[File],
    focused: bool,
) -> Value {
    let mut words = line.split(' ').skip(1);
    let mut named = |among: &'_ [Value]| {
        let name = words.next().unwrap_or_default();
        let found = among.iter().position(|entry| entry["name"] == name);
        found.unwrap_or_else(|| panic!("{name:?} is not registered, in {line:?}"))
    };
    let children = items(&command["options"]);
    let subcommand = (command["options"][0]["type"] == 1).then(|| &children[named(children)]);
    let declared = items(&subcommand.unwrap_or(command)["options"]);

    let mut resolved = json!({});
    let mut options = Vec::new();
    for (option, text) in split(words, declared) {
        let value = value(world, option, &text, files, &mut resolved);
        options.push(json!({"name": option["name"], "type": option["type"], "value": value}));
    }
    if focused {
        options.last_mut().expect("an option to complete")["focused"] = true.into();
    }
    for option in declared.iter().filter(|option| !focused && option["required"] == true) {
        let given = options.iter().any(|given| given["name"] == option["name"]);
        assert!(given, "Discord would insist on {} in {line:?}", option["name"]);
    }
    if let Some(subcommand) = subcommand {
        options = vec![json!({"name": subcommand["name"], "type": 1, "options": options})];
    }
    let mut data = invoked(command, resolved);
    data["options"] = options.into();
    data
}

pub(super) fn invoked(command: &Value, resolved: Value) -> Value {
    json!({
        "id": command["id"], "name": command["name"], "type": kind(command),
        "guild_id": command["guild_id"], "resolved": resolved,
    })
}

pub(super) fn attachment(world: &mut World, file: &File) -> Value {
    let id = world.new_id().to_string();
    let url = world.host(&format!("/attachments/{id}"), file.bytes.clone());
    let width = file.name.ends_with(".png").then_some(1);
    json!({
        "id": id, "filename": file.name, "size": file.bytes.len(), "url": url, "proxy_url": url,
        "width": width,
    })
}

/// A value runs until the next word that starts with an option's name and a colon.
fn split<'a>(words: impl Iterator<Item = &'a str>, declared: &[Value]) -> Vec<(&Value, String)> {
    let mut given: Vec<(&Value, String)> = Vec::new();
    for word in words {
        let opens = word.split_once(':').and_then(|(name, text)| {
            Some((declared.iter().find(|option| option["name"] == name)?, text.to_owned()))
        });
        match (opens, given.last_mut()) {
            (Some(option), _) => given.push(option),
            (None, Some((_, text))) => *text = format!("{text} {word}"),
            (None, None) => panic!("{word:?} is not an option"),
        }
    }
    given
}

fn value(
    world: &mut World,
    option: &Value,
    text: &str,
    files: &[File],
    resolved: &mut Value,
) -> Value {
    match option["type"].as_u64().unwrap() {
        3 => {
            let choices = items(&option["choices"]);
            let offered =
                choices.is_empty() || choices.iter().any(|choice| choice["value"] == text);
            assert!(offered, "{text:?} is not a choice of {}", option["name"]);
            text.into()
        }
        4 => text.parse::<i64>().unwrap().into(),
        5 => text.parse::<bool>().unwrap().into(),
        6 => {
            let user = user(text);
            let id = user["id"].as_str().unwrap().to_owned();
            resolved["users"][&id] = user;
            id.into()
        }
        7 | 8 => text.into(),
        11 => {
            let file = files.iter().find(|file| file.name == text).expect("an attached file");
            let attachment = attachment(world, file);
            let id = attachment["id"].as_str().unwrap().to_owned();
            resolved["attachments"][&id] = attachment;
            id.into()
        }
        other => panic!("options of type {other} are not supported"),
    }
}
