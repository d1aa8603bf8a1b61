//! `/setup`: a server's role, review mode and channels, and what the bot lacks there.

use strum::{EnumString, VariantNames};

use super::kit::{Choice, Opt};
use super::{Action, Audience, Call, Command, Reply, views};
use crate::community::{MOST_EVIDENCE_BYTES, live_boards};
use crate::error::Result;
use crate::model::{ChannelId, Review, RoleId, Setup};
use crate::text::{count, markdown};

const ROLE: Opt<RoleId> =
    Opt::role("moderator_role", "A role that may moderate, besides Timeout Members");
const REVIEW: Opt<Review> = Opt::choice("review", "Which runs wait for a moderator");
const REVIEW_CHANNEL: Opt<ChannelId> = Opt::channel("review_channel", "Where review cards go");
const ANNOUNCE_CHANNEL: Opt<ChannelId> =
    Opt::channel("announce_channel", "Where records and events are announced");
const CLEAR: Opt<Setting> = Opt::choice("clear", "A setting to unset");

#[derive(Clone, Copy, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum Setting {
    ModeratorRole,
    ReviewChannel,
    AnnounceChannel,
}

impl Choice for Setting {}
impl Choice for Review {}

pub fn command() -> Command {
    let action = Action::new("", "", setup).takes([
        ROLE.optional(),
        REVIEW.optional(),
        REVIEW_CHANNEL.optional(),
        ANNOUNCE_CHANNEL.optional(),
        CLEAR.optional(),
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
    drop(db);

    let mut channels: Vec<ChannelId> =
        [Some(call.request.channel), setup.review_channel, setup.announce_channel]
            .into_iter()
            .flatten()
            .collect();
    channels.extend(boards.iter().map(|(post, _)| post.channel));
    channels.sort_unstable();
    channels.dedup();
    let mut problems = Vec::new();
    for channel in channels {
        problems.extend(views::lacking(&call, channel).await);
    }
    problems.dedup();
    problems.extend(stuck.iter().map(|(channel, why, posts)| {
        format!("⚠ {} for {} paused: {why}", count(*posts, "message"), markdown::channel(*channel))
    }));
    if problems.is_empty() {
        problems.push("The bot has the permissions that it needs to post.".to_owned());
    }
    let boards = boards.iter().map(|(post, title)| {
        let state = match &post.paused {
            Some(why) => format!("\n⚠ Paused: {why}"),
            None if post.message.is_some() && !post.pinned => {
                " (not pinned: that needs Pin Messages)".to_owned()
            }
            None => String::new(),
        };
        format!("{title} in {}{state}", markdown::channel(post.channel))
    });
    let show_commands = "To show this role the moderators' commands, open Server Settings, Integrations, \
                         Runeboard, and allow it `/mod`, `/board`, `/event` and `/preset`.";
    Ok(Reply::card("Setup")
        .lines(describe(&setup))
        .line(format!("Evidence: {megabytes} of {} MB", MOST_EVIDENCE_BYTES / 1_000_000))
        .paragraph(call.has(ROLE).then_some(show_commands))
        .paragraph(boards)
        .paragraph(problems))
}

fn with_options(call: &Call, old: Setup) -> Setup {
    let mut setup = Setup {
        moderator_role: call.get(ROLE).or(old.moderator_role),
        review: call.get(REVIEW).unwrap_or(old.review),
        review_channel: call.get(REVIEW_CHANNEL).or(old.review_channel),
        announce_channel: call.get(ANNOUNCE_CHANNEL).or(old.announce_channel),
    };
    match call.get(CLEAR) {
        Some(Setting::ModeratorRole) => setup.moderator_role = None,
        Some(Setting::ReviewChannel) => setup.review_channel = None,
        Some(Setting::AnnounceChannel) => setup.announce_channel = None,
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
        Review::All => "every run waits",
    };
    vec![
        format!(
            "Moderator role: {}",
            setup.moderator_role.map_or("none".to_owned(), |role| format!("<@&{role}>"))
        ),
        format!("Review: {} ({waits})", setup.review),
        format!("Review channel: {}", channel(setup.review_channel, "none, so use `/mod queue`")),
        format!("Announcements: {}", channel(setup.announce_channel, "none")),
    ]
}
