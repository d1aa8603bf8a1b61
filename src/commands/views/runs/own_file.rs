//! What a member is told about a file that their game wrote.

use std::sync::Arc;

use super::{receipt, run};
use crate::commands::kit::{ButtonId, Outcome, button};
use crate::commands::{Button, Reply, Style};
use crate::community::Submitted;
use crate::error::{Refusal, refuse};
use crate::formats::bundle::{Content, Found};
use crate::games::own::Template;
use crate::scoring::{Assessment, Game};
use crate::text::file_type::FileType;
use crate::text::markdown::{escape, small};
use crate::text::{count, date, number};

/// The usual receipt. Its sender typed nothing, so it also has the terms that the file listed.
pub fn submitted(submitted: Submitted) -> Reply {
    let terms = match &submitted {
        Submitted::Recorded(it) if it.run.game.own.is_some() => terms(&it.assessment),
        _ => None,
    };
    receipt::submitted(submitted).paragraph(terms)
}

fn terms(result: &Assessment) -> Option<String> {
    let lines = result.breakdown.lines.iter().filter(|line| !line.points.is_zero());
    let terms = Vec::from_iter(lines.map(|it| format!("{} {}", it.term, number::show(it.points))));
    (terms.len() > 1).then(|| small(terms.join(" · ")))
}

/// The latest of a file's runs that boards would take.
pub fn scored(game: &Game, found: Vec<Found>) -> Result<Reply, Refusal> {
    let (mut runs, mut otherwise) = (Vec::new(), refuse("That file has no games in it yet."));
    for Found { content, .. } in found {
        match content {
            Ok(Content::Recorded { parsed, .. }) => runs.push(parsed),
            Ok(Content::Unranked(kind)) => otherwise = Err(unranked(kind)),
            Ok(Content::Claimed(_)) => {}
            Err(cause) => otherwise = Err(unreadable(game, cause)),
        }
    }
    let Some(latest) = runs.iter().rev().max_by_key(|run| run.ended) else { return otherwise };
    let reply = Reply::card(super::run::stats_title(game, None, &latest.stats));
    let mut facts = Vec::from_iter(latest.ended.map(date::show));
    facts.extend(latest.seed.as_ref().map(|seed| format!("Seed {}", escape(seed))));
    if runs.len() > 1 {
        facts.push(format!("The file has {}", count(runs.len() as i64, "run")));
    }
    let reply = run::itemised(reply, game, &game.assess(&latest.stats, None)?);
    Ok(reply.paragraph((!facts.is_empty()).then(|| small(facts.join(" · ")))))
}

pub fn unranked(kind: &str) -> Refusal {
    Refusal::new(format!("That is {kind}, which boards don't take."))
}

/// Everyone sees it, so that a moderator can press its button.
pub fn missing_game(writer: &Game) -> Reply {
    let reply = Reply::card(format!("This server doesn't have {} yet", writer.title))
        .line("Nothing was recorded. Once a moderator has added the game, send the file again.");
    Reply { outcome: Outcome::Refused, ..reply.buttons(adding(writer)) }
}

/// For a zip that also holds files of games which the server lacks.
pub fn with_missing_games(mut reply: Reply, missing: &[Arc<Game>]) -> Reply {
    let Some(first) = missing.first() else { return reply };
    let title = &first.title;
    let advice =
        format!("It also has files of {title}. Once a moderator has added that, send it again.");
    reply.buttons.extend(adding(first));
    reply.paragraph([advice])
}

fn adding(writer: &Game) -> Option<Button> {
    let template = Template::of(writer.own.as_ref()?)?.name.to_owned();
    Some(button("Add the game", Style::Accept, &ButtonId::AddGame { template }))
}

/// A built-in game's readers say for themselves what they took the file for.
pub fn unreadable(game: &Game, cause: Refusal) -> Refusal {
    match game.own {
        Some(_) => {
            Refusal::new(format!("That is a file of {}, but I can't read it. {cause}", game.title))
        }
        None => cause,
    }
}

pub fn unknown(file_type: FileType, writers: &[Arc<Game>]) -> Refusal {
    let what = match file_type {
        FileType::Text => "That file is no morgue, log or sheet that I know.".to_owned(),
        FileType::Zip => "That zip holds no morgue or other file that I know. A sheet or another \
                          zip must be sent by itself."
            .to_owned(),
        FileType::Picture(_) => {
            "That file is a screenshot or other picture. Type the run's figures \
                                 in `/submit`, and add it as `proof`."
                .to_owned()
        }
        other => format!("That file is {other}."),
    };
    Refusal::new(format!(
        "{what}\n\nI read these, alone or in a zip, and any sheet whose first row names the figures:{}",
        files_of(writers)
    ))
}

pub fn unscorable(file_type: FileType, writers: &[Arc<Game>]) -> Refusal {
    let what = match file_type {
        FileType::Text => "no morgue or log that I know".to_owned(),
        other => other.to_string(),
    };
    Refusal::new(format!("That file is {what}.\n\nI can score one of these:{}", files_of(writers)))
}

fn files_of(writers: &[Arc<Game>]) -> String {
    let line = |game: &Arc<Game>| {
        let files = game.file_format.map_or("morgues, `logfile` or `scores`", |it| it.files);
        format!("\n- {}: {files}", game.title)
    };
    writers.iter().map(line).collect()
}
