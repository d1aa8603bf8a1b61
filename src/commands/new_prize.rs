//! The button that replaces the prize of an event or a season with a new role that has no powers.

use super::common::prize;
use super::kit::PrizeOf;
use super::{Call, Reply};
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
    let event = call.db().await?.event(id).await?;
    let event = event.filter(|it| it.stage != Stage::Closed && it.league.role == Some(replaced));
    let Some(event) = event else { return refuse(CHANGED) };
    let name = event.league.series.as_ref().unwrap_or(&event.rules.name).clone();
    let (role, mut plan) = (create_role(call, &name).await?, event.plan());
    plan.league.role = Some(role);
    call.community().edit_event(call.server()?, call.member(), id, plan).await?;
    Ok(created(call, &name, role).await)
}

async fn for_season(call: &Call, id: SeasonId, replaced: RoleId) -> Result<Reply> {
    let season = call.db().await?.season(id).await?;
    let season = season
        .filter(|it| !matches!(it.stage, SeasonStage::Closed(_)) && it.role == Some(replaced));
    let Some(Season { name, .. }) = season else { return refuse(CHANGED) };
    let role = create_role(call, &name).await?;
    let change = |old| Season { role: Some(role), ..old };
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
