//! `runeboard archive`.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::gameserver::{Logs, death, milestone};
use crate::harness::Site;

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[tokio::test]
async fn plain_and_gzipped_files_are_added_once_for_each_source() {
    let site = Site::new().await;
    let games: Vec<String> = Logs::new(1, 34, 300).collect();
    let sprint = milestone("Ann", 2, 5).replace("lv=0.1", "lv=0.1-sprint.1");
    site.write("first", games[..200].concat() + &sprint + "junk\n" + death("Ann", 2).trim_end());
    site.write(
        "both.gz",
        [gzipped(&games[..250].concat()), gzipped(&games[250..].concat())].concat(),
    );

    site.verb(&["archive", "add", "--source", "CAO", "first", "both.gz"])
        .await
        .succeeds()
        .says("first: 201 games added, 0 already there, 1 left out, 1 bad line.")
        .says("both.gz: 100 games added, 200 already there, 0 left out, 0 bad lines.");
    site.verb(&["archive", "add", "--source", "home", "both.gz"]).await.says("300 games added");
    site.verb(&["archive", "status"])
        .await
        .succeeds()
        .says("cao: not followed, last read 20")
        .says("201 games, 1 bad line")
        .says("601 games in all.");
}

#[tokio::test]
async fn a_download_that_was_cut_short_fails_and_the_whole_one_adds_the_rest() {
    let site = Site::new().await;
    let whole = gzipped(&Logs::new(1, 34, 1_000).collect::<String>());
    site.write("log.gz", &whole[..whole.len() / 2]);
    let add = ["archive", "add", "--source", "cao", "log.gz"];
    site.verb(&add).await.complains("can't add log.gz");
    site.write("log.gz", whole);
    site.verb(&add).await.succeeds().says("0 bad lines");
    site.verb(&["archive", "status"]).await.says("1,000 games in all");
}

#[tokio::test]
async fn a_file_without_games_is_refused_and_makes_no_source() {
    let site = Site::new().await;
    site.write("page", "<html>Not found</html>");
    site.verb(&["archive", "add", "--source", "cao", "page"])
        .await
        .complains("no finished DCSS game");
    site.verb(&["archive", "add", "--source", "cao", "absent"]).await.complains("can't add absent");
    assert!(
        site.verb(&["archive", "add", "--source", "a b", "page"]).await.err.contains("letters")
    );
    site.verb(&["archive", "status"]).await.succeeds().says("The archive is empty");
}

#[tokio::test]
async fn a_forgotten_name_is_gone_from_every_source_for_good() {
    let site = Site::new().await;
    site.write("log", death("Ann", 1) + &death("ANN", 2) + &death("Bo", 1));
    for source in ["cao", "cdi"] {
        site.verb(&["archive", "add", "--source", source, "log"]).await.succeeds();
    }
    site.verb(&["archive", "forget", "aNN"]).await.succeeds().says("Deleted 4 games");
    site.verb(&["archive", "add", "--source", "cao", "log"])
        .await
        .says("0 games added, 1 already there, 2 left out");
    assert_eq!(site.archive().number("SELECT COUNT(*) FROM terms WHERE folded = 'ann'").await, 0);
    assert_eq!(site.archive().number("SELECT COUNT(*) FROM games").await, 2);
}

#[tokio::test]
async fn milestones_are_told_by_their_lines_and_are_exported_and_forgotten_with_games() {
    let site = Site::new().await;
    let sprint = milestone("Ann", 2, 5)
        .replace("type=", "lv=0.1-sprint.1:type=")
        .replacen(":lv=0.1:", ":", 1);
    site.write("first", gzipped(&(milestone("Ann", 1, 10) + &milestone("Bo", 1, 20) + &sprint)));
    site.write("second", death("Ann", 1));
    site.write("alone", milestone("Cy", 1, 30));
    let add = ["archive", "add", "--source", "cao", "first", "second"];
    let added = site.verb(&add).await.succeeds();
    added
        .says("first: 2 milestones added, 0 already there, 1 left out")
        .says("second: 1 game added");
    site.verb(&add).await.succeeds().says("first: 0 games added, 2 already there");

    site.verb(&["archive", "export", "out"]).await.succeeds().says("Wrote 1 game and 2 milestones");
    site.verb(&["archive", "export", "out"]).await.complains("exists already");
    site.verb(&["archive", "forget", "ann"]).await.succeeds().says("1 game and 1 milestone of ann");
    site.verb(&["archive", "export", "later"]).await.succeeds().says("0 games and 1 milestone");

    site.verb(&["archive", "add", "--source", "cdi", "alone"]).await.succeeds();
    site.console(&["/pace name:Cy score:2m"]).await.succeeds().says("turn 30");
}

#[tokio::test]
async fn two_processes_and_lost_column_files_lose_and_double_no_game() {
    let site = Site::new().await;
    let log = Vec::from_iter((0..5_000).map(|game| death("Ann", game)));
    site.write("early", log[..4_500].concat());
    site.write("late", log[500..].concat());
    site.verb(&["archive", "add", "--source", "cao", "early"]).await.succeeds();
    let [cao, cdi] = ["cao", "cdi"].map(|source| ["archive", "add", "--source", source, "late"]);
    let (one, other) = tokio::join!(site.verb(&cao), site.verb(&cdi));
    one.succeeds().says("500 games added");
    other.succeeds().says("4,500 games added");
    assert_eq!(site.answer("* xl=3").await["count"], 9_500);

    // A file where the folder should be, so that none can be made.
    site.write("blocked", "");
    let mut lookup = site.command();
    lookup.env("RUNEBOARD_COLUMNS", site.path("blocked")).args(["lookup", "* s=src"]);
    let answer = String::from_utf8(lookup.output().await.unwrap().stdout).unwrap();
    assert!(answer.contains("cao · 5,000") && answer.contains("cdi · 4,500"), "{answer}");
}
