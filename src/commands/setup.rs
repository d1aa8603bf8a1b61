//! `/setup`: a server's role, review mode and channels, and what the bot lacks there.

use strum::{EnumString, VariantNames};

use super::common::prize;
use super::kit::{Choice, Opt};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::commands::common::channels::access_warning;
use crate::community::{MAX_EVIDENCE_BYTES, live_boards, prizes_in_play};
use crate::error::Result;
use crate::model::{ChannelId, Feed, Post, Prize, Review, RoleId, Setup, Trust};
use crate::text::{count, markdown};

/// Each takes calls to Discord.
const PRIZES_CHECKED: usize = 10;
const SOURCES_SHOWN: usize = 14;

const ROLE: Opt<RoleId> =
    Opt::role("moderator_role", "A role that may moderate, besides Timeout Members");
const REVIEW: Opt<Review> = Opt::choice("review", "Which runs wait for a moderator");
const REVIEW_CHANNEL: Opt<ChannelId> = Opt::channel("review_channel", "Where review cards go");
const ANNOUNCE_CHANNEL: Opt<ChannelId> =
    Opt::channel("announce_channel", "Where records and events are announced");
const FEED_CHANNEL: Opt<ChannelId> =
    Opt::channel("feed_channel", "Where news of online games goes");
const FEED: Opt<Feed> =
    Opt::choice("feed", "Which news: notable adds runes, the Orb and late deaths");
const EVIDENCE: Opt<Trust> = Opt::choice("evidence", "The least that a new run must have");
const CLEAR: Opt<Setting> = Opt::choice("clear", "A setting to unset");

#[derive(Clone, Copy, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum Setting {
    ModeratorRole,
    ReviewChannel,
    AnnounceChannel,
    FeedChannel,
}

impl Choice for Setting {}
impl Choice for Review {}
impl Choice for Feed {}
impl Choice for Trust {}

pub fn command() -> Command {
    let action = Action::new("", "", setup).takes([
        ROLE.optional(),
        REVIEW.optional(),
        REVIEW_CHANNEL.optional(),
        ANNOUNCE_CHANNEL.optional(),
        CLEAR.optional(),
        FEED_CHANNEL.optional(),
        FEED.optional(),
        EVIDENCE.optional(),
    ]);
    Command {
        name: "setup",
        help: "Show or change this server's settings",
        audience: Audience::Managers,
        actions: vec![action],
    }
}

async fn setup(call: Call) -> Result<Reply> {
    let change = |old| with_options(&call, old);
    let setup =
        call.community().change_setup(call.server()?, call.member(), change, describe).await?;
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
        match access_warning(&call, channel).await {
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
        problems.extend(prize::warning(&call, Some(role)).await.or(failed));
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
            None if post.message.is_some() && !post.pinned => unpinned(&call, post.channel).await,
            None => String::new(),
        };
        board_lines.push(format!("{title} in {}{state}", markdown::channel(post.channel)));
    }
    let show_commands = "To show this role the moderators' commands, open Server Settings, Integrations, \
                         Runeboard, and allow it `/mod`, `/board`, `/game`, `/event`, `/season` and `/preset`.";
    Ok(Reply::card("Setup")
        .lines(describe(&setup))
        .line(format!("Evidence: {megabytes} of {} MB", MAX_EVIDENCE_BYTES / 1_000_000))
        .paragraph(call.has(ROLE).then_some(show_commands))
        .paragraph(
            call.has(EVIDENCE)
                .then_some("Runs that are here already stay, whatever their evidence."),
        )
        .paragraph(sources(&call).await?)
        .paragraph(heading.into_iter().chain(board_lines))
        .paragraph(problems))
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

fn with_options(call: &Call, old: Setup) -> Setup {
    let mut setup = Setup {
        moderator_role: call.get(ROLE).or(old.moderator_role),
        review: call.get(REVIEW).unwrap_or(old.review),
        review_channel: call.get(REVIEW_CHANNEL).or(old.review_channel),
        announce_channel: call.get(ANNOUNCE_CHANNEL).or(old.announce_channel),
        feed: call.get(FEED).unwrap_or(old.feed),
        feed_channel: call.get(FEED_CHANNEL).or(old.feed_channel),
        trust: call.get(EVIDENCE).unwrap_or(old.trust),
    };
    match call.get(CLEAR) {
        Some(Setting::ModeratorRole) => setup.moderator_role = None,
        Some(Setting::ReviewChannel) => setup.review_channel = None,
        Some(Setting::AnnounceChannel) => setup.announce_channel = None,
        Some(Setting::FeedChannel) => setup.feed_channel = None,
        None => {}
    }
    setup
}

fn describe(setup: &Setup) -> Vec<String> {
    let channel = |channel: Option<ChannelId>, unset: &str| {
        channel.map_or(unset.to_owned(), markdown::channel)
    };
    let waits = match setup.review {
        Review::Off => "only impossible or implausible runs wait",
        Review::Flagged => "impossible or implausible runs wait, and records with a warning",
        Review::All => "every run waits, except online games",
    };
    let news = match setup.feed {
        Feed::Off => "nothing is posted",
        Feed::Wins => "online wins and records",
        Feed::Notable => "online wins, records, runes, the Orb and late deaths",
    };
    let takes = match setup.trust {
        Trust::Any => "typed runs are taken on trust",
        Trust::Proof => "a picture, a morgue, an import or an online game",
        Trust::Online => "only online games in DCSS, and proof in other games",
    };
    vec![
        format!(
            "Moderator role: {}",
            setup.moderator_role.map_or("none".to_owned(), markdown::role)
        ),
        format!("Review: {} ({waits})", setup.review),
        format!("Review channel: {}", channel(setup.review_channel, "none, so use `/mod queue`")),
        format!("Announcements: {}", channel(setup.announce_channel, "none")),
        format!("Feed channel: {}", channel(setup.feed_channel, "none")),
        format!("Feed: {} ({news})", setup.feed),
        format!("Evidence needed: {} ({takes})", setup.trust),
    ]
}
