use super::Club;

fn win(runes: i64, turns: &str, score: &str) -> String {
    format!("/submit dcss won:true runes:{runes} turns:{turns} score:{score}")
}

#[tokio::test]
async fn a_target_is_the_attempt_that_counts_with_the_runes_that_the_event_needs() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d attempts:first min_runes:5").await;
    club.ok("Mod", "/event create name:Dash game:dcss end:7d rank_by:turns").await;
    club.ok("Ann", &win(5, "49999", "4174000")).await;
    club.ok("Ann", &win(15, "50k", "29388437")).await;
    club.ok("Bo", "/target event:Cup").await.has("5 runes").has("Ann's 4,174,000 for #1");
    club.refused("Bo", "/target event:Cup runes:3").await.has("5 runes or more");
    club.ok("Ann", "/target event:Cup").await.has("Ann has no attempt left");
    club.ok("Bo", "/target event:Dash").await.has("Win in 49,998 turns or fewer");
    club.ok("Bo", "/target event:Dash rank:2").await.has("Nobody stands in the way");
    club.ok("Mod", "/event close name:Dash").await;
    club.refused("Bo", "/target event:Dash").await.has("has closed");
}

#[tokio::test]
async fn under_goals_a_target_is_points() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue end:7d").await;
    for levels in [2, 4, 6] {
        club.ok("Mod", &format!("/event goal name:Cup goal:levels>={levels} points:1")).await;
    }
    club.rogue("Ann", 4).await;
    club.rogue("Bo", 2).await;
    let target = async |name| club.ok(name, "/target event:Cup").await;
    let behind = target("Bo").await;
    behind.has("Earn 3 points, or 2 points with a score better than 500").has("⬜ levels>=4");
    target("Ann").await.has("Stay ahead of Bo's 1 point");
    club.rogue("Ann", 6).await;
    target("Bo").await.has("Meet every goal, with a score better than 700");
    club.ok("Mod", "/event award name:Cup player:Ann points:1 reason:style").await;
    target("Bo").await.has("out of reach without an award");
}

#[tokio::test]
async fn a_target_counts_the_bonus_points_that_break_a_tie() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:W game:dcss template:sudden-death repeat:weekly species:Mi")
        .await;
    club.ok("Mod", "/event goal name:W #1 goal:turn<60k points:1").await;
    club.ok("Ann", "/submit dcss won:true runes:3 turns:70k score:1.5m species:Mi").await;
    club.ok("Di", "/target event:W")
        .await
        .has("with a bonus point or a score better than 1,500,000");
    club.ok("Mod", "/event goal name:W #1 goal:turn<80k points:1").await;
    club.ok("Di", "/target event:W").await.has("with over 1 bonus point, or as many and a score");
}
