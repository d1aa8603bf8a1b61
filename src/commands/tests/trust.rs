use super::morgues::DEATH;
use super::online::death;
use super::{Club, rogue};

const TYPED: &str = "/submit dcss won:true runes:3 turns:49999 score:2130000";
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

#[tokio::test]
async fn online_evidence_is_refused_until_there_are_online_games() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d").await;
    let lines = [
        "/event create name:Online game:dcss end:7d evidence:online",
        "/event edit name:Cup evidence:online",
        "/setup evidence:online",
    ];
    for line in lines {
        club.refused("Admin", line).await.has("follows no public server");
    }
    club.logged("cao", super::online::death("Explorer", "2026-11-01 10:10", 40)).await;
    for line in lines {
        club.ok("Admin", line).await;
    }
}

#[tokio::test]
async fn every_run_says_how_it_came_and_boards_mark_the_typed() {
    let club = Club::open().await;
    club.ok("Ann", TYPED).await.lacks("rules");
    club.ok("Bo", &format!("{TYPED} proof:{}", club.file(PICTURE))).await;
    club.ok("Cy", &format!("/submit morgue file:{}", club.file(DEATH))).await;
    let log = club.file(death("Dee", "2026-12-01 10:10", 40));
    club.ok("Mod", &format!("/mod import file:{log}")).await;
    for (run, came) in (1..).zip(["typed", "with proof", "from a morgue", "imported"]) {
        club.ok("Cy", &format!("/run show run:{run}")).await.has(&format!("· {came}\n"));
    }
    let board = club.ok("Cy", "/leaderboard dcss").await;
    assert_eq!(board.has("typed · Run 1").0.matches("typed").count(), 1);
}

#[tokio::test]
async fn a_server_takes_only_the_evidence_that_it_asks_for() {
    let club = Club::with_ann_online().await;
    let (picture, morgue) = (club.file(PICTURE), club.file(DEATH));
    let import = format!("/mod import file:{}", club.file(death("Dee", "2026-12-01 10:10", 40)));
    let typed_rogue = format!("/submit rogue {}", rogue(1));

    club.ok("Admin", "/setup evidence:online").await.has("cao: 1 game");
    club.refused("Bo", &format!("{TYPED} proof:{picture}")).await.has("/account link");
    club.refused("Bo", &format!("/submit morgue file:{morgue}")).await.has("only online games");
    club.refused("Mod", &import).await.has("only online games");
    club.refused("Bo", &typed_rogue).await.has("needs proof").lacks("morgue");
    club.ok("Bo", &format!("{typed_rogue} proof:{picture}")).await;

    club.ok("Admin", "/setup evidence:proof").await;
    club.refused("Bo", TYPED).await.has("needs proof");
    club.refused("Bo", &format!("{TYPED} proof:{}", club.file("trust me"))).await.has("a picture");
    club.ok("Bo", &format!("{TYPED} proof:{picture}")).await;
    club.ok("Bo", &format!("/submit morgue file:{morgue}")).await.has("another member has linked");
    club.ok("Mod", &import).await.has("Imported 1 run");
}

#[tokio::test]
async fn an_import_can_leave_out_strangers() {
    let club = Club::with_ann_online().await;
    let import = |games: &[(&str, i64)], options: &str| {
        let lines = games.iter().map(|&(name, score)| death(name, "2026-12-01 10:10", score));
        format!("/mod import file:{} {options}", club.file(lines.collect::<String>()))
    };
    club.ok("Mod", &import(&[("Bobby", 30)], "")).await;
    club.ok("Mod", "/mod link name:Bobby player:Bo").await;
    let games = [("explorer", 45), ("Bobby", 44), ("Stranger", 46)];
    club.ok("Mod", &import(&games, "linked_only:true"))
        .await
        .has("Imported 2 runs")
        .has("names: 1");
    assert_eq!(club.top_scores().await, ["#1 Ann · 45", "#2 Bo · 44"]);
}
