//! `runeboard lookup`: a look-up in a terminal, as text or as JSON.

use std::collections::BTreeMap;
use std::path::Path;

use rust_decimal::prelude::ToPrimitive;
use serde_json::{Map, Value, json};

use super::request::request;
use super::{line, screen};
use crate::commands::{self, Argument, Bot, Input, Outcome, Request};
use crate::community::{Community, Found, Question};
use crate::error::{Result, refuse};
use crate::games::{self, dcss::GAME};
use crate::model::ServerId;
use crate::query::{Aggregate, Answer, Function, Show, Totals, Window};
use crate::runtime::fetch::Fetcher;
use crate::runtime::settings::Settings;
use crate::scoring::{Datum, Sort};
use crate::text::date;
use crate::time::Moment;

/// Who `.` is, as in the console.
const ASKER: &str = "Guest";
const MAX_GROUPS: i64 = 100_000;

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
    let (asker, window) = (line::player(ASKER).id, Window { skip: 0, most: MAX_GROUPS });
    let question = Question { server, asker, game: &GAME, text: query, place: None, window };
    let found = bot.community.look_up(question).await?;
    let mut answer = answer(&found);
    if let Some(words) = found.coverage.words() {
        answer["coverage"] = words.into();
    }
    Ok(screen::print(&answer.to_string())?)
}

fn answer(Found { lookup, answer, .. }: &Found) -> Value {
    let aggregates = match &lookup.show {
        Show::Game(_) => &[][..],
        Show::Totals(values) => values,
        Show::Groups(grouping) => &grouping.values,
    };
    let figures = |totals: &Totals| {
        let mut figures = json!({ "count": totals.count });
        if lookup.share.is_some() {
            figures["matching"] = totals.matching.into();
        } else if !aggregates.is_empty() {
            figures["values"] = aggregates.iter().zip(&totals.values).map(total).collect();
        }
        figures
    };
    match (answer, &lookup.show) {
        (Answer::Totals(totals), _) => figures(totals),
        (Answer::Game { count, game: Some(game) }, Show::Game(pick)) => {
            let facts = GAME.wording.jargon.facts.iter().chain(&pick.extra);
            let fields =
                facts.map(|it| (it.name.to_string(), value(it.sort, game.fact(it).as_ref())));
            json!({ "count": count, "game": Map::from_iter(fields) })
        }
        (Answer::Groups { count, listed, .. }, Show::Groups(grouping)) => {
            let groups = listed.iter().map(|group| {
                let mut figures = figures(&group.totals);
                figures["key"] = value(grouping.by.sort, group.key.as_ref());
                figures
            });
            json!({ "count": count, "groups": Value::from_iter(groups) })
        }
        (Answer::Game { count, .. } | Answer::Groups { count, .. }, _) => {
            json!({ "count": count, "game": null })
        }
    }
}

fn total((aggregate, total): (&Aggregate, &Option<Datum>)) -> Value {
    let is_a_count = aggregate.function == Function::Cdist;
    value(if is_a_count { Sort::Whole } else { aggregate.fact.sort }, total.as_ref())
}

/// A length of time is seconds, and a moment is text.
fn value(sort: Sort, datum: Option<&Datum>) -> Value {
    match (datum, sort) {
        (None, _) => Value::Null,
        (Some(Datum::Text(text)), _) => text.as_str().into(),
        (Some(Datum::Number(second)), Sort::Moment) => {
            second.to_i64().map(Moment::from_unix).map(date::spell).into()
        }
        (Some(Datum::Number(number)), _) if number.is_integer() => number.to_i64().into(),
        (Some(Datum::Number(number)), _) => number.to_f64().into(),
    }
}
