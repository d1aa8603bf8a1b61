//! How a DCSS game reads, as its morgue tells it.

use crate::games::dcss::{Outcome, Record};
use crate::text::markdown::escape;
use crate::text::{clip, count, date, duration};

/// A morgue is editable text, so nothing in it has a length to rely on.
fn quoted(text: &str) -> String {
    escape(&clip(text, 100))
}

pub fn title(record: &Record) -> String {
    let Record { name, species, background, .. } = record;
    let god = record.god.as_ref().map(|god| format!(" of {god}")).unwrap_or_default();
    escape(&clip(&format!("{name} the {species} {background}{god}"), 100))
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
