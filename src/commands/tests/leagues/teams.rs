//! Events that rank Dungeoneering teams by time.

use super::Club;

const RACE: &str = "/event create name:Race game:dungeoneering-remaster rank_by:time end:1d";

#[tokio::test]
async fn a_season_gives_each_player_the_place_of_their_best_team() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Winter").await;
    club.ok("Mod", &format!("{RACE} season:Winter")).await;
    club.floor("Ann Bo", "5:00").await;
    club.floor("Cy Bo", "6:00").await;
    let table = club.ok("Zed", "/leaderboard season name:Winter").await;
    table.has("#1 Ann · 25 points").has("#1 Bo · 25 points").has("#3 Cy · 18 points");
    assert_eq!(table.rows().len(), 3);
    club.ok("Bo", "/events").await.has("#1");

    club.posts().await;
    club.posts_at("2026-12-28").await;
    club.ok("Bo", "/profile").await.has("Race: #1 with 5:00");
    assert!(club.exported("event:Race").await[0].contains(",mate1,mate1_id,"));
    let sheet = club.exported("event:Race standings:true").await;
    assert!(sheet[1].starts_with("1,\"Ann, Bo\","), "{}", sheet[1]);
}

#[tokio::test]
async fn under_first_attempts_each_team_has_one_floor() {
    let club = Club::open().await;
    club.ok("Mod", &format!("{RACE} attempts:first")).await;
    club.floor("Ann Bo", "5:00").await.has("Counts for Race: #1 with 5:00");
    club.set_time("2026-12-25 13:00");
    club.floor("Bo Ann", "4:00").await.has("only your first game counts");
    club.floor("Cy Bo", "4:30").await.has("Counts for Race: #1 with 4:30");
    assert_eq!(club.rows_of("Race").await, ["#1 Cy, Bo · 4:30", "#2 Ann, Bo · 5:00"]);
    club.standings("Ann", "Race").await.has("Ann is #2 with 5:00").has("2 teams");
}
