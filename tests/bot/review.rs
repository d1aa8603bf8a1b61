//! Review cards, their buttons and the form for a reason.

use std::time::Duration;

use crate::harness::{Process, Site};
use crate::standin::{CHANNEL, Fault, Message};
use crate::{MORGUE, POST, rogue};

const REVIEW: u64 = CHANNEL + 1;
const ROLE: u64 = 777;

async fn reviewing() -> (Site, Process) {
    let (site, bot) = Site::running().await;
    let setup = format!("/setup review:all review_channel:{REVIEW} moderator_role:{ROLE}");
    site.discord.member("Owner").manager().run(&setup).await;
    (site, bot)
}

async fn card_loses_its_buttons(site: &Site) -> Message {
    site.discord
        .until("the card to be settled", |world| {
            world.posts(REVIEW).pop().filter(|card| card.buttons().next().is_none())
        })
        .await
}

#[tokio::test]
async fn a_card_carries_the_evidence_and_only_a_moderator_can_approve() {
    let (site, _bot) = reviewing().await;
    let ada = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    ada.run("/submit morgue file:morgue.txt").await;
    let card = site.discord.posted(REVIEW, "Run 1").await;
    assert_eq!(card.files[0].bytes, MORGUE.as_bytes());

    assert!(ada.press(&card, "Approve").await.private);
    ada.run("/leaderboard dcss").await.omits("Ada");
    site.discord.member("Mod").with_role(ROLE).press(&card, "Approve").await;
    ada.run("/leaderboard dcss").await.says("Ada");
    assert_eq!(card_loses_its_buttons(&site).await.id, card.id);
}

#[tokio::test]
async fn a_rejection_asks_for_a_reason_that_the_player_can_read() {
    let (site, _bot) = reviewing().await;
    let (ada, moderator) = (site.discord.member("Ada"), site.discord.member("Mod").moderator());
    ada.run(&rogue(5)).await;
    let card = site.discord.posted(REVIEW, "Run 1").await;
    let form = moderator.press(&card, "Reject").await;
    moderator.fill(&form, &card, "No screenshot").await;
    ada.run("/run show run:1").await.says("No screenshot");
    card_loses_its_buttons(&site).await;
}

#[tokio::test]
async fn two_moderators_at_once_give_one_outcome() {
    let (site, _bot) = reviewing().await;
    site.discord.member("Ada").run(&rogue(5)).await;
    let card = site.discord.posted(REVIEW, "Run 1").await;
    let [one, other] = ["One", "Other"].map(|name| site.discord.member(name).moderator());
    let (approval, rejection) =
        tokio::join!(one.press(&card, "Approve"), other.run("/mod reject run:1 reason:No"));
    let told =
        [approval, rejection].iter().filter(|reply| reply.text().contains("already")).count();
    assert_eq!(told, 1);
    card_loses_its_buttons(&site).await;
}

async fn submit_with_a_megabyte_of_proof(site: &Site) {
    let ada = site.discord.member("Ada").attach("proof.txt", "proof text\n".repeat(100_000));
    ada.run(&format!("{} proof:proof.txt", rogue(1))).await;
}

#[tokio::test]
async fn a_card_is_given_time_to_upload_its_proof() {
    let (site, _bot) = reviewing().await;
    site.discord.fail(POST, usize::MAX, Fault::SlowToArrive(Duration::from_secs(11)));
    submit_with_a_megabyte_of_proof(&site).await;
    assert_eq!(site.discord.posted(REVIEW, "Ada").await.files.len(), 1);
}

#[tokio::test]
async fn a_file_that_discord_refuses_is_left_out_of_a_card_and_of_a_reply() {
    let (site, _bot) = reviewing().await;
    site.discord.world().largest_file = 1_000;
    submit_with_a_megabyte_of_proof(&site).await;
    let card = site.discord.posted(REVIEW, "too large").await;
    let moderator = site.discord.member("Mod").moderator();
    assert!(moderator.run("/run show run:1").await.says("Ada").says("too large").files.is_empty());

    moderator.press(&card, "Approve").await;
    card_loses_its_buttons(&site).await;
}

#[tokio::test]
async fn ornaments_without_a_sku_id_stop_no_kind_of_interaction() {
    let site = Site::new().await;
    site.discord.world().ornaments = true;
    let _bot = site.start().await;
    let owner = site.discord.member("Owner").manager();
    let setup = owner.run(&format!("/setup review:all review_channel:{REVIEW}")).await;
    setup.says("has the permissions");
    site.discord.member("Ada").run(&rogue(1)).await.says("Run 1");
    assert!(!owner.complete("/mod void run:").await.choices().is_empty());
    owner.run("/profile player:Ada").await.says("Ada");

    let card = site.discord.posted(REVIEW, "Ada").await;
    let form = owner.press(&card, "Reject").await;
    owner.fill(&form, &card, "No proof").await;
    card_loses_its_buttons(&site).await.says("No proof");
}
