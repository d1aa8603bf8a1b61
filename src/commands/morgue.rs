//! Taking a morgue from an attachment or a link, for `/score` and `/submit`.

use super::shares::Room;
use super::{Call, Parameter, Takes, Upload};
use crate::error::Result;
use crate::games::dcss::{self, MOST_MORGUE_BYTES, Outcome, Record};
use crate::refusal::refuse;
use crate::scoring::Kind;
use crate::text::markdown::escape;
use crate::text::{clip, count, date, duration};

pub const PARAMETERS: [Parameter; 2] = [
    Parameter::new("file", "The morgue-….txt file", Takes::File),
    Parameter::new(
        "url",
        "Or its link on a public DCSS server",
        Takes::Value(Kind::Text { longest: 500 }),
    ),
];

/// The game, and the bytes that it was read from.
pub async fn read(call: &Call) -> Result<(Record, Vec<u8>, Room<'_>)> {
    let upload = match (call.upload("file"), call.text("url")) {
        (Some(file), None) => file.clone(),
        (None, Some(url)) => Upload::Link(url.to_owned()),
        _ => return refuse("Give the morgue as `file` or as `url`: one of the two."),
    };
    let (bytes, room) = call.load(&upload, MOST_MORGUE_BYTES).await?;
    let (record, bytes) = call.compute(move || (dcss::read_one_game(&bytes), bytes)).await?;
    Ok((record?, bytes, room))
}

/// A morgue is editable text, so nothing in it has a length to rely on.
fn quoted(text: &str) -> String {
    escape(&clip(text, 100))
}

pub fn title(record: &Record) -> String {
    let Record { name, species, background, .. } = record;
    escape(&clip(&format!("{name} the {species} {background}"), 100))
}

pub fn facts(record: &Record) -> Vec<String> {
    let ending = match record.outcome {
        Outcome::Won => "Escaped with the Orb".to_owned(),
        Outcome::Died => quoted(record.cause.as_deref().unwrap_or("Died")),
        Outcome::Quit => "Quit the game".to_owned(),
        Outcome::Left => "Left the dungeon".to_owned(),
        Outcome::InProgress => "Still playing".to_owned(),
    };
    let place = record.place.as_deref().map(|place| format!(" ({})", quoted(place)));
    let gems = (record.gems > 0).then(|| format!(" · {}", count(record.gems, "gem")));
    let day = record.ended.map(|ended| format!(" · {}", date::show(ended)));
    let mut facts = vec![
        ending + &place.unwrap_or_default(),
        format!(
            "Level {} · {}{}",
            record.level,
            count(record.runes, "rune"),
            gems.unwrap_or_default()
        ),
        format!("{} · {}", count(record.turns, "turn"), duration::show(record.seconds)),
        format!("Version {}{}", quoted(&record.version), day.unwrap_or_default()),
    ];
    facts.extend(record.seed.as_ref().map(|seed| format!("Seed {seed}")));
    facts
}
