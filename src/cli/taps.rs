//! `press` and `pick`: the buttons and menus of a reply, by their labels.

use super::line::channel_or_role;
use crate::commands::{Input, Item, Menu, Offers, Reply};
use crate::error::{Refusal, refuse};
use crate::text::markdown::{escape, quote};
use crate::text::{self, fold, keyword};

/// What can follow `press`.
pub fn buttons(reply: &Reply) -> Vec<String> {
    reply.buttons.iter().map(|it| it.label.clone()).collect()
}

/// What can follow `pick`.
pub fn choices(reply: &Reply) -> Vec<String> {
    let of = |menu: &Menu| match &menu.offers {
        Offers::One(items) => items.iter().map(|item| item.label.clone()).collect(),
        _ => vec![format!("{}:", menu.name)],
    };
    reply.menus.iter().flat_map(of).collect()
}

pub fn press(reply: &Reply, label: &str) -> Result<Input, Refusal> {
    let buttons = reply.buttons.iter();
    match find(buttons, label, |button| &button.label) {
        Some(button) => Ok(Input::Press { id: button.id.clone(), typed: None }),
        None => Err(instead("press", "button to press", self::buttons(reply))),
    }
}

/// Reads `ITEM`, `MENU: ITEM, ITEM` or `MENU: #channel`.
pub fn pick(reply: &Reply, typed: &str) -> Result<Input, Refusal> {
    let singles = reply.menus.iter().filter(|menu| matches!(menu.offers, Offers::One(_)));
    if let Some(item) = find(singles.flat_map(Menu::items), typed, |item| &item.label) {
        return Ok(Input::Press { id: item.value.clone(), typed: None });
    }
    let named = typed.split_once(':').and_then(|(name, rest)| {
        Some((find(reply.menus.iter(), name, |menu| &menu.name)?, rest.trim()))
    });
    let Some((menu, rest)) = named else {
        return Err(instead("pick", "menu to pick from", choices(reply)));
    };
    Ok(match &menu.offers {
        Offers::One(items) => Input::Press { id: value(items, rest)?, typed: None },
        Offers::Several { id, items } => {
            let values = rest.split(',').map(|label| value(items, label));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            Input::Press { id: id.clone(), typed: Some(values.join("\n")) }
        }
        Offers::Channel { id, .. } => {
            let typed = (!rest.is_empty()).then(|| channel_or_role(rest).to_string());
            Input::Press { id: id.clone(), typed }
        }
    })
}

/// Signs may be left out, unless they are all that tells two labels apart.
fn find<'a, T>(
    all: impl Iterator<Item = &'a T> + Clone,
    typed: &str,
    label: impl Fn(&T) -> &String,
) -> Option<&'a T> {
    let spelt =
        |spell: fn(&str) -> String| all.clone().find(|it| spell(label(it)) == spell(typed.trim()));
    spelt(fold).or_else(|| spelt(keyword))
}

fn value(items: &[Item], label: &str) -> Result<String, Refusal> {
    match find(items.iter(), label, |item| &item.label) {
        Some(item) => Ok(item.value.clone()),
        None => {
            let labels = text::list(items.iter().map(|item| escape(&item.label)), "or");
            refuse(format!("{} isn't in that menu. Pick {labels}.", quote(label.trim())))
        }
    }
}

fn instead(verb: &str, missing: &str, labels: Vec<String>) -> Refusal {
    if labels.is_empty() {
        return Refusal::new(format!("There is no {missing}."));
    }
    Refusal::new(format!(
        "You can {verb} {}.",
        text::list(labels.iter().map(|it| escape(it)), "or")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::ButtonId;

    #[test]
    fn each_kind_of_menu_is_picked_from_by_its_labels() {
        let (press, items) =
            (ButtonId::Queue { page: 1 }, [Item::new("+1", "a"), Item::new("-1", "b")]);
        let reply = Reply::default()
            .menu(Menu::one("Runes", items))
            .menu(Menu::several(
                "Games",
                &press,
                [Item::new("DCSS", "d"), Item::new("Rogue N", "r")],
            ))
            .menu(Menu::channel("News", &press, None));
        for (line, id, typed) in [
            ("-1", "b", None),
            ("runes: +1", "a", None),
            ("games: rogue n, dcss", "queue|1", Some("r\nd")),
            ("News: #42", "queue|1", Some("42")),
            ("News:", "queue|1", None),
        ] {
            let Ok(Input::Press { id: pressed, typed: given }) = pick(&reply, line) else {
                panic!("{line} was refused")
            };
            assert_eq!((&*pressed, given.as_deref()), (id, typed));
        }
        let refusal = pick(&reply, "Games: chess").unwrap_err().to_string();
        assert!(refusal.ends_with("Pick DCSS or Rogue N."), "{refusal}");
    }
}
