//! Posting exactly once, whatever Discord does.

use crate::harness::{Site, eventually};
use crate::standin::{CHANNEL, Fault, server};
use crate::{EDIT, PIN, POST, rogue};

async fn one_current_board_despite(fault: Fault, limiter: bool) {
    let site = Site::new().await;
    let mut command = if limiter { site.command_with_limiter() } else { site.command() };
    let _bot = site.start_with(&mut command).await;
    site.discord.fail(POST, 1, fault.clone());
    site.discord.fail(EDIT, 1, fault);
    site.discord.fail(PIN, 1, Fault::Error(500, 0));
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

/// For how many seconds a board is put off after its edit meets the fault.
async fn wait_after(fault: Fault, limiter: bool) -> i64 {
    let site = Site::new().await;
    let mut command = if limiter { site.command_with_limiter() } else { site.command() };
    let _bot = site.start_with(&mut command).await;
    site.post_board().await;
    site.outbox_settles().await;
    site.discord.fail(EDIT, 1, fault);
    let before = jiff::Timestamp::now().as_second();
    site.discord.member("Ada").run(&rogue(1)).await;
    let failed = "SELECT COUNT(*) FROM posts WHERE failures = 1 AND paused IS NULL";
    eventually("the failure", async || site.database.number(failed).await == 1).await;
    site.database.number("SELECT not_before FROM posts").await - before
}

#[tokio::test]
async fn a_long_rate_limit_is_obeyed_and_too_many_edits_back_off_for_a_minute() {
    for limiter in [true, false] {
        let (long, edits, slow_mode) = tokio::join!(
            wait_after(Fault::RateLimit(7_200.0), limiter),
            wait_after(Fault::CodedRateLimit(1.0, 30046), limiter),
            wait_after(Fault::CodedRateLimit(600.0, 20016), limiter),
        );
        assert!(long >= 7_200 && edits >= 60 && slow_mode >= 600, "{long} {edits} {slow_mode}");
    }
}

#[tokio::test]
async fn a_route_that_is_used_up_is_not_called_until_it_resets() {
    let (site, _bot) = Site::running().await;
    site.discord.fail(POST, 1, Fault::LastInBucket(600.0));
    site.post_board().await;
    site.discord.member("Mod").moderator().run("/board post game:dcss").await;
    site.outbox_settles().await;
    assert_eq!(site.discord.world().calls_to(POST).len(), 1);
}

#[tokio::test]
async fn a_server_whose_channels_all_hang_holds_up_no_other() {
    let site = Site::new().await;
    site.discord.world().servers.insert(server(1));
    let _bot = site.start().await;
    site.post_board().await;
    site.outbox_settles().await;
    for channel in CHANNEL + 1..=CHANNEL + 150 {
        site.discord.fail(
            format!("POST /channels/{channel}/messages").leak(),
            usize::MAX,
            Fault::Hang,
        );
    }
    // Their ids put them all before the other server's post.
    let copies =
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 150)
        INSERT INTO posts (server_id, id, kind, subject, channel_id, due_at)
        SELECT server_id, -n, kind, subject, channel_id + n, 0 FROM posts, copies";
    site.database.execute(copies).await;
    site.discord.called(POST, 2).await;

    site.discord.member("Mod").moderator().in_server(server(1)).run("/board post game:rogue").await;
    site.discord.posted(server(1) + 1, "Rogue").await;
    let tried = site.discord.world().calls_to(POST).len();
    assert!(tried < 32, "{tried} calls came first");
}
