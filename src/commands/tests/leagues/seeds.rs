use super::Club;
use crate::commands::tests::morgues::DEATH;
use crate::commands::tests::{ABROAD, rogue};

#[tokio::test]
async fn a_chosen_seed_counts_only_where_an_event_has_it() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Open game:dcss month:this").await;
    club.ok("Mod", "/event create name:Seeded game:dcss month:this seed:15658121707757175982")
        .await;
    let chosen = DEATH.replace("15658121707757175982", "15658121707757175982 (custom seed)");
    club.ok("Ann", &format!("/submit morgue file:{}", club.file(chosen)))
        .await
        .has("Counts for Seeded: #1")
        .has("Doesn't count for Open: it takes no game whose seed was chosen");
    assert_eq!(club.rows_of("Open").await, [""; 0]);
}

#[tokio::test]
async fn a_typed_run_enters_a_seeded_event_only_by_naming_it() {
    let club = Club::open().await;
    let daily = "/event create name:Daily game:rogue repeat:daily attempts:first seed:ABC-DEF-GHI";
    club.ok("Mod", daily).await.has("Play seed ABC-DEF-GHI").has("Add event:Daily to /submit");
    club.ok("Mod", "/event create name:Open game:rogue end:7d").await;
    club.rogue("Ann", 1).await.has("Counts for Open").has("Doesn't count for Daily #1: it takes");
    let named = |event| format!("/submit rogue {} event:{event}", rogue(5));
    club.ok("Ann", &named("daily")).await.has("Counts for Daily #1").has("Doesn't count for Open");
    assert_eq!(club.rows_of("Daily").await, ["#1 Ann · 600"]);
    assert_eq!(club.rows_of("Open").await, ["#1 Ann · 200"]);
    club.ok("Bo", "/run show run:2").await.has("Seed ABC-DEF-GHI");

    let sheet = club.file(club.ask("Admin", "/mod export").await.file.unwrap().bytes);
    let other = club.elsewhere(Some(ABROAD));
    other.ok("Mod", &format!("/mod import file:{sheet}")).await.has("Imported 2 runs");

    club.ok("Mod", "/event create name:Later game:rogue start:monday end:1d seed:77").await;
    club.ok("Mod", "/event create name:Crawl game:dcss end:1d seed:77").await;
    club.refused("Ann", &named("Later")).await.has("hasn't opened").lacks("77");
    club.refused("Ann", &named("Crawl")).await.has("another game");
    club.refused("Ann", &named("Nothing")).await.has("no event named");
    club.ok("Ann", &named("Open")).await.has("Counts for Open");
    club.posts_at("2026-12-26 13:00").await;
    club.refused("Ann", &named("Daily #1")).await.has("has ended");
}

#[tokio::test]
async fn an_own_games_run_names_its_seeded_event_too() {
    let club = Club::open().await;
    club.delve().await;
    club.ok("Mod", "/event create name:Cup game:delve end:1d seed:random").await;
    club.delved("Ann", "gold=900").await.has("Doesn't count for Cup");
    club.delved("Ann", "gold=50 event:Cup").await.has("Counts for Cup: #1");
    club.ok("Mod", "/mod edit run:2 change:gold=60 reason:a typo").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 60"]);
}
