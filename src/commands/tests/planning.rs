use super::{Club, Text};

const ANNS_WIN: &str =
    "/submit dcss won:true runes:15 turns:50k score:29,388,437 species:Mi background:Fi";

async fn club_with_rivals() -> Club {
    let club = Club::open().await;
    club.ok("Ann", ANNS_WIN).await;
    club.ok("Bo", "/submit dcss won:true runes:15 turns:48k score:31m").await;
    club.ok("Cy", "/submit dcss won:true runes:15 turns:42k score:35m").await;
    club
}

#[tokio::test]
async fn a_what_if_gives_each_difference_and_rank() {
    let club = club_with_rivals().await;
    let reply = club.ask("Ann", "/whatif dcss turns:45k 40k 60k").await;
    Text::of(&reply).has(
        "Run 1 · MiFi · 15 runes\n\
         45,000 turns → 32,513,305 · #2\n+3,124,868\n\
         40,000 turns → 36,419,371 · #1\n+7,030,934\n",
    );
    // A slower game is still third: her own best is no rival.
    Text::of(&reply)
        .has("60,000 turns → 24,701,109 · #3\n-4,687,328\nNow: 50,000 turns · 29,388,437 · #3");
    let chart = reply.file.unwrap();
    assert!(chart.bytes.starts_with(b"\x89PNG") && chart.description.is_some());
    assert_eq!(club.ok("Ann", "/whatif dcss").await.0.matches('→').count(), 10);
    club.refused("Ann", &format!("/whatif dcss turns:{}", "50k ".repeat(11)))
        .await
        .has("most is 10");
}

#[tokio::test]
async fn a_plan_says_when_the_run_is_anothers_or_off_the_boards() {
    let club = club_with_rivals().await;
    for line in ["/whatif dcss run:1", "/target rank:1 run:1"] {
        club.ok("Di", line).await.has("Ann's run").lacks("boards");
    }
    club.ok("Mod", "/mod void run:1 reason:x").await;
    club.ok("Ann", "/whatif dcss run:1").await.has("It is void").lacks("Ann's run");
}

#[tokio::test]
async fn typed_stats_need_no_run_and_their_first_turn_count_is_real() {
    let club = club_with_rivals().await;
    let typed = club.ok("Di", "/whatif dcss runes:15 score:29,388,437 turns:50k 45k").await;
    typed.has("Now: 50,000 turns · 29,388,437 · #3").has("32,513,305 · #2\n+3,124,868");
    club.ok("Ann", "/whatif dcss run:none runes:15")
        .await
        .has("+ · #")
        .has("could add up to 1,474,999");
    club.refused("Di", "/whatif dcss turns:40k").await.has("runes is missing");
    club.refused("Di", "/whatif rogue levels:3").await.has("items is missing");
}

#[tokio::test]
async fn the_default_run_is_the_best_win_and_a_death_is_explained() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dcss won:false runes:15 turns:90k score:1.8m").await;
    club.refused("Ann", "/whatif dcss turns:40k").await.has("won:true runes:3");
    club.refused("Ann", "/target rank:1").await.has("won:true runes:3");
    club.ok("Ann", "/whatif dcss won:true runes:3").await.has("20,000 turns →");
    club.ok("Ann", "/submit dcss won:true runes:3 turns:100k score:1.4m").await;
    club.ok("Ann", "/whatif dcss turns:40k").await.has("Run 2");
}

#[tokio::test]
async fn more_runes_have_a_price_in_turns() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dcss won:true runes:3 turns:49,999 xp:0").await.has("1,430,000");
    // Four runes give 326,000 outright; 10^11 / (t + 1) must reach 1,104,001, so t ≤ 90,578.
    club.ok("Ann", "/whatif dcss runes:4")
        .await
        .has("With 4 runes, you could take 40,579 more turns and still beat this score.");
    club.ok("Ann", "/whatif dcss runes:15").await.has("even a very slow win beats this score");
}

#[tokio::test]
async fn submitting_a_targets_turns_takes_the_rank_and_one_more_does_not() {
    let club = club_with_rivals().await;
    // 35,000,000 less her other 1,264,000 points needs 1,406,250,000,000 / (t + 1) > 33,736,000.
    club.ok("Ann", "/target rank:1")
        .await
        .has("Cy's 35,000,000")
        .has("Win in 41,682 turns or fewer");
    let win = |turns| format!("/submit dcss won:true runes:15 turns:{turns} xp:1.5m");
    club.ok("Ann", &win(41_683)).await.has("Top scores: #2");
    club.ok("Ann", &win(41_682)).await.has("Top scores: #1");
    club.ok("Ann", "/target rank:3").await.has("Any win takes #3");
    club.refused("Ann", "/target").await.has("rank or score");
}

#[tokio::test]
async fn an_unreachable_target_names_the_runes_that_reach_it() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dcss won:true runes:3 turns:80k xp:1m").await;
    // Five runes would reach it only in about 5,400 turns. Fifteen leave about 49,000.
    club.ok("Ann", "/target score:30m")
        .await
        .has("Out of reach with 3 runes")
        .has("15 runes would reach it, in 48,");
    club.ok("Ann", "/target score:1000m").await.has("Even 15 runes");
    // Eight runes score 400,000,000,000 ÷ turns, and at 105,000 turns that is under 4,000,000.
    club.ok("Bo", "/target score:5200k").await.has("no DCSS runs").has("9 runes would reach it");
}

#[tokio::test]
async fn a_what_if_shows_what_deaths_cost() {
    let club = Club::open().await;
    let floor = "floor:10 size:small floor_xp:1000 prestige_xp:3000";
    club.ok("Ann", &format!("/submit dungeoneering {floor} deaths:2 total_xp:1,600")).await;
    club.ok("Bo", &format!("/submit dungeoneering {floor} deaths:1")).await.has("1,800 XP");
    let reply = club.ok("Ann", "/whatif dungeoneering deaths:0").await;
    reply.has("Now: 1,600 XP · #2").has("deaths 2 → 0").has("Then: 2,000 XP (+400) · #1");
}

#[tokio::test]
async fn a_comparison_splits_the_gap_by_term() {
    let club = club_with_rivals().await;
    club.rogue("Ann", 5).await;
    club.ok("Bo", "/submit rogue levels:4 items:5 enemies:0 minutes:5 difficulty:1").await;
    club.ok("Ann", "/compare run:5")
        .await
        .has("Run 5 is ahead by 149.5.\nItems: +250\nLevels: -100\nMinutes: -0.5");
    club.refused("Ann", "/compare run:1 with:5").await.has("can't be compared");
    club.refused("Ann", "/whatif rogue run:1").await.has("is DCSS");
}

#[tokio::test]
async fn a_profile_has_a_chart_and_its_runs_a_tap_away() {
    let club = Club::open().await;
    club.ok("Ann", "/profile").await.has("no runs");
    for levels in 1..=12 {
        club.rogue("Ann", levels).await;
    }
    let profile = club.ask("Bo", "/profile player:Ann").await;
    Text::of(&profile).has("Ann · 12 runs").has("#1 Top scores · 1,300").lacks("Run 10");
    let first = club.press("Bo", &profile, "All runs").await;
    let second = club.press("Cy", &first, "Next").await;
    Text::of(&second).has("Run 1 · Rogue N · 200").has("Page 2 of 2");
    let again = club.press("Cy", &second, "Profile").await;
    assert!(again.file.unwrap().description.unwrap().contains("12 runs"));
}

#[tokio::test]
async fn autocomplete_offers_what_fits() {
    let club = club_with_rivals().await;
    club.rogue("Ann", 1).await;
    assert_eq!(club.suggest("Ann", "/score dcss species:md", "species").await, ["Mountain Dwarf"]);
    assert_eq!(club.suggest("Ann", "/whatif dcss run:n", "run").await, ["1", "none"]);
    assert_eq!(club.suggest("Ann", "/run show run:bo", "run").await, ["2"]);
}
