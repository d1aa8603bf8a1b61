//! Menus under a reply. A choice in one arrives as the press of a button.

use super::ButtonId;
use crate::model::ChannelId;

/// Discord shows no more of a menu's items.
pub const MAX_MENU_ITEMS: usize = 25;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Menu {
    /// Plain text, shown while nothing is chosen.
    pub name: String,
    pub offers: Offers,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Offers {
    /// Choosing an item presses the id that is its value.
    One(Vec<Item>),
    /// Choosing presses `id`, with the chosen values typed a line each.
    Several { id: String, items: Vec<Item> },
    /// Choosing presses `id`, with the channel's number typed, or nothing if it was unset.
    Channel { id: String, chosen: Option<ChannelId> },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    /// Plain text.
    pub label: String,
    pub value: String,
    pub chosen: bool,
}

impl Menu {
    pub fn one(name: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        let items = items.into_iter().take(MAX_MENU_ITEMS).collect();
        Self { name: name.into(), offers: Offers::One(items) }
    }

    pub fn several(
        name: impl Into<String>,
        press: &ButtonId,
        items: impl IntoIterator<Item = Item>,
    ) -> Self {
        let items = items.into_iter().take(MAX_MENU_ITEMS).collect();
        Self { name: name.into(), offers: Offers::Several { id: press.to_string(), items } }
    }

    pub fn channel(name: impl Into<String>, press: &ButtonId, chosen: Option<ChannelId>) -> Self {
        Self { name: name.into(), offers: Offers::Channel { id: press.to_string(), chosen } }
    }

    pub fn items(&self) -> &[Item] {
        match &self.offers {
            Offers::One(items) | Offers::Several { items, .. } => items,
            Offers::Channel { .. } => &[],
        }
    }
}

impl Item {
    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Self { label: label.into(), value: value.to_string(), chosen: false }
    }

    pub fn chosen(self, chosen: bool) -> Self {
        Self { chosen, ..self }
    }
}
