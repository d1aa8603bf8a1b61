//! Being killed, or told to stop, in the middle of things.

use std::time::Duration;

use crate::harness::Site;
use crate::standin::{CHANNEL, Fault};
use crate::{DOWNLOAD, EDIT, MORGUE, POST, rogue};

#[tokio::test]
async fn no_confirmed_run_is_lost_or_doubled() {
    let (site, mut bot) = Site::running().await;
    let player = |levels| site.discord.member(&format!("Player{levels}"));
    let mut submissions = Vec::new();
    for levels in 10..70 {
        submissions.push(player(levels).send(&rogue(levels)).await);
    }
    submissions[5].answer().await;
    bot.kill().await;

    let _bot = site.start().await;
    for (submission, levels) in submissions.iter().zip(10..) {
        if submission.answered().is_some() {
            assert_eq!(player(levels).complete("/run withdraw run:").await.choices().len(), 1);
        }
    }
    for submission in &submissions {
        submission.deliver();
        submission.answer().await;
    }
    assert_eq!(site.stored_runs().await, 60);
}

#[tokio::test]
async fn a_ruling_its_history_and_the_board_change_together_or_not_at_all() {
    let (site, mut bot) = Site::running().await;
    for levels in 1..=30 {
        site.discord.member(&format!("Player{levels}")).run(&rogue(levels)).await;
    }
    let moderator = site.discord.member("Mod").moderator();
    let mut rulings = Vec::new();
    for run in 1..=30 {
        rulings.push(moderator.send(&format!("/mod void run:{run} reason:Cheating")).await);
    }
    rulings[3].answer().await;
    bot.kill().await;

    let _bot = site.start().await;
    let confirmed = rulings.iter().filter(|ruling| ruling.answered().is_some()).count() as i64;
    let count =
        async |rows: &str| site.database.number(&format!("SELECT COUNT(*) FROM {rows}")).await;
    let voided = count("runs WHERE status = 'void'").await;
    assert!(voided >= confirmed);
    assert_eq!(count("history WHERE reason = 'Cheating'").await, voided);
    assert_eq!(count("bests WHERE slice = ''").await, 30 - voided);
    let tallied = "SELECT CAST(SUM(players) AS BIGINT) FROM tallies";
    assert_eq!(site.database.number(tallied).await, 30 - voided);
}

#[tokio::test]
async fn a_board_is_posted_once_though_the_bot_is_down_for_longer_than_a_nonce_lasts() {
    let (site, mut bot) = Site::running().await;
    site.discord.fail(POST, 1, Fault::HangAfterActing);
    site.post_board().await;
    site.discord.faults_spent().await;
    bot.kill().await;
    site.discord.world().nonces.clear();

    let _bot = site.start().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    site.outbox_settles().await;
    let posts = site.discord.world().posts(CHANNEL);
    assert_eq!(posts.len(), 1);
    assert!(posts[0].says("Ada").pinned);
}

#[tokio::test]
async fn an_edit_that_was_cut_short_is_made_after_the_restart() {
    let (site, mut bot) = Site::running().await;
    site.post_board().await;
    site.outbox_settles().await;
    site.discord.fail(EDIT, 1, Fault::Hang);
    site.discord.member("Ada").run(&rogue(1)).await;
    site.discord.faults_spent().await;
    bot.kill().await;

    let _bot = site.start().await;
    site.discord.posted(CHANNEL, "Ada").await;
    assert_eq!(site.discord.world().calls_to(POST).len(), 1);
}

#[tokio::test]
async fn sigterm_finishes_what_is_in_flight() {
    let (site, mut bot) = Site::running().await;
    site.discord.fail(DOWNLOAD, 1, Fault::Slow(Duration::from_secs(3)));
    let ada = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    let submission = ada.send("/submit morgue file:morgue.txt").await;
    site.discord.faults_spent().await;
    bot.stop().await;
    submission.answered().expect("an answer before the exit").says("Run 1");
    assert_eq!(site.stored_runs().await, 1);
}
