//! `/mod history`: who did what, when and why.

use crate::commands::common::options::{PLAYER, RUN};
use crate::commands::kit::{ButtonId, Pager, Topic};
use crate::commands::{Call, Reply, views};
use crate::error::{Result, refuse};
use crate::model::HistoryOf;

const DEEDS_A_PAGE: i64 = 5;

pub async fn history(call: Call) -> Result<Reply> {
    let topic = match (call.has(RUN), call.get(PLAYER)) {
        (false, None) => Topic::Server,
        (true, None) => Topic::Run(call.run(&mut call.db().await?, RUN).await?.number),
        (false, Some(player)) => Topic::Player(player.id),
        (true, Some(_)) => return refuse("Give `run` or `player`, or neither for everything."),
    };
    history_page(&call, topic, 1).await
}

pub async fn history_page(call: &Call, topic: Topic, page: i64) -> Result<Reply> {
    let (of, title) = match topic {
        Topic::Server => (HistoryOf::Server, "History".to_owned()),
        Topic::Run(run) => (HistoryOf::Run(run), format!("History of Run {run}")),
        Topic::Player(player) => (HistoryOf::Player(player), "A player's history".to_owned()),
    };
    let mut db = call.db().await?;
    let pager = Pager::new(page, db.count_history(of).await?, DEEDS_A_PAGE);
    let deeds = db.history(of, pager.skip(), pager.size).await?;
    let reply = Reply::card(title).lines(deeds.is_empty().then_some("No rulings yet."));
    let reply = deeds
        .iter()
        .fold(reply, |reply, history_entry| reply.paragraph([views::history_entry(history_entry)]));
    Ok(pager.finish(reply, |page| ButtonId::History { of: topic, page }))
}
