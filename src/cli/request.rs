//! A console line as a request, from the administrator of the console's server.

use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use futures_util::future::{self, BoxFuture, FutureExt};

use super::line;
use crate::commands::{ChannelAccess, Input, Request};
use crate::community::Member;
use crate::model::{ChannelId, Id, Player, ServerId};
use crate::runtime::Clock;
use crate::text;

const CHANNEL: &str = "console";
/// A terminal has no limit of its own, but a reply's file is held in memory.
const UPLOAD_LIMIT: usize = 1 << 30;

pub(super) fn request(player: &Player, input: Input) -> Request {
    static SENT: AtomicU64 = AtomicU64::new(0);
    // A repeated id would be taken for a redelivery, even in a later run of the console.
    let unique = (SystemTime::now(), process::id(), SENT.fetch_add(1, Ordering::Relaxed));
    let (player, roles) = (player.clone(), Vec::new());
    Request {
        id: Id::new(text::digest(format!("{unique:?}"))),
        sent_at: Clock::system().now(),
        server: Some(ServerId::CONSOLE),
        channel: Id::new(line::channel_or_role(CHANNEL)),
        member: Member { player, roles, times_out: true, manages_server: true },
        input,
        asker: None,
        upload_limit: UPLOAD_LIMIT,
        access: Arc::new(FullAccess),
    }
}

struct FullAccess;

impl ChannelAccess for FullAccess {
    fn missing(&self, _: ChannelId) -> BoxFuture<'_, anyhow::Result<Vec<&'static str>>> {
        future::ok(Vec::new()).boxed()
    }
}
