//! A server's settings in words and as menus, for `/setup` and the welcome.

use crate::commands::kit::{ButtonId, Item, MAX_MENU_ITEMS, Menu, Reply, SetupStep};
use crate::games::dcss;
use crate::model::{ChannelId, Feed, Review, Setup, Trust};
use crate::scoring::{Catalogue, Game};
use crate::text::{self, markdown};

pub fn welcome(setup: &Setup, games: &Catalogue) -> Reply {
    let reply = Reply::card("Welcome to Runeboard")
        .line("**Scores, leaderboards and leagues for roguelikes.**")
        .line("Anyone can start with `/help`. It works without any setting up.")
        .paragraph([
            "With Manage Server, choose your games and channels below, and post a live board.",
            "-# `/setup` has these menus too.",
        ]);
    with_menus(reply, setup, games)
}

pub fn with_menus(mut reply: Reply, setup: &Setup, games: &Catalogue) -> Reply {
    let items =
        offered(games).map(|game| Item::new(label(game), &game.key).chosen(games.is_played(game)));
    reply = reply.menu(Menu::several("Games", &ButtonId::Setup(SetupStep::Games), items));
    let mut channels = vec![
        ("Post a live board in…", SetupStep::BoardChannel, None),
        ("Announce records in…", SetupStep::AnnounceChannel, setup.announce_channel),
    ];
    if games.is_played(&dcss::GAME) {
        channels.push(("Post online games in…", SetupStep::FeedChannel, setup.feed_channel));
    }
    channels.push(("Review doubtful runs in…", SetupStep::ReviewChannel, setup.review_channel));
    for (name, step, chosen) in channels {
        reply = reply.menu(Menu::channel(name, &ButtonId::Setup(step), chosen));
    }
    reply
}

/// The games that the menu has room for.
pub fn offered(games: &Catalogue) -> impl Iterator<Item = &Game> {
    games.iter().map(AsRef::as_ref).filter(|game: &&Game| !game.is_deleted()).take(MAX_MENU_ITEMS)
}

pub fn which_board(games: &Catalogue, channel: ChannelId) -> Reply {
    let items = games.played().map(|game| {
        Item::new(
            label(game),
            ButtonId::Setup(SetupStep::Board { channel, game: game.key.clone() }),
        )
    });
    Reply::card("Live board")
        .line(format!("**Which game's board goes in {}?**", markdown::channel(channel)))
        .menu(Menu::one("Game", items))
}

fn label(game: &Game) -> String {
    markdown::plain(&game.full_title())
}

/// A line for each setting.
pub fn describe(setup: &Setup, games: &Catalogue) -> Vec<String> {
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
    let played = match setup.hidden_games.is_empty() {
        true => "all".to_owned(),
        false => {
            let games = games.clone().hiding(setup.hidden_games.clone());
            text::list(games.played().map(|game| game.full_title()), "and")
        }
    };
    let mut lines = vec![
        format!("Games: {played}"),
        format!(
            "Moderator role: {}",
            setup.moderator_role.map_or("none".to_owned(), markdown::role)
        ),
        format!("Review: {} ({waits})", setup.review),
        format!("Review channel: {}", channel(setup.review_channel, "none, so use `/mod queue`")),
        format!("Announcements: {}", channel(setup.announce_channel, "none")),
    ];
    if setup.feed_channel.is_some() || !setup.hidden_games.contains(&dcss::GAME.key) {
        lines.push(format!("Feed channel: {}", channel(setup.feed_channel, "none")));
        lines.push(format!("Feed: {} ({news})", setup.feed));
    }
    lines.push(format!("Evidence needed: {} ({takes})", setup.trust));
    lines
}
