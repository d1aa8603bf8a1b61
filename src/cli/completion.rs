//! What Tab offers in the console.

use std::sync::Arc;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};
use tokio::runtime::Handle;

use super::request::request;
use super::{line, taps};
use crate::commands::{Action, Argument, Bot, Command, Input, Parameter, Reply, Takes};
use crate::model::Player;
use crate::scoring::Kind;

pub struct Completion {
    pub bot: Arc<Bot>,
    /// With the subcommands of the server's own games.
    pub commands: Vec<Command>,
    pub player: Player,
    /// The message whose buttons and menus can be used.
    pub tappable: Reply,
}

/// Where the text to replace begins, and what could replace it.
type Offer = (usize, Vec<Pair>);

impl Completion {
    async fn offer(&self, typed: &str) -> Offer {
        let before = typed.trim_end_matches(|c: char| !c.is_whitespace());
        let (start, word) = (before.len(), &typed[before.len()..]);
        let commands = &self.commands;
        if let Ok((path, action, rest)) = line::find_action(commands, before) {
            return self.offer_options(path, action, typed, before.len() - rest.len()).await;
        }
        let words: Vec<String> = match before.trim().trim_start_matches('/') {
            "" => (commands.iter().map(|command| format!("/{}", command.name)))
                .chain(["as", "press", "pick", "quit"].map(String::from))
                .collect(),
            "press" => taps::buttons(&self.tappable),
            "pick" => taps::choices(&self.tappable),
            name => (commands.iter().filter(|command| command.name == name))
                .flat_map(|command| command.actions.iter().map(|action| action.name.clone()))
                .collect(),
        };
        (start, beginning_with(word, words, " "))
    }

    async fn offer_options(
        &self,
        path: String,
        action: &Action,
        typed: &str,
        from: usize,
    ) -> Offer {
        let start = typed.trim_end_matches(|c: char| !c.is_whitespace()).len();
        let word = &typed[start..];
        let earlier = line::split_options(action, &typed[from..start]).unwrap_or_default();
        let unused = (action.parameters.iter())
            .filter(|parameter| earlier.iter().all(|(given, _)| given.name != parameter.name));
        let names = beginning_with(word, unused.map(|unused| format!("{}:", unused.name)), "");
        let given = line::split_options(action, &typed[from..]).unwrap_or_default();
        let in_a_value = word.contains(':') || names.is_empty();
        let Some((&(focused, value), others)) = given.split_last().filter(|_| in_a_value) else {
            return (start, names);
        };
        let start = typed.strip_suffix(value).map_or(typed.len(), str::len);
        let choices = match &focused.takes {
            Takes::Value(Kind::Flag) => vec!["true", "false"],
            Takes::File => {
                let found = FilenameCompleter::new().complete_path(value, value.len());
                let (offset, paths) = found.unwrap_or_default();
                return (start + offset, paths);
            }
            _ if focused.autocompletes() => {
                return (start, self.suggest(path, others, focused, value).await);
            }
            _ => focused.choices(),
        };
        (start, beginning_with(value, choices.iter().map(ToString::to_string), " "))
    }

    /// Asks the bot, as Discord would.
    async fn suggest(
        &self,
        path: String,
        others: &[(&Parameter, &str)],
        focused: &Parameter,
        value: &str,
    ) -> Vec<Pair> {
        let options = (others.iter())
            .filter_map(|(other, value)| Some((&other.name, line::argument(other, value).ok()?)))
            .chain([(&focused.name, Argument::Text(value.to_owned()))])
            .map(|(name, argument)| (name.clone(), argument))
            .collect();
        let request = request(&self.player, Input::Command { path, options });
        let suggestions = self.bot.suggest(request, &focused.name).await.into_iter();
        suggestions
            .map(|found| Pair { display: found.label, replacement: found.value + " " })
            .collect()
    }
}

fn beginning_with(typed: &str, words: impl IntoIterator<Item = String>, ending: &str) -> Vec<Pair> {
    let fold = |word: &str| word.trim_start_matches('/').to_lowercase();
    (words.into_iter().filter(|word| fold(word).starts_with(&fold(typed))))
        .map(|word| Pair { replacement: format!("{word}{ending}"), display: word })
        .collect()
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<Offer> {
        Ok(Handle::current().block_on(self.offer(&line[..cursor])))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}

impl Validator for Completion {}

impl Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::{Button, Item, Menu, Style};
    use crate::runtime::Clock;
    use crate::runtime::fetch::Fetcher;
    use crate::store::Store;

    #[tokio::test]
    async fn tab_completes_every_part_of_a_line() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("runeboard.db").display());
        let bot = crate::commands::bot(
            crate::community::Community::new(
                Store::open(&url, crate::games::catalogues()).await.unwrap(),
                crate::archive::Archive::new(
                    &format!("{url}-archive"),
                    folder.path(),
                    Default::default(),
                )
                .unwrap(),
                Clock::system(),
            ),
            Fetcher::new(&[]),
        );
        let next = Button { id: "2".into(), label: "Next".into(), style: Style::Plain };
        let tappable =
            Reply::default().buttons([next]).menu(Menu::one("By", [Item::new("Turns", "t")]));
        let completion = Completion {
            commands: bot.commands.to_vec(),
            bot: bot.into(),
            player: line::player("Ada"),
            tappable,
        };
        for (typed, completed) in [
            ("lead", "/leaderboard "),
            ("/score ro", "/score rogue "),
            ("/score dcss won:true tu", "/score dcss won:true turns:"),
            ("/score dcss gold:5 ge", "/score dcss gold:5 gems:"),
            ("/score dcss won:t", "/score dcss won:true "),
            ("/score dungeoneering size:l", "/score dungeoneering size:large "),
            ("/score dcss species:Mino", "/score dcss species:Minotaur "),
            ("/score dcss species:Vine St", "/score dcss species:Vine Stalker "),
            ("/score morgue file:Cargo.t", "/score morgue file:Cargo.toml"),
            ("press n", "press Next "),
            ("pick t", "pick Turns "),
        ] {
            let (start, offered) = completion.offer(typed).await;
            let lines =
                offered.iter().map(|pair| format!("{}{}", &typed[..start], pair.replacement));
            assert_eq!(lines.collect::<Vec<_>>(), [completed]);
        }
    }
}
