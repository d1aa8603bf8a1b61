use super::{Club, rogue};

#[tokio::test]
async fn each_preset_has_its_own_board_which_new_weights_rescore() {
    let club = Club::open().await;
    club.ok("Mod", "/preset save name:Brogue levels:10 minutes:0,25")
        .await
        .has("levels 10 · items 50");
    club.ok("Mod", "/event create name:Cup game:rogue month:this preset:brogue").await;
    club.ok(
        "Ann",
        "/submit rogue levels:9 items:0 enemies:0 minutes:1001 difficulty:1 preset:brogue",
    )
    .await;
    club.ok("Bo", &format!("/submit rogue {} preset:BROGUE", rogue(1))).await;
    club.rogue("Cy", 5).await.has("Doesn't count for Cup");
    let board = "/leaderboard rogue preset:Brogue";
    assert_eq!(club.ok("Ann", board).await.rows(), ["#1 Bo · 110", "#2 Ann · -60.25"]);
    club.refused("Ann", "/compare run:1 with:3").await.has("can't be compared");
    club.ok("Ann", "/whatif rogue minutes:1").await.has("Then: 189.75 (+250) · #1");

    club.ok("Mod", "/preset save name:Brogue minutes:0").await.has("rescored");
    club.set_time("2026-12-25 13:00");
    for _ in 0..3 {
        club.posts().await;
    }
    for line in [board, "/leaderboard event name:Cup"] {
        assert_eq!(club.ok("Ann", line).await.rows(), ["#1 Ann · 190", "#2 Bo · 110"]);
    }
    club.ok("Ann", "/profile").await.has("Run 1 · Rogue N · 190");
    club.ok("Mod", "/mod history").await.has("rescored a preset").has("was levels 10");
    assert_eq!(club.ok("Ann", "/leaderboard rogue").await.rows(), ["#1 Cy · 600"]);
}

#[tokio::test]
async fn nobody_sees_a_board_half_rescored_and_no_change_meanwhile_is_lost() {
    let club = Club::open().await;
    let rows: String =
        (0..2_500).map(|row| format!("P{row},rogue,Big,levels=1,{row},0,0,0,1\n")).collect();
    let sheet =
        format!("player,game,preset,weights,levels,items,enemies,minutes,difficulty\n{rows}");
    club.ok("Mod", &format!("/mod import file:{}", club.file(sheet))).await;
    let board = "/leaderboard rogue preset:Big";
    let watch = async {
        club.ok("Mod", "/mod void run:1 reason:x").await;
        club.ok("Ann", &format!("/submit rogue {} preset:Big", rogue(9_000))).await;
        for _ in 0..20 {
            let seen = club.ok("Ann", board).await;
            let (old, new) = (["#1 Ann · 9,100", "#2 P2499 · 2,599"], ["#1 P1 · 99", "#2 P2 · 98"]);
            assert!(
                [old, new].iter().any(|top| seen.has("2,500 players").rows().starts_with(top)),
                "{seen:?}"
            );
        }
    };
    tokio::join!(club.ok("Mod", "/preset save name:Big levels:-1"), watch);
    club.ok("Ann", board).await.has("#1 P1 · 99").has("Ann is #2500 with -8,900");
}

#[tokio::test]
async fn deleting_a_preset_loses_no_run() {
    let club = Club::open().await;
    let submit = format!("/submit rogue {} preset:Old", rogue(1));
    club.ok("Mod", "/preset save name:Old").await;
    club.ok("Ann", &submit).await;
    club.ok("Ann", "/help").await.has("Old: levels 100");
    club.ok("Mod", "/preset delete name:Old").await;
    club.refused("Ann", &submit).await.has("deleted");
    assert!(club.suggest("Ann", "/score rogue preset:o", "preset").await.is_empty());
    club.ok("Ann", "/leaderboard rogue preset:Old").await.has("#1 Ann");
    club.ok("Mod", "/preset save name:Old").await;
    club.ok("Ann", &submit).await.has("Run 1 stays #1\nwith 200");
}

#[tokio::test]
async fn the_heaviest_weights_on_the_largest_run_do_not_overflow() {
    let club = Club::open().await;
    club.refused("Mod", "/preset save name:Huge levels:100001").await.has("out of range");
    club.ok(
        "Mod",
        "/preset save name:Huge levels:100k items:100k enemies:100k minutes:-100k difficulty:100k",
    )
    .await;
    club.ok(
        "Ann",
        "/submit rogue levels:1m items:1m enemies:1m minutes:1000000 difficulty:5 preset:Huge",
    )
    .await;
    club.ok("Ann", "/leaderboard rogue preset:Huge").await.has("#1 Ann · 400,000,500,000");
}
