use super::{Club, rogue};

const RUN: &str = "levels:2 items:9 enemies:0 minutes:10 difficulty:1";

#[tokio::test]
async fn a_result_names_its_strongest_and_weakest_terms_against_the_other_runs() {
    let club = Club::open().await;
    club.rogue("Ann", 4).await.lacks("typical");
    club.rogue("Bo", 4).await.has("level with a typical run");
    club.rogue("Cy", 7).await;
    club.rogue("Di", 900).await;
    // The median is 5.5 levels and no items.
    let line = "strongest in Items (+450), weakest in Levels (-350)";
    club.ok("Ed", &format!("/score rogue {RUN}")).await.has(line);
    club.ok("Ed", &format!("/submit rogue {RUN}")).await.has(line);
    club.ok("Ed", "/run show run:5").await.has(line);
    club.elsewhere(None).ok("Ed", &format!("/score rogue {RUN}")).await.lacks("typical");

    club.ok("Mod", "/mod void run:4 reason:x").await;
    club.ok("Mod", "/mod ban player:Ann reason:x").await;
    club.ok("Mod", "/mod ban player:Bo reason:x").await;
    club.ok("Ed", "/run show run:5").await.has("weakest in Levels (-500)");

    club.ok("Mod", "/preset save name:Slow minutes:30").await;
    club.ok("Cy", &format!("/submit rogue {} preset:Slow", rogue(1))).await.lacks("typical");
    let under_it = club.ok("Ed", &format!("/score rogue {RUN} preset:Slow")).await;
    under_it.has("strongest in Items (+450), weakest in Minutes (-300)");
}

#[tokio::test]
async fn among_many_runs_the_newest_are_the_typical_ones() {
    let club = Club::open().await;
    let rows = (0..300).map(|row| format!("P{row},{},0,0,0,1\n", if row < 250 { 1 } else { 6 }));
    let sheet = club.file(format!(
        "player,levels,items,enemies,minutes,difficulty\n{}",
        String::from_iter(rows)
    ));
    club.ok("Mod", &format!("/mod import file:{sheet}")).await;
    club.ok("Ed", &format!("/submit rogue {RUN}")).await.has("weakest in Levels (-400)");
}

#[tokio::test]
async fn a_refusal_says_what_would_work() {
    let club = Club::open().await;
    club.refused("Ann", "/leaderboard rogue by:time").await.has("The only one is score.");
    club.refused("Mod", "/board post game:rogue by:time").await.has("Rogue N ranks only by score");
    club.refused("Mod", "/board post game:dcss by:gold").await.has("time, wins, winrate or streak");

    club.ok("Mod", "/preset save name:Slow minutes:30").await;
    club.ok("Mod", "/event create name:Plain game:rogue month:this").await;
    club.ok("Mod", "/event create name:Tuned game:rogue month:this preset:Slow").await;
    club.rogue("Ann", 1).await.has("Tuned: it takes only runs sent with preset:Slow");
    let tuned = club.ok("Ann", &format!("/submit rogue {} preset:Slow", rogue(1))).await;
    tuned.has("Plain: it takes only runs sent without a preset");
}
