//! A bare claim waits before it takes first place from a run with evidence.

use super::Club;
use super::plays::{Did, Play};

fn typed(score: i64) -> String {
    format!("/submit dcss won:false runes:0 turns:9000 score:{score}")
}

#[tokio::test]
async fn a_bare_claim_waits_before_it_takes_a_record_from_an_online_game() {
    let club = Club::with_online(&["Ann"]).await;
    club.ended(&Play::new("Ann", "2026-12-20 09:00", &[])).await;
    club.ok("Bo", &typed(1_000)).await.lacks("Waiting");
    club.ok("Cy", "/submit dcss won:true runes:15 turns:21000 score:68,000,000")
        .await
        .has("Waiting")
        .has("has no proof");
    assert_eq!(club.top_scores().await, ["#1 Ann · 1,000", "#1 Bo · 1,000"]);

    let text = club.file("trust me");
    club.ok("Di", &format!("{} proof:{text}", typed(2_000))).await.has("Waiting");
    let picture = club.file(b"\x89PNG\r\n\x1a\n and so on");
    club.ok("Di", &format!("{} proof:{picture}", typed(2_000))).await.lacks("Waiting");
    club.ok("Bo", &typed(3_000)).await.has("Waiting");
    club.ok("Admin", "/setup review:off").await;
    club.ok("Bo", &typed(4_000)).await.lacks("Waiting");
    // The record is now a bare claim itself.
    club.ok("Admin", "/setup review:flagged").await;
    club.ok("Cy", &typed(5_000)).await.lacks("Waiting");
}

#[tokio::test]
async fn a_bare_claim_waits_before_it_takes_an_events_lead() {
    for rules in ["", "attempts:first"] {
        let club = Club::with_online(&["Ann"]).await;
        club.ended(&Play { score: 90_000, ..Play::new("Ann", "2026-12-20 09:00", &[]) }).await;
        club.ok("Mod", &format!("/event create name:Cup game:dcss end:7d {rules}")).await;
        club.set_time("2026-12-27");
        club.ended(&Play::new("Ann", "2026-12-26 09:00", &[])).await;
        club.ok("Bo", &typed(900)).await.lacks("Waiting");
        club.ok("Cy", &typed(2_000)).await.has("Waiting").has("Cup");
        assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 1,000", "#2 Bo · 900"]);
        // Under first attempts, Bo's second game can't unseat anybody.
        assert_eq!(club.ok("Bo", &typed(3_000)).await.0.contains("Waiting"), rules.is_empty());
    }
}

#[tokio::test]
async fn an_unfinished_online_game_is_evidence_too() {
    let club = Club::with_online(&["Ann"]).await;
    club.ended(&Play { score: 90_000, ..Play::new("Ann", "2026-12-20 09:00", &[]) }).await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d template:sudden-death").await;
    club.set_time("2026-12-27");
    club.played(&Play { end: None, ..Play::new("Ann", "2026-12-26 09:00", &[Did::KillUnique]) })
        .await;
    club.ok("Bo", "/submit dcss won:false runes:3 turns:9000 score:80000").await.has("Waiting");
}
