//! Losing the connection on which events arrive, and failing to understand Discord.

use serde_json::json;

use crate::harness::Site;
use crate::rogue;
use crate::standin::{Disruption, Fault, INTERACTION_TOKEN, SERVER};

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

#[tokio::test]
async fn the_log_says_which_field_discord_refused_but_not_its_value() {
    let site = Site::new().await;
    let error = json!({"code": "NUMBER_TYPE_COERCE", "message": "Value \"hunter2\" is not int."});
    let errors = json!({"3": {"options": {"0": {"min_value": {"_errors": [error]}}}}});
    site.discord.fail("PUT /applications/*/commands", 1, Fault::InvalidForm(errors));
    let bot = site.start().await;
    bot.logs("/3/options/0/min_value NUMBER_TYPE_COERCE: Value … is not int.").await;
    assert!(!bot.log().contains("hunter2"));
}

#[tokio::test]
async fn the_log_says_why_an_event_was_unreadable_but_not_what_it_held() {
    let (site, bot) = Site::running().await;
    let token = format!("{INTERACTION_TOKEN}1");
    let data = json!({"id": "1", "name": "lookup", "type": 1});
    let without_application = json!({"id": "1", "type": 2, "token": token, "data": data});
    site.discord.dispatch(SERVER, "INTERACTION_CREATE", without_application);
    bot.logs("missing field `application_id`").await;
    site.discord.dispatch(SERVER, "INTERACTION_CREATE", json!({"id": "2", "type": token}));
    bot.logs("invalid type: string …").await;
    assert!(!bot.log().contains(INTERACTION_TOKEN));
}
