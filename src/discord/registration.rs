//! Tells Discord which commands there are.

use std::time::Duration;

use serenity::all::{
    ApplicationId, ChannelType, CommandOptionType, CreateCommand, CreateCommandOption,
    InstallationContext, InteractionContext, Permissions,
};
use serenity::http::{LightMethod, Request, Route};

use super::api::{Api, backoff};
use crate::commands::{Action, Audience, Command, Parameter, Takes};
use crate::scoring::Kind;

/// Keeps trying. Meanwhile, whatever an earlier start registered still works.
pub async fn register(api: &Api, application_id: ApplicationId, commands: &[Command]) {
    let tree = serde_json::json!(commands.iter().map(command).collect::<Vec<_>>()).to_string();
    let request = Request::new(Route::Commands { application_id }, LightMethod::Put);
    let request = request.body(Some(tree.into()));
    let mut failures = 0;
    while let Err(failure) = api.call(request.clone()).await {
        failures += 1;
        let wait =
            failure.wait(backoff(failures, Duration::from_secs(1), Duration::from_secs(600)));
        tracing::warn!(%failure, ?wait, "can't register the commands; will try again");
        tokio::time::sleep(wait).await;
    }
    tracing::info!(commands = commands.len(), "registered the commands");
}

fn command(command: &Command) -> CreateCommand {
    let options = match command.actions.as_slice() {
        [only] if only.name.is_empty() => only.parameters.iter().map(option).collect(),
        actions => actions.iter().map(subcommand).collect(),
    };
    let built = CreateCommand::new(command.name)
        .description(command.help)
        .set_options(options)
        .integration_types(vec![InstallationContext::Guild])
        .contexts(vec![InteractionContext::Guild]);
    match command.audience {
        Audience::Anywhere => built.add_context(InteractionContext::BotDm),
        Audience::Members => built,
        Audience::Moderators => built.default_member_permissions(Permissions::MODERATE_MEMBERS),
        Audience::Managers => built.default_member_permissions(Permissions::MANAGE_GUILD),
    }
}

fn subcommand(action: &Action) -> CreateCommandOption {
    CreateCommandOption::new(CommandOptionType::SubCommand, action.name, &action.help)
        .set_sub_options(action.parameters.iter().map(option))
}

fn option(parameter: &Parameter) -> CreateCommandOption {
    let of = |kind| {
        CreateCommandOption::new(kind, parameter.name, parameter.help).required(parameter.required)
    };
    let text = of(CommandOptionType::String);
    let one_of = |choices: &[&str], text: CreateCommandOption| {
        choices.iter().fold(text, |text, &choice| text.add_string_choice(choice, choice))
    };
    match &parameter.takes {
        Takes::Value(Kind::Flag) => of(CommandOptionType::Boolean),
        &Takes::Value(Kind::Count { min, max }) => {
            let count = of(CommandOptionType::Integer).max_int_value(max.unsigned_abs());
            // serenity's bounds for integers can't be negative.
            match u64::try_from(min) {
                Ok(min) => count.min_int_value(min),
                Err(_) => count.min_number_value(min as f64),
            }
        }
        Takes::Value(Kind::Choice(choices)) => one_of(choices, text),
        Takes::OneOf(choices) => one_of(choices, text),
        &Takes::Value(Kind::Text { longest }) => text.max_length(longest as u16),
        Takes::Value(_) | Takes::Stored(_) => text.set_autocomplete(parameter.autocompletes()),
        Takes::Player => of(CommandOptionType::User),
        Takes::Channel => {
            of(CommandOptionType::Channel).channel_types(vec![ChannelType::Text, ChannelType::News])
        }
        Takes::Role => of(CommandOptionType::Role),
        Takes::File => of(CommandOptionType::Attachment),
    }
}
