//! Whether Discord would take one more subcommand. It refuses all of a server's commands over one.

use crate::commands::common::options::choice_label;
use crate::commands::kit::{Action, Command, Parameter};

/// Subcommands in a command, and options in a subcommand.
const MAX_OPTIONS: usize = 25;
const MAX_NAME_LENGTH: usize = 32;
const MAX_HELP_LENGTH: usize = 100;
/// Of all the names, descriptions and choices in a command.
const MAX_TOTAL_LENGTH: usize = 8_000;

pub fn has_room_for(command: &Command, new: &Action) -> bool {
    let actions: usize = command.actions.iter().chain([new]).map(action_length).sum();
    command.actions.len() < MAX_OPTIONS
        && new.parameters.len() <= MAX_OPTIONS
        && is_name(&new.name)
        && length(&new.help) <= MAX_HELP_LENGTH
        && new.parameters.iter().all(|option| is_name(&option.name))
        && length(command.name) + length(command.help) + actions <= MAX_TOTAL_LENGTH
}

/// Discord takes any letter that isn't a capital, but not the marks that Rust also counts as
/// letters. So these are the scripts in which the two are known to agree.
fn is_name(name: &str) -> bool {
    let is_allowed = |c: char| match c {
        'a'..='z' | '0'..='9' | '-' | '_' => true,
        'ß'..='ʯ' | 'ά'..='ԯ' => c.is_lowercase(),
        'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' | '一'..='鿿' | '가'..='힣' => true,
        _ => false,
    };
    length(name) <= MAX_NAME_LENGTH && name.chars().all(is_allowed)
}

fn action_length(action: &Action) -> usize {
    let options: usize = action.parameters.iter().map(option_length).sum();
    length(&action.name) + length(&action.help) + options
}

fn option_length(option: &Parameter) -> usize {
    let choices = option.choices().into_iter().map(|it| length(it) + length(&choice_label(it)));
    length(&option.name) + length(&option.help) + choices.sum::<usize>()
}

/// In UTF-16 units, which is never less than Discord's count.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
