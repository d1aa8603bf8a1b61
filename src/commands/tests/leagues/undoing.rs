//! No command of a member's lifts a ruling, returns an attempt or improves their place.

use super::Club;
use super::plays::{Did, Play};
use crate::commands::tests::HOME;
use crate::commands::tests::morgues::DEATH;
use crate::games::dcss;
use crate::model::Id;

const FIRST: &str = "/event create name:Cup game:dcss end:7d attempts:first";

impl Club {
    async fn erase(&self, member: &str) {
        self.press(member, &self.ask(member, "/privacy forget").await, "Erase").await;
        self.settle().await;
    }

    async fn unlink(&self, member: &str, name: &str) {
        self.ok(member, &format!("/account unlink name:{name}")).await;
        self.settle().await;
    }
}

/// Ann also holds Spare. Two days of the event have passed.
async fn with_two_accounts(event: &str) -> Club {
    let club = Club::with_online(&["Ann", "Bo"]).await;
    club.vouch("Ann", "Spare").await;
    club.ok("Mod", event).await;
    club.set_time("2026-12-27 12:00");
    club
}

fn game(name: &str, start: &str, score: i64) -> Play {
    Play { score, ..Play::new(name, start, &[]) }
}

/// Ann's first attempt scores 100 on one account, her next game 9,000 on the other, and Bo has 500.
async fn after_a_poor_attempt() -> Club {
    let club = with_two_accounts(FIRST).await;
    club.ended(&game("Ann", "2026-12-26 09:00", 100)).await;
    club.ended(&game("Spare", "2026-12-26 15:00", 9_000)).await;
    club.ended(&game("Bo", "2026-12-26 16:00", 500)).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 500", "#2 Ann · 100"]);
    club
}

#[tokio::test]
async fn a_void_and_an_exclusion_outlive_an_erasure() {
    let club = with_two_accounts("/event create name:Cup game:dcss end:7d").await;
    for (start, score) in [("09:00", 9_000), ("10:00", 8_000), ("11:00", 7_000), ("12:00", 100)] {
        club.ended(&game("Ann", &format!("2026-12-26 {start}"), score)).await;
    }
    club.ok("Mod", "/mod void run:1 reason:a bug").await;
    club.ok("Ann", "/run withdraw run:2").await;
    club.ok("Mod", "/event exclude name:Cup run:3 reason:a script").await;
    for _ in 0..2 {
        club.erase("Ann").await;
        club.vouch("Ann", "Ann").await;
        assert_eq!(club.top_scores().await, ["#1 Ann · 7,000"]);
        assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 100"]);
    }

    // A moderator can still change their mind, and that outlives an erasure too.
    club.ok("Mod", "/event exclude name:Cup run:11 reason:a mistake undo:true").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 7,000"]);
    club.ok("Mod", "/mod restore run:9").await;
    club.erase("Ann").await;
    club.vouch("Ann", "Ann").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 9,000"]);
}

#[tokio::test]
async fn an_erased_morgue_that_had_a_ruling_waits_when_it_comes_again() {
    let log = include_str!("../../../../tests/fixtures/morgues/logfile.txt");
    for ruling in ["/mod void run:1 reason:a bug", "/mod edit run:1 change:title=none reason:rude"]
    {
        let club = Club::open().await;
        let submit = format!("/submit morgue file:{}", club.file(DEATH));
        club.ok("Ann", &submit).await;
        club.ok("Mod", ruling).await;
        club.erase("Ann").await;
        club.ok("Ann", &submit).await.has("Waiting").has("A moderator had ruled on this game");
        club.logged("cao", log.split_inclusive('\n').next().unwrap()).await;
        club.vouch("Ann", "Explorer").await;
        assert_eq!(club.top_scores().await, [""; 0]);
        club.ok("Mod", "/mod approve run:2").await;
        assert_eq!(club.top_scores().await, ["#1 Ann · 5"]);
    }
}

#[tokio::test]
async fn a_penalty_follows_its_accounts_through_an_erasure() {
    let club = with_two_accounts("/event create name:Cup game:dcss end:7d template:cosplay").await;
    club.played(&Play::new("Ann", "2026-12-26 09:00", &[Did::EnterLair])).await;
    club.ok("Mod", "/event award name:Cup player:Ann points:-4 reason:a broken conduct").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 6 points"]);
    club.erase("Ann").await;
    assert_eq!(club.rows_of("Cup").await, [""; 0]);
    club.vouch("Ann", "Spare").await;
    club.vouch("Ann", "Ann").await;
    club.played(&Play::new("Ann", "2026-12-26 19:00", &[Did::EnterLair])).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 6 points"]);
}

#[tokio::test]
async fn unlinking_returns_no_attempt_before_or_after_the_results() {
    for now in ["2026-12-28", "2027-01-05"] {
        let club = after_a_poor_attempt().await;
        club.posts_at(now).await;
        club.unlink("Ann", "Ann").await;
        assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 500"], "{now}");
        club.standings("Ann", "Cup").await.has("Ann's attempt is a game that was unlinked");
        club.vouch("Ann", "Ann").await;
        assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 500", "#2 Ann · 100"], "{now}");
    }
}

#[tokio::test]
async fn an_attempt_stays_used_when_its_account_goes_to_a_friend() {
    let club = after_a_poor_attempt().await;
    club.unlink("Ann", "Ann").await;
    club.vouch("Cy", "Ann").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 500", "#2 Cy · 100"]);
}

#[tokio::test]
async fn erasure_returns_no_attempt_to_any_of_the_accounts() {
    let club = after_a_poor_attempt().await;
    club.erase("Ann").await;
    club.vouch("Ann", "Spare").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 500"]);
}

#[tokio::test]
async fn unlinking_returns_no_abandoned_attempt_and_none_that_is_still_on_its_way() {
    for is_logged_first in [true, false] {
        let club = with_two_accounts(FIRST).await;
        let abandoned = Play { end: None, ..game("Ann", "2026-12-26 09:00", 0) };
        if is_logged_first {
            club.played(&abandoned).await;
        }
        club.unlink("Ann", "Ann").await;
        club.played(&abandoned).await;
        club.ended(&game("Spare", "2026-12-26 15:00", 9_000)).await;
        assert_eq!(club.rows_of("Cup").await, [""; 0], "{is_logged_first}");
        club.ok("Ann", "/account list").await.has("Spare on cao").lacks("Ann on");
    }
}

#[tokio::test]
async fn a_moderator_can_give_back_an_attempt_that_was_unlinked() {
    for ruling in ["/mod void run:1 reason:a crash", "/event exclude name:Cup run:1 reason:a crash"]
    {
        let club = after_a_poor_attempt().await;
        club.unlink("Ann", "Ann").await;
        club.ok("Mod", ruling).await;
        assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 9,000", "#2 Bo · 500"], "{ruling}");
    }
    let club = after_a_poor_attempt().await;
    club.ok("Mod", "/mod account player:Ann name:Ann remove:true").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 9,000", "#2 Bo · 500"]);
}

#[tokio::test]
async fn an_account_that_moves_takes_its_void_and_withdrawn_games_along() {
    let club = Club::with_online(&["Ann"]).await;
    for (start, score) in [("09:00", 9_000), ("10:00", 8_000), ("11:00", 100)] {
        club.ended(&game("Ann", &format!("2026-12-20 {start}"), score)).await;
    }
    club.ok("Mod", "/mod void run:1 reason:a bug").await;
    club.ok("Ann", "/run withdraw run:2").await;
    club.ok("Mod", "/mod account player:Ann name:Ann remove:true").await;
    club.vouch("Bo", "Ann").await;
    club.ok("Cy", "/profile player:Ann").await.has("no runs");
    assert_eq!(club.top_scores().await, ["#1 Bo · 100"]);
    club.ok("Mod", "/mod history player:Bo").await.has("voided Run 1");
    club.erase("Ann").await;
    club.ok("Mod", "/mod restore run:1").await;
    assert_eq!(club.top_scores().await, ["#1 Bo · 9,000"]);
}

#[tokio::test]
async fn typing_an_erased_game_before_linking_again_sheds_no_void() {
    let club = Club::with_online(&["Ann"]).await;
    club.ended(&game("Ann", "2026-12-25 09:00", 1_000)).await;
    club.ok("Mod", "/mod void run:1 reason:a bug").await;
    let shown = club.bot.community.store.read(HOME).await.unwrap().run(Id::new(1)).await.unwrap();
    let turns = shown.unwrap().stats.or_nothing(dcss::TURNS);
    club.erase("Ann").await;
    club.ok("Ann", &format!("/submit dcss won:false runes:0 turns:{turns} score:1000")).await;
    club.vouch("Ann", "Ann").await;
    club.ok("Mod", "/run show run:2").await.has("online").has("void");
    assert_eq!(club.top_scores().await, [""; 0]);
}

#[tokio::test]
async fn linking_again_undoes_no_edit() {
    let club = Club::with_online(&["Ann"]).await;
    club.ended(&game("Ann", "2026-12-20 09:00", 1_000)).await;
    club.ok("Mod", "/mod edit run:1 change:score=900 reason:a bug").await;
    club.unlink("Ann", "Ann").await;
    club.vouch("Ann", "Ann").await;
    assert_eq!(club.top_scores().await, ["#1 Ann · 900"]);
}

#[tokio::test]
async fn unlinking_before_an_erasure_sheds_no_penalty() {
    let club = with_two_accounts("/event create name:Cup game:dcss end:7d template:cosplay").await;
    club.played(&Play::new("Ann", "2026-12-26 09:00", &[Did::EnterLair])).await;
    club.ok("Mod", "/event award name:Cup player:Ann points:-4 reason:a broken conduct").await;
    club.unlink("Ann", "Ann").await;
    club.erase("Ann").await;
    club.vouch("Ann", "Ann").await;
    club.played(&Play::new("Ann", "2026-12-26 19:00", &[Did::EnterLair])).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 6 points"]);
}

#[tokio::test]
async fn erasure_returns_no_attempt_that_is_still_on_its_way() {
    let club = with_two_accounts(FIRST).await;
    club.erase("Ann").await;
    club.ended(&game("Ann", "2026-12-26 09:00", 100)).await;
    club.vouch("Ann", "Spare").await;
    club.ended(&game("Spare", "2026-12-26 15:00", 9_000)).await;
    assert_eq!(club.rows_of("Cup").await, [""; 0]);
}
