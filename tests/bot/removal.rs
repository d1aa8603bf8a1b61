//! What becomes of a server's data when the bot leaves it.

use serde_json::json;

use crate::harness::{Site, eventually};
use crate::rogue;
use crate::standin::{SERVER, server};

async fn removed_servers_become(site: &Site, expected: i64) {
    let removed = "SELECT COUNT(*) FROM servers WHERE removed_at IS NOT NULL";
    eventually("the removal", async || site.database.number(removed).await == expected).await;
}

#[tokio::test]
async fn a_removal_is_noted_an_outage_is_not_and_an_invitation_undoes_it() {
    let (site, _bot) = Site::running().await;
    site.discord.invite(server(1));
    for number in [0, 1] {
        site.discord.member("Ada").in_server(server(number)).run(&rogue(1)).await;
    }
    site.discord.dispatch(
        SERVER,
        "GUILD_DELETE",
        json!({"id": SERVER.to_string(), "unavailable": true}),
    );
    site.discord.remove_from(server(1));
    removed_servers_become(&site, 1).await;
    site.discord.invite(server(1));
    removed_servers_become(&site, 0).await;
    assert_eq!(site.stored_runs().await, 2);
}

#[tokio::test]
async fn only_a_server_that_the_bot_left_thirty_days_ago_is_purged() {
    let site = Site::new().await;
    let [returned, recent, gone] = [0, 1, 2].map(server);
    site.discord.world().servers.extend([recent, gone]);
    let mut bot = site.start().await;
    for server in [returned, recent, gone] {
        site.discord.member("Ada").in_server(server).run(&rogue(1)).await;
    }
    bot.stop().await;

    site.discord.world().servers.clear();
    let mut bot = site.start().await;
    removed_servers_become(&site, 3).await;
    bot.stop().await;

    let days_pass = |days, server| {
        format!(
            "UPDATE servers SET removed_at = removed_at - {days} * 86400 WHERE server_id = {server}"
        )
    };
    for (days, server) in [(31, returned), (29, recent), (31, gone)] {
        site.database.execute(&days_pass(days, server)).await;
    }
    site.discord.world().servers.insert(returned);
    let bot = site.start().await;
    bot.logs("purged a server").await;
    removed_servers_become(&site, 1).await;
    assert_eq!(site.stored_runs().await, 2);
    assert_eq!(
        site.database.number(&format!("SELECT COUNT(*) FROM runs WHERE server_id = {gone}")).await,
        0
    );
}

#[tokio::test]
async fn any_interaction_restarts_the_thirty_days_where_the_bot_is_not_a_member() {
    let (site, mut bot) = Site::running().await;
    let members = [1, 2, 3].map(|number| site.discord.member("Ada").in_server(server(number)));
    for member in &members {
        member.run(&rogue(1)).await;
    }
    let question = members[2].run("/privacy forget").await;
    bot.stop().await;
    let _bot = site.start().await;
    removed_servers_become(&site, 3).await;

    site.database.execute("UPDATE servers SET removed_at = removed_at - 29 * 86400").await;
    members[0].run("/help").await;
    members[1].complete("/run show run:").await;
    members[2]
        .press(&question, question.buttons().next().unwrap()["label"].as_str().unwrap())
        .await;
    let yesterday = jiff::Timestamp::now().as_second() - 86_400;
    let recent = format!("SELECT COUNT(*) FROM servers WHERE removed_at > {yesterday}");
    eventually("the restarts", async || site.database.number(&recent).await == 3).await;
}

#[tokio::test]
async fn a_server_with_only_the_commands_is_told_how_to_invite_the_bot() {
    let (site, _bot) = Site::running().await;
    let owner = site.discord.member("Owner").manager().in_server(server(1));
    let setup = format!("/setup announce_channel:{}", server(1) + 2);
    for line in [&setup, "/board post game:rogue", "/event create name:Cup game:rogue month:this"] {
        let reply = owner.run(line).await;
        assert_eq!(reply.says("oauth2/authorize").text().matches("isn't a member").count(), 1);
    }
    site.discord.invite(server(1));
    eventually("the invitation", async || {
        !owner.run("/setup").await.text().contains("isn't a member")
    })
    .await;
}
