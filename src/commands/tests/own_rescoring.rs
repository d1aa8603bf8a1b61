use super::{Club, Text};
use crate::commands::Outcome;

const BOARD: &str = "/leaderboard custom game:delve";

async fn played() -> Club {
    let club = Club::open().await;
    club.delve().await;
    club.delved("Ann", "gold=900 gems=3").await;
    club.delved("Bo", "gold=2000 gems=0").await;
    club.delved("Cy", "gold=1000 gems=2").await;
    club
}

#[tokio::test]
async fn a_new_formula_rescores_the_boards_and_open_events_but_not_results() {
    let club = played().await;
    club.ok("Mod", "/event create name:Old game:delve month:this").await;
    club.ok("Mod", "/event create name:New game:delve month:this").await;
    club.posts().await;
    club.set_time("2026-12-26 12:00");
    club.ok("Mod", "/event close name:Old").await;

    let edit = club.ok("Mod", "/game edit name:delve formula:gold + gems new_name:Deep").await;
    edit.has("Deep is changed").has("Rescored 3 runs");
    for line in ["/leaderboard custom game:deep", "/leaderboard event name:New"] {
        let rows = ["#1 Bo · 2,000", "#2 Cy · 1,002", "#3 Ann · 903"];
        assert_eq!(club.ok("Ann", line).await.rows(), rows);
    }
    club.ok("Mod", "/game edit name:deep formula:gems").await;
    club.ok("Mod", "/mod edit run:3 change:gold=1001 reason:typo").await;
    let results = club.ok("Ann", "/leaderboard event name:Old").await;
    assert_eq!(results.rows(), ["#1 Ann · 2,400", "#2 Cy · 2,001", "#3 Bo · 2,000"]);

    club.ok("Mod", "/game edit name:deep best:lowest").await;
    assert_eq!(club.ok("Ann", BOARD).await.rows(), ["#1 Bo · 0", "#2 Cy · 2", "#3 Ann · 3"]);
    club.ok("Mod", "/mod history")
        .await
        .has("edited a game")
        .has("It was Delve: gold + 500 * gems");
}

#[tokio::test]
async fn an_edit_says_first_how_many_runs_it_cannot_score() {
    let club = played().await;
    let (before, edit) = (club.ok("Ann", BOARD).await, "/game edit name:delve formula:gold / gems");
    let stale = club.ask("Mod", &format!("{edit} / 2")).await;
    let question = club.ask("Mod", edit).await;
    Text::of(&question).has("can't score 1 of 3 runs").has("Run 2: The formula divides by “gems”");
    assert_eq!(club.ok("Ann", BOARD).await, before);
    Text::expect(Outcome::Refused, &club.press("Mod", &stale, "Rescore anyway").await);

    Text::of(&club.press("Mod", &question, "Rescore anyway").await).has("It can't score 1");
    Text::of(&club.press("Mod", &question, "Rescore anyway").await).has("done already");
    assert_eq!(club.ok("Ann", BOARD).await.rows(), ["#1 Cy · 500", "#2 Ann · 300"]);
    club.ok("Mod", "/mod queue").await.has("Bo · no score").has("can't score it");
    club.ok("Bo", "/run show run:2").await.has("divides by").has("gold 2,000");
    club.ok("Bo", "/profile").await.has("Run 2");
    club.refused("Mod", "/mod approve run:2").await.has("divides by");

    club.ok("Mod", "/game edit name:delve formula:gold / max(gems, 1)").await;
    assert_eq!(club.ok("Ann", BOARD).await.rows()[0], "#1 Bo · 2,000");
    club.ok("Mod", "/mod queue").await.has("No run is waiting");
}

#[tokio::test]
async fn a_figure_that_is_in_use_cannot_be_lost() {
    let club = played().await;
    club.delved("Di", "gold=1 class=Elf").await;
    club.ok("Mod", "/mod void run:4 reason:x").await;
    let edit = |figures| format!("/game edit name:delve formula:gold figures:{figures}");
    for (figures, cause) in [
        ("gold, class: text", "gems is in 3 runs"),
        ("gold, gems: text, class: text", "as gems: number"),
        ("gold, gems", "class is in 1 run"),
    ] {
        club.refused("Mod", &edit(figures)).await.has(cause);
    }
    club.ok("Mod", "/board post game:delve where:won").await;
    club.ok("Mod", "/event create name:Dash game:delve month:this rank_by:time").await;
    club.refused("Mod", &edit("gold, gems, class: text, time: time"))
        .await
        .has("break a live board");
    club.refused("Mod", &edit("gold, gems, class: text, won: yes/no")).await.has("break Dash");
    club.delved("Di", "gold=1 won=yes").await.has("1,001");

    club.ok("Mod", &edit("depth, gold, gems, class: text, won: yes/no, time: time")).await;
    club.delved("Di", "gold=5 depth=9").await.has("Di · 5");
    club.ok("Ann", "/run show run:1").await.has("gems 3");
}

#[tokio::test]
async fn a_long_rescoring_goes_on_in_the_background_and_takes_a_second_edit() {
    let club = Club::open().await;
    club.delve().await;
    let rows: String =
        (1..=2_600).map(|row| format!("P{},{row},{}\n", row % 50, row % 7)).collect();
    let sheet = club.file(format!("player,gold,gems\n{rows}"));
    club.ok("Mod", &format!("/mod import file:{sheet} game:delve")).await.has("2,600");
    // Every seventh run has no gems.
    let question = club.ok("Mod", "/game edit name:delve formula:gold / gems").await;
    question.has("can't score 371 of 2,600 runs");

    club.ok("Mod", "/game edit name:delve formula:gems").await.has("Rescoring 2,600 runs");
    club.ok("Mod", "/game edit name:delve formula:10000 - gold").await.has("Rescoring");
    club.delved("Ann", "gold=2.5").await;
    club.posts().await;
    let mut expected: Vec<_> =
        (1..=50).map(|row| (f64::from(row), format!("P{}", row % 50))).collect();
    expected.insert(2, (2.5, "Ann".to_owned()));
    let row = |(rank, (gold, name)): (i32, &(f64, String))| {
        format!("#{rank} {name} · 9,{}", 1_000.0 - gold)
    };
    let expected: Vec<String> = (1..).zip(&expected).map(row).collect();
    for (page, rows) in (1..).zip(expected.chunks(10)) {
        assert_eq!(club.ok("Ann", &format!("{BOARD} page:{page}")).await.rows(), rows);
    }
}

#[tokio::test]
async fn a_figure_stays_while_an_event_or_a_prepared_round_names_it() {
    for (round, rule) in [
        ("Cup #1", "/event edit name:Cup #1 where:bombs>0"),
        ("Cup #1", "/event goal name:Cup #1 goal:bombs>0 points:1"),
        ("Cup #3", "/event edit name:Cup #3 where:bombs>0"),
        ("Cup #3", "/event edit name:Cup #3 rank_by:bombs"),
    ] {
        let club = Club::open().await;
        club.ok("Mod", "/game create name:Mine figures:gold, bombs formula:gold").await;
        club.ok("Mod", "/event create name:Cup game:mine repeat:weekly").await;
        club.ok("Mod", rule).await;
        let edit = club.refused("Mod", "/game edit name:mine figures:gold").await;
        edit.has(&format!("That would break {round}")).has("bombs");
    }
}
