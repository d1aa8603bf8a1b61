//! Discord, as the background jobs use it.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::de::IgnoredAny;
use serenity::all::{GuildId, Route};

use super::posting::delivery;
use super::rest::failure::code::{MISSING_ACCESS, UNKNOWN_GUILD};
use super::service::Service;
use crate::error::Result;
use crate::jobs::{Outside, RoleChange};
use crate::model::{Post, RoleId, RoleObstacles, ServerId};

impl Outside for Service {
    fn deliver(&self, post: Post) -> BoxFuture<'_, Result<()>> {
        delivery::deliver(self, post).boxed()
    }

    fn role_obstacles(
        &self,
        server: ServerId,
        role: RoleId,
    ) -> BoxFuture<'_, anyhow::Result<RoleObstacles>> {
        self.obstacles(server, role, None).boxed()
    }

    fn change_role(&self, change: RoleChange) -> BoxFuture<'_, Result<(), String>> {
        self.put_role(change).boxed()
    }

    fn is_member(&self, server: ServerId) -> BoxFuture<'_, anyhow::Result<bool>> {
        let guild_id = GuildId::new(server.get().cast_unsigned());
        Box::pin(async move {
            match self.api.get(Route::Guild { guild_id }).await {
                Ok(IgnoredAny) => Ok(true),
                Err(failure) if matches!(failure.code(), Some(UNKNOWN_GUILD | MISSING_ACCESS)) => {
                    Ok(false)
                }
                Err(failure) => Err(failure.into()),
            }
        })
    }
}
