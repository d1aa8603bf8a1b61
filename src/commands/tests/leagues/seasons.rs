use super::{Club, titles};

/// Plays a day's round for each list of players and levels, from today.
async fn play(club: &Club, rounds: &[&[(&str, i64)]]) {
    club.ok("Mod", "/event create name:Day game:rogue repeat:daily season:Winter").await;
    for (day, runs) in (26..).zip(rounds) {
        for (name, levels) in *runs {
            club.rogue(name, *levels).await;
        }
        club.posts().await;
        club.set_time(&format!("2026-12-{day} 12:00"));
        club.settle().await;
    }
}

const STANDINGS: &str = "/leaderboard season name:Winter";
const THREE_DAYS: [&[(&str, i64)]; 3] = [
    &[("Ann", 9), ("Bo", 5), ("Cy", 5), ("Di", 1)],
    &[("Bo", 3), ("Ann", 2)],
    &[("Cy", 7), ("Bo", 4), ("Ann", 1)],
];

#[tokio::test]
async fn a_season_of_places_ends_by_itself_and_a_later_ruling_flows_through() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Winter events:3").await.has("It lasts 3 events");
    play(&club, &THREE_DAYS).await;
    let posts = club.posts_at("2027-01-05").await;
    assert_eq!(titles(&posts), ["Results of Day #3", "Winter · final results"]);
    let expected =
        ["#1 Bo · 61 points", "#2 Ann · 58 points", "#3 Cy · 43 points", "#4 Di · 12 points"];
    assert_eq!(posts[1].has("18 · – · 25").rows(), expected);
    club.ok("Di", "/profile player:Cy")
        .await
        .has("Placings\nWinter: #3 with 43 points\nDay #3: #1 with 800\nDay #1: #2 with 600");

    club.ok("Mod", "/board post season:Winter").await;
    club.posts().await;
    club.ok("Mod", "/mod void run:5 reason:a typo").await;
    let posts = club.posts_at("2027-01-05").await;
    let tables = Vec::from_iter(posts.iter().filter(|post| post.title().starts_with("Winter")));
    assert_eq!(tables.len(), 2);
    for table in tables {
        assert_eq!(
            table.rows()[..3],
            ["#1 Ann · 65 points", "#2 Cy · 43 points", "#3 Bo · 36 points"]
        );
    }
    let sheet = club.exported("season:Winter").await;
    assert_eq!(sheet[0], "rank,player,player_id,total,Day #1,Day #2,Day #3");
    assert!(sheet[3].starts_with("3,Bo,") && sheet[3].ends_with(",36,18,,18"), "{}", sheet[3]);
    club.refused("Mod", "/event create name:X game:rogue end:1d season:Winter")
        .await
        .has("no more");
    club.refused("Mod", "/season edit name:Winter best_of:1").await.has("final");
}

#[tokio::test]
async fn a_season_of_points_can_count_only_the_best() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Winter scoring:points best_of:2").await;
    play(&club, &THREE_DAYS).await;
    let table = club.ok("Di", STANDINGS).await;
    table.has("#1 Cy · 1,400 points").has("#2 Ann · 1,300 points\n1,000 · 300 · (200)");
    table.has("Di is #4 with 200 points");
    club.ok("Mod", "/season edit name:Winter clear:best_of").await;
    let table = club.ok("Di", STANDINGS).await;
    table.has("#1 Ann · 1,500 points").has("#1 Bo · 1,500 points").has("#3 Cy · 1,400 points");
    club.refused("Mod", "/event create name:X game:dcss end:1d rank_by:turns season:Winter")
        .await
        .has("adds up points");
}

#[tokio::test]
async fn closing_a_season_stops_its_series_and_waits_for_the_last_round() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Winter").await;
    club.refused("Mod", "/season create name:winter").await.has("already a season");
    assert_eq!(club.suggest("Ann", "/leaderboard season name:w", "name").await, ["Winter"]);
    play(&club, &THREE_DAYS[..1]).await;
    club.ok("Mod", "/season close name:Winter").await.has("after those of Day #2");
    club.rogue("Di", 1).await;
    club.posts().await;
    let posts = club.posts_at("2026-12-30").await;
    assert_eq!(titles(&posts), ["Results of Day #2", "Winter · final results"]);
    assert_eq!(posts[1].rows()[0], "#1 Di · 37 points");
}

#[tokio::test]
async fn a_long_table_has_pages_and_only_ten_places_score() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Winter").await;
    let names = Vec::from_iter((1..=12).map(|nth| format!("P{nth}")));
    play(&club, &[&Vec::from_iter(names.iter().map(String::as_str).zip(1..))]).await;
    let first = club.ask("P12", STANDINGS).await;
    super::Text::of(&first).has("#10 P3 · 1 point\n");
    let mine = super::Text::of(&club.press("P1", &first, "Me").await);
    mine.has("P1 is #11 with 0 points").has("Page 2 of 2");
}

#[tokio::test]
async fn a_full_season_names_its_last_round_and_can_be_made_longer() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Winter events:2").await;
    play(&club, &THREE_DAYS[..1]).await;
    club.standings("Ann", "Day").await.has("The last round, because its season is ending");
    club.ok("Ann", STANDINGS).await.has("points from Day #1 and Day #2");
    club.ok("Mod", "/season edit name:Winter events:4").await;
    club.standings("Ann", "Day").await.has("Repeats daily");
    club.posts_at("2026-12-27 12:00").await;
    club.standings("Ann", "Day").await.has("Day #3 · open").has("Part of Winter");
}

#[tokio::test]
async fn a_game_that_met_no_goal_earns_no_season_points() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Spring").await;
    club.ok("Mod", "/event create name:Cup game:rogue end:1d season:Spring").await;
    club.ok("Mod", "/event goal name:Cup goal:levels>=5 points:1").await;
    club.rogue("Ann", 5).await;
    club.rogue("Bo", 1).await;
    let table = club.ok("Bo", "/leaderboard season name:Spring").await;
    assert_eq!(table.rows(), ["#1 Ann · 25 points", "#2 Bo · 0 points"]);
}
