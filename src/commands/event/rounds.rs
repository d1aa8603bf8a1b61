//! Which rounds of a series a change reaches, and `/event schedule`.

use crate::commands::kit::{Opt, Stored};
use crate::commands::{Action, Call, Reply, views};
use crate::community::{Editing, EventDetails, Reach, Schedule};
use crate::error::{Result, refuse};
use crate::model::{Event, EventId};
use crate::text::markdown::{escape, small};
use crate::time::Moment;

pub const TO_EDIT: Opt<String> = Opt::stored(
    "name",
    "The event, a series, or one round of it, such as Weekly #3",
    Stored::EventToEdit,
);

pub fn action() -> Action {
    Action::new("schedule", "A series' coming rounds, and what is prepared for each", schedule)
        .takes([TO_EDIT.required().help("The series, or one round for all of its rules")])
}

pub fn title(event: &Event, reach: Reach) -> String {
    let verb = if matches!(reach, Reach::Coming(_)) { "prepared" } else { "changed" };
    format!("{} is {verb}", escape(&event.rules.name))
}

/// What else a change has changed.
pub fn extent(event: &Event, reach: Reach, now: Moment) -> Option<String> {
    let series = escape(event.league.series.as_ref()?);
    Some(match reach {
        Reach::Event => return None,
        Reach::Series => {
            "Later rounds change too, but keep their times and what was prepared for them."
                .to_owned()
        }
        _ if event.is_secret(now) => {
            "Only moderators can see this until it opens. No other round changes.".to_owned()
        }
        _ => format!("No other round changes. To change them all, name {series}."),
    })
}

async fn schedule(call: Call) -> Result<Reply> {
    let (mut db, now) = (call.db().await?, call.community().now());
    let named = Editing::find(&mut db, &call.need(TO_EDIT)?).await?;
    if matches!(named.reach, Reach::Event | Reach::Series) {
        return Ok(views::schedule(&Schedule::read(&mut db, &named.event).await?, 1, now));
    }
    let round = named.preview();
    let reply = views::rules(&EventDetails::read(&mut db, &round, now).await?);
    let seed = round.rules.seed.filter(|_| !round.league.draws_seed);
    Ok(reply.paragraph(seed.map(|seed| small(format!("Its seed is {}.", escape(&seed))))))
}

pub async fn turn_schedule(call: &Call, round: EventId, page: i64) -> Result<Reply> {
    let mut db = call.db().await?;
    let Some(round) = db.event(round).await? else { return refuse("That series was called off.") };
    Ok(views::schedule(&Schedule::read(&mut db, &round).await?, page, call.community().now()))
}
