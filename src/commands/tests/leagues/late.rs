//! Which round a game belongs to, and games that arrive after the results.

use super::plays::{Did, Play};
use super::{Club, titles};
use crate::commands::tests::HOME;
use crate::commands::tests::morgues::DEATH;
use crate::model::PlayerId;

async fn winners(club: &Club) -> Vec<PlayerId> {
    let community = &club.bot.community;
    let prizes = community.store.read(HOME).await.unwrap().prizes().await.unwrap();
    community.plan_handover(&prizes[0]).await.unwrap().winners
}

#[tokio::test]
async fn a_game_that_arrives_after_the_results_amends_them() {
    let club = Club::with_online(&["Ann", "Bo"]).await;
    club.ok("Admin", "/event create name:Cup game:dcss end:2d role:55").await;
    club.set_time("2026-12-27 09:00");
    club.ended(&Play { score: 500, ..Play::new("Bo", "2026-12-26 09:00", &[]) }).await;
    club.posts_at("2026-12-30").await;
    assert_eq!(winners(&club).await, [crate::cli::line::player("Bo").id]);

    club.set_time("2027-02-01");
    club.ended(&Play { score: 99_000, ..Play::new("Ann", "2026-12-27 11:55", &[]) }).await;
    club.ended(&Play { score: 9_000, ..Play::new("Ann", "2026-12-26 09:00", &[]) }).await;
    let results = club.only_post().await;
    assert_eq!(results.rows(), ["#1 Ann · 9,000", "#2 Bo · 500"]);
    results.has("Amendments since it closed").has("Ann's online game arrived late");
    assert_eq!(winners(&club).await, [crate::cli::line::player("Ann").id]);

    // An account that was linked after the results stays out of them.
    club.ended(&Play { score: 50_000, ..Play::new("Cy", "2026-12-26 09:00", &[]) }).await;
    club.vouch("Cy", "Cy").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 9,000", "#2 Bo · 500"]);
}

#[tokio::test]
async fn milestones_that_arrive_after_the_results_amend_them() {
    let club = Club::with_online(&["Ann"]).await;
    club.ok("Mod", "/event create name:Cup game:dcss end:2d template:sudden-death").await;
    club.posts_at("2026-12-30").await;
    club.set_time("2027-01-02");
    let play = Play::new("Ann", "2026-12-26 09:00", &[Did::KillUnique, Did::EnterLair]);
    club.reached(&play, 0..3).await;
    club.only_post().await.has("#1 Ann · 2 points").has("unfinished").has("arrived late");
    club.ended(&play).await;
    club.only_post().await.has("#1 Ann · 2 points").has("Run 1").lacks("unfinished");
}

#[tokio::test]
async fn a_morgue_from_the_day_that_two_rounds_share_counts_for_one() {
    let club = Club::open().await;
    club.set_time("2026-12-24 12:00");
    club.ok("Mod", "/event create name:Daily game:dcss repeat:daily start:18:00").await;
    club.posts_at("2026-12-25 17:00").await;
    let submit =
        |name| format!("/submit morgue file:{}", club.file(DEATH.replace("Explorer", name)));
    club.ok("Ann", &submit("Ann")).await.has("Counts for Daily #1");

    // This one comes before the bot has made the next round.
    club.set_time("2026-12-25 18:01");
    club.ok("Bo", &submit("Bo")).await;
    assert_eq!(titles(&club.posts_at("2026-12-25 20:00").await), ["Daily #2 is open"]);
    club.ok("Cy", &submit("Cy")).await.has("Counts for Daily #2").has("Doesn't count for Daily #1");
    assert_eq!(club.rows_of("Daily #1").await, ["#1 Ann · 5"]);
    assert_eq!(club.rows_of("Daily #2").await, ["#1 Bo · 5", "#1 Cy · 5"]);

    // A game that the later round can't take is the earlier one's.
    club.ok("Mod", "/event edit name:Daily species:Naga").await;
    assert_eq!(club.rows_of("Daily #1").await, ["#1 Ann · 5", "#1 Bo · 5", "#1 Cy · 5"]);
    assert_eq!(club.rows_of("Daily #2").await, [""; 0]);
}
