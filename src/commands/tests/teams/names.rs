//! The names of guests and imported players: their spellings, correcting them, and finding them.

use crate::commands::tests::{Club, EVERY_SERVER, Text};
use crate::model::{Mate, Player, RunNumber};

const SPELLINGS: &str = include_str!("../../../../tests/fixtures/files/rsn-spellings.csv");

async fn import(club: &Club, sheet: &str) -> Text {
    club.ok("Mod", &format!("/mod import file:{}", club.file(sheet))).await
}

#[tokio::test]
async fn a_space_an_underscore_and_a_hyphen_are_alike_on_a_team() {
    let club = Club::open().await;
    import(&club, SPELLINGS).await;
    assert_eq!(club.fastest().await, ["#1 Ann, Iron Di · 5:55"]);
    import(&club, SPELLINGS).await.has("Already here: 3");
    club.floor("Bo iron-di", "6:00").await.has("Bo and Iron Di");
    club.refused("Bo", "/floor time:4:00 floor:1 guests:a_b,a-b").await.has("named twice");
    club.ok("Mod", "/mod link name:IRON_DI player:Cy").await.has("4 runs");
    club.floor("Bo iron_di", "5:00").await.has("Bo and Cy");

    let rogues = "game,player,levels,items,enemies,minutes,difficulty\nrogue,a_b,1,0,0,0,1\nrogue,a-b,2,0,0,0,1";
    import(&club, rogues).await;
    assert_eq!(club.ok("Zed", "/leaderboard rogue").await.rows().len(), 2);
}

#[tokio::test]
async fn spellings_that_were_stored_apart_become_one_team() {
    let club = Club::open().await;
    club.floor("Ann iron_di", "5:58").await;
    club.floor("Ann other", "5:55").await;
    let mut tx = club.bot.community.store.write(club.server.unwrap()).await.unwrap();
    let mut run = tx.run(RunNumber::new(2)).await.unwrap().unwrap();
    let spelling = Player::imported("Iron Di");
    tx.remember(&spelling).await.unwrap();
    let old_team = run.team_id();
    for entry in tx.entries_of(old_team, &[run.number]).await.unwrap() {
        tx.leave(&entry).await.unwrap();
    }
    run.mates = vec![Mate::from(spelling)];
    tx.save_team_members(std::slice::from_ref(&run)).await.unwrap();
    for number in [1, 2] {
        let mut run = tx.run(RunNumber::new(number)).await.unwrap().unwrap();
        run.revision = 2;
        tx.save_stats(&run).await.unwrap();
    }
    tx.commit().await.unwrap();
    club.bot.community.notice_new_rules(EVERY_SERVER).await.unwrap();
    club.posts().await;
    assert_eq!(club.fastest().await, ["#1 Ann, Iron Di · 5:55"]);
    assert_eq!(club.suggest("Mod", "/mod link name:iron", "name").await, ["Iron Di"]);
}

#[tokio::test]
async fn a_moderator_corrects_a_name_or_merges_it() {
    let club = Club::open().await;
    club.floor("Ann irno", "4:00").await;
    club.floor("Ann iron", "4:10").await;
    let sheet = "game,theme,time,p1,p2\ndungeoneering-remaster,Occult,5:00,irno,flo\ndungeoneering-remaster,Occult,6:00,irno,";
    import(&club, sheet).await;
    club.refused("Ann", "/mod rename name:irno new_name:iron").await.has("moderators");
    club.refused("Mod", "/mod rename name:nobody new_name:iron").await.has("no guest");
    club.ok("Mod", "/mod rename name:irno new_name:iron")
        .await
        .has("is merged into “iron”, on 3 runs");
    club.ok("Mod", "/mod rename name:iron new_name:Iron").await.has("is now “Iron”, on 4 runs");
    assert_eq!(
        club.fastest().await,
        ["#1 Ann, Iron · 4:00", "#2 Iron, flo · 5:00", "#3 Iron · 6:00"]
    );
    import(&club, sheet).await.has("Already here: 2");

    club.ok("Mod", "/mod rename name:Iron new_name:Steel").await;
    club.floor("Ann irno", "3:50").await.has("Ann and Steel");
    assert_eq!(club.suggest("Mod", "/mod link", "name").await, ["flo", "Steel"]);
    club.ok("Mod", "/mod rename name:Steel new_name:iron").await.has("on 5 runs");
    club.ok("Mod", "/mod link name:iron player:ModBo").await.has("5 runs");
    club.refused("Mod", "/mod rename name:iron new_name:x").await.has("belongs to a member");
    club.refused("ModBo", "/mod rename name:flo new_name:iron").await.has("Manage Server");
    club.ok("Mod", "/mod rename name:flo new_name:iron").await;
    assert_eq!(club.fastest().await, ["#1 Ann, ModBo · 3:50", "#2 ModBo · 5:00"]);

    club.press("ModBo", &club.ask("ModBo", "/privacy forget").await, "Erase").await;
    let mut db = club.bot.community.store.read(club.server.unwrap()).await.unwrap();
    assert_eq!(db.stored_name(Player::imported("irno").id).await.unwrap(), None);
}

#[tokio::test]
async fn a_condition_on_the_player_finds_any_member_of_a_team() {
    let club = Club::open().await;
    let board = "/leaderboard dungeoneering-remaster by:time where:";
    club.ok("Mod", "/board post game:dungeoneering-remaster by:time where:player=Bo").await;
    club.ok("Mod", "/event create name:Cup game:dungeoneering-remaster end:1d where:player=Bo")
        .await;
    club.posts().await;
    club.floor("Cy iron_di", "3:00").await;
    club.floor("Ann Bo", "4:00").await.has("Counts for Cup");
    club.only_post().await.has("#1 Ann, Bo · 4:00");
    for (conditions, row) in [
        ("player=bo", "#1 Ann, Bo · 4:00"),
        ("player=Ann player=Bo", "#1 Ann, Bo · 4:00"),
        ("player!=Bo", "#1 Cy, iron_di · 3:00"),
        ("player=Iron-Di", "#1 Cy, iron_di · 3:00"),
    ] {
        assert_eq!(club.ok("Zed", &format!("{board}{conditions}")).await.rows(), [row]);
    }
    club.ok("Zed", "/records where:player=Bo").await.has("4:00 · Ann, Bo");
    club.ok("Mod", "/mod ban player:Bo reason:x").await;
    assert!(club.ok("Zed", &format!("{board}player=Bo")).await.rows().is_empty());
}

#[tokio::test]
async fn no_rename_puts_one_player_on_a_floor_twice() {
    let club = Club::open().await;
    club.ok("Ann", "/floor time:3:58 theme:occult mate1:Bo guests:Al, Zo").await;
    for name in ["bo", "Zo"] {
        let rename = format!("/mod rename name:Al new_name:{name}");
        club.refused("Mod", &rename).await.has("are both on Run 1");
    }
}
