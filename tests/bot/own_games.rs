//! A server's own game, through Discord and beside the command line.

use crate::harness::Site;
use crate::standin::SERVER;

#[tokio::test]
async fn a_form_takes_more_figures_than_it_has_boxes_even_after_a_restart() {
    let (site, mut bot) = Site::running().await;
    let (ada, moderator) = (site.discord.member("Ada"), site.discord.member("Mod").moderator());
    moderator.run("/game create name:Pixel template:shattered").await.says("Pixel is ready");
    assert_eq!(ada.complete("/submit custom game:pi").await.choices(), ["pixel"]);
    let form = ada.run("/submit custom game:pixel").await;
    let rest = &form.data["components"][4]["components"][0]["value"];
    assert_eq!(rest, "treasure=\nexploration=\nbosses=\nquests=\nchallenges=\nwon=\nascended=");

    bot.kill().await;
    let _bot = site.start().await;
    let boxes =
        ["", "Mage", "", "1,000", "treasure=200\nbosses=40\nquests=\nchallenges=1\nwon=yes"];
    let receipt = ada.fill_boxes(&form, &boxes).await;
    assert!(!receipt.private);
    // 1,240 × 2 × 1.25.
    receipt.says("3,100").says("Run 1");
}

#[tokio::test]
async fn the_command_line_imports_into_a_game_that_the_running_bot_made() {
    let (site, _bot) = Site::running().await;
    let moderator = site.discord.member("Mod").moderator();
    for name in ["Cogmind", "Qud"] {
        moderator.run(&format!("/game create name:{name}")).await.says("is ready");
    }
    std::fs::write(site.directory.path().join("runs.csv"), "player,score\nAnn,70\n").unwrap();
    let server = SERVER.to_string();
    let import = ["import", "--server", &server, "--game", "Qud", "runs.csv"];
    assert!(site.command().args(import).output().await.unwrap().status.success());
    moderator.run("/leaderboard custom game:qud").await.says("Ann");
    moderator.run("/leaderboard custom game:cogmind").await.says("No runs yet");
}
