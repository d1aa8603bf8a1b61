use super::{Club, HOME, Text, rogue};
use crate::model::Id;

pub const DEATH: &str = include_str!("../../../tests/fixtures/morgues/death.txt");

#[tokio::test]
async fn a_morgue_is_checked_kept_and_taken_once() {
    let club = Club::open().await;
    let submit = |text: &str| format!("/submit morgue file:{}", club.file(text));
    let receipt = club.ask("Ann", &submit(DEATH)).await;
    Text::of(&receipt).has("Run 1 · KoBe").lacks("rules");
    let breakdown = Text::of(&club.press("Ann", &receipt, "Breakdown").await);
    breakdown.has("The score fits the game's rules").lacks("verified");
    club.refused("Bo", &submit(&DEATH.replace('\n', "\r\n"))).await.has("already Run 1, by Ann");
    let shown = club.ask("Bo", "/run show run:1").await;
    Text::of(&shown).has("Slain by a quokka").has("D:1");
    assert_eq!(shown.file.unwrap().bytes, DEATH.as_bytes());
    club.ok("Mod", "/mod edit run:1 change:title=none reason:rude").await.has("Skirmisher removed");
    club.ok("Mod", "/mod reassign run:1 player:Bo").await;
    assert_eq!(club.ok("Bo", "/leaderboard dcss").await.rows(), ["#1 Bo · 5"]);
}

#[tokio::test]
async fn an_impossible_morgue_waits_with_its_evidence() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:off review_channel:20").await;
    let forged = club.file(DEATH.replace("5 Explorer", "50000 Explorer"));
    club.ok("Ann", &format!("/score morgue file:{forged}")).await.has("impossible");
    club.ok("Ann", &format!("/submit morgue file:{forged}")).await.has("Waiting").has("impossible");
    let card = club.posts().await.remove(0);
    Text::of(&card).has("impossible");
    assert_eq!(card.file.unwrap().name, "run-1.txt");
    club.ok("Mod", "/mod edit run:1 change:cause=a quokka reason:shorter").await;
}

#[tokio::test]
async fn other_modes_are_explained_but_not_ranked() {
    let club = Club::open().await;
    for (morgue, kind) in [
        (DEATH.replacen("HPs)", "HPs) *WIZ*", 1), "wizard"),
        (DEATH.replacen("Dungeon Crawl Stone Soup", "Dungeon Sprint DCSS", 1), "Sprint"),
        (DEATH.replacen("Dungeon Crawl Stone Soup", "Dungeon Descent DCSS", 1), "Descent"),
        (include_str!("../../../tests/fixtures/morgues/in-progress.txt").to_owned(), "in progress"),
    ] {
        let file = club.file(morgue);
        club.ok("Ann", &format!("/score morgue file:{file}")).await.has("Not ranked").has(kind);
        club.refused("Ann", &format!("/submit morgue file:{file}")).await.has(kind);
    }
    club.refused("Ann", "/submit morgue").await.has("file or as url");
}

#[tokio::test]
async fn a_proof_is_a_picture_or_text() {
    let club = Club::open().await;
    let submit = |proof: &[u8]| format!("/submit rogue {} proof:{}", rogue(1), club.file(proof));
    club.refused("Ann", &submit(b"PK\x03\x04")).await.has("picture, or a text file");
    club.refused("Ann", &submit(&vec![b'a'; 8_000_001])).await.has("8 MB");
    club.ok("Ann", &submit(b"\x89PNG....")).await.has("Run 1");
    assert_eq!(club.ask("Ann", "/run show run:1").await.file.unwrap().name, "run-1.png");
}

#[tokio::test]
async fn evidence_stops_at_the_servers_allowance() {
    let club = Club::open().await;
    let mut tx = club.bot.community.store.write(HOME).await.unwrap();
    let evidence =
        || crate::model::Evidence { extension: "txt".to_owned(), content: vec![b'a'; 5] };
    for (run, kept) in [(1, true), (2, true), (3, false)] {
        assert_eq!(tx.keep_evidence(Id::new(run), evidence(), 10).await.unwrap(), kept);
        assert_eq!(tx.evidence(Id::new(run)).await.unwrap().is_some(), kept);
    }
}
