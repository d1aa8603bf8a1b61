//! Tells Discord which commands there are.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, CommandOptionType, CreateCommand, CreateCommandOption, InstallationContext,
    InteractionContext, Permissions,
};
use serenity::http::{LightMethod, Request, Route};

use super::api::Api;
use super::components::CHANNEL_TYPES;
use super::failure::Failure;
use crate::commands::{Action, Audience, Command, Parameter, Takes, choice_label};
use crate::scoring::Kind;

const RETRIES: ExponentialBuilder =
    ExponentialBuilder::new().with_max_delay(Duration::from_secs(600)).without_max_times();

/// Keeps trying. Meanwhile, whatever an earlier start registered still works.
pub async fn register(api: &Api, application_id: ApplicationId, commands: &[Command]) {
    let mut tree = json!(commands.iter().map(command).collect::<Vec<_>>());
    make_minimums_whole(&mut tree);
    let request = Request::new(Route::Commands { application_id }, LightMethod::Put);
    let request = request.body(Some(tree.to_string().into()));
    let registering = (|| api.call(request.clone())).retry(RETRIES).adjust(Failure::adjust);
    let registering = registering.notify(|failure, wait| {
        tracing::warn!(%failure, ?wait, "can't register the commands; will try again");
    });
    if registering.await.is_ok() {
        tracing::info!(commands = commands.len(), "registered the commands");
    }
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
        choices
            .iter()
            .fold(text, |text, &choice| text.add_string_choice(choice_label(choice), choice))
    };
    match &parameter.takes {
        Takes::Value(Kind::Flag) => of(CommandOptionType::Boolean),
        &Takes::Value(Kind::Count { min, max }) => of(CommandOptionType::Integer)
            .min_number_value(min as f64)
            .max_int_value(max.unsigned_abs()),
        Takes::Value(Kind::Choice(choices)) => one_of(choices, text),
        Takes::OneOf(choices) => one_of(choices, text),
        &Takes::Value(Kind::Text { longest }) => text.max_length(longest as u16),
        Takes::Value(_) | Takes::Stored(_) => text.set_autocomplete(parameter.autocompletes()),
        Takes::Player => of(CommandOptionType::User),
        Takes::Channel => of(CommandOptionType::Channel).channel_types(CHANNEL_TYPES.into()),
        Takes::Role => of(CommandOptionType::Role),
        Takes::File => of(CommandOptionType::Attachment),
    }
}
