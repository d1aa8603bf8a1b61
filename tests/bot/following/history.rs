//! History that arrives late is no news, but what was missed in downtime is.

use super::{LOG, MILESTONES_SINCE, SINCE, polled};
use crate::accounts::upcoming;
use crate::gameserver::{GameServer, death, milestone, win};
use crate::harness::{Site, eventually};
use crate::standin::CHANNEL;

#[tokio::test]
async fn a_new_source_or_a_wider_setting_announces_only_what_downtime_missed() {
    let site = Site::new().await;
    let (server, other) = (GameServer::start().await, GameServer::start().await);
    // All of these are later than the link.
    let next = upcoming();
    let rune = milestone("Explorer", next, 300).replace("type=uniq", "urune=1:type=rune");
    server.write(LOG, death("Stranger", 1));
    server.write("/0.34/milestones", rune);
    server.write("/0.32/logfile", win("Explorer", next + 1));
    server.write("/git/logfile", win("Explorer", next + 2));
    other.write(LOG, win("Explorer", next + 3));
    let sources = server.source("one", &["0.32-0.34", "git"]);
    let mut narrow = site.command_following(&sources);
    let mut bot = site.start_with(narrow.env(SINCE, "recent").env(MILESTONES_SINCE, "now")).await;
    polled(&server, "/git/logfile").await;
    let owner = site.discord.member("Owner").manager();
    owner.run(&format!("/setup feed_channel:{CHANNEL} feed:notable")).await;
    owner.run("/mod account player:Ann name:Explorer").await.says("Linked");
    polled(&server, LOG).await;
    bot.stop().await;

    server
        .append("/git/logfile", (4..10).map(|nth| win("Explorer", next + nth)).collect::<String>());
    let sources = sources + &other.source("two", &["0.34"]);
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    eventually("every run", async || site.stored_runs().await == 9).await;
    site.archive_has(1, "SELECT COUNT(*) FROM milestones").await;
    polled(&server, LOG).await;
    site.outbox_settles().await;
    let posts = site.discord.world().posts(CHANNEL);
    assert_eq!(posts.len(), 1, "{posts:?}");
    posts[0].says("brought 6 wins").omits("milestone");

    other.append(LOG, win("Explorer", next + 10));
    site.discord.posted(CHANNEL, "Ann won").await;
}
