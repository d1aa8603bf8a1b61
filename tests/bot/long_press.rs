//! The commands on a message and on a member.

use crate::MORGUE;
use crate::harness::Site;

const RECORD: &str = "Record this run";
const SCORE: &str = "Score this run";

#[tokio::test]
async fn a_message_is_recorded_for_its_author_by_them_or_a_moderator() {
    let (site, _bot) = Site::running().await;
    let (ada, bo) =
        (site.discord.member("Ada").attach("morgue.txt", MORGUE), site.discord.member("Bo"));
    assert!(bo.run_on_message(RECORD, &ada, "").await.says("its author or a moderator").private);
    bo.run_on_message(SCORE, &ada, "so close").await.says("Kobold Berserker");
    assert_eq!(site.stored_runs().await, 0);

    let moderator = site.discord.member("Mod").moderator();
    moderator.run_on_message(RECORD, &ada, "").await.says("Run 1");
    bo.run("/leaderboard dcss").await.says("Ada").omits("Mod");
    bo.run_on_member("Runs and stats", &ada).await.says("Ada").says("1 run").says("Top scores");
    ada.run_on_message(RECORD, &ada, "").await.says("Run 1");
    assert_eq!(site.stored_runs().await, 1);
}

#[tokio::test]
async fn a_link_is_followed_and_a_picture_is_not() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada").attach("screen.png", "a picture");
    assert!(ada.run_on_message(RECORD, &ada, "look").await.says("no game's file").private);
    let link = site.discord.host("/morgue/morgue-Ada.txt", MORGUE);
    ada.run_on_message(RECORD, &ada, &format!("ouch:\n<{link}>.")).await.says("Run 1");
}

#[tokio::test]
async fn the_top_of_a_morgue_can_be_pasted_and_is_the_same_game_as_its_file() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    let top = Vec::from_iter(MORGUE.lines().take(22)).join("\n");
    ada.run_on_message(SCORE, &ada, &top).await.says("Kobold Berserker");
    ada.run_on_message(RECORD, &ada, &format!("ouch ```text\n{top}``` why")).await.says("Run 1");
    ada.attach("morgue.txt", MORGUE).run("/submit morgue file:morgue.txt").await.says("Run 1");
    assert_eq!(site.stored_runs().await, 1);
}

#[tokio::test]
async fn a_moderator_cannot_record_for_someone_who_is_banned() {
    let (site, _bot) = Site::running().await;
    let moderator = site.discord.member("Mod").moderator();
    moderator.run("/mod ban player:Ada reason:cheating").await;
    let ada = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    assert!(moderator.run_on_message(RECORD, &ada, "").await.private);
    assert_eq!(site.stored_runs().await, 0);
}

#[tokio::test]
async fn the_file_tells_its_game_and_further_files_are_not_lost_in_silence() {
    let (site, _bot) = Site::running().await;
    site.discord.member("Mod").moderator().run("/game create name:Slay the Spire").await;
    let run = include_str!("../fixtures/games/spire.run");
    let ada = site.discord.member("Ada").attach("1.run", run).attach_too("morgue.txt", MORGUE);
    ada.run_on_message(RECORD, &ada, "")
        .await
        .says("Run 1")
        .says("first of that message's 2 files");
    ada.run("/leaderboard slay-the-spire").await.says("Ada");
}

#[tokio::test]
async fn a_message_with_another_games_file_finds_its_game_or_offers_it() {
    let (site, _bot) = Site::running().await;
    let (ada, moderator) = (site.discord.member("Ada"), site.discord.member("Mod").moderator());
    for (name, file, score) in [
        ("1798196400.run", include_str!("../fixtures/games/spire.run"), "2,023"),
        ("Tinker-8200.txt", include_str!("../fixtures/games/cogmind.txt"), "8,200"),
        ("rankings.dat", include_str!("../fixtures/games/rankings.json"), "288,300"),
        ("BrogueHighScores.txt", include_str!("../fixtures/games/BrogueHighScores.txt"), "54,100"),
        ("xlogfile", "name=Ada\tpoints=4200\trole=Val\tdeath=quit\n", "4,200"),
    ] {
        let ada = ada.attach(name, file);
        let offer = ada.run_on_message(RECORD, &ada, "").await;
        assert!(!offer.says("This server doesn't have").private);
        assert!(!moderator.press(&offer, "Add the game").await.says("is ready").private);
        ada.run_on_message(RECORD, &ada, "").await.says(score);
    }
    assert_eq!(site.stored_runs().await, 9);
    let ada = ada.attach("a.txt", include_str!("../fixtures/games/cogmind.txt"));
    ada.run_on_message(SCORE, &ada, "").await.says("8,200").says("Evolutions");
    ada.run("/submit cogmind score:416 proof:a.txt").await.says("says 8,200");
    ada.run("/submit cogmind file:a.txt").await.says("already Run 2");
}
