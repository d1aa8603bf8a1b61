//! `/setup`: a server's role, review mode and channels, and what the bot lacks there.

use super::{Action, Audience, Call, Command, Parameter, Reply, Takes, board, show};
use crate::community::{KEPT_AFTER_REMOVAL, MOST_EVIDENCE_BYTES};
use crate::error::Result;
use crate::refusal::refuse;
use crate::store::{ChannelId, Deed, Review, Setup};
use crate::text::{self, count, date::DAY};

const ROLE: &str = "moderator_role";
const REVIEW_CHANNEL: &str = "review_channel";
const ANNOUNCE_CHANNEL: &str = "announce_channel";

pub fn command() -> Command {
    let action = Action::new("", "", setup).takes([
        Parameter::new(ROLE, "A role that may moderate, besides Timeout Members", Takes::Role),
        Parameter::new(
            "review",
            "Which runs wait for a moderator",
            Takes::OneOf(Review::NAMES.to_vec()),
        ),
        Parameter::new(REVIEW_CHANNEL, "Where review cards go", Takes::Channel),
        Parameter::new(ANNOUNCE_CHANNEL, "Where records and events are announced", Takes::Channel),
        Parameter::new(
            "clear",
            "A setting to unset",
            Takes::OneOf(vec![ROLE, REVIEW_CHANNEL, ANNOUNCE_CHANNEL]),
        ),
    ]);
    Command {
        name: "setup",
        help: "Show or change this server's settings",
        audience: Audience::Managers,
        actions: vec![action],
    }
}

async fn setup(call: Call) -> Result<Reply> {
    let setup = save(&call).await?;
    let mut db = call.db().await?;
    let (boards, stuck) = (board::describe_all(&mut db).await?, db.stuck_posts().await?);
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
        problems.extend(lacking(&call, channel).await);
    }
    problems.dedup();
    problems.extend(stuck.iter().map(|(channel, why, posts)| {
        format!("⚠ {} for {} paused: {why}", count(*posts, "message"), show::channel(*channel))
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
        format!("{title} in {}{state}", show::channel(post.channel))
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

/// Looking at the settings also retries whatever is paused, since that is when it gets mended.
async fn save(call: &Call) -> Result<Setup> {
    let mut tx = call.community().store.write(call.server()?).await?;
    let old = tx.setup.clone();
    let setting =
        |name, old: Option<i64>| call.id(name).or(old).filter(|_| call.text("clear") != Some(name));
    let new = Setup {
        moderator_role: setting(ROLE, old.moderator_role),
        review: call.text("review").and_then(Review::named).unwrap_or(old.review),
        review_channel: setting(REVIEW_CHANNEL, old.review_channel),
        announce_channel: setting(ANNOUNCE_CHANNEL, old.announce_channel),
    };
    // Discord gives @everyone the server's own id.
    if new.moderator_role == Some(tx.server) {
        return refuse(
            "`moderator_role`: that would make everyone a moderator. Pick another role.",
        );
    }
    if new != old {
        let moves = [
            old.review_channel.zip(new.review_channel),
            old.announce_channel.zip(new.announce_channel),
        ];
        for (from, to) in moves.into_iter().flatten() {
            tx.redirect_posts(from, to).await?;
        }
        let changed: Vec<String> =
            describe(&new).into_iter().filter(|line| !describe(&old).contains(line)).collect();
        let deed = Deed::new("changed the setup").detail(changed.join("; "));
        tx.log(Some(call.caller()), call.community().now(), deed).await?;
        tx.save_setup(new.clone()).await?;
    }
    tx.retry_posts().await?;
    tx.commit().await?;
    Ok(new)
}

fn describe(setup: &Setup) -> Vec<String> {
    let channel =
        |channel: Option<ChannelId>, unset: &str| channel.map_or(unset.to_owned(), show::channel);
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
        format!("Review: {} ({waits})", setup.review.name()),
        format!("Review channel: {}", channel(setup.review_channel, "none, so use `/mod queue`")),
        format!("Announcements: {}", channel(setup.announce_channel, "none")),
    ]
}

/// A warning, if the bot may not be able to post in the channel.
pub async fn lacking(call: &Call, channel: ChannelId) -> Option<String> {
    let access = &call.request.access;
    if let Some(link) = call.request.server.and_then(|server| access.invitation(server)) {
        return Some(format!(
            "⚠ The bot isn't a member of this server, so it can't post here, and the server's data \
             is erased after {} days without a command. Invite it: <{link}>",
            KEPT_AFTER_REMOVAL / DAY
        ));
    }
    let name = show::channel(channel);
    match access.missing(channel).await {
        Ok(missing) if missing.is_empty() => None,
        Ok(missing) => Some(format!("⚠ In {name} the bot lacks {}.", text::list(missing, "and"))),
        Err(fault) => {
            tracing::warn!(channel, "can't check a channel's permissions: {fault:#}");
            Some(format!("⚠ The bot's permissions in {name} couldn't be checked."))
        }
    }
}
