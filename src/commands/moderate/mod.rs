//! `/mod`: what moderators do to runs and players.

mod accounts;
mod history;
mod many;
mod players;
mod review;
mod rulings;
mod transfer;

pub use accounts::confirm_vouching;
pub use history::history_page;
pub use review::{queue, rule_by_form};
pub use rulings::rule;

use super::clan;
use super::common::accounts::{NAME, SOURCE};
use super::common::options::{CLANS, GAME, PLAYER, RUN, SEASON};
use super::kit::{Action, Audience, Call, Command, Opt, RunChoices};
use crate::community::Ruling;
use rulings::{CHANGE, REASON};
use transfer::{FILE, LINKED_ONLY, ONLY_EVENT, SKIP_BAD};

pub fn command() -> Command {
    let ruling = |name, help, ruling, runs| {
        let handler = move |call: Call| async move {
            if matches!(ruling, Ruling::Approve | Ruling::Reject)
                && let Some(ranges) = many::ranges(&call).await?
            {
                return many::rule(&call, ruling, ranges).await;
            }
            rulings::rule(&call, ruling, call.run_number(RUN)?, call.get(REASON)).await
        };
        Action::new(name, help, handler).takes([RUN.required().offering(runs)])
    };
    let first_page = |call| async move { queue(&call, 1).await };
    let actions = vec![
        ruling("void", "Take a run off the boards", Ruling::Void, RunChoices::Any)
            .takes([REASON.required()]),
        ruling("restore", "Put a run back", Ruling::Restore, RunChoices::Removed),
        Action::new("edit", "Correct a run's figures", rulings::edit)
            .takes([RUN, CHANGE, REASON].map(Opt::required)),
        Action::new("queue", "Runs that wait for review", first_page),
        ruling(
            "approve",
            "Approve waiting runs: 12, 12-30 or all",
            Ruling::Approve,
            RunChoices::Waiting,
        ),
        ruling(
            "reject",
            "Reject waiting runs: 12, 12-30 or all",
            Ruling::Reject,
            RunChoices::Waiting,
        )
        .takes([REASON.required()]),
        Action::new("ban", "Hide a player's runs and stop new ones", players::ban)
            .takes([PLAYER.required().help("Whom to ban"), REASON.required()]),
        Action::new("unban", "Lift a ban", players::unban)
            .takes([PLAYER.required().help("Whose ban to lift")]),
        Action::new("history", "Who did what, when and why", history::history)
            .takes([RUN.optional(), PLAYER.optional().help("Or a player")]),
        Action::new(
            "import",
            "Add runs from a sheet, a DCSS logfile or an xlogfile",
            transfer::import,
        )
        .takes([
            FILE.required(),
            GAME.optional().help("The game that every row is of, if the file doesn't say"),
            PLAYER.optional().help("Whose runs a sheet with no player column holds"),
            transfer::FIGURES.optional(),
            SKIP_BAD.optional(),
            LINKED_ONLY.optional(),
        ]),
        Action::new("undo", "Delete the runs that an import brought", transfer::undo)
            .takes([RUN.required().help("Any run of that import"), REASON.required()]),
        Action::new("export", "Every run as CSV", transfer::export).takes([
            ONLY_EVENT.optional(),
            SEASON.optional().help("Or a season's standings"),
            transfer::STANDINGS.optional(),
            CLANS.optional(),
        ]),
        Action::new("link", "Give an imported name's runs to a member", players::link)
            .takes([players::NAME.required(), PLAYER.required()]),
        Action::new("rename", "Correct or merge a guest's or imported name", players::rename)
            .takes([players::NAME, players::NEW_NAME].map(Opt::required)),
        Action::new(
            "reassign",
            "Give one run to the member who really played it",
            rulings::reassign,
        )
        .takes([RUN.required(), PLAYER.required()]),
        Action::new("account", "Vouch for a member's online account", players::account).takes([
            PLAYER.required(),
            NAME.required(),
            SOURCE.optional().help("The public server (default: every one)"),
            players::REMOVE.optional(),
        ]),
        accounts::action(),
        clan::moderating(),
    ];
    Command {
        name: "mod",
        help: "Moderate runs and players",
        audience: Audience::Moderators,
        actions,
    }
}
