use super::morgues::DEATH;
use super::{ABROAD, Club, EVERY_SERVER, HOME, Text, rogue};
use crate::commands::{Outcome, Request};
use crate::model::Id;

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
    let mut db = club.bot.community.store.read(HOME).await.unwrap();
    assert_eq!(
        (db.evidence(Id::new(3)).await.unwrap(), db.evidence_bytes().await.unwrap()),
        (None, 0)
    );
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
    for server in [HOME, ABROAD, Id::new(3_000)] {
        club.elsewhere(Some(server))
            .ok("Ann", &format!("/submit morgue file:{}", club.file(DEATH)))
            .await;
    }
    store.mark_removed(HOME, community.now()).await.unwrap();
    store.mark_removed(ABROAD, community.now()).await.unwrap();
    club.set_time("2027-01-24 11:59:59");
    assert!(!community.purge(HOME).await.unwrap());
    store.mark_joined(ABROAD).await.unwrap();
    club.set_time("2027-01-24 12:00:00");
    for (server, purged) in [(HOME, true), (ABROAD, false), (Id::new(3_000), false)] {
        assert_eq!(community.purge(server).await.unwrap(), purged);
        let board = club.elsewhere(Some(server)).ok("Bo", "/leaderboard dcss").await;
        assert_eq!(board.rows().is_empty(), purged);
    }
    assert_eq!(store.servers(EVERY_SERVER).await.unwrap().len(), 2);
    club.ok("Ann", &format!("/submit morgue file:{}", club.file(DEATH))).await.has("Run 1");
}

#[tokio::test]
async fn a_direct_message_erases_from_every_server() {
    let club = Club::open().await;
    let (other, message) = (club.elsewhere(Some(ABROAD)), club.elsewhere(None));
    for server in [&club, &other] {
        server.rogue("Zed", 5).await;
        server.rogue("Bo", 1).await;
    }
    other.ok("Mod", "/mod ban player:Zed reason:x").await;
    message.refused("Zed", "/privacy export").await.has("in that server");
    let question = message.ask("Zed", "/privacy forget").await;
    Text::of(&question).has("2 runs in 2 servers");
    Text::expect(Outcome::Refused, &message.press("Bo", &question, "Erase").await);
    Text::of(&message.press("Zed", &question, "Erase").await)
        .has("every server")
        .has("ban remains");
    for server in [&club, &other] {
        server.refused("Mod", "/run show run:1").await.has("no Run 1");
        assert_eq!(server.ok("Bo", "/leaderboard rogue").await.rows(), ["#1 Bo · 200"]);
    }
    message.ok("Zed", "/privacy forget").await.has("No server holds");
}

#[tokio::test]
async fn an_export_leaves_out_evidence_and_then_zips_to_fit() {
    let club = Club::open().await;
    club.ok("Ann", &format!("/submit morgue file:{}", club.file(DEATH))).await;
    for levels in 0..30 {
        club.rogue("Ann", levels).await;
    }
    let within = async |upload_limit| {
        club.bot.answer(Request { upload_limit, ..club.typed("Ann", "/privacy export") }).await
    };
    let whole = within(1_000_000).await.file.unwrap().bytes;
    let without_evidence = within(whole.len() - DEATH.len() / 2).await;
    Text::of(&without_evidence).has("31 runs").has("evidence of 1 run didn't fit");

    let zipped = within(2_000).await.file.unwrap().bytes;
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(zipped)).unwrap();
    let json = std::io::read_to_string(zip.by_index(0).unwrap()).unwrap();
    assert_eq!(json.as_bytes(), without_evidence.file.unwrap().bytes);
    Text::expect(Outcome::Refused, &within(100).await).has("too large");
}
