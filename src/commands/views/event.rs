//! How an event reads: its rules, its standings and its announcements.

use super::board;
use super::deed::public_deed;
use crate::commands::Reply;
use crate::commands::kit::Press;
use crate::community::{self, Leaderboard};
use crate::error::Result;
use crate::model::{BoardQuery, Event, HistoryOf, PageChoice, Player, Stage};
use crate::store::Db;
use crate::text::count;
use crate::text::markdown::{escape, moment};
use crate::time::Moment;

const AMENDMENTS_SHOWN: i64 = 3;

pub async fn event(
    db: &mut Db,
    event: &Event,
    page: PageChoice,
    viewer: &Player,
    now: Moment,
) -> Result<Reply> {
    let rules = &event.contest;
    let state = match event.stage {
        Stage::Closed => "final results",
        _ if now < rules.starts_at => "not open yet",
        _ if now < rules.ends_at => "open",
        _ if now < rules.closes_at => "taking last morgues",
        _ => "waiting for reviews",
    };
    let reply = Reply::card(format!("{} · {state}", escape(&rules.name)))
        .lines(event_rules(db, event, now).await?);
    standings(reply, db, event, page, Some(viewer)).await
}

pub async fn announcement(db: &mut Db, event: &Event, stage: Stage, now: Moment) -> Result<Reply> {
    let name = escape(&event.contest.name);
    let title = match stage {
        Stage::Scheduled | Stage::Open => format!("{name} is open"),
        Stage::LastDay => format!("Last day of {name}"),
        Stage::Closed => format!("Results of {name}"),
    };
    let reply = Reply::card(title).lines(event_rules(db, event, now).await?);
    if stage == Stage::Open {
        return Ok(reply.paragraph(["`/submit` a run as usual, and it enters by itself."]));
    }
    standings(reply, db, event, PageChoice::Number(1), None).await
}

pub async fn ready(db: &mut Db, event: &Event) -> Result<Reply> {
    let reply = Reply::card(format!("{} is ready", escape(&event.contest.name)))
        .line("The runs from before it was created have all been entered.");
    standings(reply, db, event, PageChoice::Number(1), None).await
}

async fn leaderboard(db: &mut Db, event: &Event) -> Result<Leaderboard> {
    let (ranking, filters) = (event.contest.ranking.clone(), event.contest.filters.clone());
    let query = BoardQuery {
        conditions: String::new(),
        game: event.game.key.to_owned(),
        ranking,
        preset: event.preset,
        filters,
    };
    Leaderboard::find(db, &query).await
}

pub async fn event_rules(db: &mut Db, event: &Event, now: Moment) -> Result<Vec<String>> {
    let rules = &event.contest;
    // 23:59 says which day is the last more plainly than 00:00 does.
    let until = |end: Moment| moment(end - i64::from(end.is_midnight()));
    let mut lines = vec![
        leaderboard(db, event).await?.title(),
        format!("From {}", moment(rules.starts_at)),
        format!("To {}", until(rules.ends_at)),
    ];
    lines.extend(
        (rules.closes_at > rules.ends_at)
            .then(|| format!("Morgues until {}", until(rules.closes_at))),
    );
    lines.extend(
        rules
            .minimum
            .zip(event.game.threshold)
            .map(|(fewest, (_, noun))| format!("{} or more", count(fewest, noun))),
    );
    lines.extend(rules.seed.as_ref().map(|seed| match now < rules.starts_at {
        // Anyone who knew it could practise.
        true => "Morgues of one seed only, which is shown when it opens".to_owned(),
        false => format!("Morgues of seed {seed} only"),
    }));
    Ok(lines)
}

async fn standings(
    reply: Reply,
    db: &mut Db,
    event: &Event,
    page: PageChoice,
    viewer: Option<&Player>,
) -> Result<Reply> {
    let page = community::event_page(db, event, page, viewer.map(|viewer| viewer.id)).await?;
    let Some(page) = page else {
        return Ok(
            reply.paragraph(["Earlier runs are still being entered. Look again in a minute."])
        );
    };
    let to = |page| Press::Event { event: event.id, page, live: viewer.is_none() };
    let reply = match page.players {
        0 if event.stage == Stage::Closed => reply.paragraph(["No run counts for it."]),
        0 => reply.paragraph(["No entries yet. `/submit` a run, and it enters by itself."]),
        _ => board::standings(
            reply,
            &event.game,
            event.contest.ranking(&event.game),
            &page,
            viewer,
            to,
        ),
    };
    let of = HistoryOf::Amendments(event.id);
    let (total, latest) = (db.count_history(of).await?, db.history(of, 0, AMENDMENTS_SHOWN).await?);
    let earlier = total - AMENDMENTS_SHOWN;
    Ok(reply
        .paragraph((total > 0).then_some("**Amendments since it closed**"))
        .lines(latest.iter().map(public_deed))
        .lines(
            (earlier > 0)
                .then(|| format!("…and {} in `/mod history`.", count(earlier, "earlier one"))),
        ))
}
