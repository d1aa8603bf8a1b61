//! A server's first days with the bot.

use crate::harness::Site;
use crate::rogue;
use crate::standin::server;

#[tokio::test]
async fn submit_rank_what_if_void_and_restart() {
    let (site, mut bot) = Site::running().await;
    let [ada, bo] = ["Ada", "Bo"].map(|name| site.discord.member(name));
    let moderator = site.discord.member("Mod").moderator();

    let first = ada.run("/submit dcss won:true runes:15 turns:50k score:29,388,437").await;
    assert!(!first.says("Run 1").says("29,388,437").says("#1").private);
    bo.run("/submit dcss won:true runes:3 turns:60k xp:400k").await.says("Run 2").says("#2");
    bo.run("/submit dcss won:true runes:15 turns:45k score:32,513,305").await.says("#1");

    let board = ada.run("/leaderboard dcss").await;
    assert!(!board.private);
    assert!(board.text().find("Bo").unwrap() < board.text().find("Ada").unwrap());

    let what_if = ada.run("/whatif dcss turns:45k 40k").await;
    what_if.says("32,513,305").says("+3,124,868").says("36,419,371").says("+7,030,934");
    assert!(what_if.files[0].bytes.starts_with(b"\x89PNG"));
    assert!(what_if.files[0].description.is_some());

    assert!(ada.run("/mod void run:3 reason:Envy").await.private);
    ada.run("/leaderboard dcss").await.says("32,513,305");
    assert!(moderator.run("/mod void run:3 reason:A typing mistake").await.private);

    bot.stop().await;
    let _bot = site.start().await;
    let board = ada.run("/leaderboard dcss").await;
    board.omits("32,513,305");
    assert!(board.text().find("Ada").unwrap() < board.text().find("Bo").unwrap());
    moderator.run("/mod history run:3").await.says("A typing mistake");
}

#[tokio::test]
async fn paging_buttons_work_after_a_restart() {
    let (site, mut bot) = Site::running().await;
    for levels in 10..22 {
        site.discord.member(&format!("Player{levels}")).run(&rogue(levels)).await;
    }
    let last = site.discord.member("Player10");
    let board = last.run("/leaderboard rogue").await;
    board.says("Player21").omits("Player11");

    bot.kill().await;
    let _bot = site.start().await;
    let second = last.press(&board, "Next").await;
    assert_eq!(second.says("Player11").omits("Player21").id, board.id);
    last.press(&second, "Previous").await.says("Player21");
    last.press(&board, "Me").await.says("Player11");
}

#[tokio::test]
async fn one_server_sees_nothing_of_another() {
    let (site, _bot) = Site::running().await;
    site.discord.member("Ada").run(&rogue(77)).await.says("7,800");

    let outsider = site.discord.member("Eve").manager().in_server(server(1));
    outsider.run("/leaderboard rogue").await.omits("Ada");
    assert!(outsider.run("/run show run:1").await.omits("7,800").private);
    assert!(outsider.complete("/run show run:").await.choices().is_empty());
    outsider.run("/mod void run:1 reason:Spite").await;
    site.discord.member("Ada").run("/leaderboard rogue").await.says("7,800");
}

#[tokio::test]
async fn scoring_is_private_on_request_and_works_in_a_direct_message() {
    let (site, _bot) = Site::running().await;
    let score = "/score rogue levels:5 items:20 enemies:50 minutes:120 difficulty:3";
    let ada = site.discord.member("Ada");
    assert!(!ada.run(score).await.says("2,788").private);
    assert!(ada.run(&format!("{score} private:true")).await.private);

    let alone = ada.in_direct_message();
    alone.run(score).await.says("2,788");
    assert!(site.discord.world().commands.shown(None, false).all(|it| it["name"] != "submit"));
    assert_eq!(site.stored_runs().await, 0);
}

#[tokio::test]
async fn options_autocomplete_before_the_required_ones_are_given() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    assert!(ada.complete("/submit dcss species:mino").await.choices().contains(&"Minotaur"));
    assert_eq!(ada.complete("/submit dcss species:").await.choices().len(), 25);
    ada.run(&rogue(1)).await;
    assert_eq!(ada.complete("/run withdraw run:").await.choices(), ["1"]);
}
