//! The slash commands, a file or folder each: a [`Request`] in, a [`Reply`] out.
//!
//! `kit` is their framework. `common` has the options and steps that several of them share, and
//! `views` the wording.

mod account;
mod board;
mod clan;
mod common;
mod compare;
mod event;
mod events;
mod floor;
mod game;
mod help;
mod iam;
mod kit;
mod leaderboard;
mod long_press;
mod lookup;
mod moderate;
mod new_prize;
mod pace;
pub mod picker;
mod plan;
mod posts;
mod preset;
mod privacy;
mod profile;
mod records;
mod run;
mod score;
mod season;
mod setup;
mod standings;
mod stats;
mod streaks;
mod submit;
mod target;
mod views;
mod whatif;

pub use common::options::choice_label;
pub use kit::{
    Action, Argument, Audience, Bot, Button, ButtonId, ChannelAccess, Command, CommandIds, File,
    Form, Input, Item, Menu, Offers, Outcome, Parameter, Question, Reply, Request, Style,
    Suggestion, Takes, Target, Visibility, pressed,
};
pub use posts::render_post;
pub use views::import_reply;

use futures_util::FutureExt;

use crate::community::{Community, Ruling};
use crate::error::Result;
use crate::model::{Entrants, Search};
use crate::runtime::fetch::Fetcher;
use common::figures;
use kit::{Call, LeagueButton, Purpose, RunView};

pub fn bot(community: Community, fetcher: Fetcher) -> Bot {
    let mut commands = vec![
        score::command(),
        submit::command(),
        floor::command(),
        leaderboard::command(),
        whatif::command(),
        target::command(),
        pace::command(),
        plan::command(),
        compare::command(),
        run::command(),
        profile::command(),
        lookup::command(),
        stats::command(),
        iam::command(),
        streaks::command(),
        records::command(),
        account::command(),
        events::command(),
        clan::command(),
        privacy::command(),
        help::command(),
        moderate::command(),
        board::command(),
        event::command(),
        season::command(),
        game::command(),
        preset::command(),
        setup::command(),
    ];
    commands.extend(long_press::commands());
    let on_press = |call, press, typed| on_press(call, press, typed).boxed();
    Bot::new(commands, on_press, community, fetcher)
}

/// `typed` is what was written in a form.
async fn on_press(call: Call, press: ButtonId, typed: Option<String>) -> Result<Reply> {
    match press {
        ButtonId::Board { board, page, .. } => leaderboard::turn(&call, &board, page).await,
        ButtonId::Event { event, page, .. } => {
            standings::turn_event(&call, event, Entrants::Players, page).await
        }
        ButtonId::Season { season, page, .. } => {
            standings::turn_season(&call, season, Entrants::Players, page).await
        }
        ButtonId::League(press) => on_league_press(call, press).await,
        ButtonId::Profile { player, game, page } => profile::turn(&call, player, game, page).await,
        ButtonId::Queue { page } => moderate::queue(&call, page).await,
        ButtonId::History { of, page } => moderate::history_page(&call, of, page).await,
        ButtonId::Refine { board, by } => leaderboard::refine(&call, &board, by).await,
        ButtonId::Run { run, view: RunView::WhatIf } => whatif::of_run(call, run, typed).await,
        ButtonId::Run { run, view } => run::view(&call, run, view).await,
        ButtonId::Approve(run) => moderate::rule(&call, Ruling::Approve, run, None).await,
        ButtonId::Restore(run) => moderate::rule(&call, Ruling::Restore, run, None).await,
        ButtonId::Reject(run) => moderate::rule_by_form(&call, Ruling::Reject, run, typed).await,
        ButtonId::Void(run) => moderate::rule_by_form(&call, Ruling::Void, run, typed).await,
        ButtonId::Verify { source, name } => account::verify(&call, source, name).await,
        ButtonId::Search { asked, page } => match call.recall(&asked).await? {
            Search::Lookup(asker, text) => lookup::turn(&call, asker, &text, page).await,
            Search::Board(query) => leaderboard::turn_to(&call, &query, page).await,
            Search::Records(game, scope, conditions) => {
                records::turn(&call, &game, scope, &conditions, page.unwrap_or(1)).await
            }
        },
        ButtonId::WhatIf(options) => whatif::at_other_turns(call.with_options(options)).await,
        ButtonId::Pace(name) => pace::of_name(call, name).await,
        ButtonId::Step { turns, runes, options } => {
            whatif::step(call.with_options(options), turns, runes).await
        }
        ButtonId::Stats(player) => stats::of_member(&call, player).await,
        ButtonId::Figures(form) => match form.purpose {
            Purpose::Submit => figures::answered(call, form, typed, submit::typed).await,
            _ => figures::answered(call, form, typed, score::typed).await,
        },
        ButtonId::Floor { held, corrects } => floor::answered(call, held, corrects).await,
        ButtonId::Rescore { game, draft } => game::confirm(&call, &game, draft).await,
        ButtonId::AddGame { template } => game::add(&call, &template).await,
        ButtonId::NewPrize { of, replaced } => new_prize::create(&call, of, replaced).await,
        ButtonId::Setup(step) => setup::tapped(call, step, typed).await,
        ButtonId::Help(topic) => help::about_topic(&call, &topic).await,
        ButtonId::Erase(player) => privacy::erase(&call, player).await,
    }
}

async fn on_league_press(call: Call, press: LeagueButton) -> Result<Reply> {
    match press {
        LeagueButton::EventClans(event, page) => {
            standings::turn_event(&call, event, Entrants::Clans, page).await
        }
        LeagueButton::SeasonClans(season, page) => {
            standings::turn_season(&call, season, Entrants::Clans, page).await
        }
        LeagueButton::Rules(event) => standings::rules(&call, event).await,
        LeagueButton::SeasonRules(season) => standings::season_rules(&call, season).await,
        LeagueButton::Points(event, entrants) => standings::points(&call, event, entrants).await,
        LeagueButton::Schedule(round, page) => event::turn_schedule(&call, round, page).await,
        LeagueButton::Join { clan, guest, sent } => clan::join(&call, clan, guest, sent).await,
        LeagueButton::Vouch(held) => moderate::confirm_vouching(call, held).await,
    }
}

#[cfg(test)]
mod tests;
