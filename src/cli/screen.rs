//! Shows replies in a terminal.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use regex_lite::{Captures, Regex};

use super::line::name_of;
use crate::commands::{File, Item, Menu, Offers, Reply};
use crate::text::markdown::plain;

/// Unlike `println!`, this doesn't panic when the reader has gone.
pub fn print(text: &str) -> anyhow::Result<()> {
    writeln!(io::stdout(), "{text}").context("can't write the output")
}

/// The reply as plain text, with its menus and buttons.
pub fn text(reply: &Reply) -> String {
    let lines = reply.title.iter().chain(&reply.lines).map(|line| plain(&name_mentions(line)));
    let buttons = Vec::from_iter(reply.buttons.iter().map(|button| format!("[{}]", button.label)));
    let buttons = (!buttons.is_empty()).then(|| buttons.join(" "));
    let menus = reply.menus.iter().map(menu);
    lines.chain(reply.footer.clone()).chain(menus).chain(buttons).collect::<Vec<_>>().join("\n")
}

fn menu(menu: &Menu) -> String {
    let item = |item: &Item| format!("{}{}", item.label, if item.chosen { " ✓" } else { "" });
    let offered = match menu.offers {
        Offers::Channel { chosen: Some(channel), .. } => format!("#{} ✓", name_of(channel.get())),
        Offers::Channel { chosen: None, .. } => "a channel".to_owned(),
        _ => menu.items().iter().map(item).collect::<Vec<_>>().join(" | "),
    };
    format!("▾ {}: {offered}", menu.name)
}

/// `<#…>` and `<@&…>` become `#review` and `@helpers`, as they would in Discord.
fn name_mentions(line: &str) -> String {
    static MENTION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"<([#@])&?(-?\d+)>").expect("a valid pattern"));
    let name = |found: &Captures| {
        format!("{}{}", &found[1], name_of(found[2].parse().unwrap_or_default()))
    };
    MENTION.replace_all(line, name).into_owned()
}

/// Saves a reply's file in a folder, under a numbered name if its own is taken.
pub fn save(file: &File, folder: &Path) -> anyhow::Result<PathBuf> {
    let name = file.name.replace(['/', '\\', ':'], "-");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(&name);
    for number in 2.. {
        match fs::File::create_new(&path).and_then(|mut new| new.write_all(&file.bytes)) {
            Ok(()) => break,
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(error).context(format!("can't save {}", path.display()));
            }
            Err(_) if holds(&path, &file.bytes) => break,
            Err(_) => path = folder.join(format!("{stem}-{number}{extension}")),
        }
    }
    Ok(path)
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|content| content == bytes)
}

/// Drawn on standard error, and only if that is a terminal.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
    ProgressBar::no_length().with_style(style.expect("a valid template"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_neither_overwrites_nor_repeats_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let saved = |name: &str, bytes: &str| {
            let file = File { name: name.into(), bytes: bytes.into(), description: None };
            let path = save(&file, folder.path()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), bytes);
            path.strip_prefix(&folder).unwrap().to_str().unwrap().to_owned()
        };
        assert_eq!(saved("a.png", "one"), "a.png");
        assert_eq!(saved("a.png", "two"), "a-2.png");
        assert_eq!(saved("a.png", "one"), "a.png");
        assert_eq!(saved("../b.txt", "three"), "..-b.txt");
    }
}
