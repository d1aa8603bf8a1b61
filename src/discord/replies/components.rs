//! A reply's menus and buttons, in the form that Discord takes them.

use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, ChannelType, ComponentType, CreateActionRow, CreateButton, CreateSelectMenu,
    CreateSelectMenuKind, CreateSelectMenuOption,
};

use super::lengths::{clip, length};
use crate::commands::{Button, Item, Menu, Offers, Reply, Style};

/// Begins the id of a menu whose values are the ids to press.
pub const MENU_OF_PRESSES: &str = "menu|";
/// Those that the bot can post in.
pub const CHANNEL_TYPES: [ChannelType; 2] = [ChannelType::Text, ChannelType::News];

const MAX_ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const BUTTON_LABEL: usize = 80;
const MENU_NAME: usize = 150;
const ITEM: usize = 100;

pub fn rows(reply: &Reply) -> Vec<Value> {
    let menus = reply.menus.iter().enumerate().filter_map(|(position, it)| menu(position, it));
    let menus = menus.map(|menu| json!({"type": ComponentType::ActionRow, "components": [menu]}));
    let buttons = (reply.buttons.chunks(BUTTONS_IN_A_ROW))
        .map(|row| json!(CreateActionRow::Buttons(row.iter().map(button).collect())));
    menus.chain(buttons).take(MAX_ROWS).collect()
}

fn menu(position: usize, menu: &Menu) -> Option<Value> {
    // A clipped value would name something else.
    let items = menu.items().iter().filter(|item| length(&item.value) <= ITEM);
    let options: Vec<_> = items.map(item).collect();
    let (most, placeholder) = (options.len() as u8, clip(&menu.name, MENU_NAME));
    let built = match &menu.offers {
        // serenity would write the chosen channel's id as a number, where Discord documents a string.
        Offers::Channel { id, chosen } => {
            let chosen =
                chosen.map(|channel| json!({"type": "channel", "id": channel.to_string()}));
            return Some(json!({
                "type": ComponentType::ChannelSelect, "custom_id": id, "placeholder": placeholder,
                "channel_types": CHANNEL_TYPES, "min_values": 0, "default_values": chosen.as_slice(),
            }));
        }
        _ if options.is_empty() => return None,
        Offers::One(_) => CreateSelectMenu::new(
            format!("{MENU_OF_PRESSES}{position}"),
            CreateSelectMenuKind::String { options },
        ),
        Offers::Several { id, .. } => {
            CreateSelectMenu::new(id, CreateSelectMenuKind::String { options }).max_values(most)
        }
    };
    Some(json!(built.placeholder(placeholder)))
}

fn item(item: &Item) -> CreateSelectMenuOption {
    CreateSelectMenuOption::new(clip(&item.label, ITEM), &item.value).default_selection(item.chosen)
}

fn button(button: &Button) -> CreateButton {
    let style = match button.style {
        Style::Plain => ButtonStyle::Secondary,
        Style::Accept => ButtonStyle::Success,
        Style::Danger => ButtonStyle::Danger,
    };
    let label = clip(&button.label, BUTTON_LABEL);
    CreateButton::new(&button.id).label(label).style(style)
}
