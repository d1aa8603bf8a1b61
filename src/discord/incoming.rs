//! Turns serenity's interactions into requests.

use std::collections::BTreeMap;
use std::sync::Arc;

use serenity::all::{
    ActionRowComponent, Attachment, AuthorizingIntegrationOwner, AuthorizingIntegrationOwners,
    CommandData, CommandDataOptionValue, CommandDataResolved, ComponentInteractionData,
    ComponentInteractionDataKind, Interaction, Message, MessageInteractionMetadata,
    ModalInteractionData, Permissions, ResolvedTarget, User,
};

use super::membership::Membership;
use super::replies::components::MENU_OF_PRESSES;
use crate::commands::{Argument, ChannelAccess, Input, Request, pressed};
use crate::community::Member;
use crate::model::{Id, Player, ServerId};
use crate::runtime::Clock;
use crate::runtime::fetch::Upload;
use crate::time::Moment;

/// No interaction can be answered for longer than this.
const TOKEN_SECONDS: i64 = 15 * 60;

/// None also for a server that hasn't installed the app, where someone uses it from their account.
pub fn server(interaction: &Interaction, membership: &Membership) -> Option<ServerId> {
    let server = Id::new(interaction.guild_id()?.into());
    let owners = match interaction {
        Interaction::Command(it) | Interaction::Autocomplete(it) => {
            &it.authorizing_integration_owners
        }
        Interaction::Component(it) => &it.authorizing_integration_owners,
        // serenity drops those of a form, but the message that opened it has the same.
        _ => match origin(interaction) {
            Some((_, owners)) => owners,
            None => return Some(server),
        },
    };
    let is_a_user = |owner: &_| matches!(owner, AuthorizingIntegrationOwner::UserInstall(_));
    // A command that only accounts have names no server, even in one that has the bot.
    let is_from_an_account = !owners.0.is_empty() && owners.0.iter().all(is_a_user);
    (!is_from_an_account || membership.includes(server)).then_some(server)
}

/// None for the kinds of interaction that the bot never invites.
pub fn request(
    interaction: &Interaction,
    server: Option<ServerId>,
    access: Arc<dyn ChannelAccess>,
) -> Option<Request> {
    // Serenity's kinds of interaction have these fields in common, but no trait.
    macro_rules! context {
        ($it:ident) => {
            ($it.channel_id, &$it.user, $it.attachment_size_limit)
        };
    }
    let ((channel, user, upload_limit), member, input) = match interaction {
        Interaction::Command(it) | Interaction::Autocomplete(it) => {
            (context!(it), it.member.as_deref(), command(&it.data))
        }
        Interaction::Component(it) => (context!(it), it.member.as_ref(), tapped(&it.data)?),
        Interaction::Modal(it) => {
            let (id, typed) = (it.data.custom_id.clone(), Some(typed(&it.data)));
            (context!(it), it.member.as_ref(), Input::Press { id, typed })
        }
        _ => return None,
    };
    let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
    let member = Member {
        player: player(user, member.and_then(|member| member.nick.as_deref())),
        roles: member
            .iter()
            .flat_map(|member| &member.roles)
            .map(|&role| Id::new(role.into()))
            .collect(),
        times_out: permissions.moderate_members(),
        manages_server: permissions
            .intersects(Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR),
    };
    Some(Request {
        id: Id::new(interaction.id().into()),
        sent_at: sent_at(interaction),
        server,
        channel: Id::new(channel.into()),
        member,
        input,
        asker: origin(interaction).map(|(user, _)| player(user, None).id),
        upload_limit: upload_limit as usize,
        access,
    })
}

/// Who asked for the message that was pressed, and under which installation.
fn origin(interaction: &Interaction) -> Option<(&User, &AuthorizingIntegrationOwners)> {
    use MessageInteractionMetadata::{Command, Component, ModalSubmit};

    let pressed = match interaction {
        Interaction::Component(it) => &it.message,
        Interaction::Modal(it) => it.message.as_ref()?,
        _ => return None,
    };
    match pressed.interaction_metadata.as_deref()? {
        Command(it) => Some((&it.user, &it.authorizing_integration_owners)),
        Component(it) => Some((&it.user, &it.authorizing_integration_owners)),
        ModalSubmit(it) => Some((&it.user, &it.authorizing_integration_owners)),
        _ => None,
    }
}

fn tapped(data: &ComponentInteractionData) -> Option<Input> {
    use ComponentInteractionDataKind::{ChannelSelect, StringSelect};

    let id = data.custom_id.clone();
    Some(match &data.kind {
        StringSelect { values } if id.starts_with(MENU_OF_PRESSES) => {
            Input::Press { id: values.first()?.clone(), typed: None }
        }
        StringSelect { values } => Input::Press { id, typed: Some(values.join("\n")) },
        ChannelSelect { values } => {
            Input::Press { id, typed: values.first().map(ToString::to_string) }
        }
        _ => Input::Press { id, typed: None },
    })
}

/// The time in the interaction's id, unless our clock is too far from Discord's to compare them.
fn sent_at(interaction: &Interaction) -> Moment {
    let (sent, now) =
        (Moment::from_unix(interaction.id().created_at().unix_timestamp()), Clock::system().now());
    if (now - TOKEN_SECONDS..=now).contains(&sent) { sent } else { now }
}

/// Under the name that the server shows, unless that is made only of invisible characters.
fn player(user: &User, nickname: Option<&str>) -> Player {
    let named = |name| Player::member(Id::new(user.id.into()), name);
    let mut shown = [nickname, user.global_name.as_deref()].into_iter().flatten().map(named);
    shown.find(|player| !player.name.is_empty()).unwrap_or_else(|| named(&user.name))
}

fn command(data: &CommandData) -> Input {
    let pressed = match data.target() {
        Some(ResolvedTarget::Message(message)) => of_message(message),
        Some(ResolvedTarget::User(user, member)) => {
            let nickname = member.and_then(|member| member.nick.as_deref());
            vec![(pressed::PLAYER.name, Argument::Player(player(user, nickname)))]
        }
        _ => return typed_command(data),
    };
    let options = pressed.into_iter().map(|(name, argument)| (name.to_owned(), argument));
    Input::Command { path: data.name.clone(), options: options.collect() }
}

fn of_message(message: &Message) -> Vec<(&'static str, Argument)> {
    let is_bots = message.author.bot || message.webhook_id.is_some();
    let mut options = vec![
        (pressed::PLAYER.name, Argument::Player(player(&message.author, None))),
        (pressed::BOT.name, Argument::Text(is_bots.to_string())),
    ];
    if !message.content.trim().is_empty() {
        options.push((pressed::TEXT.name, Argument::Text(message.content.clone())));
    }
    // Only pictures and videos have a width.
    let files = Vec::from_iter(message.attachments.iter().filter(|file| file.width.is_none()));
    if let Some(file) = files.first() {
        options.push((pressed::FILE.name, attached(file)));
        options.push((pressed::FILES.name, Argument::Text(files.len().to_string())));
    }
    options
}

fn attached(file: &Attachment) -> Argument {
    Argument::File(Upload::Attachment { url: file.url.clone(), size: file.size.into() })
}

fn typed_command(data: &CommandData) -> Input {
    let (path, given) = match data.options.first().map(|first| (&first.name, &first.value)) {
        Some((name, CommandDataOptionValue::SubCommand(given))) => {
            (format!("{} {name}", data.name), given)
        }
        _ => (data.name.clone(), &data.options),
    };
    let arguments = given
        .iter()
        .filter_map(|option| Some((option.name.clone(), argument(&option.value, &data.resolved)?)));
    Input::Command { path, options: BTreeMap::from_iter(arguments) }
}

/// None for a user or a file that isn't described, as during autocomplete.
fn argument(value: &CommandDataOptionValue, resolved: &CommandDataResolved) -> Option<Argument> {
    use CommandDataOptionValue as Value;

    Some(match value {
        Value::String(text) | Value::Autocomplete { value: text, .. } => {
            Argument::Text(text.clone())
        }
        Value::Boolean(flag) => Argument::Text(flag.to_string()),
        Value::Integer(count) => Argument::Text(count.to_string()),
        &Value::Channel(id) => Argument::Id(id.into()),
        &Value::Role(id) => Argument::Id(id.into()),
        Value::User(id) => {
            let nickname = resolved.members.get(id).and_then(|member| member.nick.as_deref());
            Argument::Player(player(resolved.users.get(id)?, nickname))
        }
        Value::Attachment(id) => attached(resolved.attachments.get(id)?),
        _ => return None,
    })
}

fn typed(form: &ModalInteractionData) -> String {
    let components = form.components.iter().flat_map(|row| &row.components);
    let answers = components.filter_map(|component| match component {
        ActionRowComponent::InputText(input) => {
            let name = if input.custom_id.ends_with('=') { &input.custom_id } else { "" };
            Some(format!("{name}{}", input.value.as_ref()?))
        }
        _ => None,
    });
    answers.collect::<Vec<_>>().join("\n")
}
