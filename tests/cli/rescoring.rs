//! A formula that changes under a stored database.
//!
//! The boards are built while runs score 100 a level and 50 an item. The two figures then change
//! places in the stored runs, which is what a formula of 50 a level and 100 an item would do.

use crate::harness::Site;

/// Each player has 150 runs, of which the best has these levels and items.
const BESTS: [(&str, i64, i64); 3] = [("Ann", 900, 0), ("Bo", 500, 500), ("Cy", 150, 900)];
const BOARDS: [&str; 2] = ["/leaderboard rogue", "/leaderboard event name:Cup"];

async fn under_a_changed_formula() -> Site {
    let site = Site::new().await;
    let mut sheet = "player,game,date,levels,items,enemies,minutes,difficulty\n".to_owned();
    for (player, levels, items) in BESTS {
        for fewer in 0..150 {
            sheet += &format!("{player},rogue,2020-01-01,{},{items},0,0,1\n", levels - fewer);
        }
    }
    site.write("runs.csv", sheet);
    site.verb(&["import", "--server", "1", "runs.csv"]).await.succeeds();
    let event = "/event create name:Cup game:rogue start:2020-01-01 end:2099-01-01";
    site.console(&[event, "/event close name:Cup"]).await.succeeds().says("#1 Ann · 90,100");
    let swap = "UPDATE runs SET answers =
        replace(replace(replace(answers, 'items', 'swapped'), 'levels', 'items'), 'swapped', 'levels')";
    site.database.execute(swap).await;
    site
}

async fn rows(site: &Site, board: &str) -> Vec<String> {
    let shown = site.console(&["as Ann", board]).await.succeeds().out;
    let rows: Vec<_> =
        shown.lines().filter(|line| line.starts_with('#')).map(str::to_owned).collect();
    // Anything before them is an edit of the event's results.
    rows[rows.len() - BESTS.len()..].to_vec()
}

#[tokio::test]
async fn a_run_leaves_the_boards_by_the_key_that_it_was_stored_under() {
    let site = under_a_changed_formula().await;
    site.console(&["/mod void run:1 reason:x"]).await.succeeds();
    for board in BOARDS {
        assert_eq!(
            rows(&site, board).await,
            ["#1 Ann · 90,000", "#2 Bo · 75,100", "#3 Cy · 60,100"]
        );
    }
    let wrong = "SELECT COUNT(*) FROM tallies WHERE players < 0";
    assert_eq!(site.database.number(wrong).await, 0);
}

#[tokio::test]
async fn a_higher_revision_rescores_every_run_and_board() {
    let site = under_a_changed_formula().await;
    site.database.execute("UPDATE runs SET revision = revision - 1").await;
    for board in BOARDS {
        assert_eq!(
            rows(&site, board).await,
            ["#1 Cy · 97,600", "#2 Bo · 75,100", "#3 Ann · 45,100"]
        );
    }
    site.console(&["/mod void run:301 reason:x"]).await.succeeds().says("Run 302 · 97,550 · #1");
    let number = async |sql| site.database.number(sql).await;
    assert_eq!(number("SELECT COUNT(*) FROM entries").await, 2 * 449);
    assert_eq!(number("SELECT COUNT(*) FROM runs WHERE revision = 0").await, 0);
    assert_eq!(number("SELECT score FROM runs WHERE number = 1").await, 45_100_000_000);
}

#[tokio::test]
async fn a_run_that_the_new_rules_cannot_score_waits_for_a_moderator() {
    let site = under_a_changed_formula().await;
    site.database.execute("UPDATE runs SET revision = 0, answers = '{}' WHERE number = 1").await;
    site.console(&["/mod queue"]).await.succeeds().says("Run 1 ").says("new rules can't score it");
    site.console(&["/mod reject run:1 reason:x"]).await.succeeds();
}
