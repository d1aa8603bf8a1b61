//! A member's own sheet or log, whose games a file holds, and what a sender says of every row.

use super::{Club, HOME, Text};
use crate::formats::packed::zip_of;
use crate::model::RunNumber;
use crate::scoring::FROM_LOG;

const OWN_WINS: &str = include_str!("../../../tests/fixtures/files/own-wins.csv");
const TIMER: &str = include_str!("../../../tests/fixtures/files/timer-export.csv");
const OTHER_WINS: &str = include_str!("../../../tests/fixtures/files/other-wins.xlog");
const LOGFILE: &str = include_str!("../../../tests/fixtures/morgues/logfile.txt");
const DEATH: &str = include_str!("../../../tests/fixtures/morgues/death.txt");

impl Club {
    fn own_file(&self, game: &str, file: impl AsRef<[u8]>) -> String {
        format!("/submit custom game:{game} file:{}", self.file(file))
    }
}

/// A death for each of `Player0` to `Player40`.
fn public_log() -> String {
    let line = LOGFILE.lines().next().unwrap();
    (0..41).map(|number| line.replace("Explorer", &format!("Player{number}")) + "\n").collect()
}

#[tokio::test]
async fn a_public_log_gives_its_sender_only_their_own_games() {
    let club = Club::with_ann_online().await;
    let sending = format!("/submit morgue file:{}", club.file(public_log()));
    club.refused("Ann", &sending).await.has("41 players").has("“Player0”").has("31 more");
    club.refused("Ann", "/run show run:2").await;

    club.ok("Player3", &sending).await.has("Recorded 1 run").has("(see names): 40");
    club.ok("Mod", "/mod account player:Bo name:player5").await;
    club.ok("Bo", &sending).await.has("Recorded 1 run").lacks("Waiting");
    club.ok("Ann", &format!("{sending} names:PLAYER7")).await.has("1 run").lacks("Waiting");
    club.ok("Ann", "/run show run:4").await.has("Player7");
    club.refused("Ann", &format!("{sending} names:Zed")).await.has("no game by “Zed”");
}

#[tokio::test]
async fn claiming_several_names_or_another_members_waits_for_a_moderator() {
    let club = Club::with_ann_online().await;
    let sending = format!("/submit morgue file:{}", club.file(public_log()));
    club.ok("Mod", "/mod account player:Bo name:Player5").await;
    club.refused("Player5", &sending).await.has("41 players");
    club.ok("Ann", &format!("{sending} names:Player5")).await.has("Waiting for a");
    club.ok("Ann", &format!("{sending} names:all")).await.has("40 runs").has("moderator: 40");
    club.ok("Bo", "/run show run:2").await.has("another member");
    club.ok("Bo", "/run show run:3").await.has("claimed several");
}

#[tokio::test]
async fn a_zip_of_several_players_morgues_is_not_all_its_senders() {
    let club = Club::open().await;
    let morgues = ["Ann", "Bo"].map(|name| (name, DEATH.replace("Explorer", name)));
    let sending = club.own_file("dcss", zip_of(morgues));
    club.refused("Cy", &sending).await.has("“Ann” and “Bo”");
    club.ok("Bo", &sending).await.has("Recorded 1 run").has("(see names): 1");
}

#[tokio::test]
async fn a_sheet_that_names_nobody_is_its_senders_typed_runs() {
    let club = Club::open().await;
    let sending = format!("/submit morgue file:{}", club.file(OWN_WINS));
    club.ok("Ann", &sending).await.has("Recorded 2 runs");
    club.ok("Bo", "/run show run:1").await.has("1,567,500").has("typed").has("12 Oct 2026");
    club.ok("Ann", &club.own_file("dcss", OWN_WINS)).await.has("Already here: 2");
    let import = format!("/mod import file:{}", club.file(OWN_WINS));
    club.ok("Mod", &format!("{import} player:Ann")).await.has("Already here: 2");
    let export = club.ask("Mod", "/mod export").await.file.unwrap().bytes;
    club.ok("Ann", &club.own_file("dcss", &export)).await.has("Already here: 2");
    club.refused("Bo", &club.own_file("dcss", &export)).await.has("other members' runs");

    club.ok("Admin", "/setup review:all review_channel:20").await;
    club.ok("Bo", &sending).await.has("moderator: 2");
    club.ok("Admin", "/setup evidence:proof").await;
    club.ok("Cy", &sending).await.has("Recorded 0 runs").has("Line 2: This server needs proof");
}

#[tokio::test]
async fn equal_rows_are_each_a_run_once_and_bad_rows_are_named() {
    let club = Club::open().await;
    club.delve().await;
    let sheet = "gold,gems,status\n5,1,\n5,1,\nlots,1,\n7,1,void\n";
    let reply = club.ok("Ann", &club.own_file("delve", sheet)).await;
    reply.has("Recorded 2 runs").has("Line 4: gold").has("Line 5: Its status is void");
    let longer = club.own_file("delve", format!("{sheet}5,1,\n"));
    club.ok("Ann", &longer).await.has("Recorded 1 run").has("Already here: 2");
    let long = "gold,gems\n".to_owned() + &"1,1\n".repeat(5_001);
    club.refused("Ann", &club.own_file("delve", long)).await.has("over 5,000 games");
}

#[tokio::test]
async fn a_sheet_can_neither_replace_a_first_attempt_nor_claim_a_feat() {
    let club = Club::open().await;
    club.delve().await;
    club.ok("Mod", "/event create name:Cup game:delve end:7d attempts:first").await;
    club.set_time("2026-12-27 12:00");
    club.delved("Ann", "gold=10").await;
    let earlier = club.own_file("delve", "gold,date\n900,2026-12-26\n");
    club.ok("Ann", &earlier).await.has("Recorded 0 runs").has("only first attempts");
    assert_eq!(club.ok("Bo", "/leaderboard event name:Cup").await.rows(), ["#1 Ann · 10"]);

    let boast = "won,runes,turns,xp,feats,seed\nno,0,900,40,began killed=Sigmund,12345678\n";
    club.ok("Bo", &club.own_file("dcss", boast)).await.has("Recorded 1 run");
    let export = club.ask("Mod", "/mod export").await.file.unwrap().bytes;
    Text(String::from_utf8(export).unwrap()).lacks("Sigmund").lacks("12345678");
}

#[tokio::test]
async fn a_members_xlogfile_gives_their_games_but_no_streak() {
    let club = Club::open().await;
    club.ok("Mod", "/game create name:NetHack").await;
    let sending = club.own_file("nethack", OTHER_WINS);
    club.refused("Ann", &sending).await.has("5 players");
    club.ok("Admin", "/setup evidence:proof").await;
    club.ok("Ann", &format!("{sending} names:Gus")).await.has("1 run").has("2,210,096");
    let mut db = club.bot.community.store.read(HOME).await.unwrap();
    let run = db.run(RunNumber::FIRST).await.unwrap().unwrap();
    drop(db);
    assert!(!run.stats.has(FROM_LOG));
    let import = format!("/mod import file:{}", club.file(OTHER_WINS));
    club.ok("Mod", &import).await.has("Imported 4 runs").has("Already here: 1");
}

#[tokio::test]
async fn an_importer_names_the_player_of_a_sheet_that_has_none() {
    let club = Club::open().await;
    let import = format!("/mod import file:{}", club.file(OWN_WINS));
    club.refused("Mod", &import).await.has("no player column");
    club.ok("Mod", &format!("{import} player:Ann")).await.has("Imported 2 runs").lacks("/mod link");
    assert_eq!(club.ok("Bo", "/leaderboard dcss").await.rows(), ["#1 Ann · 1,567,500"]);
    let named = format!("/mod import file:{} player:Ann", club.file(public_log()));
    club.refused("Mod", &named).await.has("names its own players");
}

#[tokio::test]
async fn a_timers_export_needs_its_game_theme_and_party() {
    let club = Club::open().await;
    let import = format!("/mod import file:{}", club.file(TIMER));
    club.refused("Mod", &import).await.has("player").has("which game").lacks("has no header");
    let sending = club.own_file("dungeoneering-remaster", TIMER);
    club.refused("Ann", &sending).await.has("no theme or party column");
    club.refused("Ann", &format!("{sending} figures:theme=Occult")).await.has("no party column");
    let figures = "figures:theme=Occult party=5";
    club.ok("Ann", &format!("{sending} {figures}")).await.has("Recorded 2 runs");
    let import = format!("{import} game:dungeoneering-remaster player:Bo {figures}");
    club.ok("Mod", &import).await.has("Imported 2 runs");
    assert_eq!(club.fastest().await, ["#1 Ann · 5:47", "#1 Bo · 5:47"]);
}

#[tokio::test]
async fn a_floor_in_two_teammates_sheets_is_one_run() {
    let club = Club::open().await;
    let sheet = |mate| format!("theme,time,date,party,mates\nOccult,6:21,2026-10-02,2,{mate}\n");
    let sending = |mate| club.own_file("dungeoneering-remaster", sheet(mate));
    club.ok("Ann", &sending("Bo")).await.has("Recorded 1 run");
    club.ok("Bo", &sending("Ann")).await.has("Already here: 1");
}
