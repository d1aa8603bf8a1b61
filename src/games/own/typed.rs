//! A run's figures as a player types them, `gold=1200 won=yes`, and completing that text.

use crate::error::{Refusal, refuse};
use crate::scoring::{Field, Game, Kind, Stats};
use crate::text::{self, markdown::quote, pairs};

/// Twelve texts of the greatest length fit.
pub const MAX_FIGURES_LENGTH: usize = 1_500;

/// A form gives each figure on a line of its own.
pub fn read(game: &Game, typed: &str) -> Result<Stats, Refusal> {
    let length = typed.chars().count();
    if length > MAX_FIGURES_LENGTH {
        return refuse(format!("That is {length} characters; the most is {MAX_FIGURES_LENGTH}."));
    }
    let mut stats = Stats::default();
    for (name, text) in given(game, typed)? {
        let Some(field) = field(game, &name) else {
            let names = text::list(game.fields.iter().map(|it| format!("`{}`", it.name)), "or");
            return refuse(format!(
                "{} isn't a figure of {}. Use {names}.",
                quote(&name),
                game.title
            ));
        };
        if stats.value(&field.name).is_some() {
            return refuse(format!("`{}` is given twice.", field.name));
        }
        stats.insert(&field.name, field.read(&text)?);
    }
    Ok((game.wording.complete)(stats, &|_| true))
}

/// Each name and its text, unless that is blank.
pub fn given(game: &Game, typed: &str) -> Result<Vec<(String, String)>, Refusal> {
    let mut given = Vec::new();
    for line in typed.lines() {
        let mut line = text::tidy(line);
        for Field { name, .. } in &game.fields {
            line = line.replace(&format!("{}=", name.replace('_', " ")), &format!("{name}="));
            line = line.replace(&format!(",{name}="), &format!(", {name}="));
        }
        // A bare number is the first figure, which is all that many games need.
        if given.is_empty() && line.starts_with(|c: char| c.is_ascii_digit()) {
            line = format!("{}={line}", game.fields[0].name);
        }
        let pairs = pairs::read_figures(&line, |name| field(game, name).is_some());
        given.extend(pairs.map_err(|word| {
            Refusal::new(format!(
                "{} needs a name and a value. Try `{}`.",
                quote(word),
                game.example
            ))
        })?);
    }
    given.retain(|(_, text)| !text.is_empty());
    Ok(given)
}

fn field<'a>(game: &'a Game, name: &str) -> Option<&'a Field> {
    game.fields.iter().find(|field| text::keyword(&field.name) == text::keyword(name))
}

/// Each suggestion is the whole text. One that is good as it stands comes first, since Enter
/// takes the first.
pub fn complete(game: &Game, typed: &str) -> Vec<String> {
    let typed = text::tidy(typed);
    let (head, last) = typed.rsplit_once(' ').unwrap_or(("", &typed));
    let is_whole = !typed.ends_with('=') && read(game, &typed).is_ok();
    let after = |head: &str, begun: &str| -> Vec<String> {
        let Ok(known) = read(game, head) else { return Vec::new() };
        let unused = game.fields.iter().filter(|field| known.value(&field.name).is_none());
        let openings = unused.flat_map(|field| {
            let values: &[&str] = if let Kind::Flag = field.kind { &["yes", "no"] } else { &[""] };
            values.iter().map(|value| format!("{}={value}", field.name))
        });
        let fitting = openings.filter(|opening| opening.starts_with(begun) && opening != begun);
        fitting.map(|opening| format!("{head} {opening}").trim_start().to_owned()).collect()
    };
    let finishing = after(head, &last.to_lowercase());
    let is_begun = !typed.is_empty() && (is_whole || finishing.is_empty());
    let next = if is_whole && !typed.is_empty() { after(&typed, "") } else { Vec::new() };
    is_begun.then(|| typed.clone()).into_iter().chain(finishing).chain(next).collect()
}
