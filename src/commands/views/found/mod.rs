//! How a look-up's answer reads. The answer comes first, and what was asked is small below it.

pub mod card;
pub mod charts;
pub mod groups;
pub mod reports;

use rust_decimal::Decimal;

use crate::commands::Reply;
use crate::community::{Found, Whose};
use crate::model::Player;
use crate::query::{Answer, Show, Subject, Switch, words};
use crate::scoring::{Report, Rows};
use crate::text::markdown::{escape, small};
use crate::text::{capitalise, count, number};

/// `Ann's runs here`.
pub fn whose(whose: &Whose, rows: Rows, viewer: &Player) -> String {
    let online = if rows == Rows::Games { "online games" } else { "milestones" };
    let owner = |member: &Player| match &member.name {
        _ if member.id == viewer.id => escape(&viewer.name),
        name if name.is_empty() => "That member".to_owned(),
        name => escape(name),
    };
    match whose {
        Whose::Member(member) => format!("{}'s runs here", owner(member)),
        Whose::NameHere(name) => format!("{}'s runs here", escape(name)),
        Whose::Server => "This server's runs".to_owned(),
        Whose::Name(name) => format!("{}'s {online}", escape(name)),
        Whose::Linked(Some(member), _) => format!("{}'s {online}", owner(member)),
        Whose::Linked(None, _) => format!("This server's {online}"),
        Whose::World => format!("All {online}"),
    }
}

/// `12.5%`.
pub fn percent(part: i64, whole: i64) -> String {
    let share = Decimal::from(part * 100) / Decimal::from(whole.max(1));
    format!("{}%", number::show(share.round_dp(if share < Decimal::TEN { 2 } else { 1 })))
}

pub fn title(found: &Found, viewer: &Player) -> String {
    let is_about_games =
        matches!(found.query.shortcut.report, Report::Duel | Report::Share(_) | Report::InProgress);
    whose(&found.whose, if is_about_games { Rows::Games } else { found.query.lookup.rows }, viewer)
}

/// Adds what was asked, in words, and what the answer rests on.
pub fn with_notes(reply: Reply, found: &Found) -> Reply {
    let (query, lookup) = (&found.query, &found.query.lookup);
    let asked = match query.shortcut.report {
        Report::Plain => {
            let share =
                lookup.share.as_ref().map(|it| format!("how many of them match: {}", it.words()));
            vec![Some(lookup.conditions.words()), share, words::show(&lookup.show, lookup.rows)]
        }
        _ => vec![
            Some(query.asked.clone()),
            query.after.as_ref().map(|_| "after the wins that were skipped".to_owned()),
        ],
    };
    let asked = Vec::from_iter(asked.into_iter().flatten().filter(|words| !words.is_empty()));
    let mut notes = vec![capitalise(&asked.join(" · "))];
    if let Some((fact, runs)) = &found.lacked {
        let verb = if *runs == 1 { "doesn't" } else { "don't" };
        notes.push(format!("{} here {verb} tell the {}.", count(*runs, "run"), fact.label));
    }
    if lookup.has(Switch::Replay) {
        notes.push("There are no replays here, so this is the game itself.".to_owned());
    }
    if lookup.has(Switch::Graph) && !matches!(lookup.show, Show::Groups(_)) {
        notes.push("For a chart, add groups, such as `s=god` or `s=month(end)`.".to_owned());
    }
    if let Some(name) = found.namesake.as_deref().map(escape) {
        notes.push(format!("For the player {name}, start with @{name}."));
    }
    if found.streaks.is_none() {
        notes.extend(found.coverage.words());
    }
    reply.lines(notes.into_iter().filter(|note| !note.is_empty()).map(small))
}

pub fn nothing(Found { query, whose, answer, misspelling, .. }: &Found) -> Vec<String> {
    let (lookup, noun) = (&query.lookup, query.lookup.rows.noun());
    let said = match answer {
        Answer::Game { count: all @ 1.., .. } => {
            format!("That is past the end: it is a list of {}.", count(*all, noun))
        }
        Answer::Groups { groups: 1.., .. } => "The list is shorter now. Ask again.".to_owned(),
        _ if matches!(query.shortcut.report, Report::InProgress) => {
            "No game is known to be in progress.".to_owned()
        }
        _ if matches!(query.shortcut.report, Report::Duel | Report::Share(_)) => {
            "No games match among those whose milestones I have.".to_owned()
        }
        _ if matches!(&lookup.show, Show::Groups(grouping) if !grouping.having.is_empty()) => {
            "No group passes the test after `?:`.".to_owned()
        }
        _ => format!("No {noun}s match."),
    };
    let hint = match whose {
        Whose::NameHere(_) => Some("No online game that I know has that name."),
        Whose::Server if lookup.subject == Subject::Anyone => {
            Some("This bot has no archive of public games, so `*` is this server.")
        }
        Whose::Member(_)
            if lookup.subject == Subject::Asker && answer.count() == 0 && misspelling.is_none() =>
        {
            Some("Start with `*` for everyone's games. `/iam` makes `.` mean your online name.")
        }
        _ => None,
    };
    let misspelt = misspelling.as_ref().map(|it| match &it.meant {
        Some(meant) => {
            format!("No {noun} has that {}. Did you mean **{}**?", it.fact.label, escape(meant))
        }
        None => format!(
            "`=` takes {} as it is. For a pattern, type `=~` in its place.",
            escape(&it.typed)
        ),
    });
    [format!("**{said}**")].into_iter().chain(misspelt).chain(hint.map(str::to_owned)).collect()
}
