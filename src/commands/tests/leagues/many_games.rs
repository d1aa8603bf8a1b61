//! Events that count all of a player's games.

use super::plays::{Did, Play};
use super::{Club, Text};

#[tokio::test]
async fn each_goal_counts_once_in_whichever_game_meets_it() {
    let club = Club::with_online(&["Ann", "Bo"]).await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d attempts:all").await;
    for (goal, points) in [("entered=Lair", 1), ("uniques>=1", 2), ("rune=decaying", 4)] {
        club.ok("Mod", &format!("/event goal name:Cup goal:{goal} points:{points}")).await;
    }
    club.set_time("2026-12-26");
    club.played(&Play::new("Ann", "2026-12-25 13:00", &[Did::EnterLair])).await;
    club.played(&Play::new("Ann", "2026-12-25 14:00", &[Did::EnterLair])).await;
    club.played(&Play { end: None, ..Play::new("Ann", "2026-12-25 15:00", &[Did::KillUnique]) })
        .await;
    club.played(&Play::new("Bo", "2026-12-25 13:00", &[Did::FindRune])).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 5 points", "#2 Ann · 3 points"]);

    let board = club.ask("Ann", "/leaderboard event name:Cup").await;
    assert!(Text::of(&board).0.lines().nth(1).unwrap().starts_with("#1 Bo"));
    Text::of(&board).lacks("entered=Lair").lacks("From 25 Dec");
    Text::of(&club.press("Ann", &board, "Rules").await).has("Each goal counts once");
    let points = Text::of(&club.press("Ann", &board, "My points").await);
    points.has("3 games").has("✅ entered=Lair").has("✅ uniques>=1").has("⬜ rune=decaying");
    assert!(club.exported("event:Cup standings:true").await[2].ends_with(",3,0,1,2,0"));
    let typed = club.ok("Ann", "/submit dcss won:false runes:0 turns:9 score:9").await;
    typed.has("Counts for Cup").has("3 points").lacks("earlier game");
}

#[tokio::test]
async fn wins_combos_and_streaks_follow_the_tournaments_rules() {
    let club = Club::with_online(&["Ann", "Bo", "Cy"]).await;
    for by in ["wins", "streak", "combos"] {
        club.ok("Mod", &format!("/event create name:By {by} game:dcss end:7d rank_by:{by}")).await;
    }
    club.refused("Mod", "/event edit name:By wins attempts:first").await.has("all of a player's");
    club.refused("Mod", "/event goal name:By wins goal:orb points:1").await.has("must be score");
    club.refused("Mod", "/event create name:X game:rogue end:1d rank_by:wins").await;
    assert!(
        club.suggest("Mod", "/event create game:dcss rank_by:co", "rank_by")
            .await
            .contains(&"combos".into())
    );
    club.set_time("2026-12-27");
    let at = |time: &str| format!("2026-12-26 {time}");
    for play in [
        // A loss that was begun during a win breaks nothing, although it ends between two wins.
        Play::win("Ann", &at("01:00"), "Naga Monk"),
        Play { source: "cdi", pace: 3_600, ..Play::new("Ann", &at("01:30"), &[]) },
        Play::win("Ann", &at("03:00"), "Naga Monk"),
        // Nor does such a win extend a streak, and a game that is never finished ends one.
        Play::win("Bo", &at("01:00"), "Troll Monk"),
        Play { source: "cdi", ..Play::win("Bo", &at("01:30"), "Naga Monk") },
        Play { end: None, ..Play::new("Bo", &at("03:00"), &[]) },
        Play { source: "cdi", ..Play::win("Bo", &at("04:00"), "Gnoll Monk") },
        Play::win("Cy", &at("01:00"), "Naga Monk"),
        Play::new("Cy", &at("02:00"), &[]),
        Play::win("Cy", &at("03:00"), "Naga Hunter"),
    ]
    .into_iter()
    .zip(0..)
    .map(|(play, nth)| Play { score: play.score + 10 * nth, ..play })
    {
        club.played(&play).await;
    }
    assert_eq!(
        club.rows_of("By wins").await,
        ["#1 Bo · 3 wins", "#2 Ann · 2 wins", "#2 Cy · 2 wins"]
    );
    let combos = ["#1 Bo · 3 combos", "#2 Cy · 2 combos", "#3 Ann · 1 combo"];
    assert_eq!(club.rows_of("By combos").await, combos);
    let streaks = ["#1 Ann · 2 in a row", "#2 Bo · 1 in a row", "#2 Cy · 1 in a row"];
    assert_eq!(club.rows_of("By streak").await, streaks);
    club.ok("Cy", "/target event:By wins").await.has("Reach 4 wins, to pass Bo's 3 wins");
    assert!(club.exported("event:By wins standings:true").await[0].ends_with("run,score,wins"));

    // Only a moderator can take a loss out of a streak.
    club.ok("Cy", "/run withdraw run:8").await;
    assert_eq!(club.rows_of("By streak").await, streaks);
    club.ok("Mod", "/event exclude name:By streak run:8 reason:a crash").await;
    assert_eq!(club.rows_of("By streak").await[1], "#1 Cy · 2 in a row");
}
