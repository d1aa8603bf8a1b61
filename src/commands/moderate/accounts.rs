//! `/mod accounts`: who is linked, and vouching for a whole sheet.

use anyhow::Context;

use crate::commands::common::accounts;
use crate::commands::kit::{ButtonId, LeagueButton, Opt, button};
use crate::commands::{Action, Call, File, Reply, Style, views};
use crate::community::{Claim, Vouching};
use crate::error::{Result, refuse};
use crate::formats::sheet::accounts::{self as sheet, AccountRow};
use crate::model::InteractionId;
use crate::runtime::fetch::Upload;
use crate::text::fold;

const FILE: Opt<Upload> =
    Opt::file("file", "A CSV of Discord ids, account names and perhaps sources, to vouch for");
const MAX_SHEET_BYTES: u64 = 500_000;

pub fn action() -> Action {
    Action::new("accounts", "List who is linked, or vouch for a whole sheet", list_or_preview)
        .takes([FILE.optional()])
}

async fn list_or_preview(call: Call) -> Result<Reply> {
    if !call.has(FILE) {
        return list(&call).await;
    }
    let vouching = preview(&call).await?;
    let reply = views::vouching_preview(&vouching);
    if vouching.links.is_empty() {
        return Ok(reply);
    }
    let confirm = ButtonId::League(LeagueButton::Vouch(call.hold_options()));
    Ok(reply.buttons([button("Link them", Style::Accept, &confirm)]))
}

async fn list(call: &Call) -> Result<Reply> {
    let mut links = call.db().await?.account_links().await?;
    links
        .sort_by_cached_key(|it| (fold(&it.player.name), it.player.id, it.accounts.source.clone()));
    let mut bytes = Vec::new();
    sheet::write(&links, &mut bytes).context("can't write the sheet")?;
    let file = File { name: "accounts.csv".to_owned(), bytes, description: None };
    Ok(views::account_links(&links).file((!links.is_empty()).then_some(file)))
}

async fn preview(call: &Call) -> Result<Vouching> {
    let sources = accounts::known_sources(call).await?;
    let (file, _room) = call.load(&call.need(FILE)?, MAX_SHEET_BYTES).await?;
    let claim = |AccountRow { user, name, source, member }| {
        let accounts = accounts::among(accounts::read(name, source)?, &sources)?;
        Ok(Claim { user, member_name: member.unwrap_or(accounts.name.clone()), accounts })
    };
    let rows = call.compute(move || sheet::read(&file)).await??;
    let claims = rows.into_iter().map(|(line, row)| (line, row.and_then(claim))).collect();
    call.community().preview_vouching(call.server()?, call.member(), claims).await
}

pub async fn confirm_vouching(call: Call, held: InteractionId) -> Result<Reply> {
    let Some(call) = call.with_held_options(held) else {
        return refuse("That sheet is no longer kept, and nothing was linked. Send it again.");
    };
    let vouching = preview(&call).await?;
    Ok(views::vouched(
        &call.community().vouch_for_all(call.server()?, call.member(), vouching).await?,
    ))
}
