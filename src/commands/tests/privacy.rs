use super::morgues::DEATH;
use super::{Club, EVERY_SERVER, Text, rogue};
use crate::commands::Outcome;

#[tokio::test]
async fn an_export_holds_runs_evidence_and_history() {
    let club = Club::open().await;
    club.ok("Ann", &format!("/submit morgue file:{} note:my first", club.file(DEATH))).await;
    club.rogue("Bo", 1).await;
    club.ok("Mod", "/mod void run:1 reason:too short").await;
    let file = club.ask("Ann", "/privacy export").await.file.unwrap();
    let data: serde_json::Value = serde_json::from_slice(&file.bytes).unwrap();
    assert_eq!(data["runs"].as_array().unwrap().len(), 1);
    assert_eq!(data["runs"][0]["note"], "my first");
    assert_eq!(data["runs"][0]["evidence"]["text"], DEATH);
    assert!(data["history"][0].as_str().unwrap().contains("too short"));
}

#[tokio::test]
async fn forgetting_reaches_every_place_that_shows_a_name() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review_channel:20 announce_channel:21").await;
    club.ok("Admin", "/board post game:rogue").await;
    club.ok("Admin", "/event create name:Cup game:rogue month:this").await;
    club.rogue("ModZed", 5).await;
    club.rogue("Bo", 6).await;
    club.ok(
        "ModZed",
        &format!("/submit morgue file:{}", club.file(DEATH.replace("5 Explorer", "99 Explorer"))),
    )
    .await;
    club.ok("ModZed", "/event close name:Cup").await;
    club.ok("Admin", "/mod edit run:1 change:levels=4 reason:Zed asked").await;
    club.posts().await;

    let question = club.ask("ModZed", "/privacy forget").await;
    Text::expect(Outcome::Refused, &club.press("Admin", &question, "Erase").await);
    club.ok("Bo", "/leaderboard rogue").await.has("Zed");
    Text::expect(Outcome::Done, &club.press("ModZed", &question, "Erase").await).has("2 runs");

    let posts = club.posts().await;
    assert_eq!(posts.len(), 5, "a board, two records, a card and the results");
    for post in &posts {
        Text::of(post).lacks("Zed");
        assert_eq!(post.file, None);
    }
    for line in ["/leaderboard rogue", "/leaderboard event name:Cup", "/mod history", "/mod queue"]
    {
        club.ok("Admin", line).await.lacks("Zed");
    }
    let mut db = club.bot.community.store.read(1_000).await.unwrap();
    assert_eq!((db.evidence(3).await.unwrap(), db.evidence_bytes().await.unwrap()), (None, 0));
    club.rogue("ModZed", 1).await.has("Run 4");
}

#[tokio::test]
async fn a_ban_survives_erasure() {
    let club = Club::open().await;
    club.ok("Mod", "/mod ban player:Zed reason:Zed cheats").await;
    let question = club.ask("Zed", "/privacy forget").await;
    Text::of(&club.press("Zed", &question, "Erase").await).has("ban remains");
    club.refused("Zed", &format!("/submit rogue {}", rogue(1))).await.has("banned");
    club.ok("Mod", "/mod history").await.has("Mod banned").lacks("Zed");
}

#[tokio::test]
async fn a_server_is_purged_thirty_days_after_removal_unless_it_invites_the_bot_back() {
    let club = Club::open().await;
    let (community, store) = (&club.bot.community, &club.bot.community.store);
    for server in [1_000, 2_000, 3_000] {
        club.elsewhere(Some(server))
            .ok("Ann", &format!("/submit morgue file:{}", club.file(DEATH)))
            .await;
    }
    store.mark_removed(1_000, community.now()).await.unwrap();
    store.mark_removed(2_000, community.now()).await.unwrap();
    club.set_time("2027-01-24 11:59:59");
    assert!(!community.purge(1_000).await.unwrap());
    store.mark_joined(2_000).await.unwrap();
    club.set_time("2027-01-24 12:00:00");
    for (server, purged) in [(1_000, true), (2_000, false), (3_000, false)] {
        assert_eq!(community.purge(server).await.unwrap(), purged);
        let board = club.elsewhere(Some(server)).ok("Bo", "/leaderboard dcss").await;
        assert_eq!(board.rows().is_empty(), purged);
    }
    assert_eq!(store.servers(EVERY_SERVER).await.unwrap().len(), 2);
    club.ok("Ann", &format!("/submit morgue file:{}", club.file(DEATH))).await.has("Run 1");
}
