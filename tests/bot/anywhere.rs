//! The app on someone's own account.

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
