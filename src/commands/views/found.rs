//! How a look-up's answer reads.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::run;
use crate::chart::Bar;
use crate::commands::{File, Reply};
use crate::community::{Community, Found, FoundGame, Whose};
use crate::error::Result;
use crate::games::dcss::GAME;
use crate::model::{Player, Run};
use crate::query::{Aggregate, Answer, Group, Grouping, Measure, Show, Subject, Totals, words};
use crate::scoring::Datum;
use crate::scoring::MORGUE_LINK;
use crate::text::markdown::{escape, plain};
use crate::text::{capitalise, count, date, number};

/// `Ann's runs here`.
pub fn whose(whose: &Whose, viewer: &Player) -> String {
    match whose {
        Whose::Member(member) if member.id == viewer.id => {
            format!("{}'s runs here", escape(&viewer.name))
        }
        Whose::Member(member) if member.name.is_empty() => "That member's runs here".to_owned(),
        Whose::Member(Player { name, .. }) | Whose::NameHere(name) => {
            format!("{}'s runs here", escape(name))
        }
        Whose::Server => "This server's runs".to_owned(),
        Whose::Name(name) => format!("{}'s online games", escape(name)),
        Whose::World => "All online games".to_owned(),
    }
}

/// `12.5%`.
pub fn percent(part: i64, whole: i64) -> String {
    let share = Decimal::from(part * 100) / Decimal::from(whole.max(1));
    format!("{}%", number::show(share.round_dp(if share < Decimal::TEN { 2 } else { 1 })))
}

/// What was asked, in words.
pub fn heading(Found { lookup, whose: of, coverage, .. }: &Found, viewer: &Player) -> Reply {
    let conditions = Some(lookup.conditions.words()).filter(|words| !words.is_empty());
    let share = lookup.share.as_ref().map(|it| format!("how many of them match: {}", it.words()));
    let asked = [conditions, share, words::show(&lookup.show)].into_iter().flatten();
    let asked = asked.map(|line| capitalise(&line));
    Reply::card(whose(of, viewer)).lines(asked).lines(coverage.words())
}

pub fn nothing(Found { lookup, whose, answer, misspelling, .. }: &Found) -> Vec<String> {
    let said = match answer {
        Answer::Game { count: games @ 1.., .. } => {
            format!("That is past the end: it is a list of {}.", count(*games, "game"))
        }
        Answer::Groups { groups: 1.., .. } => "The list is shorter now. Ask again.".to_owned(),
        Answer::Groups { count: 1.., .. } => "No group passes the test after `?:`.".to_owned(),
        _ => "No games match.".to_owned(),
    };
    let hint = match whose {
        Whose::NameHere(_) => Some("No online game that I know has that name."),
        Whose::Server if lookup.subject == Subject::Anyone => {
            Some("This bot has no archive of public games, so `*` is this server.")
        }
        Whose::Member(_) if lookup.conditions.is_empty() && said.starts_with("No games") => {
            Some("`/submit` records a run. `/help topic:lookups` has examples.")
        }
        _ => None,
    };
    let misspelt = misspelling.as_ref().map(|it| {
        format!("No game has that {}. Did you mean **{}**?", it.fact.label, escape(&it.nearest))
    });
    [said].into_iter().chain(misspelt).chain(hint.map(str::to_owned)).collect()
}

pub fn game(reply: Reply, community: &Community, found: &Found, game: &FoundGame) -> Result<Reply> {
    let (stats, headline, link) = match game {
        FoundGame::Run(run) => {
            let (name, score) = (escape(&run.player.name), run::score(run));
            let headline =
                format!("**{score}** · {name} · {} · Run {}", run::played(run), run.number);
            // Only a source's address becomes a link. One that was typed stays text.
            let link = run.stats.get(MORGUE_LINK).filter(|_| run.account.is_some());
            (run.stats.clone(), headline, link)
        }
        FoundGame::Archived(game) => {
            let (score, day) = (number::show(game.score), date::show(game.ended));
            let headline = format!("**{score}** · {day} · {}", escape(&game.source));
            // A log may hold figures that no run could, and the game is still worth showing.
            (
                game.logged().stats().unwrap_or_default(),
                headline,
                community.archive.morgue(game).map(String::from),
            )
        }
    };
    let story = GAME.wording.story.filter(|_| !found.lookup.log && !stats.is_empty());
    let typed_link = stats.get(MORGUE_LINK).filter(|_| link.is_none());
    let story = story.map(|story| story(&stats.with(MORGUE_LINK, None)));
    let extra = match &found.lookup.show {
        Show::Game(pick) => &pick.extra[..],
        _ => &[],
    };
    let extra = extra.iter().map(|fact| {
        format!("{}: **{}**", capitalise(&fact.label), words::value(fact, game.fact(fact).as_ref()))
    });
    let is_missed = link.is_none() && found.lookup.log && matches!(game, FoundGame::Archived(_));
    Ok(reply
        .paragraph([headline])
        .lines(story)
        .lines(extra)
        .lines(link.map(|link| format!("[Morgue]({link})")))
        .lines(typed_link.map(|link| format!("Morgue: {}", escape(&link))))
        .lines(is_missed.then_some("I don't know where its source keeps morgues.")))
}

/// For `-log`: the file that came with a run.
pub fn morgue(reply: Reply, run: &Run, file: Option<File>) -> Reply {
    let is_missing = file.is_none() && !run.stats.has(MORGUE_LINK);
    reply.lines(is_missing.then_some("No morgue is kept for it.")).file(file)
}

fn values(aggregates: &[Aggregate], totals: &Totals) -> Vec<String> {
    let pairs = aggregates.iter().zip(&totals.values);
    pairs
        .map(|(it, total)| {
            format!("{} **{}**", words::aggregate(it), words::total(it, total.as_ref()))
        })
        .collect()
}

fn ratio(Totals { count, matching, .. }: &Totals) -> String {
    let (part, whole) = (number::show(*matching), number::show(*count));
    format!("**{}** · {part} of {whole}", percent(*matching, *count))
}

pub fn totals(found: &Found, aggregates: &[Aggregate], totals: &Totals) -> Vec<String> {
    if found.lookup.share.is_some() {
        return vec![ratio(totals)];
    }
    let values = values(aggregates, totals).into_iter().map(|value| capitalise(&value));
    [count(totals.count, "game")].into_iter().chain(values).collect()
}

pub fn groups(found: &Found, grouping: &Grouping, listed: &[Group], games: i64) -> Vec<String> {
    let line = |Group { key, totals }: &Group| {
        let figures = match (&found.lookup.share, &grouping.values[..]) {
            (Some(_), _) => ratio(totals),
            (None, []) => {
                format!("**{}** · {}", number::show(totals.count), percent(totals.count, games))
            }
            (None, aggregates) => {
                format!(
                    "{} · {}",
                    values(aggregates, totals).join(" · "),
                    count(totals.count, "game")
                )
            }
        };
        format!("{} · {figures}", words::value(&grouping.by, key.as_ref()))
    };
    listed.iter().map(line).collect()
}

pub fn extent(games: i64, groups: i64) -> String {
    format!("{} · {}", count(groups, "group"), count(games, "game"))
}

/// A title, and a bar for the share, the first value or the count of each group.
pub fn bars(found: &Found, grouping: &Grouping, listed: &[Group]) -> (String, Vec<Bar>) {
    let charted = match grouping.order[0].0 {
        Measure::Value(index) => index,
        _ => 0,
    };
    let (share, aggregate) = (found.lookup.share.as_ref(), grouping.values.get(charted));
    let bar = |Group { key, totals }: &Group| {
        let (length, figure) = match (share, aggregate) {
            (Some(_), _) => (
                totals.matching as f64 / totals.count as f64,
                percent(totals.matching, totals.count),
            ),
            (None, Some(aggregate)) => {
                let total = totals.values[charted].as_ref();
                let length = total.and_then(Datum::number).and_then(|it| it.to_f64());
                (length.unwrap_or(0.0), words::total(aggregate, total))
            }
            (None, None) => (totals.count as f64, number::show(totals.count)),
        };
        Bar { label: plain(&words::value(&grouping.by, key.as_ref())), length, figure }
    };
    let what = match (share, aggregate) {
        (Some(share), _) => format!("share {}", plain(&share.words())),
        (None, Some(aggregate)) => words::aggregate(aggregate),
        (None, None) => "games".to_owned(),
    };
    (capitalise(&format!("{what} by {}", grouping.by.label)), listed.iter().map(bar).collect())
}
