//! The faults that can't be brought about from outside the process.

#[path = "../../tests/standin/mod.rs"]
mod standin;

use tempfile::TempDir;
use tokio::task::JoinHandle;

use super::*;
use crate::archive::Archive;
use crate::commands::{Action, Audience, ButtonId, Command, Item, Menu, Reply};
use crate::community::Community;
use crate::runtime::Clock;
use standin::{Discord, Disruption, PATIENCE, TOKEN};

struct Running {
    discord: Discord,
    store: Store,
    serving: JoinHandle<Result<()>>,
    _directory: TempDir,
}

async fn start(discord: Discord, silence_limit: Duration, extra: Option<Command>) -> Running {
    let directory = TempDir::new().unwrap();
    let settings = Settings {
        token: Some(TOKEN.into()),
        api_proxy: Some(discord.url().parse().unwrap()),
        silence_limit,
        ..Settings::read(|_| None).unwrap()
    };
    let url = format!("sqlite://{}", directory.path().join("runeboard.db").display());
    let store = Store::open(&url, games::catalogues()).await.unwrap();
    let archive =
        Archive::new(&format!("{url}-archive"), directory.path(), Default::default()).unwrap();
    let mut bot =
        commands::bot(Community::new(store.clone(), archive, Clock::system()), Fetcher::new(&[]));
    Arc::make_mut(&mut bot.commands).extend(extra);
    let serving =
        tokio::spawn(async move { run(&settings, Arc::new(bot), CancellationToken::new()).await });
    discord.called("PUT /applications/*/commands", 1).await;
    Running { discord, store, serving, _directory: directory }
}

#[tokio::test]
async fn a_panic_is_answered_and_nobody_else_notices() {
    let action = Action::new("", "Panics", async |_| panic!("on purpose"));
    let command = Command {
        name: "panic",
        help: "Panics",
        audience: Audience::Members,
        actions: vec![action],
    };
    let bot = start(Discord::start().await, PATIENCE, Some(command)).await;

    let (unlucky, other) = (bot.discord.member("Ada"), bot.discord.member("Bo"));
    let submit = "/submit rogue levels:5 items:20 enemies:50 minutes:120 difficulty:3";
    let (fault, fine) = tokio::join!(unlucky.run("/panic"), other.run(submit));
    assert!(fault.omits("on purpose").private);
    fine.says("2,788");
    unlucky.run("/leaderboard rogue").await.says("Bo");
}

#[tokio::test]
async fn a_gateway_that_stalls_ends_the_bot_and_one_that_answers_does_not() {
    let discord = Discord::start().await;
    discord.world().heartbeat_interval = Duration::from_secs(2);
    let bot = start(discord, Duration::from_secs(10), None).await;
    bot.discord
        .until("more than the limit to pass", |world| (world.heartbeats > 6).then_some(()))
        .await;
    assert!(!bot.serving.is_finished());

    bot.discord.disrupt(Disruption::Stall);
    let ended = timeout(PATIENCE, bot.serving).await.unwrap().unwrap();
    assert!(ended.unwrap_err().to_string().contains("heard nothing from Discord"));
}

#[tokio::test]
async fn a_full_database_is_reported_and_works_again_once_there_is_room() {
    let bot = start(Discord::start().await, PATIENCE, None).await;
    let player = bot.discord.member("Ada").attach("proof.txt", "proof ".repeat(20_000));
    let submit = "/submit rogue levels:5 items:0 enemies:0 minutes:0 difficulty:1 proof:proof.txt";

    bot.store.set_full(true).await;
    assert!(player.run(submit).await.says("database is full").private);
    bot.store.set_full(false).await;
    player.run(submit).await.says("Run 1");
}

#[tokio::test]
async fn a_menu_changes_its_message_only_for_whoever_asked() {
    let action = Action::new("", "", async |_| {
        let board = ButtonId::parse("board|1|rogue|score|").unwrap();
        Ok(Reply::say("Choose")
            .menu(Menu::one("Board", [Item::new("Rogue", &board)]))
            .menu(Menu::several("Many", &board, [Item::new("A", "a"), Item::new("B", "b")]))
            .menu(Menu::channel("Where", &ButtonId::Queue { page: 1 }, None)))
    });
    let command =
        Command { name: "menu", help: "Menus", audience: Audience::Members, actions: vec![action] };
    let bot = start(Discord::start().await, PATIENCE, Some(command)).await;
    let (ada, bo) = (bot.discord.member("Ada"), bot.discord.member("Bo"));
    let asked = ada.run("/menu").await;

    let aside = bo.pick(&asked, "Many", &["A", "B"]).await;
    assert!(aside.says("Rogue").private && aside.id != asked.id);
    bo.pick(&asked, "Where", &["7"]).await.says("for moderators");
    assert_eq!(ada.pick(&asked, "Board", &["Rogue"]).await.says("Rogue").id, asked.id);
}
