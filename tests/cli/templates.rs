//! Games that the second release made from templates, which have since been corrected.

use crate::harness::Site;
use crate::pinned::pinned;

const NETHACK: &str = "points turns realtime:time role:text death:text won:flag";
const BROGUE: &str = "gold lumenstones won:flag mastered:flag turns";
const BROGUES_FORMULA: &str = "gold + lumenstones * if(max(won, mastered), 5000, 500) \
                               [Lumenstones] + if(mastered, 70000, 35000 * won) [Amulet]";
const SHATTERED: &str =
    "progress treasure exploration bosses quests challenges won:flag ascended:flag";
const SHATTEREDS_FORMULA: &str = "progress + treasure + exploration + bosses + quests \
    + floor((progress + treasure + exploration + bosses + quests) \
    * (if(ascended, 2.5, 1 + won) * round(20 * pow(1.25, challenges)) / 20 - 1)) \
    [Win and challenges]";

async fn add_game(site: &Site, key: &str, figures: &str, formula: &str) {
    let figures = Vec::from_iter(figures.split(' ').map(|figure| {
        let (name, kind) = figure.split_once(':').unwrap_or((figure, "number"));
        format!(r#"{{"name":"{name}","kind":"{kind}"}}"#)
    }));
    let figures = figures.join(",");
    let rules = format!(r#"{{"figures":[{figures}],"formula":"{formula}","best":"highest"}}"#);
    let game =
        format!(r#"{{"key":"{key}","name":"{key}","rules":{rules},"revision":1,"deleted":false}}"#);
    site.database.execute(&format!("INSERT INTO games VALUES (1, '{key}', '{game}', NULL)")).await;
}

/// As an import of Ada's.
async fn add_run(site: &Site, number: i64, game: &str, answers: &str, score: i64) {
    let sql = format!(
        "INSERT INTO runs (server_id, number, player_id, game, answers, revision, score, status,
            started_at, played_at, submitted_at, source, origin, fingerprint)
         SELECT 1, {number}, player_id, '{game}', '{answers}', 1, {score}, 'approved', started_at,
            played_at, submitted_at, 'import', 0, {number} FROM runs WHERE server_id = 1 AND number = 1"
    );
    site.database.execute(&sql).await;
}

#[tokio::test]
async fn games_and_runs_follow_their_corrected_templates() {
    let site = pinned(2).await;
    add_game(&site, "nethack", NETHACK, "points").await;
    add_game(&site, "brogue", BROGUE, BROGUES_FORMULA).await;
    add_game(&site, "shattered", SHATTERED, "progress + treasure").await;
    add_game(&site, "pixel", SHATTERED, SHATTEREDS_FORMULA).await;
    let defied = r#"{"death":"defied the gods","points":900,"turns":50000,"won":false}"#;
    add_run(&site, 901, "nethack", defied, 9_000_000).await;
    add_run(&site, 902, "brogue", r#"{"gold":1000,"lumenstones":3,"won":false}"#, 25_000_000).await;
    add_run(&site, 903, "shattered", r#"{"challenges":30,"progress":9}"#, 90_000).await;
    site.console(&["as Ada"]).await.succeeds();

    for (line, fact) in [
        ("/leaderboard custom game:nethack where:won", "#1 Ada · 900"),
        // Three lumenstones of one depth are one stack.
        ("/leaderboard custom game:brogue", "#1 Ada · 1,500"),
        ("/score custom game:brogue figures:score=4321", "4,321"),
        ("/score custom game:nethack figures:points=77 race=Elf", "77"),
        ("/score custom game:pixel figures:score=3300 class=Mage depth=6", "3,300"),
        ("/score custom game:pixel figures:progress=700 won=yes", "1,400"),
        ("/mod queue", "Run 903"),
    ] {
        site.console(&[line]).await.succeeds().says(fact);
    }
    let from_logs = r#"SELECT COUNT(*) FROM runs WHERE answers LIKE '%"from_log":true%'"#;
    assert_eq!(site.database.number(from_logs).await, 3);
    let too_far = "/score custom game:shattered figures:progress=50001";
    site.console(&[too_far]).await.fails().says("50,000");
}
