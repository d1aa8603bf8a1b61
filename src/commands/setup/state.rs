//! How the server's sources, live boards and prizes are doing, and what the bot lacks for them.

use crate::commands::common::channels::access_warning;
use crate::commands::common::prize;
use crate::commands::kit::{Call, Reply};
use crate::commands::views;
use crate::community::{MAX_EVIDENCE_BYTES, live_boards, prizes_in_play};
use crate::error::Result;
use crate::games::dcss;
use crate::model::{ChannelId, Post, Prize, Setup};
use crate::text::{count, markdown};

/// Each takes calls to Discord.
const PRIZES_CHECKED: usize = 10;
const SOURCES_SHOWN: usize = 14;

pub async fn add_to(mut reply: Reply, call: &Call, setup: &Setup) -> Result<Reply> {
    let mut db = call.db().await?;
    let (boards, stuck) = (live_boards(&mut db).await?, db.stuck_posts().await?);
    let megabytes = db.evidence_bytes().await? / 1_000_000;
    let prizes = prizes_in_play(&mut db).await?;
    drop(db);

    let mut channels: Vec<ChannelId> = [
        Some(call.request.channel),
        setup.review_channel,
        setup.announce_channel,
        setup.feed_channel,
    ]
    .into_iter()
    .flatten()
    .collect();
    channels.extend(boards.iter().map(|(post, _)| post.channel));
    channels.extend(stuck.iter().map(|(channel, ..)| channel));
    channels.sort_unstable();
    channels.dedup();
    let (mut problems, mut permitted) = (Vec::new(), Vec::new());
    for channel in channels {
        match access_warning(call, channel).await {
            Some(warning) => problems.push(warning),
            None => permitted.push(channel),
        }
    }
    problems.dedup();
    // A stored reason is that of the last try, and this command has just asked for another.
    let is_mended = |channel: &ChannelId, why: &str| {
        why == Post::LACKS_PERMISSION && permitted.contains(channel)
    };
    for (channel, why, posts) in &stuck {
        let posts = format!("{} for {}", count(*posts, "message"), markdown::channel(*channel));
        problems.push(if is_mended(channel, why) {
            format!("Trying again to send {posts}.")
        } else {
            format!("⚠ {posts} paused: {why}")
        });
    }
    for Prize { role, trouble, .. } in prizes.into_iter().take(PRIZES_CHECKED) {
        let failed = trouble.filter(|why| why != Prize::OBSTRUCTED).map(|why| {
            format!(
                "⚠ {} couldn't be handed over. {}",
                markdown::role(role),
                markdown::escape(&why)
            )
        });
        problems.extend(prize::warning(call, Some(role)).await.or(failed));
    }
    if problems.is_empty() {
        problems.push("The bot has the permissions that it needs to post.".to_owned());
    }
    let heading = (!boards.is_empty()).then(|| "**Live boards**".to_owned());
    let mut board_lines = Vec::new();
    for (post, title) in &boards {
        let state = match &post.paused {
            Some(why) if is_mended(&post.channel, why) => " (paused, and being tried again)".into(),
            Some(why) => format!("\n⚠ Paused: {why}"),
            None if post.message.is_some() && !post.pinned => unpinned(call, post.channel).await,
            None => String::new(),
        };
        board_lines.push(format!("{title} in {}{state}", markdown::channel(post.channel)));
    }
    reply = reply.line(format!("Evidence: {megabytes} of {} MB", MAX_EVIDENCE_BYTES / 1_000_000));
    if call.games().await?.is_played(&dcss::GAME) {
        reply = reply.paragraph(sources(call).await?);
    }
    Ok(reply.paragraph(heading.into_iter().chain(board_lines)).paragraph(problems))
}

async fn unpinned(call: &Call, channel: ChannelId) -> String {
    match call.request.access.may_pin(channel).await {
        Ok(false) => " (not pinned: that needs Pin Messages)".to_owned(),
        Ok(true) | Err(_) => " (not pinned yet, and being tried again)".to_owned(),
    }
}

async fn sources(call: &Call) -> Result<Vec<String>> {
    let mut sources = call.community().archive.freshness().await?;
    if sources.is_empty() {
        return Ok(vec![
            "Online games: none, until the bot's operator follows a source.".to_owned(),
        ]);
    }
    sources.sort_by_key(|source| source.trouble.is_none());
    let shown = sources.iter().take(SOURCES_SHOWN).map(views::freshness);
    let more = views::tally(sources.len() as i64 - SOURCES_SHOWN as i64, "Other sources");
    let lack = call.community().archive.lack_of_room().await?.map(|lack| format!("⚠ {lack}"));
    Ok(["**Online games**".to_owned()].into_iter().chain(lack).chain(shown).chain(more).collect())
}
