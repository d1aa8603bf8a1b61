//! What was given for an option, and the types that it can be read as.

use std::str::FromStr;

use strum::VariantNames;

use crate::model::{Id, Player};
use crate::runtime::fetch::Upload;
use crate::scoring::{Kind, Value};
use crate::text::number;

#[derive(Debug, Clone)]
pub enum Argument {
    /// Numbers and flags too, so that every front end's input passes the same validation.
    Text(String),
    Player(Player),
    /// A channel or a role.
    Id(i64),
    File(Upload),
}

impl Argument {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

pub trait FromArgument: Sized {
    fn from_argument(argument: &Argument) -> Option<Self>;
}

/// An enum whose variants' names are an option's choices.
pub trait Choice: FromStr + VariantNames {}

impl<T: Choice> FromArgument for T {
    fn from_argument(argument: &Argument) -> Option<Self> {
        argument.text()?.parse().ok()
    }
}

impl FromArgument for String {
    fn from_argument(argument: &Argument) -> Option<Self> {
        argument.text().map(str::to_owned)
    }
}

impl FromArgument for i64 {
    fn from_argument(argument: &Argument) -> Option<Self> {
        number::read_whole(argument.text()?).ok()
    }
}

impl FromArgument for bool {
    fn from_argument(argument: &Argument) -> Option<Self> {
        Some(Kind::Flag.read(argument.text()?).ok()? == Value::Flag(true))
    }
}

impl<Of> FromArgument for Id<Of> {
    fn from_argument(argument: &Argument) -> Option<Self> {
        if let Argument::Id(id) = argument { Some(Self::new(*id)) } else { None }
    }
}

impl FromArgument for Player {
    fn from_argument(argument: &Argument) -> Option<Self> {
        if let Argument::Player(player) = argument { Some(player.clone()) } else { None }
    }
}

impl FromArgument for Upload {
    fn from_argument(argument: &Argument) -> Option<Self> {
        if let Argument::File(upload) = argument { Some(upload.clone()) } else { None }
    }
}
