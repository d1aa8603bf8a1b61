use super::{Club, titles};

async fn cup() -> Club {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue end:7d").await;
    club
}

#[tokio::test]
async fn awards_add_up_and_amend_the_results() {
    let club = cup().await;
    let award = |player: &str, points: i64| {
        format!("/event award name:Cup player:{player} points:{points} reason:a secret")
    };
    club.refused("Mod", &award("Ann", 1)).await.has("/event goal");
    club.ok("Mod", "/event goal name:Cup goal:levels>=5 points:5").await;
    club.rogue("Ann", 5).await;
    club.rogue("Bo", 1).await;
    club.refused("Mod", &award("Mod", 1)).await.has("Manage Server");
    club.ok("Mod", &award("Bo", 4)).await;
    club.ok("Mod", &award("Bo", -1)).await.has("Bo now has 3 points from awards in Cup");
    club.ok("Mod", &award("Cy", 1)).await;
    let results = club.posts_at("2027-01-02").await;
    assert_eq!(results[0].rows(), ["#1 Ann · 5 points", "#2 Bo · 3 points", "#3 Cy · 1 point"]);
    club.ok("Mod", &award("Bo", 3)).await;
    let amended = club.only_post().await;
    amended.has("#1 Bo · 6 points").has("+6 awarded").has("Mod awarded Bo: 3 points in Cup");
    amended.lacks("a secret");
}

#[tokio::test]
async fn an_exclusion_touches_one_event_and_survives_an_edit() {
    let club = cup().await;
    club.ok("Mod", "/event create name:Other game:rogue end:7d where:levels>1").await;
    club.rogue("Ann", 9).await;
    club.rogue("Ann", 1).await;
    let exclude = "/event exclude name:Cup run:1 reason:wrong build";
    club.ok("Mod", exclude).await.has("Run 1 is out of Cup");
    club.refused("Mod", exclude).await.has("excluded already");
    club.refused("Mod", "/event exclude name:Other run:2 reason:x").await.has("isn't in Other");
    club.ok("Mod", "/event edit name:Cup end:9d").await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 200"]);
    assert_eq!(club.rows_of("Other").await, ["#1 Ann · 1,000"]);
    assert_eq!(club.ok("Bo", "/leaderboard rogue").await.rows(), ["#1 Ann · 1,000"]);
    club.posts_at("2027-02-01").await;
    club.ok("Mod", &format!("{exclude} undo:true")).await;
    club.standings("Bo", "Cup").await.has("#1 Ann · 1,000").has("readmitted Run 1 (Ann)");
}

#[tokio::test]
async fn an_event_names_the_runs_that_it_waits_for_and_they_are_ruled_on_together() {
    let club = cup().await;
    club.ok("Mod", "/event edit name:Cup where:levels>1").await;
    club.ok("Admin", "/setup review:all").await;
    for (levels, name) in (1..).zip(["Ann", "Bo", "Cy", "Di", "Ed", "Mod", "Flo"]) {
        club.rogue(name, levels).await;
    }
    assert!(club.posts_at("2027-01-02").await.is_empty());
    club.standings("Ann", "Cup").await.has("Runs 2, 3, 4, 5, 6, 7.");
    club.ok("Ann", "/events").await.has("Waiting for results");
    club.ok("Mod", "/mod reject run:#2, 4 reason:no proof").await.has("Rejected 2 runs");
    club.refused("Mod", "/mod approve run:20-30").await.has("No run among");
    let ruled = club.ok("Mod", "/mod approve run:2 - 6").await;
    ruled.has("Approved 2 runs").has("Run 6: To approve your own run").has("waiting: 3 runs");
    club.standings("Ann", "Cup").await.has("Runs 6, 7.");
    club.ok("Admin", "/mod approve run:all").await.has("Approved 3 runs").has("queue is empty");
    let posts = club.posts_at("2027-01-02").await;
    assert_eq!((titles(&posts), posts[0].rows().len()), (vec!["Results of Cup"], 4));
}

#[tokio::test]
async fn a_comma_between_hundreds_parts_two_runs() {
    let club = Club::open().await;
    let rows = (1..=102).map(|levels| format!("P{levels},pending,{levels},0,0,0,1\n"));
    let header = "player,status,levels,items,enemies,minutes,difficulty\n".to_owned();
    let sheet = club.file(header + &rows.collect::<String>());
    club.ok("Admin", &format!("/mod import file:{sheet}")).await;
    club.ok("Mod", "/mod approve run:101,102").await.has("Approved 2 runs");
}

#[tokio::test]
async fn an_events_export_has_ranks_and_only_its_games_columns() {
    let club = cup().await;
    club.ok("Mod", "/event goal name:Cup goal:levels>=5 points:5 label:=Deep").await;
    for (name, levels) in [("Ann", 1), ("Bo", 5), ("Ann", 2)] {
        club.rogue(name, levels).await;
    }
    club.ok("Mod", "/event award name:Cup player:Cy points:1 reason:style").await;
    let runs = club.exported("event:Cup").await;
    assert!(runs[0].contains("levels") && !runs[0].contains("runes"), "{}", runs[0]);
    for (line, ending) in runs.iter().zip([",rank,event_points", ",,", ",1,5", ",3,0"]) {
        assert!(line.ends_with(ending), "{line}");
    }
    let elsewhere = club.elsewhere(Some(crate::commands::tests::ABROAD));
    elsewhere.ok("Admin", &format!("/mod import file:{}", club.file(runs.join("\n")))).await;
    let board = elsewhere.ok("Ann", "/leaderboard rogue").await;
    assert_eq!(board.rows(), ["#1 Bo · 600", "#2 Ann · 300"]);

    let standings = club.exported("event:Cup standings:true").await;
    assert_eq!(standings[0], "rank,player,player_id,run,score,points,awarded,'=Deep");
    for (line, ending) in standings[1..].iter().zip([",2,600,5,0,5", ",,,1,1,0", ",3,300,0,0,0"]) {
        assert!(line.ends_with(ending), "{line}");
    }
}

#[tokio::test]
async fn an_award_must_name_its_round_while_two_are_open() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Week game:dcss template:cosplay repeat:weekly").await;
    club.posts_at("2027-01-01 18:00").await;
    let award = |name| format!("/event award name:{name} player:Ann points:5 reason:a conduct");
    club.refused("Mod", &award("Week")).await.has("could be Week #1 or Week #2");
    club.ok("Mod", &award("Week #1")).await.has("in Week #1");
    club.posts_at("2027-01-03").await;
    club.ok("Mod", &award("Week")).await.has("in Week #2");
}
