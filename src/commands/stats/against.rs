//! Two careers side by side.

use std::collections::BTreeSet;

use super::career::{Best, Career, Character};
use crate::commands::views::found::percent;
use crate::commands::{Call, Reply};
use crate::community::Whose;
use crate::error::Result;
use crate::query::Conditions;
use crate::text::markdown::{escape, small};
use crate::text::{capitalise, duration, number};

/// How good it is, of which more is better, and how it is shown.
type Figure = Option<(f64, String)>;

type Row = (&'static str, fn(&Career) -> Figure);

const ROWS: [Row; 10] = [
    ("Wins", |it| counted(it.wins)),
    ("Games", |it| counted(it.games)),
    ("Online win rate", |it| {
        let (wins, games) = (it.online.wins(), it.online.games());
        (games > 0).then(|| (wins as f64 / games as f64, percent(wins, games)))
    }),
    ("Longest streak", |it| counted(it.online.longest()?.wins)),
    ("Best score", |it| counted(it.score.as_ref()?.0)),
    ("Fewest turns", |it| least(&it.fewest_turns, number::show)),
    ("Fastest win", |it| least(&it.fastest, duration::show)),
    ("Species won", |it| different_wins(it, |character| &character.0)),
    ("Backgrounds won", |it| different_wins(it, |character| &character.1)),
    ("Gods won", |it| counted(it.gods_won.len() as i64)),
];

fn counted(amount: i64) -> Figure {
    Some((amount as f64, number::show(amount)))
}

fn least(best: &Best, show: fn(i64) -> String) -> Figure {
    best.as_ref().map(|&(figure, _)| (-figure as f64, show(figure)))
}

fn different_wins(career: &Career, half: fn(&Character) -> &Option<String>) -> Figure {
    let won = career.characters.iter().filter(|(_, cell)| cell.wins > 0);
    counted(
        BTreeSet::from_iter(won.filter_map(|(character, _)| half(character).as_ref())).len() as i64
    )
}

pub async fn show(call: &Call, players: [Whose; 2], conditions: Conditions) -> Result<Reply> {
    let (first, coverage) = Career::read(call, &players[0], &conditions).await?;
    let (second, others) = Career::read(call, &players[1], &conditions).await?;
    let names = players.map(|whose| match whose {
        Whose::Member(member) if member.id == call.caller().id => escape(&call.caller().name),
        Whose::Member(member) if !member.name.is_empty() => escape(&member.name),
        Whose::Name(name) | Whose::NameHere(name) => escape(&name),
        _ => "That member".to_owned(),
    });
    let row = |(title, figure): &Row| {
        let (one, other) = (figure(&first), figure(&second));
        let side = |own: &Figure, rival: &Figure| match own {
            Some((_, shown)) if own.as_ref().map(|it| it.0) > rival.as_ref().map(|it| it.0) => {
                format!("**{shown}**")
            }
            Some((_, shown)) => shown.clone(),
            None => "none".to_owned(),
        };
        (one.is_some() || other.is_some())
            .then(|| format!("{title}: {} · {}", side(&one, &other), side(&other, &one)))
    };
    let without_games = names.iter().zip([&first, &second]).filter(|(_, career)| career.games == 0);
    let notes = without_games.map(|(name, _)| format!("{name} has no DCSS games that match."));
    let asked = (!conditions.is_empty()).then(|| capitalise(&conditions.words()));
    Ok(Reply::card(names.join(" against "))
        .lines(ROWS.iter().filter_map(row))
        .lines(notes.chain(asked).chain(coverage.words().or(others.words())).map(small)))
}
