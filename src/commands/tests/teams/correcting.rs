//! Correcting who was on a floor, and what no change of team may win.

use crate::commands::Outcome;
use crate::commands::tests::{Club, Text};

const FLOOR: &str = "/floor time:3:58 theme:occult";
const RACE: &str = "/event create name:Race game:dungeoneering-remaster end:1d";
const STANDINGS: &str = "/leaderboard event name:Race";

#[tokio::test]
async fn its_sender_or_a_moderator_corrects_a_team() {
    let club = Club::open().await;
    club.floor("Ann Bo cy", "3:58").await;
    club.refused("Bo", "/run team run:1 mate1:Di").await.has("Only whoever sent Run 1");
    club.refused("Ann", "/run team run:1").await.has("Name every teammate");
    club.refused("Ann", "/run team run:1 mate1:Bo guests:cy").await.has("already");
    club.ok("Ann", "/run team run:1 mate1:Bo mate2:Di").await.has("Added: Di.\nTaken off: cy.");
    assert_eq!(club.fastest().await, ["#1 Ann, Bo, Di · 3:58"]);
    club.ok("Di", "/run leave run:1").await;
    club.refused("Ann", "/run team run:1 mate1:Bo mate2:Di").await.has("Di left Run 1");
    club.ok("Mod", "/run team run:1 mate1:Bo guests:e,f").await.has("party of 4");
    club.refused("Ann", "/run team run:1 mate1:Bo").await.has("has been ruled on");
    club.rogue("Ann", 1).await;
    club.refused("Ann", "/run team run:2 mate1:Bo").await.has("has no teams");
}

#[tokio::test]
async fn a_floor_that_looks_like_a_correction_asks_first() {
    for (first, names, team) in [
        ("mate1:Bo mate2:Cy", "mate1:Bo mate2:Di", "Ann, Bo, Di"),
        ("mate1:Bo guests:irno", "mate1:Bo guests:iron", "Ann, Bo, iron"),
        ("mate1:Bo", "mate1:Bo mate2:Di", "Ann, Bo, Di"),
        ("mate1:Bo party:5", "mate1:Di party:5", "Ann, Di"),
        ("", "mate1:Bo", "Ann, Bo"),
    ] {
        for (answer, rows) in [("Correct its team", 1), ("Another floor", 2)] {
            let club = Club::open().await;
            club.ok("Ann", &format!("{FLOOR} {first}")).await;
            let before = club.fastest().await;
            let question = club.ask("Ann", &format!("{FLOOR} {names}")).await;
            Text::of(&question).has("Is this Run 1 again?");
            let meddling = club.press("Bo", &question, answer).await;
            Text::expect(Outcome::Refused, &meddling).has("someone else's");
            assert_eq!(club.fastest().await, before);

            Text::expect(Outcome::Done, &club.press("Ann", &question, answer).await);
            club.press("Ann", &question, answer).await;
            club.ok("Ann", &format!("{FLOOR} {names}")).await.lacks("Is this");
            let after = club.fastest().await;
            assert_eq!((after.len(), &after[rows - 1]), (rows, &format!("#1 {team} · 3:58")));
            club.refused("Ann", &format!("/run show run:{}", rows + 1)).await;
        }
    }
}

#[tokio::test]
async fn a_teammate_with_other_names_is_told_who_can_correct_them() {
    let club = Club::open().await;
    club.floor("Ann Bo Cy", "3:58").await;
    club.floor("Di Ann Bo", "3:58").await.has("Ann or a moderator can use /run team run:1");
    assert_eq!(club.fastest().await.len(), 1);
    club.floor("Ed Flo Gil", "3:58").await.has("Run 2 ·");
    club.set_time("2026-12-27 12:00");
    club.floor("Ann Bo Di", "3:58").await.has("Run 3 ·");
}

#[tokio::test]
async fn no_change_of_team_returns_an_attempt() {
    let club = Club::open().await;
    club.ok("Mod", &format!("{RACE} attempts:first")).await;
    club.ok("Ann", "/floor time:5:00 theme:occult mate1:Bo party:3").await;
    club.set_time("2026-12-25 13:00");
    club.floor("Ann Bo", "4:00").await.has("only your first game counts");
    club.refused("Ann", "/run team run:1 mate1:Cy").await.has("is an attempt at Race");
    club.refused("Ann", "/run team run:2 mate1:Cy").await.has("is an attempt at Race");
    for line in ["/run leave run:1", "/run withdraw run:1", "/run leave run:2"] {
        club.refused("Bo", line).await.has("is an attempt at Race");
    }
    club.floor("Ann Bo cy", "5:00").await.has("Run 1").lacks("Added");
    club.floor("Cy Ann Bo", "5:00").await.has("Waiting for a moderator");
    assert_eq!(club.ok("Zed", STANDINGS).await.rows(), ["#1 Ann, Bo · 5:00"]);
}

#[tokio::test]
async fn no_change_of_team_moves_the_places_of_an_event_that_has_ended() {
    let club = Club::open().await;
    club.ok("Mod", RACE).await;
    club.floor("Ann Bo", "4:00").await;
    club.floor("Ann Bo", "4:30").await;
    club.ok("Cy", "/floor time:3:00 theme:occult mate1:Di party:3").await;
    club.posts().await;
    club.set_time("2026-12-26 12:00");
    club.posts().await;
    club.refused("Cy", "/run team run:3 mate1:Ann").await.has("which has ended");
    club.refused("Bo", "/run leave run:1").await.has("which has ended");
    club.floor("Ann Cy Di", "3:00").await.has("Waiting for a moderator");
    assert_eq!(club.ok("Zed", STANDINGS).await.rows(), ["#1 Cy, Di · 3:00", "#2 Ann, Bo · 4:00"]);
}

#[tokio::test]
async fn an_edit_keeps_the_xp_that_the_player_stated() {
    let club = Club::open().await;
    for (run, game) in [(1, "dungeoneering"), (2, "dungeoneering-remaster")] {
        club.ok("Ann", &format!("/submit {game} floor:40 size:large total_xp:50000")).await;
        let edited = club.ok("Mod", &format!("/mod edit run:{run} change:deaths=2 reason:x")).await;
        edited.has("still 50,000 XP");
    }
}
