//! Answering interactions when the work or Discord is slow, or Discord fails.

use std::time::Duration;

use crate::harness::Site;
use crate::standin::Fault;
use crate::{CALLBACK, DOWNLOAD, MORGUE, rogue};

const SLOW: Fault = Fault::Slow(Duration::from_secs(3));

#[tokio::test]
async fn a_failed_response_is_tried_again_and_the_run_is_stored_once() {
    let site = Site::new().await;
    let _bot = site.start_with(&mut site.command_with_limiter()).await;
    let faults = [
        Fault::RateLimit(0.2),
        Fault::Error(500, 0),
        Fault::Html(502),
        Fault::Hang,
        Fault::LoseReply,
        Fault::HangAfterActing,
    ];
    for (fault, run) in faults.into_iter().zip(1..) {
        site.discord.fail(CALLBACK, 1, fault);
        site.discord.member("Ada").run(&rogue(run)).await.says(&format!("Run {run}"));
    }
    assert_eq!(site.stored_runs().await, 6);
    assert_eq!(site.discord.world().messages.len(), 6);
}

#[tokio::test]
async fn a_response_that_is_too_late_is_not_repeated() {
    let (site, bot) = Site::running().await;
    site.discord.fail(CALLBACK, usize::MAX, Fault::Error(404, 10062));
    site.discord.member("Ada").send("/help").await;
    bot.logs("can't deliver a reply").await;
    assert_eq!(site.discord.world().calls_to(CALLBACK).len(), 1);
}

#[tokio::test]
async fn slow_work_is_deferred_and_its_edit_is_retried() {
    let (site, _bot) = Site::running().await;
    site.discord.fail(DOWNLOAD, 2, SLOW);
    site.discord.fail("PATCH /webhooks/*/*/messages/@original", 2, Fault::Html(502));
    let ada = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    let (public, private) = tokio::join!(
        ada.run("/submit morgue file:morgue.txt"),
        ada.run("/score morgue file:morgue.txt private:true")
    );
    assert!(public.deferred && !public.says("Run 1").private);
    assert!(private.deferred && private.private);
}

#[tokio::test]
async fn a_refusal_after_a_public_defer_is_still_private() {
    let (site, _bot) = Site::running().await;
    site.discord.fail(DOWNLOAD, 1, SLOW);
    let ada = site.discord.member("Ada").attach("notes.txt", "Not a morgue");
    let reply = ada.run("/submit morgue file:notes.txt").await;
    assert!(reply.deferred && reply.private);
    site.discord.called("DELETE /webhooks/*/*/messages/@original", 1).await;
    assert!(site.discord.world().messages.values().all(|message| message.private));
}

#[tokio::test]
async fn a_redelivered_interaction_makes_one_run_even_across_a_restart() {
    let (site, mut bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    let submission = ada.send(&rogue(1)).await;
    submission.deliver();
    let reply = submission.answer().await;

    bot.stop().await;
    let _bot = site.start().await;
    let before = site.discord.world().calls_to(CALLBACK).len();
    submission.deliver();
    site.discord.called(CALLBACK, before + 1).await;
    ada.run(&rogue(2)).await.says("Run 2");
    site.discord.world().messages[&reply.id].says("Run 1");
}

#[tokio::test]
async fn a_slow_first_response_is_kept_alive() {
    let (site, _bot) = Site::running().await;
    site.discord.fail(CALLBACK, 1, Fault::SlowToArrive(Duration::from_millis(1_950)));
    // Any later try would arrive after the three seconds.
    site.discord.fail(CALLBACK, usize::MAX, Fault::Error(404, 10062));
    site.discord.member("Ada").run("/help").await.says("/submit");
}

#[tokio::test]
async fn a_reply_that_discord_refuses_is_replaced_by_a_notice() {
    let (site, _bot) = Site::running().await;
    site.discord.fail(CALLBACK, 1, Fault::Error(400, 50035));
    let direct = site.discord.member("Ada").run(&rogue(1)).await;
    direct.says("That worked").says("50035");

    site.discord.fail(DOWNLOAD, 1, SLOW);
    site.discord.fail("PATCH /webhooks/*/*/messages/@original", 1, Fault::Html(413));
    let ada = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    assert!(ada.run("/submit morgue file:morgue.txt").await.says("That worked").private);
    site.discord.called("DELETE /webhooks/*/*/messages/@original", 1).await;
    assert_eq!(site.stored_runs().await, 2);
}
