//! `/plan`. Level 98 is 11,805,606 XP, 99 is 13,034,431 and 120 is 104,273,167.

use super::{Club, Text};

#[tokio::test]
async fn a_typed_pace_gives_floors_and_hours() {
    let club = Club::open().await.elsewhere(None);
    for (options, plan) in [
        ("level:98 goal:99", "13 floors · about 2.2 hours"),
        ("xp:13,034,430 goal:99", "1 floor · about 10 minutes"),
        ("level:99 goal:120", "913 floors · about 152 hours"),
        ("level:120 goal:\"200m xp\"", "958 floors"),
        ("level:80 goal:chaotic rules:classic", "20 floors"),
        ("level:80 goal:\"Chaotic rapier\" tokens:150k rules:classic", "5 floors"),
        ("xp:200m goal:\"200k tokens\"", "10 floors"),
        ("level:80 goal:bonecrusher", "It cost 34,000 tokens before the remaster."),
    ] {
        let reply = club.ask("Ann", &format!("/plan {options} xp_per_floor:100k minutes:10")).await;
        Text::of(&reply).has(plan);
    }
    // Levels 99, 110 and 120 begin at 13,034,431, 38,737,661 and 104,273,167 XP.
    let plan = |options| format!("/plan {options} xp_per_floor:100k minutes:6");
    let chart = club.ask("Ann", &plan("xp:3,034,431 goal:120")).await.file.unwrap();
    let stages = "Level 99: 100 floors · 10 hours, Level 110: 358 floors · 36 hours and \
                  Level 120: 1,013 floors · 101 hours.";
    assert!(chart.description.unwrap().ends_with(stages));
    assert_eq!(club.ask("Ann", &plan("level:98 goal:99")).await.file, None);
    club.ok("Ann", "/plan level:99 goal:99").await.has("You are there already");
    assert_eq!(club.suggest("Ann", "/plan goal:cha", "goal").await, ["chaotic"]);
}

#[tokio::test]
async fn a_members_own_floors_come_before_the_estimate() {
    let club = Club::open().await;
    let plan = "/plan level:98 goal:99";
    club.ok("Ann", plan).await.has("XP is an estimate").has("9:00 is assumed");
    let floor = "/submit dungeoneering-remaster floor:49 size:large party:2";
    club.ok("Ann", &format!("{floor} total_xp:100k time:10:00")).await;
    club.ok("Ann", &format!("{floor} total_xp:140k")).await;
    club.ok("Ann", &format!("{floor} total_xp:10k")).await;
    club.ok("Ann", "/run withdraw run:3").await;
    club.ok("Bo", &format!("{floor} total_xp:300k")).await;
    club.floor("Bo Ann", "8:00").await;
    club.ok("Ann", plan)
        .await
        .has("11 floors · about 1.7 hours")
        // The estimate is (4,900 + 60 × e^4.9) × 9.8 = 126,982, and their mean is 120,000.
        .has("large · party of 2\nXP rises with floor and level, at 95% of the usual estimate")
        .has("from your 2 recorded floors")
        .has("9:00, from your 2 timed floors.");
    club.ok("Ann", &format!("{plan} size:small")).await.has("XP is an estimate");
    club.ok("Ann", &format!("{plan} xp_per_floor:1m minutes:6:30"))
        .await
        .has("2 floors · about 13 minutes");

    // A real screen, on which the estimate is within a few percent.
    let screen = "floor:20 size:large party:5 prestige:50 total_xp:58483";
    club.ok("Ann", &format!("/submit dungeoneering {screen}")).await;
    club.ok("Ann", plan).await.has("at 101% of the usual estimate, from your 1 recorded floor");
}

#[tokio::test]
async fn a_floor_that_equals_its_estimate_leaves_the_plan_as_it_was() {
    let (club, plan) = (Club::open().await, "/plan level:99 goal:120");
    club.ok("Ann", plan).await.has("428 floors").has("no floor boost");
    // 5,000 + 60 × e^4.95 is 13,470, and a large floor of five with every room pays 9.8 times that.
    // The last two were played at level 80, for 4,000 + 60 × e^4.
    for (who, floor) in [
        ("Ann", "floor:50 total_xp:132010"),
        ("Bo", "floor:50 base_xp:13470 bonus_rooms:360"),
        ("Cy", "floor:40 base_xp:7276 bonus_rooms:360"),
        ("Di", "floor:40 level:80 total_xp:71303"),
    ] {
        club.ok(who, &format!("/submit dungeoneering-remaster size:large party:5 {floor}")).await;
        club.ok(who, plan).await.has("428 floors").has("at 100% of the usual estimate");
    }
    // 9.8 becomes 12.8, and 428 × 9.8 / 12.8 is 327.7.
    club.ok("Ann", &format!("{plan} floor_boost:300")).await.has("328 floors").has("boost of 300%");
    club.refused("Ann", &format!("{plan} floor_boost:300 rules:classic")).await.has("remaster's");
}

#[tokio::test]
async fn a_classic_plan_says_whether_to_reset() {
    let club = Club::open().await;
    for (options, advice) in [
        ("done:40", "Reset now: every open floor is done."),
        ("done:39", "Don't reset yet: first do floor 40."),
        ("prestige:35", "Don't reset yet: first do floors 36 to 40."),
        ("rules:classic", "Reset now only if you have done floors 1 to 40."),
    ] {
        club.ok("Ann", &format!("/plan level:80 goal:99 {options}"))
            .await
            .has(advice)
            .has("before May 2026");
    }
    club.ok("Ann", "/plan level:80 goal:99").await.lacks("eset");
}

#[tokio::test]
async fn a_plan_that_cannot_be_made_names_the_cause() {
    let club = Club::open().await;
    for (options, cause) in [
        ("goal:99", "with level or xp"),
        ("goal:99 level:80 xp:5", "5 XP is level 1, not 80"),
        ("goal:121 level:80", "Add xp or tokens"),
        ("goal:pony level:80", "“pony” isn't a goal"),
        ("goal:99 level:80 prestige:41", "level 80 opens only 40 floors"),
        ("goal:99 level:80 prestige:30 rules:remaster", "no prestige"),
        ("goal:99 level:80 minutes:0", "takes some time"),
        ("goal:120 level:1 xp_per_floor:1", "more than 100,000 floors"),
    ] {
        club.refused("Ann", &format!("/plan {options}")).await.has(cause);
    }
}

#[tokio::test]
async fn a_time_that_was_probably_meant_as_minutes_sets_no_pace() {
    let club = Club::open().await;
    club.ok("Ann", "/floor time:4:33:00 theme:warped").await.has("For minutes, write 4:33");
    club.ok("Ann", "/floor time:20:00 theme:warped").await;
    club.ok("Ann", "/plan level:80 goal:99").await.has("20:00, from your 1 timed floor");
}
