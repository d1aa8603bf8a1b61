//! The app on someone's own account.

use crate::gameserver::{death, win};
use crate::harness::Site;
use crate::standin::{Member, server};
use crate::{MORGUE, rogue};

const STRANGE: u64 = server(1);
const SCORE: &str = "/score rogue levels:5 items:20 enemies:50 minutes:120 difficulty:3";

fn visitor(site: &Site, name: &str) -> Member {
    site.discord.world().commands.strangers.insert(STRANGE);
    site.discord.member(name).with_own_copy().in_server(STRANGE)
}

#[tokio::test]
async fn a_server_that_has_not_installed_it_gets_answers_and_no_data() {
    let (site, _bot) = Site::running().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    let ada = visitor(&site, "Ada").manager();
    ada.run(SCORE).await.says("2,788");
    let author = site.discord.member("Bo").attach("morgue.txt", MORGUE);
    ada.run_on_message("Score this run", &author, "").await.says("Kobold Berserker");
    let help = ada.run("/help").await;
    help.says("/score").omits("/submit").omits("/setup");
    ada.pick(&help, "More about…", &["Privacy"]).await.says("/privacy forget");
    ada.run("/score custom game:delve").await.says("has added the bot");

    let rows = format!("SELECT COUNT(*) FROM servers WHERE server_id = {STRANGE}");
    assert_eq!(site.database.number(&rows).await, 0);
    let world = site.discord.world();
    assert!(world.calls.iter().all(|call| !call.path.contains(&STRANGE.to_string())));
}

#[tokio::test]
async fn look_ups_there_see_the_public_games_and_no_servers_runs() {
    let site = Site::new().await;
    let log = death("Ann", 1) + &win("Ann", 2);
    std::fs::write(site.directory.path().join("logfile"), log).unwrap();
    let add = ["archive", "add", "--source", "cao", "logfile"];
    assert!(site.command().args(add).output().await.unwrap().status.success());
    let _bot = site.start().await;
    let at_home = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    at_home.run("/submit morgue file:morgue.txt").await.says("Run 1");

    let ada = visitor(&site, "Ada");
    assert!(ada.run("/lookup query:here").await.says("no runs of its own").private);
    ada.run("/lookup query:.").await.says("/iam").omits("quokka");
    ada.run("/stats player:Bo").await.says("has added the bot");
    assert_eq!(ada.complete("/iam name:an").await.choices(), ["Ann"]);
    ada.run("/iam name:Ann").await;
    ada.run("/stats").await.says("1 win").says("2 games");
    ada.run("/privacy export").await.says("Ann");
    let latest = ada.run("/lookup query:.").await;
    ada.press(latest.says("2,130,000"), "What if").await.says("49,999").omits("#1");
    let latest = ada.run("/lookup query:.").await;
    assert_eq!(ada.press(&latest, "Next").await.says("Sigmund").id, latest.id);
    ada.in_direct_message().run("/lookup query:* won").await.says("Ann");
    assert_eq!(site.database.number("SELECT COUNT(*) FROM servers").await, 1);
}

#[tokio::test]
async fn privacy_there_speaks_for_every_server() {
    let (site, _bot) = Site::running().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    let ada = visitor(&site, "Ada");
    let question = ada.run("/privacy forget").await;
    assert!(question.says("in 1 server").private);
    ada.press(&question, "Erase").await.says("every server");
    assert_eq!(site.stored_runs().await, 0);
}

#[tokio::test]
async fn an_application_that_does_not_allow_accounts_still_works_in_servers() {
    let site = Site::new().await;
    site.discord.world().commands.for_accounts = false;
    let bot = site.start().await;
    bot.logs("tick User Install").await;
    site.discord.member("Ada").run(SCORE).await.says("2,788");
    site.discord
        .member("Ada")
        .in_direct_message()
        .run("/plan goal:99 level:80")
        .await
        .says("floors");

    site.discord.world().commands.for_accounts = true;
    visitor(&site, "Ada").run(SCORE).await.says("2,788");
}
