//! The one message that the bot posts on joining a server.

use crate::POST;
use crate::harness::{Site, eventually};
use crate::standin::{Fault, SERVER, server};

const SEND_MESSAGES: u64 = 1 << 11;
const NEW: u64 = server(1);
/// The channel for that server's own notices.
const NOTICES: u64 = NEW + 2;

async fn welcomed(site: &Site, servers: i64) {
    let welcomed = "SELECT COUNT(*) FROM servers WHERE welcomed = 1";
    eventually("the welcomes", async || site.database.number(welcomed).await == servers).await;
}

#[tokio::test]
async fn an_admin_sets_up_from_the_welcome_without_typing() {
    let (site, _bot) = Site::running().await;
    site.discord.invite(NEW);
    let welcome = site.discord.posted(NOTICES, "Welcome").await;
    let [ada, owner] = ["Ada", "Owner"].map(|name| site.discord.member(name).in_server(NEW));
    assert!(ada.pick(&welcome, "Games", &["DCSS"]).await.says("Manage Server").private);

    let (owner, channel) = (owner.manager(), (NEW + 1).to_string());
    let panel = owner.pick(&welcome, "Games", &["Rogue N"]).await;
    assert!(panel.private);
    let changed = owner.pick(&panel, "Announce records in…", &[&channel]).await;
    assert_eq!(changed.says(&format!("Announcements: <#{channel}>")).id, panel.id);
    owner.pick(&changed, "Post a live board in…", &[&channel]).await;
    site.discord.posted(NEW + 1, "Rogue N").await;
    site.discord
        .until("the welcome to show the choice", |world| {
            let menu = world.messages[&welcome.id].menu("Announce records in…");
            (menu["default_values"][0]["id"] == *channel).then_some(())
        })
        .await;
}

#[tokio::test]
async fn it_is_posted_once_and_only_to_a_new_server() {
    let site = Site::new().await;
    site.discord.invite_unheard(NEW);
    site.discord.fail(POST, 1, Fault::HangAfterActing);
    let mut bot = site.start().await;
    site.discord.posted(NOTICES, "Welcome").await;
    bot.kill().await;

    site.discord.world().nonces.clear();
    let _bot = site.start().await;
    site.outbox_settles().await;
    site.discord.remove_from(NEW);
    let removed = "SELECT COUNT(*) FROM servers WHERE removed_at IS NOT NULL";
    eventually("the removal", async || site.database.number(removed).await == 1).await;
    site.discord.invite(NEW);
    site.discord.member("Ada").in_server(NEW).run("/leaderboard rogue").await;
    site.outbox_settles().await;
    let world = site.discord.world();
    assert_eq!((world.posts(NOTICES).len(), world.posts(SERVER + 2).len()), (1, 0));
}

#[tokio::test]
async fn it_goes_only_where_the_bot_may_post() {
    let (site, _bot) = Site::running().await;
    let closed = [NOTICES, server(2) + 1, server(2) + 2];
    site.discord.world().denied.extend(closed.map(|channel| (channel, SEND_MESSAGES)));
    site.discord.invite(NEW);
    site.discord.invite(server(2));
    site.discord.posted(NEW + 1, "Welcome").await;
    welcomed(&site, 2).await;
    site.outbox_settles().await;
    assert_eq!(site.discord.world().calls_to(POST).len(), 1);
}
