//! What a moderator is told of an event that they have created or changed.

use crate::commands::common::channels::access_warning;
use crate::commands::common::prize;
use crate::commands::kit::PrizeOf;
use crate::commands::{Call, Reply, views};
use crate::community::{EventDetails, allows_no_character};
use crate::error::Result;
use crate::model::{Event, League};
use crate::text::markdown;

const UNPLAYABLE: &str = "⚠ The newest release has no character that meets these rules.";

pub async fn saved(call: &Call, event: &Event, title: String, notes: Vec<String>) -> Result<Reply> {
    let details = EventDetails::read(&mut call.db().await?, event, call.community().now()).await?;
    let reply = Reply::card(title)
        .lines(super::schedule::understood(call, &event.rules))
        .lines(allows_no_character(&event.game, &event.rules)?.then_some(UNPLAYABLE))
        .lines(notes)
        .paragraph(views::event_rules(&details).iter().map(markdown::small))
        .lines(views::goals_in_brief(event))
        .line(markdown::small(format!("Announcements go to {}.", markdown::channel(event.channel))))
        .lines(access_warning(call, event.channel).await);
    let League { role, clan_role, .. } = event.league;
    Ok(prize::explained(call, reply, PrizeOf::Event(event.id), [role, clan_role]).await)
}
