//! `runeboard inspect`.

use serde_json::Value;

use crate::harness::{Database, Site};
use crate::shell::{Ran, morgue};

fn objects(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[tokio::test]
async fn each_game_is_an_object_with_the_promised_fields() {
    let site = Site::on(Database::sqlite()).await;
    let (death, unfinished) = (morgue("death.txt"), morgue("in-progress.txt"));
    let games = objects(&site.verb(&["inspect", &death, &unfinished]).await.succeeds());
    let promised = "file version name species background level turns seconds runes gems outcome \
                    score mode wizard check";
    for field in promised.split(' ') {
        assert!(!games[0][field].is_null(), "{field} is not in {}", games[0]);
    }
    assert_eq!([&games[0]["outcome"], &games[0]["check"]], ["died", "consistent"]);
    assert_eq!([&games[1]["outcome"], &games[1]["check"]], ["in-progress", "unchecked"]);
    assert_eq!(games[1].get("score"), Some(&Value::Null));
}

#[tokio::test]
async fn what_cannot_be_read_is_reported_and_the_rest_still_is() {
    let site = Site::on(Database::sqlite()).await;
    site.write("empty.txt", "");
    let logfile = morgue("logfile.txt");
    let found =
        objects(&site.verb(&["inspect", "empty.txt", "absent", ".", &logfile]).await.fails());
    let (unreadable, games) = found.split_at(3);
    for (object, file) in unreadable.iter().zip(["empty.txt", "absent", "."]) {
        assert!(object["file"] == file && object["error"].is_string(), "{object}");
    }
    assert_eq!(games.len(), std::fs::read_to_string(logfile).unwrap().lines().count());
    assert!(games.iter().all(|game| game["check"] == "consistent"));
}
