//! A request on its way through a handler, with its options checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Action, Argument, Bot, Member, Parameter, Request, Stored, Takes, Upload};
use crate::community::{self, Arrival, Community, Effort};
use crate::error::Result;
use crate::refusal::{Refusal, refuse};
use crate::scoring::{Answers, Game, Kind, Value};
use crate::store::{Db, Player, Preset, Run, RunNumber, ServerId};
use crate::text::markdown::quote;
use crate::text::{self, number};

pub const PRIVATE: Parameter =
    Parameter::new("private", "Show the reply only to you", Takes::Value(Kind::Flag));
pub const PRESET: Parameter =
    Parameter::new("preset", "This server's own weights", Takes::Stored(Stored::Preset));

pub fn run_parameter(which: Stored) -> Parameter {
    Parameter::new("run", "The run's number", Takes::Stored(which)).required()
}

pub fn text_parameter(name: &'static str, help: &'static str, longest: usize) -> Parameter {
    Parameter::new(name, help, Takes::Value(Kind::Text { longest }))
}

/// A game's fields, and `preset` if it has weights.
pub fn game_parameters(game: &Game) -> impl Iterator<Item = Parameter> {
    game.fields.iter().map(|&field| field.into()).chain(preset_parameter(game))
}

pub fn preset_parameter(game: &Game) -> Option<Parameter> {
    (!game.weights.is_empty()).then_some(PRESET)
}

pub struct Call {
    pub bot: Arc<Bot>,
    pub request: Request,
    pub(super) options: BTreeMap<String, Argument>,
}

impl Call {
    /// Discord checks options too, but the console doesn't, and a client may be out of date.
    pub(super) fn check_options(&mut self, action: &Action) -> Result<(), Refusal> {
        for (name, argument) in &mut self.options {
            let Some(parameter) = action.parameters.iter().find(|known| known.name == name) else {
                return refuse(format!("{} isn't an option of this command.", quote(name)));
            };
            let Argument::Text(typed) = argument else { continue };
            *typed = text::tidy(typed);
            match &parameter.takes {
                Takes::Value(kind) => drop(kind.read(typed).map_err(|cause| cause.of(name))?),
                Takes::OneOf(choices) => {
                    let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(typed));
                    let unknown =
                        || format!("{} isn't {}.", quote(typed), text::list(choices, "or"));
                    *typed = (*chosen.ok_or_else(|| Refusal::new(unknown()).of(name))?).to_owned();
                }
                _ => {}
            }
        }
        match action.parameters.iter().find(|known| known.required && !self.has(known.name)) {
            Some(missing) => refuse(format!("`{}` is missing ({}).", missing.name, missing.help)),
            None => Ok(()),
        }
    }

    pub fn community(&self) -> &Community {
        &self.bot.community
    }

    pub fn member(&self) -> &Member {
        &self.request.member
    }

    pub fn caller(&self) -> &Player {
        &self.request.member.player
    }

    pub fn server(&self) -> Result<ServerId, Refusal> {
        self.request.server.ok_or_else(|| Refusal::new("That works only in a server."))
    }

    /// Drop it before anything else that needs the database, or a crowd could take every connection.
    pub async fn db(&self) -> Result<Db> {
        self.community().store.read(self.server()?).await
    }

    /// Makes the server's events wait for the runs that this request brings.
    pub fn arrival(&self) -> Result<Arrival<'_>, Refusal> {
        Ok(self.community().arrivals.expect(self.server()?, self.request.sent_at))
    }

    pub fn spend(&self, effort: Effort) -> Result<(), Refusal> {
        self.community().spend(self.request.server, self.caller().id, effort)
    }

    pub fn has(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        match self.options.get(name)? {
            Argument::Text(text) => Some(text),
            _ => None,
        }
    }

    /// For a required option, which is always there.
    pub fn given(&self, name: &str) -> &str {
        self.text(name).unwrap_or_default()
    }

    pub fn whole(&self, name: &str) -> Option<i64> {
        number::read_whole(self.text(name)?).ok()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name).is_some_and(is_true)
    }

    pub fn player(&self, name: &str) -> Option<&Player> {
        match self.options.get(name)? {
            Argument::Player(player) => Some(player),
            _ => None,
        }
    }

    pub fn id(&self, name: &str) -> Option<i64> {
        match self.options.get(name)? {
            Argument::Id(id) => Some(*id),
            _ => None,
        }
    }

    pub fn upload(&self, name: &str) -> Option<&Upload> {
        match self.options.get(name)? {
            Argument::File(upload) => Some(upload),
            _ => None,
        }
    }

    /// The name and text of each of these options that was given.
    pub fn texts(&self, names: impl IntoIterator<Item = &'static str>) -> Vec<(&str, &str)> {
        names.into_iter().filter_map(|name| Some((name, self.text(name)?))).collect()
    }

    pub fn answers(&self, game: &Game) -> Result<Answers, Refusal> {
        game.read(self.texts(game.fields.iter().map(|field| field.name)))
    }

    pub async fn preset(&self, game: &Game) -> Result<Option<Preset>> {
        let Some(name) = self.text(PRESET.name) else {
            return Ok(None);
        };
        if self.request.server.is_none() {
            return refuse("`preset`: presets belong to a server. Ask there, or leave it out.");
        }
        community::find_preset(&mut self.db().await?, game, name).await.map(Some)
    }

    pub fn run_number(&self, name: &str) -> Result<RunNumber, Refusal> {
        let typed = self.given(name);
        leading_number(typed).ok_or_else(|| {
            Refusal::new(format!("{} isn't a run. Give its number, such as 12.", quote(typed)))
                .of(name)
        })
    }

    /// The run that an option names, unless a ban hides it from the caller.
    pub async fn run(&self, db: &mut Db, name: &str) -> Result<Run> {
        let run = community::find_run(db, self.run_number(name)?).await?;
        if run.banned && !self.member().may_see(&run, &db.setup().await?) {
            return refuse(format!("Run {} is hidden.", run.number));
        }
        Ok(run)
    }
}

pub fn is_true(text: &str) -> bool {
    Kind::Flag.read(text) == Ok(Value::Flag(true))
}

/// Reads `12`, `#12`, `Run 12`, and a whole autocomplete label, which phones sometimes send.
pub fn leading_number(text: &str) -> Option<i64> {
    let label = text.split('·').next()?.to_lowercase();
    let digits = label.trim().trim_start_matches("run").trim_start_matches("board");
    digits.trim_start_matches([' ', '#']).replace(',', "").parse().ok()
}
