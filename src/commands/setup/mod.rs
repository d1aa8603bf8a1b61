//! `/setup`: a server's games, role, review mode and channels, as options or in menus.

mod state;

use strum::{EnumString, VariantNames};

use super::common::boards;
use super::kit::{Action, Audience, Call, Choice, Command, GameWords, Opt, Reply, SetupStep};
use super::views::setup::{describe, offered, which_board, with_menus};
use crate::error::{Refusal, Result, refuse};
use crate::model::{ChannelId, Feed, Id, Review, RoleId, Setup, Subject, Trust};
use crate::scoring::Catalogue;
use crate::text::{self, markdown};

const ALL: &str = "all";

const GAMES: Opt<String> = Opt::of_games(
    "games",
    "The games that this server plays, with commas between, or all",
    GameWords::Several,
);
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
        GAMES.optional(),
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
    let games = call.games().await?;
    let hidden = call.get(GAMES).map(|typed| left_out(&games, &typed)).transpose();
    let hidden = hidden.map_err(|cause| cause.of(GAMES.name))?;
    let mut news = Vec::new();
    if call.has(ROLE) {
        news.push(
            "To show this role the moderators' commands, open Server Settings, Integrations, \
             Runeboard, and allow it `/mod`, `/board`, `/game`, `/event`, `/season` and `/preset`."
                .to_owned(),
        );
    }
    if call.has(EVIDENCE) {
        news.push("Runs that are here already stay, whatever their evidence.".to_owned());
    }
    panel(&call, news, |setup| {
        apply_options(&call, setup);
        if let Some(hidden) = hidden {
            setup.hidden_games = hidden;
        }
    })
    .await
}

/// `typed` is what was chosen in the menu.
pub async fn tapped(call: Call, step: SetupStep, typed: Option<String>) -> Result<Reply> {
    let (games, typed) = (call.games().await?, typed.unwrap_or_default());
    let channel = typed.parse().ok().map(Id::new);
    match step {
        SetupStep::Games => {
            // A game that the menu has no room for stays as it is.
            let shown = Vec::from_iter(offered(&games).map(|game| game.key.clone()));
            let unticked = shown.iter().filter(|key| typed.lines().all(|it| it != *key)).cloned();
            panel(&call, Vec::new(), |setup| {
                setup.hidden_games.retain(|key| !shown.contains(key));
                setup.hidden_games.extend(unticked);
            })
            .await
        }
        SetupStep::AnnounceChannel => {
            panel(&call, Vec::new(), |it| it.announce_channel = channel).await
        }
        SetupStep::FeedChannel => panel(&call, Vec::new(), |it| it.feed_channel = channel).await,
        SetupStep::ReviewChannel => {
            panel(&call, Vec::new(), |it| it.review_channel = channel).await
        }
        SetupStep::BoardChannel => match (channel, games.only_played()) {
            (Some(channel), Some(game)) => post_board(&call, &game.key, channel).await,
            (Some(channel), None) => Ok(which_board(&games, channel)),
            (None, _) => panel(&call, Vec::new(), |_| {}).await,
        },
        SetupStep::Board { channel, game } => post_board(&call, &game, channel).await,
    }
}

async fn post_board(call: &Call, game: &str, channel: ChannelId) -> Result<Reply> {
    let board = boards::chosen(call, &call.game(game).await?).await?;
    let subject = Subject::Board(boards::likeliest(call, &board).await?.unwrap_or(board).query());
    let title =
        call.community().post_board(call.server()?, call.member(), subject, channel).await?;
    let news = format!(
        "**{title} will appear in {}**, and keep itself current.",
        markdown::channel(channel)
    );
    panel(call, vec![news], |_| {}).await
}

/// Makes the change, and shows the settings with their menus.
async fn panel(
    call: &Call,
    mut news: Vec<String>,
    change: impl FnOnce(&mut Setup),
) -> Result<Reply> {
    let before = call.games().await?;
    let change = |mut setup| {
        change(&mut setup);
        setup
    };
    let describe = |setup: &Setup| describe(setup, &before);
    let setup =
        call.community().change_setup(call.server()?, call.member(), change, describe).await?;
    let games = call.games().await?;
    if !games.played().eq(before.played()) {
        news.push(
            "**The commands will follow in a moment.** Every game keeps its runs.".to_owned(),
        );
    }
    let reply = Reply::card("Setup").lines(news).paragraph(describe(&setup));
    Ok(with_menus(state::add_to(reply, call, &setup).await?, &setup, &games))
}

/// The keys of the games that a list doesn't name.
fn left_out(games: &Catalogue, list: &str) -> Result<Vec<String>, Refusal> {
    if text::fold(list) == ALL {
        return Ok(Vec::new());
    }
    let named = text::names(list).map(|name| games.find(name)).collect::<Result<Vec<_>, _>>()?;
    if named.is_empty() {
        return refuse("name at least one game, or `all`.");
    }
    named.iter().try_for_each(|game| game.must_take_runs())?;
    let others = games.iter().filter(|game| !game.is_deleted() && !named.contains(game));
    Ok(others.map(|game| game.key.clone()).collect())
}

fn apply_options(call: &Call, setup: &mut Setup) {
    setup.moderator_role = call.get(ROLE).or(setup.moderator_role);
    setup.review = call.get(REVIEW).unwrap_or(setup.review);
    setup.review_channel = call.get(REVIEW_CHANNEL).or(setup.review_channel);
    setup.announce_channel = call.get(ANNOUNCE_CHANNEL).or(setup.announce_channel);
    setup.feed = call.get(FEED).unwrap_or(setup.feed);
    setup.feed_channel = call.get(FEED_CHANNEL).or(setup.feed_channel);
    setup.trust = call.get(EVIDENCE).unwrap_or(setup.trust);
    match call.get(CLEAR) {
        Some(Setting::ModeratorRole) => setup.moderator_role = None,
        Some(Setting::ReviewChannel) => setup.review_channel = None,
        Some(Setting::AnnounceChannel) => setup.announce_channel = None,
        Some(Setting::FeedChannel) => setup.feed_channel = None,
        None => {}
    }
}
