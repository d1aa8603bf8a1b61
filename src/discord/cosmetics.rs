//! Reads Discord's JSON without the ornaments of users and members.
//!
//! The bot has no use for them, and serenity rejects a whole event or answer over a null `sku_id`
//! in one, which Discord allows.

use serde::de::DeserializeOwned;
use serde_json::Value;

const COSMETICS: [&str; 3] = ["avatar_decoration_data", "collectibles", "primary_guild"];

pub fn read_without<T: DeserializeOwned>(mut json: Value) -> serde_json::Result<T> {
    strip(&mut json);
    serde_json::from_value(json)
}

fn strip(json: &mut Value) {
    match json {
        Value::Object(fields) => {
            fields.retain(|name, _| !COSMETICS.contains(&name.as_str()));
            fields.values_mut().for_each(strip);
        }
        Value::Array(items) => items.iter_mut().for_each(strip),
        _ => {}
    }
}
