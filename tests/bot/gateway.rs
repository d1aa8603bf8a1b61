//! Losing the connection on which events arrive.

use crate::harness::Site;
use crate::rogue;
use crate::standin::Disruption;

#[tokio::test]
async fn a_dropped_or_closed_connection_is_resumed() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    for (disruption, run) in [Disruption::Drop, Disruption::Close(4000)].into_iter().zip(1..) {
        site.discord.disrupt(disruption);
        ada.run(&rogue(run)).await.says(&format!("Run {run}"));
    }
    assert_eq!(site.discord.world().identifies, 1);
}

#[tokio::test]
async fn an_invalidated_session_is_started_afresh() {
    let (site, _bot) = Site::running().await;
    site.discord.disrupt(Disruption::Invalidate);
    site.discord.member("Ada").run(&rogue(1)).await.says("Run 1");
    assert_eq!(site.discord.world().identifies, 2);
}

#[tokio::test]
async fn a_token_that_is_reset_ends_the_bot_with_instructions() {
    let (site, mut bot) = Site::running().await;
    site.discord.disrupt(Disruption::Close(4004));
    assert!(!bot.exit().await.success());
    assert!(bot.log().contains("rejected DISCORD_TOKEN"));
}

#[tokio::test]
async fn it_stops_when_told_even_while_the_gateway_stalls() {
    let (site, mut bot) = Site::running().await;
    site.discord.disrupt(Disruption::Stall);
    bot.terminate();
    assert!(bot.exit().await.success());
}
