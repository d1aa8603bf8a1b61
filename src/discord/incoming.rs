//! Turns serenity's interactions into requests.

use std::collections::BTreeMap;
use std::sync::Arc;

use serenity::all::{
    ActionRowComponent, CommandData, CommandDataOptionValue, CommandDataResolved,
    ComponentInteractionData, ComponentInteractionDataKind, Interaction,
    MessageInteractionMetadata, ModalInteractionData, Permissions, User,
};

use super::components::MENU_OF_PRESSES;
use crate::commands::{Argument, ChannelAccess, Input, Request};
use crate::community::Member;
use crate::model::{Id, Player, PlayerId};
use crate::runtime::Clock;
use crate::runtime::fetch::Upload;
use crate::time::Moment;

/// No interaction can be answered for longer than this.
const TOKEN_SECONDS: i64 = 15 * 60;

/// None for the kinds of interaction that the bot never invites.
pub fn request(interaction: &Interaction, access: Arc<dyn ChannelAccess>) -> Option<Request> {
    // Serenity's kinds of interaction have these fields in common, but no trait.
    macro_rules! context {
        ($it:ident) => {
            ($it.guild_id, $it.channel_id, &$it.user, $it.attachment_size_limit)
        };
    }
    let ((server, channel, user, upload_limit), member, input) = match interaction {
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
        server: server.map(|server| Id::new(server.into())),
        channel: Id::new(channel.into()),
        member,
        input,
        asker: asker(interaction),
        upload_limit: upload_limit as usize,
        access,
    })
}

fn asker(interaction: &Interaction) -> Option<PlayerId> {
    let pressed = match interaction {
        Interaction::Component(it) => &it.message,
        Interaction::Modal(it) => it.message.as_ref()?,
        _ => return None,
    };
    let user = match pressed.interaction_metadata.as_deref()? {
        MessageInteractionMetadata::Command(it) => &it.user,
        MessageInteractionMetadata::Component(it) => &it.user,
        MessageInteractionMetadata::ModalSubmit(it) => &it.user,
        _ => return None,
    };
    Some(player(user, None).id)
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
        Value::Attachment(id) => {
            let file = resolved.attachments.get(id)?;
            Argument::File(Upload::Attachment { url: file.url.clone(), size: file.size.into() })
        }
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
