//! `/season`: events that add up.

use super::common::options::SEASON_NAME;
use super::common::prize::{self, CLAN_ROLE, ROLE};
use super::kit::{Choice, Opt, PrizeOf};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::commands::common::channels::access_warning;
use crate::error::Result;
use crate::model::{Scoring, Season, SeasonId, SeasonStage};
use crate::scoring::Kind;
use crate::text::{self, markdown, markdown::escape};

const NEW: Opt<String> = Opt::text("name", "What to call it", 50);
const SCORING: Opt<Scoring> =
    Opt::choice("scoring", "Add up points for places (default), or the events' own points");
const BEST_OF: Opt<i64> = Opt::number(
    "best_of",
    "Count only this many of a player's best events",
    Kind::Count { min: 1, max: 100 },
);

const LENGTH: Opt<i64> = Opt::number(
    "events",
    "Close it, and stop its series, after this many events",
    Kind::Count { min: 1, max: 100 },
);
const NEW_NAME: Opt<String> = Opt::text("new_name", "What to call it", 50);
const CLEAR: Opt<String> = Opt::one_of("clear", "A setting to lift");

impl Choice for Scoring {}

pub fn command() -> Command {
    let settings = || {
        [
            SCORING.optional(),
            BEST_OF.optional(),
            ROLE.optional(),
            LENGTH.optional(),
            CLAN_ROLE.optional(),
        ]
    };
    let create = Action::new("create", "Open a season, which adds up events", create)
        .takes([NEW.required()])
        .takes(settings());
    let edit = Action::new("edit", "Change how a season is scored", edit)
        .takes([SEASON_NAME.required(), NEW_NAME.optional()])
        .takes(settings())
        .takes([CLEAR.optional().among([BEST_OF.name, ROLE.name, LENGTH.name, CLAN_ROLE.name])]);
    let close = Action::new("close", "End a season, and stop its series", close)
        .takes([SEASON_NAME.required()]);
    Command {
        name: "season",
        help: "Events that add up",
        audience: Audience::Moderators,
        actions: vec![create, edit, close],
    }
}

async fn create(call: Call) -> Result<Reply> {
    let channel = call.db().await?.setup().await?.announce_channel.unwrap_or(call.request.channel);
    let season = Season {
        id: SeasonId::new(0),
        name: call.need(NEW)?,
        scoring: call.get(SCORING).unwrap_or_default(),
        best_of: call.get(BEST_OF),
        length: call.get(LENGTH),
        role: prize::chosen(&call, ROLE).await?,
        clan_role: prize::chosen(&call, CLAN_ROLE).await?,
        channel,
        stage: SeasonStage::Open,
    };
    let season = call.community().create_season(call.server()?, call.member(), season).await?;
    let reply = Reply::card(format!("{} is open", escape(&season.name)))
        .lines(views::season_rules(&season))
        .paragraph(["Name it as `season` in `/event create` or `/event edit`."])
        .line(format!("Its results go to {}.", markdown::channel(channel)))
        .lines(access_warning(&call, channel).await);
    Ok(prize::explained(&call, reply, PrizeOf::Season(season.id), [season.role, season.clan_role])
        .await)
}

async fn edit(call: Call) -> Result<Reply> {
    let (role, clan_role) =
        (prize::chosen(&call, ROLE).await?, prize::chosen(&call, CLAN_ROLE).await?);
    let keeps = |name: &str| call.get(CLEAR).as_deref() != Some(name);
    let change = |old: Season| Season {
        name: call.get(NEW_NAME).unwrap_or(old.name),
        scoring: call.get(SCORING).unwrap_or(old.scoring),
        best_of: call.get(BEST_OF).or(old.best_of.filter(|_| keeps(BEST_OF.name))),
        length: call.get(LENGTH).or(old.length.filter(|_| keeps(LENGTH.name))),
        role: role.or(old.role.filter(|_| keeps(ROLE.name))),
        clan_role: clan_role.or(old.clan_role.filter(|_| keeps(CLAN_ROLE.name))),
        ..old
    };
    let name = call.need(SEASON_NAME)?;
    let season = call.community().edit_season(call.server()?, call.member(), &name, change).await?;
    let reply = Reply::card(format!("{} is changed", escape(&season.name)))
        .lines(views::season_rules(&season));
    Ok(prize::explained(&call, reply, PrizeOf::Season(season.id), [season.role, season.clan_role])
        .await)
}

async fn close(call: Call) -> Result<Reply> {
    let (season, awaited) = call
        .community()
        .close_season(call.server()?, call.member(), &call.need(SEASON_NAME)?)
        .await?;
    let (name, channel) = (escape(&season.name), markdown::channel(season.channel));
    if awaited.is_empty() {
        return Ok(Reply::say(format!("{name} is closed. Its results go to {channel}.")));
    }
    let events = text::list(awaited.iter().take(10).map(|event| escape(&event.rules.name)), "and");
    Ok(Reply::say(format!("{name} takes no more events, and none of them repeats."))
        .line(format!("Its results go to {channel} after those of {events}."))
        .line("To leave an event out, use `/event edit clear:season`."))
}
