use super::{Club, Text};
use crate::commands::{Input, Outcome, Visibility};

const TOO_FAST: &str = "/submit dcss won:true runes:3 turns:4,999 xp:0";

#[tokio::test]
async fn voiding_a_best_run_brings_up_the_next() {
    let club = Club::open().await;
    club.rogue("Ann", 2).await;
    club.rogue("Ann", 9).await;
    club.ok("Mod", "/mod void run:2 reason:wrong game").await.has("Best now: Run 1 · 300");
    club.refused("Mod", "/mod void run:2 reason:again").await.has("already void");
    let shown = club.ask("Ann", "/run show run:2").await;
    Text::of(&shown).has("This run is void").has("Mod voided Run 2 (Ann)\nReason: wrong game");
    assert_eq!(shown.visibility, Visibility::Private);
    club.ok("Mod", "/mod restore run:2").await.has("Ann · 1,000\nTop scores: #1");
    club.ok("Mod", "/mod history player:Ann").await.has("restored").has("voided");
}

#[tokio::test]
async fn an_edit_changes_only_what_it_names_and_is_checked() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dcss won:true runes:15 turns:50k score:29,388,437").await;
    let edit = |change| format!("/mod edit run:1 reason:typo change:\"{change}\"");
    club.ok("Mod", &edit("turns=51200")).await.lacks("score 29");
    club.ok("Ann", "/leaderboard dcss").await.has("29,388,437");
    club.refused("Mod", &edit("turns=45k")).await.has("impossible").has("score");
    let reply = club.ok("Mod", &edit("turns = 45,000, score=32513305 cause=slain by an orc")).await;
    reply.has("Ann · 29,388,437 → 32,513,305").has("cause set to slain by an orc");
    assert_eq!(reply.0.matches("32,513,305").count(), 1);
    club.refused("Mod", &edit("score=5")).await.has("impossible");
    club.refused("Mod", &edit("floor=5")).await.has("isn't an option");
    club.refused("Mod", &edit("51200")).await.has("needs a name");
    club.refused("Mod", &edit("turns=45k")).await.has("already");
    club.ok("Mod", "/mod history run:1").await.has("turns 51,200 → 45,000").has("Reason: typo");
    club.ok("Ann", "/run show run:1").await.has("Reason: typo");
    club.ok("Bo", "/run show run:1").await.has("edited").lacks("typo");
    club.ok("Mod", &edit("cause=none")).await.has("cause slain by an orc removed");
}

#[tokio::test]
async fn an_implausible_win_waits_in_every_mode_while_the_old_run_stays() {
    for mode in ["off", "flagged", "all"] {
        let club = Club::open().await;
        club.ok("Ann", "/submit dcss won:true runes:3 turns:5,000 xp:0").await.lacks("Waiting");
        club.ok("Admin", &format!("/setup review:{mode}")).await;
        club.ok("Ann", TOO_FAST).await.has("Waiting for a moderator");
        club.ok("Ann", "/submit dcss won:true runes:2 turns:90k xp:0").await.has("3 runes or more");
        club.ok("Ann", "/leaderboard dcss").await.has("Run 1");
        assert_eq!(club.rogue("Ann", 1).await.0.contains("Waiting"), mode == "all");
        club.ok("Mod", "/mod queue").await.has("Run 2").has("under 5,000 turns");
        club.ok("Mod", "/mod approve run:2").await;
        club.ok("Ann", "/leaderboard dcss").await.has("Run 2");
    }
}

#[tokio::test]
async fn flagged_mode_holds_a_warned_run_only_if_it_takes_a_record() {
    let club = Club::open().await;
    let floor = |xp| {
        format!(
            "/submit dungeoneering floor:1 size:small floor_xp:100 prestige_xp:100 total_xp:{xp}"
        )
    };
    club.ok("Ann", &floor(500)).await.has("typing mistake").lacks("Waiting");
    club.ok("Bo", &floor(400)).await.lacks("Waiting");
    club.ok("Bo", &floor(600)).await.has("Waiting");
    club.ok("Admin", "/setup review:off").await;
    club.ok("Bo", &floor(700)).await.lacks("Waiting");
}

#[tokio::test]
async fn two_moderators_at_once_give_one_outcome() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review_channel:20").await;
    club.ok("Ann", TOO_FAST).await;
    let card = club.posts().await.remove(0);
    Text::of(&card).has("under 5,000 turns");
    let (one, other) = tokio::join!(
        club.press("Mod1", &card, "Approve"),
        club.ask("Mod2", "/mod reject run:1 reason:no")
    );
    let (done, refused) = if one.outcome == Outcome::Done { (one, other) } else { (other, one) };
    Text::expect(Outcome::Done, &done);
    Text::expect(Outcome::Refused, &refused).has("Run 1 is already").has(": Mod");
    assert_eq!(club.ok("Mod1", "/mod history run:1").await.0.matches("Run 1 (Ann)").count(), 1);
    assert_eq!(club.posts().await.remove(0).buttons, []);
}

#[tokio::test]
async fn rejecting_from_a_card_asks_for_a_reason_that_the_player_can_read() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review_channel:20").await;
    club.ok("Ann", TOO_FAST).await;
    let card = club.posts().await.remove(0);
    let id = club.press("Mod", &card, "Reject").await.form.unwrap().id;
    let answer = |typed: &str| {
        club.bot
            .answer(club.request("Mod", Input::Press { id: id.clone(), typed: Some(typed.into()) }))
    };
    Text::expect(Outcome::Refused, &answer(" ").await).has("blank");
    Text::expect(Outcome::Done, &answer("Send the morgue").await);
    club.ok("Ann", "/run show run:1").await.has("rejected").has("Send the morgue");
    Text::expect(Outcome::Refused, &club.press("Mod", &card, "Reject").await)
        .has("already rejected");
    club.ok("Mod", "/mod restore run:1").await.has("Top scores: #1");
}

#[tokio::test]
async fn withdrawing_and_restoring_is_no_way_round_the_queue() {
    let club = Club::open().await;
    club.ok("Ann", TOO_FAST).await;
    club.ok("Ann", "/run withdraw run:1").await;
    club.ok("Mod", "/mod queue").await.has("No run is waiting");
    club.ok("Mod", "/mod restore run:1").await.has("waits for review again");
    club.ok("Mod", "/mod approve run:1").await;
    club.ok("Mod", "/mod void run:1 reason:x").await;
    club.ok("Mod", "/mod restore run:1").await.lacks("waits");
}

#[tokio::test]
async fn setup_reports_what_the_bot_lacks() {
    let club = Club::open().await;
    club.ok("Admin", "/setup").await.has("Review: flagged").has("has the permissions");
    club.ok("Admin", "/setup review_channel:666 moderator_role:77")
        .await
        .has("lacks Embed Links")
        .has("Integrations");
    club.ok("Admin", "/setup clear:review_channel").await.lacks("lacks").has("<@&77>");
    club.refused("Admin", "/setup moderator_role:1000").await.has("everyone");
    club.ok("Admin", "/mod history").await.has("changed the setup");
}

#[tokio::test]
async fn only_an_approval_that_reaches_the_boards_announces_a_record() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:all announce_channel:20").await;
    club.rogue("Ann", 1).await;
    club.rogue("Cheat", 9).await;
    assert_eq!(club.posts().await, []);
    club.ok("Mod", "/mod approve run:1").await;
    club.only_post().await.has("record for Ann");
    club.ok("Mod", "/mod void run:1 reason:x").await;
    club.posts().await;
    club.ok("Mod", "/mod restore run:1").await;
    club.ok("Mod", "/mod ban player:Cheat reason:x").await;
    club.ok("Mod", "/mod approve run:2").await;
    club.ok("Mod", "/mod unban player:Cheat").await;
    assert_eq!(club.posts().await, []);
}

#[tokio::test]
async fn a_run_has_one_card_however_often_it_returns_to_the_queue() {
    let club = Club::open().await;
    club.ok("Ann", TOO_FAST).await;
    club.ok("Admin", "/setup review_channel:20").await;
    for _ in 0..2 {
        club.ok("Ann", "/run withdraw run:1").await;
        club.ok("Mod", "/mod restore run:1").await;
        club.only_post().await.has("Review Run 1");
    }
}

#[tokio::test]
async fn a_fault_is_private_and_has_a_reference() {
    let club = Club::open().await;
    club.bot.community.store.close().await;
    let reply = club.ask("Ann", "/leaderboard rogue").await;
    Text::expect(Outcome::Fault, &reply).has("Reference: ");
    assert_eq!(reply.visibility, Visibility::Private);
}

#[tokio::test]
async fn a_record_that_is_corrected_away_is_no_longer_announced() {
    let club = Club::open().await;
    club.rogue("Ann", 5).await;
    club.ok("Admin", "/setup announce_channel:5").await;
    club.rogue("Bo", 90).await;
    club.only_post().await.has("Beats Ann's 600");
    club.ok("Mod", "/mod edit run:2 change:levels=4 reason:typo").await;
    club.only_post().await.has("Run 2 was corrected, and is no record").lacks("🏆");
}
