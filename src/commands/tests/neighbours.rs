//! Heavy work holds up no light work, and a run has only its own live boards redone.

use futures_util::future::join_all;
use tokio::time::{Duration, timeout};

use super::{ABROAD, Club, HOME, Text};
use crate::model::Id;

/// Only a failing test waits this out.
const PATIENCE: Duration = Duration::from_secs(50);
const WIN: &str = "/submit dcss won:true runes:3 turns:90k xp:1m";

async fn league(club: &Club) {
    club.ok("Mod", "/season create name:Winter").await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d season:Winter").await;
    club.ok("Ann", WIN).await;
}

#[tokio::test]
async fn heavy_work_waits_for_its_turn_without_holding_up_light_work() {
    let club = Club::open().await;
    let abroad = club.elsewhere(Some(ABROAD));
    league(&club).await;
    league(&abroad).await;
    let community = &club.bot.community;
    let turns = (
        community.store_turn(HOME).await.unwrap(),
        community.archive_turn(Id::new(1)).await.unwrap(),
        community.archive_turn(Id::new(2)).await.unwrap(),
    );

    // More of each than there are connections.
    let heavy = [
        "/leaderboard season name:Winter",
        "/leaderboard dcss where:won",
        "/lookup query:* won",
        "/lookup query:here won",
        "/streaks",
        "/records",
    ];
    let heavy = heavy.repeat(10).into_iter().map(|line| Box::pin(club.ok("Ann", line)));
    let mut heavy = Vec::from_iter(heavy);
    let light = async {
        for line in ["/leaderboard dcss", "/lookup query:. won", "/leaderboard event name:Cup"] {
            club.ok("Ann", line).await.has("Ann");
            abroad.ok("Ann", line).await.has("Ann");
        }
        abroad.ok("Ann", "/leaderboard season name:Winter").await.has("Ann");
        abroad.ok("Ann", "/leaderboard dcss where:won").await.has("Ann");
    };
    tokio::select! {
        biased;
        (early, ..) = futures_util::future::select_all(heavy.iter_mut()) => {
            panic!("this didn't wait for its turn: {early:?}")
        }
        done = timeout(PATIENCE, light) => done.expect("light work waits for no turn"),
    }
    drop(turns);
    join_all(heavy).await[0].has("Ann");
}

#[tokio::test]
async fn large_servers_share_their_turns_and_a_small_one_does_not_wait_for_them() {
    let club = Club::open().await;
    let community = &club.bot.community;
    let [first, second, third] = [1, 2, 3].map(Id::new);
    for server in [first, second, third] {
        let mut tx = community.store.write(server).await.unwrap();
        tx.next_run = tx.next_run.plus(100_000);
        tx.add_runs(&mut []).await.unwrap();
        tx.commit().await.unwrap();
    }
    let running = (community.store_turn(first).await, community.store_turn(second).await);
    let mut waiting = Box::pin(community.store_turn(third));
    tokio::select! {
        biased;
        _ = &mut waiting => panic!("three large servers read at once"),
        () = league(&club) => {}
    }
    club.ok("Ann", "/leaderboard season name:Winter").await.has("Ann");
    drop(running);
    waiting.await.unwrap();
}

#[tokio::test]
async fn a_run_has_only_the_live_boards_redone_that_it_can_change() {
    let club = Club::open().await;
    league(&club).await;
    for board in ["game:rogue", "game:dcss", "game:dcss where:runes=15", "season:Winter"] {
        club.ok("Mod", &format!("/board post {board}")).await;
    }
    club.posts().await;
    let redone = async || {
        let posts = club.posts().await;
        let mut boards = Vec::new();
        for Text(text) in posts.iter().map(Text::of).filter(|it| it.0.contains("Updates by itself"))
        {
            let names = ["Winter", "Rogue", "15", "DCSS"];
            let start = String::from_iter(text.lines().take(2));
            boards.push(names.into_iter().find(|name| start.contains(name)).expect(&text));
        }
        boards
    };

    club.rogue("Bo", 1).await;
    assert_eq!(redone().await, ["Rogue"]);
    club.ok("Bo", "/submit dcss won:true runes:4 turns:90k xp:1m").await;
    assert_eq!(redone().await, ["DCSS", "Winter"]);
    club.ok("Cy", "/submit dcss won:true runes:15 turns:90k xp:1m").await;
    assert_eq!(redone().await, ["DCSS", "15", "Winter"]);
    club.ok("Mod", "/mod edit run:4 change:runes=14 reason:a typo").await;
    assert_eq!(redone().await, ["DCSS", "15", "Winter"]);
    club.ok("Mod", "/mod void run:2 reason:a typo").await;
    assert_eq!(redone().await, ["Rogue"]);
}
