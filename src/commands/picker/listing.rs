//! Which commands Discord's picker shows where.
//!
//! Discord can't hide a global command in one server, so a command that depends on the games is
//! registered for each server apart.

use super::{limits, needs};
use crate::commands::kit::{Action, Audience, Command, Parameter};
use crate::games;
use crate::scoring::Catalogue;

/// Whether it is registered for each server.
pub fn depends_on_games(command: &Command) -> bool {
    // It records nothing, so it scores any game anywhere.
    command.name != "score" && needs::any_in(command)
}

/// Those that are registered for one server.
pub fn of_server(commands: &[Command], games: &Catalogue) -> Vec<Command> {
    let varying = commands.iter().filter(|command| depends_on_games(command));
    varying.filter_map(|command| for_games(command, games)).collect()
}

/// All that a member of a server is shown.
pub fn in_server(commands: &[Command], games: &Catalogue) -> Vec<Command> {
    let global = commands.iter().filter(|command| !depends_on_games(command));
    global.cloned().chain(of_server(commands, games)).collect()
}

/// Those for someone who has added the app to their account.
pub fn anywhere(commands: &[Command]) -> Vec<Command> {
    commands.iter().filter(|command| command.audience == Audience::Anywhere).cloned().collect()
}

/// For the console, which has every command whatever the server plays, and none of Discord's limits.
pub fn with_own_games(commands: &[Command], games: &Catalogue) -> Vec<Command> {
    let mut commands = commands.to_vec();
    for command in &mut commands {
        let own: Vec<_> = games.own().filter_map(|game| command.subcommand_of(game)).collect();
        command.actions.extend(own);
    }
    commands
}

fn for_games(whole: &Command, games: &Catalogue) -> Option<Command> {
    let actions = whole.actions.iter().filter_map(|action| narrowed(whole, action, games));
    let mut command = Command { actions: actions.collect(), ..*whole };
    for own in games.played().filter_map(|game| whole.subcommand_of(game)) {
        if limits::has_room_for(&command, &own) {
            command.actions.push(own);
        }
    }
    (!command.actions.is_empty()).then_some(command)
}

fn narrowed(command: &Command, action: &Action, games: &Catalogue) -> Option<Action> {
    let path = command.path(action);
    if !needs::are_met(&path, games) {
        return None;
    }
    let (kept, dropped): (Vec<_>, Vec<_>) = (action.parameters.iter().cloned())
        .partition(|option| needs::are_met_by_option(&path, &option.name, games));
    // A choice may name a game, or another option, as those of `clear` do.
    let is_offered = |choice: &&str| {
        dropped.iter().all(|option| option.name != *choice)
            && games::built_in().iter().all(|game| game.key != *choice || games.is_played(game))
    };
    let option = |option: Parameter| {
        let choices = option.choices();
        if !choices.iter().all(is_offered) {
            return option.clone().among(choices.into_iter().filter(is_offered));
        }
        let is_implied = option.needs_any_game() && games.only_played().is_some();
        if is_implied { option.optional() } else { option }
    };
    let mut action = action.clone();
    action.parameters.clear();
    Some(action.takes(kept.into_iter().map(option)))
}
