//! `/lookup`: any question about DCSS games, in Sequell's language.

use super::kit::PRIVATE;
use super::kit::{ButtonId, Opt, Pager, Stored, button};
use super::views::found;
use super::{Action, Audience, Button, Call, Command, Reply, Style, views};
use crate::chart;
use crate::community::{FoundGame, Question};
use crate::error::Result;
use crate::games::dcss::{GAME, GEMS, RUNES, SCORE, TURNS, VERSION, WON};
use crate::model::{PlayerId, Search};
use crate::query::{Answer, Show, Window};
use crate::text::number;

const QUERY: Opt<String> =
    Opt::stored("query", "Such as: . won max=sc, or * killer=Sigmund s=place", Stored::Lookup);
const GROUPS_A_PAGE: i64 = 12;
/// Past any archive, and far from overflow.
const LAST_PAGE: i64 = 1 << 40;

pub fn command() -> Command {
    let ask = |call: Call| async move {
        turn(&call, call.caller().id, &call.get(QUERY).unwrap_or_default(), None).await
    };
    Command {
        name: "lookup",
        help: "DCSS: find a game, or count games, as Sequell's !lg does",
        audience: Audience::Members,
        actions: vec![Action::new("", "", ask).takes([QUERY.optional(), PRIVATE.optional()])],
    }
}

/// A page of one game is its place in the order.
pub async fn turn(call: &Call, asker: PlayerId, text: &str, page: Option<i64>) -> Result<Reply> {
    let page = page.map(|page| page.clamp(1, LAST_PAGE));
    let window = Window { skip: (page.unwrap_or(1) - 1) * GROUPS_A_PAGE, most: GROUPS_A_PAGE };
    let question =
        Question { server: call.server()?, asker, game: &GAME, text, place: page, window };
    let found = call.community().look_up(question).await?;
    let mut reply = found::heading(&found, call.caller());
    let mut extra = None;
    let pager = match (&found.answer, &found.lookup.show) {
        (Answer::Game { count, game: Some(game) }, Show::Game(pick)) => {
            let place = pick.place(*count).unwrap_or(1);
            let footer = format!("Game {} of {}", number::show(place), number::show(*count));
            reply = found::game(reply, call.community(), &found, game)?.footer(footer);
            if let (true, FoundGame::Run(run)) = (found.lookup.log, game) {
                let kept = call.db().await?.evidence(run.number).await?;
                let kept = kept.filter(|it| it.content.len() <= call.request.upload_limit);
                reply = found::morgue(reply, run, kept.map(|it| views::evidence(run, it)));
            }
            extra = what_if(game);
            Pager::new(place, *count, 1)
        }
        (Answer::Groups { count, groups, listed }, Show::Groups(grouping))
            if !listed.is_empty() =>
        {
            let pager = Pager::new(page.unwrap_or(1), *groups, GROUPS_A_PAGE);
            let footer = format!("{} · {}", pager.label(), found::extent(*count, *groups));
            reply = reply.paragraph(found::groups(&found, grouping, listed, *count)).footer(footer);
            if found.lookup.graph {
                let (title, bars) = found::bars(&found, grouping, listed);
                let description = format!("Bar chart of the list above: {title}.");
                reply =
                    reply.file(call.chart(description, move || chart::bars(&title, &bars)).await);
            }
            pager
        }
        (Answer::Totals(totals), Show::Totals(values)) if totals.count > 0 => {
            return Ok(reply.paragraph(found::totals(&found, values, totals)));
        }
        _ => return Ok(reply.paragraph(found::nothing(&found))),
    };
    let mut buttons = Vec::new();
    if pager.has_more() {
        let asked = call.remember(Search::Lookup(asker, text.to_owned())).await?;
        buttons.extend(
            pager.buttons(|page| ButtonId::Search { asked: asked.clone(), page: Some(page) }),
        );
    }
    Ok(reply.buttons(buttons.into_iter().chain(extra)))
}

fn what_if(game: &FoundGame) -> Option<Button> {
    let options = match game {
        FoundGame::Run(run) if run.stats.or_nothing(WON) => vec![("run", run.number.to_string())],
        FoundGame::Run(_) => return None,
        FoundGame::Archived(game) => {
            game.logged().stats().ok()?.get(WON).filter(|&won| won)?;
            vec![
                (RUNES.name, game.runes.to_string()),
                (TURNS.name, game.turns.to_string()),
                (SCORE.name, game.score.to_string()),
                (GEMS.name, game.gems.to_string()),
                (VERSION.name, crate::text::clip(&game.version, 12)),
            ]
        }
    };
    let options = options.into_iter().map(|(name, value)| (name.to_owned(), value));
    Some(button("What if", Style::Plain, &ButtonId::WhatIf(options.collect())))
}
