//! The button that replaces the prize of an event or a season with a new role that has no powers.

use super::common::prize;
use super::kit::PrizeOf;
use super::{Call, Reply};
use crate::community::Editing;
use crate::error::{Result, refuse};
use crate::model::{EventId, RoleId, Season, SeasonId, SeasonStage, Stage};
use crate::text::markdown::{self, escape};

const CHANGED: &str = "That prize has changed, or its results are final. No role was created.";

pub async fn create(call: &Call, of: PrizeOf, replaced: RoleId) -> Result<Reply> {
    match of {
        PrizeOf::Event(event) => for_event(call, event, replaced).await,
        PrizeOf::Season(season) => for_season(call, season, replaced).await,
    }
}

async fn for_event(call: &Call, id: EventId, replaced: RoleId) -> Result<Reply> {
    let mut db = call.db().await?;
    let Some(event) = db.event(id).await?.filter(|it| it.stage != Stage::Closed) else {
        return refuse(CHANGED);
    };
    let name = event.league.series.as_ref().unwrap_or(&event.rules.name).clone();
    let mut editing = Editing::onwards(&mut db, event).await?;
    drop(db);
    let prizes = editing.plans().flat_map(|it| [&mut it.league.role, &mut it.league.clan_role]);
    let prizes = Vec::from_iter(prizes.filter(|prize| **prize == Some(replaced)));
    if prizes.is_empty() {
        return refuse(CHANGED);
    }
    let role = create_role(call, &name).await?;
    prizes.into_iter().for_each(|prize| *prize = Some(role));
    call.community().edit_event(call.server()?, call.member(), editing).await?;
    Ok(created(call, &name, role).await)
}

async fn for_season(call: &Call, id: SeasonId, replaced: RoleId) -> Result<Reply> {
    let season = call.db().await?.season(id).await?.filter(|it| {
        !matches!(it.stage, SeasonStage::Closed(_))
            && [it.role, it.clan_role].contains(&Some(replaced))
    });
    let Some(Season { name, .. }) = season else { return refuse(CHANGED) };
    let role = create_role(call, &name).await?;
    let swap = |old| if old == Some(replaced) { Some(role) } else { old };
    let change =
        |old: Season| Season { role: swap(old.role), clan_role: swap(old.clan_role), ..old };
    call.community().edit_season(call.server()?, call.member(), &name, change).await?;
    Ok(created(call, &name, role).await)
}

async fn create_role(call: &Call, competition: &str) -> Result<RoleId> {
    let name = format!("{competition} winner");
    call.request.access.create_role(call.server()?, &name, call.member()).await
}

async fn created(call: &Call, competition: &str, role: RoleId) -> Reply {
    let (competition, mention) = (escape(competition), markdown::role(role));
    Reply::say(format!("The winners of {competition} now get {mention}, which has no powers."))
        .line("You can rename or colour it under Server Settings, Roles.")
        .lines(prize::warning(call, Some(role)).await)
}
