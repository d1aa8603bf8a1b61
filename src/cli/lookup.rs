//! `runeboard lookup`: a look-up in a terminal, as text or as JSON.

use std::collections::BTreeMap;
use std::path::Path;

use rust_decimal::prelude::ToPrimitive;
use serde_json::{Map, Value, json};

use super::request::request;
use super::{line, screen};
use crate::commands::{self, Argument, Bot, Input, Outcome, Request};
use crate::community::{Community, FoundGame, Question};
use crate::error::{Result, refuse};
use crate::games::{self, dcss::GAME, dcss::USUAL_FACTS};
use crate::model::ServerId;
use crate::query::{
    Aggregate, Answer, Group, Level, Lookup, Show, Switch, Totals, Vocabulary, Window,
};
use crate::runtime::fetch::Fetcher;
use crate::runtime::settings::Settings;
use crate::scoring::{Datum, OF_THE_GAME, Rows, Sort};
use crate::text::date;
use crate::time::Moment;

/// Who `.` is, as in the console.
const ASKER: &str = "Guest";
const MAX_GROUPS: i64 = 100_000;
/// Beside those of a game that a milestone has too.
const MILESTONE_FACTS: [&str; 5] = ["time", "verb", "noun", "milestone", "oplace"];

pub async fn run(
    settings: &Settings,
    server: ServerId,
    as_json: bool,
    query: String,
) -> Result<()> {
    let community = Community::open_to_read(settings, games::catalogues()).await?;
    // An archive that can't be opened is reported here, where a reply would only give a reference.
    community.archive.head().await?;
    // Without them the answer is the same, only slower.
    if let Err(error) = community.archive.write_columns().await {
        tracing::warn!("{error:#}");
    }
    let bot = commands::bot(community, Fetcher::new(&[]));
    let outcome =
        if as_json { json(&bot, server, &query).await } else { text(&bot, server, query).await };
    bot.community.archive.close().await;
    bot.community.store.close().await;
    outcome
}

async fn text(bot: &Bot, server: ServerId, query: String) -> Result<()> {
    let options = BTreeMap::from([("query".to_owned(), Argument::Text(query))]);
    let request = request(&line::player(ASKER), Input::Command { path: "lookup".into(), options });
    let mut reply = bot.answer(Request { server: Some(server), ..request }).await;
    if reply.outcome != Outcome::Done {
        return refuse(reply.text());
    }
    reply.buttons.clear();
    screen::print(&screen::text(&reply))?;
    if let Some(file) = &reply.file {
        screen::print(&format!("Saved {}", screen::save(file, Path::new("."))?.display()))?;
    }
    Ok(())
}

async fn json(bot: &Bot, server: ServerId, query: &str) -> Result<()> {
    let (asker, window) = (line::player(ASKER).id, &|_: &Lookup| Window::first(MAX_GROUPS));
    let question = Question { server, asker, game: &GAME, text: query, place: None, window };
    let found = bot.community.look_up(question).await?;
    let mut whole = answer(&found.query.lookup, &found.answer);
    if !found.summaries.is_empty() {
        let summaries = found.query.summaries.iter().zip(&found.summaries);
        whole["summaries"] = summaries.map(|(lookup, summary)| answer(lookup, summary)).collect();
    }
    if let Some(streaks) = &found.streaks {
        whole["streaks"] = streaks.all.iter().take(MAX_GROUPS as usize).map(|it| it.wins).collect();
    }
    if let Some(words) = found.coverage.words() {
        whole["coverage"] = words.into();
    }
    Ok(screen::print(&whole.to_string())?)
}

fn answer(lookup: &Lookup, answer: &Answer<FoundGame>) -> Value {
    match (answer, &lookup.show) {
        (Answer::Totals(totals), _) => figures(lookup, totals),
        (Answer::Groups { count, listed, .. }, Show::Groups(grouping)) => {
            json!({ "count": count, "groups": groups(lookup, &grouping.levels, listed) })
        }
        (Answer::Game { count, game }, _) => {
            let rows = if lookup.has(Switch::Game) { Rows::Games } else { lookup.rows };
            json!({ "count": count, rows.noun(): game.as_ref().map(|game| fields(lookup, rows, game)) })
        }
        (Answer::Groups { count, .. }, _) => json!({ "count": count }),
    }
}

/// `rows` is what is shown, which for `-game` isn't what was counted.
fn fields(lookup: &Lookup, rows: Rows, found: &FoundGame) -> Map<String, Value> {
    let vocabulary = Vocabulary::of_rows(&GAME, lookup.rows);
    let find = |name: &str| match rows {
        Rows::Games => vocabulary.find(&format!("{OF_THE_GAME}{name}")),
        Rows::Milestones => {
            vocabulary.find(name).filter(|fact| !fact.name.starts_with(OF_THE_GAME))
        }
    };
    let own = if rows == Rows::Milestones { &MILESTONE_FACTS[..] } else { &[] };
    let usual = USUAL_FACTS.iter().chain(own).filter_map(|&name| Some((name, find(name)?)));
    let extra = if let Show::Game(pick) = &lookup.show { &pick.extra[..] } else { &[] };
    let all = usual.chain(extra.iter().map(|fact| (&*fact.name, fact)));
    all.map(|(name, fact)| (name.to_owned(), value(fact.sort, found.fact(fact).as_ref()))).collect()
}

fn groups(lookup: &Lookup, levels: &[Level], listed: &[Group]) -> Value {
    let group = |group: &Group| {
        let mut figures = figures(lookup, &group.totals);
        figures["key"] = value(levels[0].by.sort, group.key.as_ref());
        if levels.len() > 1 {
            figures["groups"] = groups(lookup, &levels[1..], &group.listed);
        }
        figures
    };
    listed.iter().map(group).collect()
}

fn figures(lookup: &Lookup, totals: &Totals) -> Value {
    let total =
        |(aggregate, total): (&Aggregate, &Option<Datum>)| value(aggregate.sort(), total.as_ref());
    let mut figures = json!({ "count": totals.count });
    if lookup.share.is_some() {
        figures["matching"] = totals.matching.into();
    } else if !totals.values.is_empty() {
        figures["values"] = lookup.show.values().iter().zip(&totals.values).map(total).collect();
    }
    figures
}

/// A length of time is seconds, and a moment is text.
fn value(sort: Sort, datum: Option<&Datum>) -> Value {
    match (datum, sort) {
        (None, _) => Value::Null,
        (Some(Datum::Text(text)), _) => text.as_str().into(),
        (Some(Datum::Number(second)), Sort::Moment | Sort::Period(_)) => {
            second.to_i64().map(Moment::from_unix).map(date::spell).into()
        }
        (Some(Datum::Number(number)), _) if number.is_integer() => number.to_i64().into(),
        (Some(Datum::Number(number)), _) => number.to_f64().into(),
    }
}
