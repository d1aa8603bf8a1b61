//! A server's own game as a subcommand: `/submit delve gold:5` stands for
//! `/submit custom game:delve figures:gold=5`.

use std::collections::BTreeMap;

use super::{Action, Argument, Command, GameWords, Parameter, Stored, Takes};
use crate::scoring::{Game, Kind};
use crate::text::{capitalise, clip};

const CUSTOM: &str = "custom";
/// What the help of a `custom` subcommand calls its game.
const ANY_OWN_GAME: &str = "one of this server's own games";
const MAX_HELP_LENGTH: usize = 100;

fn is_game(parameter: &Parameter) -> bool {
    use GameWords::{Own, OwnOrDeleted};

    matches!(parameter.takes, Takes::Stored(Stored::OfGames(Own | OwnOrDeleted)))
}

fn is_figures(parameter: &Parameter) -> bool {
    matches!(parameter.takes, Takes::Stored(Stored::OfGames(GameWords::Figures)))
}

impl Command {
    pub fn custom(&self) -> Option<&Action> {
        self.action(CUSTOM)
    }

    /// None if the game's name, or that of a figure, means something else in this command.
    pub fn subcommand_of(&self, game: &Game) -> Option<Action> {
        let (custom, own) = (self.custom()?, game.own.as_ref()?);
        let mut parameters = Vec::new();
        if custom.parameters.iter().any(is_figures) {
            parameters.extend(game.fields.iter().map(Parameter::from));
            parameters.sort_by_key(|figure| !figure.required);
        }
        let is_taken = |figure: &Parameter| custom.parameter(&figure.name).is_some();
        if self.action(&game.key).is_some() || parameters.iter().any(is_taken) {
            return None;
        }
        // A file or a form can give the figures instead, so Discord mustn't insist on any.
        let figures = parameters.into_iter().map(|figure| {
            let help = capitalise(&figure.help);
            figure.optional().help(&help)
        });
        let others = custom.parameters.iter().filter(|it| !is_game(it) && !is_figures(it));
        Some(Action {
            name: game.key.clone(),
            help: clip(&custom.help.replace(ANY_OWN_GAME, &own.name), MAX_HELP_LENGTH),
            parameters: figures.chain(others.cloned()).collect(),
            ..custom.clone()
        })
    }
}

/// Turns the options of a game's subcommand into those of `custom`.
pub(super) fn as_custom(custom: &Action, game: &Game, options: &mut BTreeMap<String, Argument>) {
    if let Some(figures) = custom.parameters.iter().find(|it| is_figures(it)) {
        let mut lines = Vec::new();
        for field in &game.fields {
            let Some(Argument::Text(value)) = options.remove(&*field.name) else { continue };
            // In quotes, a text such as `a=b` isn't taken for another figure.
            let quote = if matches!(field.kind, Kind::Text { .. }) { "'" } else { "" };
            lines.push(format!("{}={quote}{value}{quote}", field.name));
        }
        if !lines.is_empty() {
            options.insert(figures.name.clone(), Argument::Text(lines.join("\n")));
        }
    }
    if let Some(option) = custom.parameters.iter().find(|it| is_game(it)) {
        options.insert(option.name.clone(), Argument::Text(game.key.clone()));
    }
}
