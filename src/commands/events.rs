//! `/events`: what is open, coming and lately closed, and where the caller stands.

use super::{Action, Audience, Call, Command, Reply, views};
use crate::community::rank_in;
use crate::error::Result;
use crate::model::{Entrants, Event, SeasonStage, Stage};
use crate::text::markdown::{escape, moment, small};
use crate::time::DAY;

const LATELY: i64 = 14 * DAY;
const MAX_UNDER_A_HEADING: usize = 10;
const MAX_CLOSED: usize = 5;

pub fn command() -> Command {
    Command {
        name: "events",
        help: "The competitions that are on, and where you stand",
        audience: Audience::Members,
        actions: vec![Action::new("", "", list)],
    }
}

async fn list(call: Call) -> Result<Reply> {
    let (now, caller) = (call.community().now(), call.caller());
    let (events, name) = (call.db().await?.events().await?, escape(&caller.name));
    let turn = call.community().turn_for(call.server()?, &events).await?;
    let mut db = call.db().await?;
    let heading = |Event { stage, rules, .. }: &Event| match stage {
        Stage::Closed => (rules.ends_at > now - LATELY).then_some("Lately closed"),
        _ if now < rules.starts_at => Some("Coming"),
        _ if now < rules.ends_at => Some("Open"),
        _ => Some("Waiting for results"),
    };
    let mut reply = Reply::card("Events");
    for (wanted, most) in [
        ("Open", MAX_UNDER_A_HEADING),
        ("Coming", MAX_UNDER_A_HEADING),
        ("Waiting for results", MAX_CLOSED),
        ("Lately closed", MAX_CLOSED),
    ] {
        let mut lines = Vec::new();
        for event in events.iter().filter(|event| heading(event) == Some(wanted)).take(most) {
            let rules = &event.rules;
            lines.push(format!("• {} · {}", escape(&rules.name), event.game.title));
            if now < rules.starts_at {
                lines.push(small(format!("Opens {}", moment(rules.starts_at))));
            }
            let is_open =
                (rules.starts_at..rules.ends_at).contains(&now) && event.stage != Stage::Closed;
            if is_open {
                lines.push(small(format!("Ends {}", views::until(rules.ends_at))));
            }
            let mine = rank_in(&mut db, event, caller.id).await?;
            lines.extend(
                mine.map(|(rank, key)| format!("{name} is **#{rank}** with {}.", event.show(key))),
            );
        }
        reply = reply.paragraph((!lines.is_empty()).then(|| format!("**{wanted}**"))).lines(lines);
    }
    let mut seasons = db.seasons().await?;
    drop((db, turn));
    seasons.retain(|season| !matches!(season.stage, SeasonStage::Closed(at) if at <= now - LATELY));
    reply = reply.paragraph((!seasons.is_empty()).then_some("**Seasons**"));
    for season in seasons.iter().take(MAX_CLOSED) {
        let table =
            call.community().season_table(call.server()?, season, Entrants::Players).await?;
        let mine = views::season_place(&table, caller.id);
        reply = reply
            .line(format!("• {}", views::season_title(season)))
            .lines(mine.map(|place| format!("{name} is {place}.")));
    }
    if reply.lines.is_empty() {
        return Ok(Reply::say("No event is on. A moderator opens one with `/event create`."));
    }
    Ok(reply.paragraph([small("`/leaderboard event` has the standings and the rules.")]))
}
