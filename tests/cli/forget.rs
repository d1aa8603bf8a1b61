//! `runeboard forget`.

use crate::harness::{Database, Site};
use crate::standin::server;

const SUBMIT: &str = "/submit rogue levels:1 items:0 enemies:0 minutes:0 difficulty:1";

#[tokio::test]
async fn the_operator_erases_a_user_from_every_server_beside_a_running_bot() {
    let (site, _bot) = Site::running().await;
    let members = [0, 1].map(|nth| site.discord.member("Zed").with_id(42).in_server(server(nth)));
    for zed in &members {
        zed.run(SUBMIT).await;
    }
    site.discord.member("Bo").run(SUBMIT).await;
    site.verb(&["forget", "--user", "42"]).await.succeeds().says("2 runs from 2 servers");
    site.discord.member("Bo").run("/leaderboard rogue").await.says("Bo").omits("Zed");
    assert_eq!(site.runs().await, 1);
    site.verb(&["forget", "--user", "42"]).await.succeeds().says("No server holds");
}

#[tokio::test]
async fn nothing_erased_can_be_read_in_sqlites_files() {
    let site = Site::on(Database::sqlite()).await;
    let _bot = site.start().await;
    let secrets = ["Zebediah", "a-private-note", "a-private-proof"];
    let readable = || {
        let path = site.database.url.strip_prefix("sqlite://").unwrap();
        let files = ["", "-wal"].map(|suffix| std::fs::read(format!("{path}{suffix}")).unwrap());
        let text = String::from_utf8_lossy(&files.concat()).into_owned();
        secrets.map(|secret| text.contains(secret))
    };
    let zed = site.discord.member(secrets[0]).attach("proof.txt", secrets[2].repeat(1_000));
    zed.run(&format!("{SUBMIT} note:{} proof:proof.txt", secrets[1])).await;
    assert_eq!(readable(), [true; 3]);
    let question = zed.run("/privacy forget").await;
    zed.press(&question, "Erase").await.says("Erased");
    assert_eq!(readable(), [false; 3]);
}
