//! `runeboard console`, and what every verb does with its settings.

use std::fs;

use crate::harness::Site;
use crate::shell::{ROGUE, Ran, morgue};

#[tokio::test]
async fn the_same_line_in_two_sittings_is_two_runs() {
    let site = Site::new().await;
    let submit = format!("/submit {ROGUE}");
    site.console(&["--as", "Ada", &submit]).await.succeeds().says("Run 1").says("2,788");
    site.console(&["--as", "ADA", &submit, &submit]).await.succeeds().says("Run 3");
    assert_eq!(site.database.number("SELECT COUNT(*) FROM players").await, 1);
}

#[tokio::test]
async fn a_command_works_without_quotes() {
    let line = format!("/score {ROGUE}");
    Site::new().await.console(&line.split(' ').collect::<Vec<_>>()).await.succeeds().says("2,788");
}

#[tokio::test]
async fn a_refusal_fails_the_whole_but_later_lines_still_run() {
    let site = Site::new().await;
    for (line, advice) in [
        ("/scroe", "/score"),
        ("/score rogue levels:5", "items"),
        ("/run show run:7", "7"),
        ("press Next", "no button"),
        ("as", "Name a player"),
    ] {
        site.console(&[line, &format!("/score {ROGUE}")]).await.fails().says(advice).says("2,788");
    }
}

#[tokio::test]
async fn piped_lines_switch_players_and_press_buttons() {
    let site = Site::new().await;
    let submissions = (1..=11).map(|levels| {
        let options = "items:0 enemies:0 minutes:0 difficulty:1";
        format!("as Player {levels}\r\n/submit rogue levels:{levels} {options}\n")
    });
    let script = submissions.collect::<String>() + "\n# paging\nleaderboard rogue\npress next\n";
    let ran = Ran::of(site.command().arg("console"), &script).await.succeeds().says("[Next]");
    let (_, second_page) = ran.out.split_once("[Next]").unwrap();
    assert!(second_page.contains("#11") && second_page.contains("[Previous]"), "{second_page}");
}

#[tokio::test]
async fn a_live_board_is_shown_only_when_it_changes() {
    let site = Site::new().await;
    let submit = format!("/submit {ROGUE}");
    site.console(&["/board post game:rogue"]).await.succeeds().says("Live board posted");
    site.console(&[&submit]).await.succeeds().says("Live board edited");
    let worse = site.console(&[&submit.replace("levels:5", "levels:4")]).await.succeeds();
    assert!(!worse.out.contains("Live board"), "{}", worse.out);
}

#[tokio::test]
async fn a_review_card_has_buttons_that_work() {
    let site = Site::new().await;
    let submit = format!("/submit {ROGUE}");
    let lines = ["/setup review:all review_channel:#mods", &submit, "as Mod", "press Approve"];
    site.console(&lines).await.succeeds().says("Review card posted");
    site.console(&["/leaderboard rogue"]).await.succeeds().says("2,788");
}

#[tokio::test]
async fn files_go_in_by_path_and_come_out_beside_what_is_there() {
    let site = Site::new().await;
    let submit = format!("/submit morgue file:{}", morgue("death.txt"));
    site.console(&[&submit]).await.succeeds().says("Run 1");
    let show = async || {
        let shown = site.console(&["/run show run:1"]).await.succeeds().out;
        shown.lines().find_map(|line| line.strip_prefix("Saved ")).expect(&shown).to_owned()
    };
    let first = show().await;
    assert_eq!(fs::read(site.path(&first)).unwrap(), fs::read(morgue("death.txt")).unwrap());
    site.write(&first, "mine");
    assert_ne!(show().await, first);
    assert_eq!(fs::read_to_string(site.path(&first)).unwrap(), "mine");
}

#[tokio::test]
async fn settings_come_from_an_env_file() {
    let site = Site::new().await;
    site.write(".env", "DATABASE_URL=sqlite://elsewhere.db\n");
    Ran::of(site.command().env_remove("DATABASE_URL").arg("console"), "/help").await.succeeds();
    assert!(site.path("elsewhere.db").exists());
}

#[tokio::test]
async fn a_malformed_env_file_is_named_but_not_repeated() {
    let site = Site::new().await;
    site.write(".env", "DISCORD_TOKEN=\"hunter2\n");
    for verb in [&[][..], &["console", "/help"]] {
        assert!(!site.verb(verb).await.complains(".env").err.contains("hunter2"));
    }
}

#[tokio::test]
async fn output_that_nobody_reads_ends_quietly() {
    let site = Site::new().await;
    site.console(&[&format!("/submit {ROGUE}")]).await.succeeds();
    let logfile = morgue("logfile.txt");
    for verb in [&["console", "/help"][..], &["inspect", &logfile], &["export", "--server", "1"]] {
        let (reader, unread) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = site.command();
        command.args(verb).stdout(unread).stderr(std::process::Stdio::piped());
        let output = command.spawn().unwrap().wait_with_output().await.unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{verb:?}");
        assert!(output.status.success(), "{verb:?}");
    }
}

#[tokio::test]
async fn health_says_what_it_needs() {
    Site::new().await.verb(&["health"]).await.complains("RUNEBOARD_METRICS_ADDR");
}
