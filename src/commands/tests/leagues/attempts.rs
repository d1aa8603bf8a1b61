use super::Club;
use super::plays::{Did, End, Play};

const FIRST: &str = "/event create name:Cup game:dcss end:7d attempts:first";
const SUDDEN_DEATH: &str = "/event create name:Cup game:dcss end:7d template:sudden-death";

async fn two_days_into(event: &str, members: &[&str]) -> Club {
    let club = Club::with_online(members).await;
    club.ok("Mod", event).await;
    club.set_time("2026-12-27 12:00");
    club
}

#[tokio::test]
async fn the_first_game_begun_counts_whichever_source_reports_first() {
    let club = two_days_into(&format!("{FIRST} where:Mi"), &["Ann"]).await;
    let game = |start, source, score| Play { source, score, ..Play::new("Ann", start, &[]) };
    club.ended(&game("2026-12-26 15:00", "cao", 900)).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 900"]);
    // It began first, and ended last.
    club.ended(&Play { pace: 36_000, ..game("2026-12-26 09:00", "cdi", 200) }).await;
    club.ended(&game("2026-12-25 11:55", "cdi", 5_000)).await;
    let naga = ["Naga", "Monk"].map(str::to_owned);
    club.ended(&Play { character: naga, ..game("2026-12-26 08:00", "cao", 7_000) }).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 200"]);
}

#[tokio::test]
async fn an_abandoned_game_uses_up_the_attempt() {
    let club = two_days_into(FIRST, &["Ann", "Bo"]).await;
    for name in ["Ann", "Bo"] {
        club.played(&Play::new(name, "2026-12-26 15:00", &[])).await;
    }
    let abandoned = Play { source: "cdi", end: None, ..Play::new("Ann", "2026-12-26 09:00", &[]) };
    club.played(&abandoned).await;
    let standings = club.standings("Ann", "Cup").await;
    assert_eq!(standings.rows(), ["#1 Bo · 1,000"]);
    standings.has("Ann's attempt is a game that hasn't ended").has("morgues rest on honour");
    club.ended(&Play { end: Some(End::Quit), score: 3, ..abandoned }).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 1,000", "#2 Ann · 3"]);
}

#[tokio::test]
async fn only_a_moderator_gives_an_attempt_back() {
    let club = Club::open().await;
    let created = club.ok("Mod", "/event create name:Cup game:rogue end:7d attempts:first").await;
    created.has("Only your first game counts. That rests on honour.");
    club.rogue("Ann", 1).await.has("Counts for Cup: #1 with 200");
    club.rogue("Ann", 5).await.has("Doesn't count for Cup: only your first game counts.");
    club.ok("Ann", "/run withdraw run:1").await;
    assert!(club.rows_of("Cup").await.is_empty());
    club.ok("Mod", "/event exclude name:Cup run:1 reason:a typo")
        .await
        .has("next game counts instead");
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 600"]);

    club.ok("Admin", "/setup review:all").await;
    club.rogue("Bo", 2).await.has("Counts for Cup once it is approved");
    club.rogue("Bo", 3).await.has("only your first game counts");
    club.ok("Mod", "/mod approve run:4").await;
    club.standings("Bo", "Cup").await.has("Bo's attempt is Run 3, which doesn't rank");
    club.ok("Mod", "/mod reject run:3 reason:a typo").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 600", "#2 Bo · 400"]);
}

#[tokio::test]
async fn sudden_death_allows_one_retry_after_an_early_death() {
    let club = two_days_into(SUDDEN_DEATH, &["Ann", "Bo", "Cy", "Di"]).await;
    let early = |name, start| Play { level: 4, ..Play::new(name, start, &[]) };
    let good = |name| Play::new(name, "2026-12-26 15:00", &[Did::KillUnique, Did::EnterLair]);
    for play in [
        early("Ann", "2026-12-26 09:00"),
        early("Bo", "2026-12-26 09:00"),
        Play { score: 900, ..early("Bo", "2026-12-26 10:00") },
        Play { end: Some(End::Quit), score: 30, ..early("Cy", "2026-12-26 09:00") },
        Play { level: 5, score: 20, ..early("Di", "2026-12-26 09:00") },
    ] {
        club.played(&play).await;
    }
    for name in ["Ann", "Bo", "Cy", "Di"] {
        club.played(&good(name)).await;
    }
    let expected =
        ["#1 Ann · 2 points", "#2 Bo · 0 points", "#3 Cy · 0 points", "#4 Di · 0 points"];
    assert_eq!(club.rows_of("Cup").await, expected);
}

#[tokio::test]
async fn a_game_that_outlasts_the_event_keeps_what_it_had_by_then() {
    let club = two_days_into(SUDDEN_DEATH, &["Ann"]).await;
    let deeds = [Did::KillUnique, Did::EnterLair, Did::Champion];
    let slow = Play { pace: 3_600, ..Play::new("Ann", "2027-01-01 10:30", &deeds) };
    club.set_time("2027-01-01 18:00");
    club.played(&slow).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 1 point"]);
    club.set_time("2027-01-03");
    club.settle().await;
    club.standings("Ann", "Cup").await.has("final results").has("#1 Ann · 1 point");
    club.ok("Mod", "/event exclude name:Cup run:1 reason:scripted").await;
    assert!(club.rows_of("Cup").await.is_empty());
}

#[tokio::test]
async fn results_wait_for_milestones_that_are_on_their_way() {
    let club = two_days_into(SUDDEN_DEATH, &["Ann"]).await;
    club.settle().await;
    let play = Play { end: None, ..Play::new("Ann", "2026-12-26 09:00", &[Did::KillUnique]) };
    club.bot.community.archive.load_milestones("cao", &play.milestones().concat()).await;
    club.ok("Mod", "/event close name:Cup").await.has("still on their way");
    club.set_time("2026-12-27 12:01");
    club.settle().await;
    club.standings("Ann", "Cup").await.has("final results").has("#1 Ann · 1 point");
}

#[tokio::test]
async fn the_retry_is_the_first_game_begun_after_the_death() {
    let club = two_days_into(SUDDEN_DEATH, &["Ann"]).await;
    let deeds = [Did::KillUnique, Did::EnterLair];
    for play in [
        Play { level: 4, pace: 3_600, ..Play::new("Ann", "2026-12-26 09:00", &[]) },
        Play { source: "cdi", ..Play::new("Ann", "2026-12-26 09:30", &deeds) },
        Play::new("Ann", "2026-12-26 15:00", &deeds[..1]),
        Play::new("Ann", "2026-12-26 19:00", &deeds),
    ] {
        club.played(&play).await;
    }
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 1 point"]);
}
