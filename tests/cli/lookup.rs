use serde_json::{Value, json};

use crate::gameserver::death;
use crate::harness::Site;

#[tokio::test]
async fn a_lookup_prints_text_or_json() {
    let site = Site::new().await;
    let won = death("Ann", 2).replace("ktyp=mon:killer=Sigmund", "ktyp=winning:urune=3");
    site.write("logfile", death("Ann", 1) + &won + &death("Bo", 3));
    site.verb(&["archive", "add", "--source", "cao", "logfile"]).await.succeeds();
    site.verb(&["lookup", "* killer=sigmund"]).await.succeeds().says("Game 1 of 2");
    site.verb(&["lookup", "* kiler=rat"]).await.fails().complains("Did you mean killer?");

    let ask = async |query| -> Value {
        let printed = site.verb(&["lookup", "--json", query]).await.succeeds().out;
        let mut answer: Value = serde_json::from_str(&printed).unwrap();
        let coverage = answer.as_object_mut().unwrap().remove("coverage");
        assert_eq!(coverage, Some(json!("Covers files from cao loaded by hand.")));
        answer
    };
    let game = &ask("ann won").await["game"];
    assert_eq!(
        ["name", "char", "ktyp", "dur", "end", "god"].map(|field| game[field].clone()),
        [
            json!("Ann"),
            json!("MiFi"),
            json!("winning"),
            json!(600),
            json!("2026-02-01T02:10:00Z"),
            json!(null)
        ]
    );
    assert_eq!(ask("* x=avg(urune),cdist(name)").await, json!({"count": 3, "values": [1, 2]}));
    assert_eq!(ask("* / won").await, json!({"count": 3, "matching": 1}));
    let groups = json!([{"key": "Ann", "count": 2, "matching": 1}, {"key": "Bo", "count": 1, "matching": 0}]);
    assert_eq!(ask("* s=name / won").await, json!({"count": 3, "groups": groups}));
}

#[tokio::test]
async fn the_demo_has_games_and_leaves_the_real_database_alone() {
    let site = Site::new().await;
    let counted = site.verb(&["lookup", "--demo", "--json", "* / won"]).await.succeeds().out;
    assert_eq!(serde_json::from_str::<Value>(&counted).unwrap()["count"], 20_000);
    site.verb(&["lookup", "*"]).await.succeeds().says("No games match");
}
