//! How a DCSS game reads, as its morgue tells it.

use crate::games::dcss::{LoggedGame, Outcome};
use crate::text::markdown::escape;
use crate::text::{clip, count, date, duration};

/// A morgue is editable text, so nothing in it has a length to rely on.
fn quoted(text: &str) -> String {
    escape(&clip(text, 100))
}

pub fn title(logged: &LoggedGame) -> String {
    let LoggedGame { name, species, background, .. } = logged;
    let god = logged.god.as_ref().map(|god| format!(" of {god}")).unwrap_or_default();
    escape(&clip(&format!("{name} the {species} {background}{god}"), 100))
}

pub fn facts(logged: &LoggedGame) -> Vec<String> {
    let ending = match logged.outcome {
        Outcome::Won => "Escaped with the Orb".to_owned(),
        Outcome::Died => quoted(logged.cause.as_deref().unwrap_or("Died")),
        Outcome::Quit => "Quit the game".to_owned(),
        Outcome::Left => "Left the dungeon".to_owned(),
        Outcome::InProgress => "Still playing".to_owned(),
    };
    let place = logged.place.as_deref().map(|place| format!(" ({})", quoted(place)));
    let gems = (logged.gems > 0).then(|| format!(" · {}", count(logged.gems, "gem")));
    let day = logged.ended.map(|ended| format!(" · {}", date::show(ended)));
    let mut facts = vec![
        ending + &place.unwrap_or_default(),
        format!(
            "Level {} · {}{}",
            logged.level,
            count(logged.runes, "rune"),
            gems.unwrap_or_default()
        ),
        format!("{} · {}", count(logged.turns, "turn"), duration::show(logged.seconds)),
        format!("Version {}{}", quoted(&logged.version), day.unwrap_or_default()),
    ];
    facts.extend(logged.seed.as_ref().map(|seed| format!("Seed {seed}")));
    facts
}
