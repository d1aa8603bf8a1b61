//! `/lookup`: any question about DCSS games, in Sequell's language.

use super::kit::{ButtonId, Opt, PRIVATE, Pager, Stored, button};
use super::views::found::charts::{self, Chart, Drawing};
use super::views::found::{self, card, groups, reports};
use super::{Action, Audience, Button, Call, Command, Reply, Style, views};
use crate::chart;
use crate::community::{Found, FoundGame, Question, Whose};
use crate::error::Result;
use crate::games::dcss::{self, GAME, GEMS, RUNES, SCORE, TURNS, VERSION, WON};
use crate::model::{PlayerId, Search};
use crate::query::{Answer, Lookup, Show, Switch, Window};
use crate::scoring::{Report, Stats};
use crate::text::markdown::small;
use crate::text::{self, capitalise, count, number};

const QUERY: Opt<String> = Opt::stored(
    "query",
    "Such as: won best, or * killer=Sigmund s=place, or !lm . rune",
    Stored::Lookup,
);
const GROUPS_A_PAGE: i64 = 12;
/// Each has a line of its inner groups below it.
const OUTER_GROUPS_A_PAGE: i64 = 5;
const MAX_INNER_GROUPS: i64 = 8;
/// Past any archive, and far from overflow.
const LAST_PAGE: i64 = 1 << 40;

pub fn command() -> Command {
    let ask = |call: Call| async move {
        turn(&call, call.caller().id, &call.get(QUERY).unwrap_or_default(), None).await
    };
    Command {
        name: "lookup",
        help: "DCSS: find or count games and milestones, as Sequell's !lg and !lm do",
        audience: Audience::Anywhere,
        actions: vec![Action::new("", "", ask).takes([QUERY.optional(), PRIVATE.optional()])],
    }
}

fn page_size(lookup: &Lookup) -> i64 {
    match &lookup.show {
        Show::Groups(grouping) if grouping.levels.len() > 1 => OUTER_GROUPS_A_PAGE,
        _ => GROUPS_A_PAGE,
    }
}

/// A chart is on the first page, and has more groups than the page lists.
fn window(lookup: &Lookup, page: i64) -> Window {
    let most = match &lookup.show {
        Show::Groups(grouping) if lookup.has(Switch::Graph) && page == 1 => charts::room(grouping),
        _ => page_size(lookup),
    };
    Window { skip: (page - 1) * page_size(lookup), most, most_within: MAX_INNER_GROUPS }
}

/// A page of one game is its place in the order.
pub async fn turn(call: &Call, asker: PlayerId, text: &str, place: Option<i64>) -> Result<Reply> {
    let (server, place) = (call.server_or_none(), place.map(|page| page.clamp(1, LAST_PAGE)));
    let page = place.unwrap_or(1);
    let window = &|lookup: &Lookup| window(lookup, page);
    let found = call
        .community()
        .look_up(Question { server, asker, game: &GAME, text, place, window })
        .await?;
    let (reply, pager) = answer(call, &found, page).await?;
    let mut buttons = Vec::new();
    if let Some(pager) = pager.filter(|pager| pager.has_more())
        && let Some(asked) =
            call.remember_if_possible(Search::Lookup(asker, text.to_owned())).await?
    {
        buttons.extend(
            pager.buttons(|page| ButtonId::Search { asked: asked.clone(), page: Some(page) }),
        );
    }
    if let Answer::Game { game: Some(game), .. } = &found.answer {
        let is_shown = matches!(found.query.shortcut.report, Report::Plain | Report::InProgress);
        buttons.extend(what_if(game).or_else(|| pace(call, game)).filter(|_| is_shown));
    }
    Ok(found::with_notes(reply, &found).buttons(buttons))
}

async fn answer(call: &Call, found: &Found, page: i64) -> Result<(Reply, Option<Pager>)> {
    let (lookup, report) = (&found.query.lookup, found.query.shortcut.report);
    let mut reply = Reply::card(found::title(found, call.caller())).lines(reports::lines(found));
    if let Some(streaks) = &found.streaks {
        return Ok(match found.whose {
            Whose::World | Whose::Server => {
                (views::boards::streaks::of_many(reply, &GAME, &found.whose, streaks), None)
            }
            _ => (views::boards::streaks::of_one(reply, &GAME, streaks), None),
        });
    }
    let is_told = !reply.lines.is_empty();
    let noun = if matches!(report, Report::InProgress) { "game" } else { lookup.rows.noun() };
    Ok(match (&found.answer, &lookup.show) {
        (answer, _) if is_told && (answer.count() == 0 || !matches!(report, Report::Wins)) => {
            (reply, None)
        }
        (Answer::Game { count, game: Some(game) }, Show::Game(pick)) => {
            let place = pick.place(*count).unwrap_or(1);
            let footer =
                format!("{} {} of {}", capitalise(noun), number::show(place), number::show(*count));
            reply = card::card(reply, &call.community().archive, lookup, game).footer(footer);
            if let (true, FoundGame::Run(run)) = (lookup.has(Switch::Log), game) {
                let kept = call.db().await?.evidence(run.number).await?;
                let kept = kept.filter(|it| it.content.len() <= call.request.upload_limit);
                reply = card::morgue(reply, run, kept.map(|it| views::evidence(run, it)));
            }
            (reply, Some(Pager::new(place, *count, 1)))
        }
        (Answer::Groups { count: all, groups: length, listed }, Show::Groups(grouping))
            if !listed.is_empty() =>
        {
            let pager = Pager::new(page, *length, page_size(lookup));
            let shown = &listed[..listed.len().min(page_size(lookup) as usize)];
            let footer = text::dotted([pager.label(), count(*length, "group"), count(*all, noun)]);
            reply = reply.lines(groups::list(lookup, grouping, shown, *all)).footer(footer);
            if lookup.has(Switch::Graph) && page == 1 {
                reply =
                    with_chart(call, reply, charts::chart(lookup, grouping, listed, *length)).await;
            }
            (reply, Some(pager))
        }
        (Answer::Totals(totals), _) if totals.count > 0 => {
            (reply.lines(groups::totals(lookup, totals)).footer(count(totals.count, noun)), None)
        }
        _ => (reply.lines(found::nothing(found)), None),
    })
}

async fn with_chart(call: &Call, reply: Reply, Chart { title, drawing, note }: Chart) -> Reply {
    let kind = if matches!(drawing, Drawing::Line(_)) { "Line" } else { "Bar" };
    let drawing = call.chart(format!("{kind} chart: {title}."), move || match &drawing {
        Drawing::Bars(bars) => chart::bars(&title, bars),
        Drawing::Line(series) => chart::series(&title, series),
    });
    reply.lines(note.map(small)).file(drawing.await)
}

/// For a milestone of a game that hasn't ended. `/pace` works only in a server.
fn pace(call: &Call, found: &FoundGame) -> Option<Button> {
    let FoundGame::Archived(found) = found else { return None };
    let milestone =
        found.milestone().filter(|_| found.game().is_none() && call.server().is_ok())?;
    let name = text::clip(&milestone.spelling, text::MAX_NAME_LENGTH);
    Some(button("Pace", Style::Plain, &ButtonId::Pace(name)))
}

/// Old versions' scores can't be worked out.
fn can_be_supposed(run: &Stats) -> bool {
    run.or_nothing(WON) && dcss::suppose(run, &Stats::default()).is_ok()
}

fn what_if(game: &FoundGame) -> Option<Button> {
    let options = match game {
        FoundGame::Run(run) if can_be_supposed(&run.stats) => vec![("run", run.number.to_string())],
        FoundGame::Run(_) => return None,
        FoundGame::Archived(found) => {
            let game = found.game()?;
            game.logged().stats().ok().filter(can_be_supposed)?;
            vec![
                (RUNES.name, game.runes.to_string()),
                (TURNS.name, game.turns.to_string()),
                (SCORE.name, game.score.to_string()),
                (GEMS.name, game.gems.to_string()),
                (VERSION.name, text::clip(&game.version, 12)),
            ]
        }
    };
    let options = options.into_iter().map(|(name, value)| (name.to_owned(), value));
    Some(button("What if", Style::Plain, &ButtonId::WhatIf(options.collect())))
}
