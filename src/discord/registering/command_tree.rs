//! Commands in the form that Discord registers them.

use serde_json::{Value, json};
use serenity::all::{
    CommandOptionType, CommandType, CreateCommand, CreateCommandOption, InstallationContext,
    InteractionContext, Permissions,
};

use crate::commands::{Action, Audience, Command, Parameter, Takes, Target, choice_label, picker};
use crate::discord::replies::components::CHANNEL_TYPES;
use crate::scoring::{Catalogue, Kind};

/// `for_accounts` is whether the app may be added to someone's own account.
pub fn global(commands: &[Command], for_accounts: bool) -> Value {
    use InstallationContext::{Guild as Servers, User as Accounts};
    use InteractionContext::{BotDm, Guild, PrivateChannel};

    let placed = commands.iter().filter_map(|it| {
        let is_for_accounts = for_accounts && it.audience == Audience::Anywhere;
        let is_for_messages =
            matches!(it.audience, Audience::Anywhere | Audience::AlsoInDirectMessages);
        // A server that has its own copy, or has no use for one, mustn't be shown the global one.
        let (installed, used) = match (picker::depends_on_games(it), is_for_accounts) {
            (true, true) => (vec![Accounts], vec![Guild, BotDm, PrivateChannel]),
            (true, false) if is_for_messages => (vec![Servers], vec![BotDm]),
            (true, false) => return None,
            (false, true) => (vec![Servers, Accounts], vec![Guild, BotDm, PrivateChannel]),
            (false, false) if is_for_messages => (vec![Servers], vec![Guild, BotDm]),
            (false, false) => (vec![Servers], vec![Guild]),
        };
        Some(command(it).integration_types(installed).contexts(used))
    });
    tree(placed)
}

pub fn of_server(commands: &[Command], games: &Catalogue) -> Value {
    tree(picker::of_server(commands, games).iter().map(command))
}

fn tree(commands: impl Iterator<Item = CreateCommand>) -> Value {
    let mut tree = json!(commands.collect::<Vec<_>>());
    make_minimums_whole(&mut tree);
    tree
}

/// serenity can only write a negative minimum as `-50.0`, and Discord asks for an integer.
fn make_minimums_whole(options: &mut Value) {
    for option in options.as_array_mut().into_iter().flatten() {
        if let Some(min) = option.get("min_value").and_then(Value::as_f64) {
            option["min_value"] = json!(min as i64);
        }
        if let Some(nested) = option.get_mut("options") {
            make_minimums_whole(nested);
        }
    }
}

fn command(command: &Command) -> CreateCommand {
    let named = CreateCommand::new(command.name);
    let built = match (command.target(), command.action("")) {
        (Some(Target::Message), _) => named.kind(CommandType::Message),
        (Some(Target::Member), _) => named.kind(CommandType::User),
        (None, Some(only)) => named
            .description(command.help)
            .set_options(only.parameters.iter().map(option).collect()),
        (None, None) => named
            .description(command.help)
            .set_options(command.actions.iter().map(subcommand).collect()),
    };
    match command.audience {
        Audience::Anywhere | Audience::AlsoInDirectMessages | Audience::Members => built,
        Audience::Moderators => built.default_member_permissions(Permissions::MODERATE_MEMBERS),
        Audience::Managers => built.default_member_permissions(Permissions::MANAGE_GUILD),
    }
}

fn subcommand(action: &Action) -> CreateCommandOption {
    CreateCommandOption::new(CommandOptionType::SubCommand, &action.name, &action.help)
        .set_sub_options(action.parameters.iter().map(option))
}

fn option(parameter: &Parameter) -> CreateCommandOption {
    let of = |kind| {
        CreateCommandOption::new(kind, &parameter.name, &parameter.help)
            .required(parameter.required)
    };
    let text = of(CommandOptionType::String);
    match &parameter.takes {
        Takes::Value(Kind::Flag) => of(CommandOptionType::Boolean),
        &Takes::Value(Kind::Count { min, max }) => of(CommandOptionType::Integer)
            .min_number_value(min as f64)
            .max_int_value(max.unsigned_abs()),
        Takes::Value(Kind::Choice(_)) | Takes::OneOf(_) => (parameter.choices().into_iter())
            .fold(text, |text, choice| text.add_string_choice(choice_label(choice), choice)),
        &Takes::Value(Kind::Text { longest }) => text.max_length(longest as u16),
        Takes::Value(_) | Takes::Stored(_) => text.set_autocomplete(parameter.autocompletes()),
        Takes::Player => of(CommandOptionType::User),
        Takes::Channel => of(CommandOptionType::Channel).channel_types(CHANNEL_TYPES.into()),
        Takes::Role => of(CommandOptionType::Role),
        Takes::File => of(CommandOptionType::Attachment),
    }
}
