//! How an event's rules read.

use super::points::goals;
use crate::commands::Reply;
use crate::community::EventDetails;
use crate::games::dcss;
use crate::model::{Aggregate, Attempts, Category, Entrants, Event, SeasonStage, Stage, Trust};
use crate::scoring::Parser;
use crate::text::markdown::{self, escape, moment, small};
use crate::text::{count, number};
use crate::time::Moment;

/// 23:59 says which day is the last more plainly than 00:00 does.
pub fn until(end: Moment) -> String {
    moment(end - i64::from(end.is_midnight()))
}

/// All of them, with the goals and the categories.
pub fn rules(details: &EventDetails) -> Reply {
    let event = &details.event;
    let categories = event.rules.categories.iter().map(|category| {
        let whose = match category.only_for {
            Some(Entrants::Players) => ", for players",
            Some(Entrants::Clans) => ", for clans",
            None => "",
        };
        let out_of = category.out_of.map(|most| format!(", out of {most}")).unwrap_or_default();
        small(format!("**{}**{whose}: {}{out_of}", category.name, category.how))
    });
    Reply::card(format!("Rules of {}", escape(&event.rules.name)))
        .lines(event_rules(details))
        .paragraph(goals(event, None))
        .paragraph(categories)
}

/// Its game, what it ranks by, and its character if it has one.
pub fn summary(EventDetails { event, board, .. }: &EventDetails) -> String {
    let mut board = board.clone();
    board.ranking.title = match &event.rules.aggregate {
        Some(Aggregate::Streak) => "Longest streak".into(),
        Some(Aggregate::Combos) => "Most combinations won".into(),
        Some(_) => "Most wins".into(),
        None if !event.rules.categories.is_empty() => "Tournament".into(),
        None if event.rules.has_points() => "Goals".into(),
        None => board.ranking.title,
    };
    board.title()
}

pub fn event_rules(
    details @ EventDetails { event, now, season, .. }: &EventDetails,
) -> Vec<String> {
    let (rules, league) = (&event.rules, &event.league);
    let mut lines = vec![
        summary(details),
        format!("From {}", moment(rules.starts_at)),
        format!("To {}", until(rules.ends_at)),
    ];
    if rules.closes_at > rules.ends_at && event.stage != Stage::Closed && !is_online_only(event) {
        lines.push(format!("Morgues until {}", until(rules.closes_at)));
    }
    let is_last = season.as_ref().is_some_and(|season| season.stage != SeasonStage::Open);
    lines.extend(league.repeat.as_ref().map(|repeat| match repeat.zone.as_str() {
        _ if is_last => "The last round, because its season is ending".to_owned(),
        zone if zone.starts_with("Etc/") || zone == "UTC" => format!("Repeats {}", repeat.period),
        zone => format!("Repeats {}, by the clocks of {}", repeat.period, escape(zone)),
    }));
    lines.extend(entry_rules(event, *now));
    lines.extend(attempts(event));
    lines.extend(own_words(event));
    lines.extend(season.as_ref().map(|season| format!("Part of {}", escape(&season.name))));
    lines.extend(league.role.map(|role| format!("The winner gets {}", markdown::role(role))));
    lines
        .extend(league.clan_role.map(|it| format!("The winning clan gets {}", markdown::role(it))));
    lines
}

/// What to play, which comes first when an event opens, and then the rest of the rules.
pub fn what_to_play(details: &EventDetails) -> (Vec<String>, Vec<String>) {
    let (event, mut rest) = (&details.event, event_rules(details));
    let mut first = entry_rules(event, details.now);
    first.extend(own_words(event));
    rest.retain(|line| !first.contains(line));
    first.insert(0, format!("**{}**", rest.remove(0)));
    (first, rest)
}

fn own_words(event: &Event) -> Option<String> {
    event.league.rules.as_ref().map(|words| format!("Rules: {}", escape(words)))
}

fn entry_rules(event: &Event, now: Moment) -> Vec<String> {
    let Event { game, rules, league, .. } = event;
    // Anyone who knew what was drawn could practise.
    let (is_secret, has_morgues) = (now < rules.starts_at, game.readers.is_some());
    let minimum = rules.minimum.zip(game.threshold);
    let lines = [
        (is_secret && league.draws_character)
            .then(|| "Its character is shown when it opens".to_owned()),
        minimum.map(|(fewest, (_, noun))| format!("{} or more", count(fewest, noun))),
        (!rules.criteria.text.is_empty())
            .then(|| format!("Runs must match: {}", rules.criteria.words(game))),
        rules.seed.as_ref().map(|seed| match (has_morgues, is_secret) {
            (true, true) => "Games of one seed only, which is shown when it opens".to_owned(),
            (true, false) => format!("Games of seed {seed} only"),
            (false, true) => "Its seed is shown when it opens".to_owned(),
            (false, false) if rules.attempts == Attempts::First => {
                format!("Play seed {}.", escape(seed))
            }
            (false, false) => format!("Play seed {}. That rests on honour.", escape(seed)),
        }),
        match rules.evidence {
            Trust::Any => None,
            Trust::Online if is_online(event) => Some("Online games only".to_owned()),
            Trust::Proof | Trust::Online => Some("Typed runs need `proof`".to_owned()),
        },
    ];
    lines.into_iter().flatten().collect()
}

fn is_online(event: &Event) -> bool {
    event.game == *dcss::GAME
}

fn is_online_only(event: &Event) -> bool {
    is_online(event) && event.rules.evidence == Trust::Online
}

fn attempts(event: &Event) -> Vec<String> {
    if event.rules.is_pooled() {
        return pooling(event);
    }
    if event.rules.attempts != Attempts::First {
        return Vec::new();
    }
    let (first, honour) = match (is_online(event), is_online_only(event)) {
        (true, true) => ("Only your first game counts, even if you abandon it.", None),
        (true, false) => (
            "Only your first game counts, even if you abandon it.",
            Some("Only online games can be checked. Typed runs and morgues rest on honour."),
        ),
        (false, _) if event.rules.seed.is_some() => {
            ("Only your first game counts.", Some("That and the seed rest on honour."))
        }
        (false, _) => ("Only your first game counts. That rests on honour.", None),
    };
    let retry = "A death below XL 5 allows one retry, begun after it. The better game stands.";
    let lines = [Some(first), event.rules.retry.as_ref().map(|_| retry), honour];
    lines.into_iter().flatten().map(str::to_owned).collect()
}

fn pooling(event: &Event) -> Vec<String> {
    let (rules, mut lines) = (&event.rules, Vec::new());
    if !rules.categories.is_empty() {
        lines.push(format!(
            "All of your games count, in {} categories of up to {} points each. Where one has no \
             maximum, the leader's result earns them all.",
            rules.categories_for(Entrants::Players).count(),
            number::show(Category::POINTS)
        ));
        lines
            .push("The official tournament's banners and Nemelex' Choice are left out.".to_owned());
    }
    if !rules.goals.is_empty() {
        lines.push("Each goal counts once, in whichever of your games meets it.".to_owned());
    }
    if rules.aggregate == Some(Aggregate::Streak) {
        lines.push("A streak goes on with the next game that you begin after a win.".to_owned());
    }
    let counts_losses = rules.aggregate == Some(Aggregate::Streak) || !rules.categories.is_empty();
    if counts_losses && !is_online_only(event) {
        lines.push("Sending in your losses rests on honour, unless you play online.".to_owned());
    }
    lines
}

/// None once no new game can count.
pub fn how_to_enter(event: &Event, now: Moment) -> Option<String> {
    let advice = match () {
        () if event.stage == Stage::Closed || now >= event.rules.ends_at => return None,
        () if !event.has_opened(now) => "Games begun before it opens won't count.",
        () if is_online_only(event) => {
            "`/account link` your online account, and its games enter by themselves."
        }
        () if is_online(event) => {
            "`/submit` a run, or play on a linked account, and it enters by itself."
        }
        () if event.rules.seed.is_some() => {
            let command = if event.ranks_teams() { "floor" } else { "submit" };
            let name = event.league.series.as_ref().unwrap_or(&event.rules.name);
            // An xlogfile has no seed.
            if event.game.file_format.is_some_and(|it| !matches!(it.parser, Parser::Xlog)) {
                return Some(format!(
                    "Send the game's own file, which shows its seed. A typed run needs `event:`{}.",
                    escape(name)
                ));
            }
            return Some(format!(
                "Add `event:`{} to `/{command}`, or the run won't count.",
                escape(name)
            ));
        }
        () if event.ranks_teams() => "Send a `/floor` as usual, and it enters by itself.",
        () => "`/submit` a run as usual, and it enters by itself.",
    };
    Some(advice.to_owned())
}
