//! Warnings about where the bot can't post.

use crate::commands::kit::Call;
use crate::community::KEPT_AFTER_REMOVAL;
use crate::model::ChannelId;
use crate::text::{self, markdown};
use crate::time::DAY;

/// A warning, if the bot may not be able to post in the channel.
pub async fn access_warning(call: &Call, channel: ChannelId) -> Option<String> {
    let access = &call.request.access;
    if let Some(link) = call.request.server.and_then(|server| access.invitation(server)) {
        return Some(format!(
            "⚠ The bot isn't a member of this server, so it can't post here, and the server's data \
             is erased after {} days without a command. Invite it: <{link}>",
            KEPT_AFTER_REMOVAL / DAY
        ));
    }
    let name = markdown::channel(channel);
    match access.missing(channel).await {
        Ok(missing) if missing.is_empty() => None,
        Ok(missing) => Some(format!("⚠ In {name} the bot lacks {}.", text::list(missing, "and"))),
        Err(fault) => {
            tracing::warn!(%channel, "can't check a channel's permissions: {fault:#}");
            Some(format!("⚠ The bot's permissions in {name} couldn't be checked."))
        }
    }
}
