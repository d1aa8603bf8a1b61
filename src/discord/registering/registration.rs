//! Tells Discord which commands there are, globally and in one server.

use std::sync::atomic::Ordering;
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use serde::Deserialize;
use serde_json::Value;
use serenity::all::{CommandId, CommandVersionId, GuildId};
use serenity::http::{LightMethod, Request, Route};

use super::command_tree;
use crate::commands::CommandIds;
use crate::discord::Service;
use crate::discord::rest::failure::{Failure, code};
use crate::model::{Registration, ServerId};
use crate::scoring::Catalogue;
use crate::text;

pub const RETRIES: ExponentialBuilder =
    ExponentialBuilder::new().with_max_delay(Duration::from_secs(600)).without_max_times();

#[derive(Deserialize)]
struct Registered {
    id: CommandId,
    name: String,
    version: Option<CommandVersionId>,
}

fn ids(commands: Vec<Registered>) -> CommandIds {
    commands.into_iter().map(|command| (command.name, command.id.get())).collect()
}

fn registration(digest: i64, commands: Vec<Registered>) -> Registration {
    let latest_version =
        commands.iter().filter_map(|command| command.version).max().map(Into::into);
    Registration { digest, ids: ids(commands), latest_version }
}

fn overwrite<'a>(route: Route<'a>, tree: &Value) -> Request<'a> {
    Request::new(route, LightMethod::Put).body(Some(tree.to_string().into()))
}

/// Keeps trying. Meanwhile, whatever an earlier start registered still works.
pub async fn register_global(service: &Service) {
    let is_registered = || service.registered.load(Ordering::Relaxed);
    let attempt = || async {
        let outcome = put_global(service, true).await;
        // Discord refuses commands for accounts until the application's settings allow them.
        if let Err(failure @ Failure::Refused { .. }) = &outcome
            && !is_registered()
            && put_global(service, false).await.is_ok()
        {
            tracing::warn!(
                %failure,
                "the commands work only in servers: tick User Install on the application's Installation page"
            );
        }
        outcome
    };
    let registering = attempt.retry(RETRIES).adjust(Failure::adjust).notify(|failure, wait| {
        if !is_registered() {
            tracing::warn!(%failure, ?wait, "can't register the commands; will try again");
        }
    });
    registering.await.ok();
}

async fn put_global(service: &Service, for_accounts: bool) -> Result<(), Failure> {
    let application_id = service.identity().await.application;
    let tree = command_tree::global(&service.bot.commands, for_accounts);
    let commands = service.api.fetch(overwrite(Route::Commands { application_id }, &tree)).await?;
    service.pickers.keep_ids(None, ids(commands));
    service.registered.store(true, Ordering::Relaxed);
    tracing::info!(for_accounts, "registered the commands");
    Ok(())
}

/// Calls Discord only if the server's commands aren't those that it was last sent.
///
/// Removing the app deletes its commands, and may go unnoticed. So they count as changed when
/// `joined_at` has, and `in_doubt` looks whether Discord still has them as they were sent.
pub async fn register_in(
    service: &Service,
    server: ServerId,
    games: &Catalogue,
    joined_at: Option<i64>,
    in_doubt: bool,
) -> anyhow::Result<CommandIds> {
    let (api, community) = (&service.api, &service.bot.community);
    let application_id = service.identity().await.application;
    let guild_id = GuildId::new(server.get().cast_unsigned());
    let route = Route::GuildCommands { application_id, guild_id };
    let tree = command_tree::of_server(&service.bot.commands, games);
    let digest = text::digest(format!("{application_id} {joined_at:?} {tree}"));

    let stored = community.store.read(server).await?.registration().await?;
    if let Some(stored) = stored {
        let list = Request::new(route, LightMethod::Get);
        if stored.digest == digest
            && (!in_doubt || registration(digest, api.fetch_in(guild_id, list).await?) == stored)
        {
            return Ok(stored.ids);
        }
        community.note_registering(server).await?;
    }
    let commands = match api.fetch_in(guild_id, overwrite(route, &tree)).await {
        // Discord may object to a word in a server's own game, which `custom` then stands in for.
        Err(failure)
            if failure.code() == Some(code::INVALID_FORM) && games.own().next().is_some() =>
        {
            tracing::warn!(%server, %failure, "can't register a server's own games");
            let hidden = games.iter().filter(|it| it.own.is_some() || !games.is_played(it));
            let games = games.clone().hiding(hidden.map(|game| game.key.clone()).collect());
            let tree = command_tree::of_server(&service.bot.commands, &games);
            api.fetch_in(guild_id, overwrite(route, &tree)).await?
        }
        answer => answer?,
    };
    let registration = registration(digest, commands);
    community.note_registered(server, &registration).await?;
    Ok(registration.ids)
}
