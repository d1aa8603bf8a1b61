//! A command's options: how each is described, and the typed key through which it is read.

use std::marker::PhantomData;

use super::Choice;
use crate::model::{ChannelId, Player, RoleId};
use crate::runtime::fetch::Upload;
use crate::scoring::{Field, Game, Key, Kind};

pub const PRIVATE: Opt<bool> = Opt::flag("private", "Show the reply only to you");

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    pub help: String,
    pub takes: Takes,
    pub required: bool,
}

#[derive(Debug, Clone)]
pub enum Takes {
    /// `Flag` is a Discord boolean, `Count` an integer, and every other kind is text.
    /// `Choice` has fixed choices and `Named` autocompletes.
    Value(Kind),
    /// Text with fixed choices.
    OneOf(Vec<String>),
    /// Text that autocompletes from the server's data.
    Stored(Stored),
    Player,
    Channel,
    Role,
    File,
}

#[derive(Debug, Clone, Copy)]
pub enum Stored {
    Run(RunChoices),
    Preset,
    Event,
    /// With the rounds that only moderators know of.
    EventToEdit,
    Season,
    Clan,
    /// The goals that an event has, and those that it could have.
    Goal,
    LiveBoard,
    ImportedName,
    /// Not stored, but completed from a game's words, as is `Lookup`.
    Conditions,
    Lookup,
    /// The names that the member has linked.
    Account,
    /// Any name on the public servers.
    PublicName,
    Source,
    OfGames(GameWords),
}

/// What autocomplete offers from the server's games, or from the one that is chosen.
#[derive(Debug, Clone, Copy)]
pub enum GameWords {
    /// With some other words after them.
    Any(&'static [&'static str]),
    /// A list with commas between, or `all`.
    Several,
    Own,
    OwnOrDeleted,
    Rankings,
    /// With those of whole careers.
    Boards,
    /// The next figure of a run.
    Figures,
    /// What an edit would replace.
    ListedFigures,
    Formula,
}

/// Which runs autocomplete offers.
#[derive(Debug, Clone, Copy)]
pub enum RunChoices {
    Any,
    Own,
    Teams,
    OwnOf(&'static Game),
    /// With `none` after them.
    OwnOrNone(&'static Game),
    /// The same for the game that `game` names.
    OwnOfChosen,
    Waiting,
    Removed,
}

impl Parameter {
    pub fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }

    pub fn among(self, choices: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { takes: Takes::OneOf(choices.into_iter().map(Into::into).collect()), ..self }
    }

    pub fn offering(self, runs: RunChoices) -> Self {
        Self { takes: Takes::Stored(Stored::Run(runs)), ..self }
    }

    pub fn choices(&self) -> Vec<&str> {
        match &self.takes {
            Takes::Value(Kind::Choice(choices)) => choices.to_vec(),
            Takes::OneOf(choices) => choices.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    /// True of the required `game`, which a server that plays only one needn't give.
    pub fn needs_any_game(&self) -> bool {
        self.required && matches!(self.takes, Takes::Stored(Stored::OfGames(GameWords::Any(_))))
    }

    pub fn autocompletes(&self) -> bool {
        matches!(self.takes, Takes::Stored(_) | Takes::Value(Kind::Named { .. }))
    }
}

impl From<&Field> for Parameter {
    fn from(Field { name, help, kind, required }: &Field) -> Self {
        let (name, help) = (name.to_string(), help.to_string());
        Self { name, help, takes: Takes::Value(*kind), required: *required }
    }
}

impl<T> From<Key<T>> for Parameter {
    fn from(key: Key<T>) -> Self {
        Self::from(&key.field())
    }
}

/// An option's key. One constant both declares the option and reads it as a `T`.
pub struct Opt<T> {
    pub name: &'static str,
    pub help: &'static str,
    takes: Takes,
    value: PhantomData<T>,
}

impl<T> Opt<T> {
    const fn new(name: &'static str, help: &'static str, takes: Takes) -> Self {
        Self { name, help, takes, value: PhantomData }
    }

    pub fn optional(self) -> Parameter {
        Parameter {
            name: self.name.into(),
            help: self.help.into(),
            takes: self.takes,
            required: false,
        }
    }

    pub fn required(self) -> Parameter {
        Parameter { required: true, ..self.optional() }
    }
}

impl Opt<String> {
    pub const fn text(name: &'static str, help: &'static str, longest: usize) -> Self {
        Self::new(name, help, Takes::Value(Kind::Text { longest }))
    }

    /// For a kind that autocompletes.
    pub const fn named(name: &'static str, help: &'static str, kind: Kind) -> Self {
        Self::new(name, help, Takes::Value(kind))
    }

    pub const fn stored(name: &'static str, help: &'static str, stored: Stored) -> Self {
        Self::new(name, help, Takes::Stored(stored))
    }

    pub const fn of_games(name: &'static str, help: &'static str, words: GameWords) -> Self {
        Self::stored(name, help, Stored::OfGames(words))
    }

    /// Its choices are given with [`Parameter::among`].
    pub const fn one_of(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::OneOf(Vec::new()))
    }
}

impl<T: Choice> Opt<T> {
    pub const fn choice(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::Value(Kind::Choice(T::VARIANTS)))
    }
}

impl Opt<i64> {
    pub const fn number(name: &'static str, help: &'static str, kind: Kind) -> Self {
        Self::new(name, help, Takes::Value(kind))
    }
}

impl Opt<bool> {
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::Value(Kind::Flag))
    }
}

impl Opt<Player> {
    pub const fn player(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::Player)
    }
}

impl Opt<ChannelId> {
    pub const fn channel(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::Channel)
    }
}

impl Opt<RoleId> {
    pub const fn role(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::Role)
    }
}

impl Opt<Upload> {
    pub const fn file(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::File)
    }
}
