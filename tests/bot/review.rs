//! Review cards, their buttons and the form for a reason.

use crate::harness::{Process, Site};
use crate::standin::{CHANNEL, Message};
use crate::{MORGUE, rogue};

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
            world
                .posts(REVIEW)
                .pop()
                .filter(|card| card.buttons().all(|button| button["disabled"] == true))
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
