//! Text that names commands, fitted to where it is read.

use std::sync::Arc;

use super::listing::{anywhere, in_server};
use crate::commands::kit::{Call, Command, CommandIds};
use crate::scoring::{Catalogue, Game};

/// The commands that a caller is shown.
pub struct Offer {
    commands: Vec<Command>,
    /// All that the bot has.
    whole: Arc<Vec<Command>>,
    ids: CommandIds,
}

impl Offer {
    pub fn to(call: &Call, games: &Catalogue) -> Self {
        let commands = match call.request.server {
            Some(_) => in_server(&call.commands, games),
            None => anywhere(&call.commands),
        };
        Self {
            commands,
            whole: call.commands.clone(),
            ids: call.request.access.command_ids(call.request.server),
        }
    }

    /// Whether a line such as `/event create template:cosplay` could be typed.
    pub fn has(&self, typed: &str) -> bool {
        let mut words = typed.trim_start_matches('/').split(' ');
        let Some(command) = words.next().and_then(|name| self.command(name)) else { return false };
        let action = match command.action("") {
            Some(only) => Some(only),
            None => match words.next() {
                Some(name) => command.action(name),
                None => return true,
            },
        };
        let mut options = words.filter_map(|word| word.split_once(':'));
        action.is_some_and(|action| options.all(|(name, _)| action.parameter(name).is_some()))
    }

    /// Leaves out the lines that name what isn't offered, and a heading that is left with none.
    /// Commands in the rest can be tapped.
    pub fn fit(&self, text: &str) -> String {
        let paragraphs = text.split("\n\n").filter_map(|paragraph| {
            let lines = Vec::from_iter(paragraph.lines().filter_map(|line| self.fit_line(line)));
            let is_heading = |line: &String| line.starts_with("**") && line.ends_with("**");
            (!lines.iter().all(is_heading)).then(|| lines.join("\n"))
        });
        paragraphs.collect::<Vec<_>>().join("\n\n")
    }

    fn fit_line(&self, line: &str) -> Option<String> {
        let mut fitted = String::new();
        for (position, part) in line.split('`').enumerate() {
            let is_code = position % 2 == 1;
            if !is_code {
                fitted += part;
            } else if part.starts_with('/') && !self.has(part) {
                return None;
            } else {
                fitted += &self.mention(part).unwrap_or(format!("`{part}`"));
            }
        }
        Some(fitted)
    }

    /// Only a whole command without options can be tapped.
    fn mention(&self, typed: &str) -> Option<String> {
        let path = typed.strip_prefix('/')?;
        let (name, subcommand) = path.split_once(' ').unwrap_or((path, ""));
        self.command(name)?.action(subcommand)?;
        Some(format!("<{typed}:{}>", self.ids.get(name)?))
    }

    fn command(&self, name: &str) -> Option<&Command> {
        self.commands.iter().find(|command| command.name == name)
    }

    /// `/submit delve`, or the longer form for a game that has no subcommand.
    pub fn for_game(&self, command: &str, game: &Game) -> String {
        let typed = format!("/{command} {}", game.key);
        // A server may call its game `event`, which is another subcommand.
        let has_subcommand = game.own.is_none()
            || self.whole.iter().any(|it| it.name == command && it.subcommand_of(game).is_some());
        match has_subcommand && self.has(&typed) {
            true => format!("`{typed}`"),
            false => format!("`/{command} custom game:{}`", game.key),
        }
    }
}
