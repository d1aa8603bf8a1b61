//! Messages that keep themselves current.

use futures_util::future::join_all;

use crate::harness::Site;
use crate::standin::{CHANNEL, Thread};
use crate::{EDIT, PIN, POST, rogue};

const SEND_MESSAGES: u64 = 1 << 11;
const PIN_MESSAGES: u64 = 1 << 51;

#[tokio::test]
async fn forty_submissions_make_a_handful_of_edits_and_no_change_makes_none() {
    let (site, _bot) = Site::running().await;
    site.post_board().await;
    site.outbox_settles().await;
    assert!(site.discord.world().posts(CHANNEL)[0].pinned);

    let submit =
        async |levels| site.discord.member(&format!("Player{levels}")).run(&rogue(levels)).await;
    join_all((10..50).map(submit)).await;
    site.outbox_settles().await;
    let board = site.discord.posted(CHANNEL, "Player49").await;
    let edits: Vec<_> = site.discord.world().calls_to(EDIT).iter().map(|call| call.at).collect();
    assert!(edits.windows(2).all(|pair| (pair[1] - pair[0]).as_secs() >= 2), "{edits:?}");

    site.discord.member("Player49").run(&rogue(1)).await;
    site.outbox_settles().await;
    assert_eq!(site.discord.world().calls_to(EDIT).len(), edits.len());

    let page = site.discord.member("Ada").press(&board, "Next").await;
    assert!(page.says("Player39").private);
    site.discord.world().posts(CHANNEL)[0].says("Player49");
}

#[tokio::test]
async fn a_deleted_board_comes_back_once() {
    let (site, _bot) = Site::running().await;
    let delete = || site.discord.world().messages.retain(|_, message| message.is_reply);
    site.post_board().await;
    site.outbox_settles().await;

    delete();
    let hour_passes = "UPDATE posts SET due_at = 1";
    site.database.execute(hour_passes).await;
    site.outbox_settles().await;
    assert!(site.discord.world().posts(CHANNEL)[0].pinned);

    delete();
    site.discord.member("Ada").run(&rogue(1)).await;
    site.outbox_settles().await;
    assert_eq!(site.discord.world().calls_to(POST).len(), 2);
    site.discord.member("Owner").manager().run("/setup").await.says("deleted twice");
}

#[tokio::test]
async fn a_lost_permission_pauses_a_board_until_it_is_given_back() {
    let (site, _bot) = Site::running().await;
    let owner = site.discord.member("Owner").manager();
    site.post_board().await;
    site.outbox_settles().await;

    site.discord.world().denied.insert(CHANNEL, 1 << 10);
    for levels in 1..=3 {
        site.discord.member("Ada").run(&rogue(levels)).await;
        site.outbox_settles().await;
    }
    assert_eq!(site.discord.world().calls_to(EDIT).len(), 1);
    owner.run("/setup").await.says("lacks permission");

    site.discord.world().denied.clear();
    site.outbox_settles().await;
    owner.run("/setup").await.omits("lacks permission");
    site.discord.posted(CHANNEL, "400").await;
}

#[tokio::test]
async fn a_deleted_channel_shows_in_setup() {
    let (site, _bot) = Site::running().await;
    site.post_board().await;
    site.outbox_settles().await;
    site.discord.world().deleted_channels.insert(CHANNEL);
    site.discord.member("Ada").run(&rogue(1)).await;
    site.outbox_settles().await;
    site.discord.member("Owner").manager().run("/setup").await.says("the channel is gone");
}

#[tokio::test]
async fn a_board_that_may_not_be_pinned_carries_on() {
    let (site, _bot) = Site::running().await;
    site.discord.world().denied.insert(CHANNEL, PIN_MESSAGES);
    site.post_board().await;
    site.outbox_settles().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    assert!(!site.discord.posted(CHANNEL, "Ada").await.pinned);
    site.outbox_settles().await;
    assert_eq!(site.discord.world().calls_to(PIN).len(), 1);
}

#[tokio::test]
async fn setup_names_a_missing_permission() {
    let (site, _bot) = Site::running().await;
    site.discord.world().denied.insert(CHANNEL, SEND_MESSAGES);
    let reply = site
        .discord
        .member("Owner")
        .manager()
        .run(&format!("/setup announce_channel:{CHANNEL}"))
        .await;
    reply.says("Send Messages").omits("Embed Links");
}

#[tokio::test]
async fn a_record_and_an_event_are_announced() {
    let (site, _bot) = Site::running().await;
    let owner = site.discord.member("Owner").manager();
    owner.run(&format!("/setup announce_channel:{CHANNEL}")).await;
    site.discord.member("Ada").run(&rogue(1)).await;
    site.discord.member("Bo").run(&rogue(2)).await;
    site.discord.posted(CHANNEL, "Bo").await.says("Ada");

    let month = jiff::Timestamp::now().strftime("%Y-%m");
    owner.run(&format!("/event create name:Winter Cup game:rogue month:{month}")).await;
    site.discord.posted(CHANNEL, "Winter Cup").await;
}

#[tokio::test]
async fn a_board_reopens_an_archived_thread_and_pauses_in_a_locked_one() {
    let (site, _bot) = Site::running().await;
    site.discord.world().threads.insert(CHANNEL, Thread::Archived);
    site.post_board().await;
    site.outbox_settles().await;
    assert!(site.discord.world().posts(CHANNEL)[0].pinned);

    site.discord.world().threads.insert(CHANNEL, Thread::Archived);
    site.discord.member("Ada").run(&rogue(1)).await;
    site.outbox_settles().await;
    site.discord.world().posts(CHANNEL)[0].says("Ada");

    site.discord.world().threads.insert(CHANNEL, Thread::Locked);
    site.discord.member("Bo").run(&rogue(2)).await;
    site.outbox_settles().await;
    site.discord.member("Owner").manager().run("/setup").await.says("the thread is locked");
}

#[tokio::test]
async fn setup_asks_for_pin_messages_only_while_the_bot_lacks_it() {
    let (site, _bot) = Site::running().await;
    site.discord.world().denied.insert(CHANNEL, 1 << 51);
    site.post_board().await;
    site.outbox_settles().await;
    let owner = site.discord.member("Owner").manager();
    owner.run("/setup").await.says("needs Pin Messages");
    site.outbox_settles().await;
    site.discord.world().denied.clear();
    owner.run("/setup").await.omits("Pin Messages");
}
