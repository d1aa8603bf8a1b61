//! Posting exactly once, whatever Discord does.

use crate::harness::Site;
use crate::standin::{CHANNEL, Fault};
use crate::{EDIT, POST, rogue};

async fn one_current_board_despite(fault: Fault, limiter: bool) {
    let site = Site::new().await;
    let mut command = if limiter { site.command_with_limiter() } else { site.command() };
    let _bot = site.start_with(&mut command).await;
    site.discord.fail(POST, 1, fault.clone());
    site.discord.fail(EDIT, 1, fault);
    site.discord.fail("PUT /channels/*/pins/*", 1, Fault::Error(500, 0));
    site.post_board().await;
    site.outbox_settles().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    site.discord.faults_spent().await;
    site.outbox_settles().await;

    let posts = site.discord.world().posts(CHANNEL);
    assert_eq!(posts.len(), 1);
    assert!(posts[0].says("Ada").pinned);
}

#[tokio::test]
async fn a_server_error() {
    one_current_board_despite(Fault::Error(500, 0), false).await;
}

#[tokio::test]
async fn a_page_of_html() {
    one_current_board_despite(Fault::Html(403), true).await;
}

#[tokio::test]
async fn a_hang() {
    one_current_board_despite(Fault::Hang, true).await;
}

#[tokio::test]
async fn a_reply_lost_after_discord_acted() {
    one_current_board_despite(Fault::LoseReply, false).await;
}

#[tokio::test]
async fn a_rate_limit_is_waited_out_with_or_without_the_limiter() {
    let wait_out = async |limiter| {
        let site = Site::new().await;
        let mut command = if limiter { site.command_with_limiter() } else { site.command() };
        let _bot = site.start_with(&mut command).await;
        site.discord.fail(POST, 1, Fault::RateLimit(5.0));
        site.post_board().await;
        site.discord.faults_spent().await;
        site.discord.member("Ada").run("/help").await.says("/submit");
        site.outbox_settles().await;

        let world = site.discord.world();
        let tries = world.calls_to(POST);
        assert!((tries[1].at - tries[0].at).as_secs() >= 5);
        assert_eq!((tries.len(), world.posts(CHANNEL).len()), (2, 1));
    };
    tokio::join!(wait_out(true), wait_out(false));
}

#[tokio::test]
async fn the_nonce_prevents_a_repeat_when_the_channel_cannot_be_searched() {
    let (site, _bot) = Site::running().await;
    site.discord.fail(POST, 1, Fault::LoseReply);
    site.post_board().await;
    site.discord.world().denied.insert(CHANNEL, 1 << 16);
    site.outbox_settles().await;
    assert_eq!(site.discord.world().posts(CHANNEL).len(), 1);
}
