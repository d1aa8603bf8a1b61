//! The options in which a command is given the message or the member that was long-pressed.

use super::Opt;
use crate::model::Player;
use crate::runtime::fetch::Upload;
use crate::scoring::Kind;

pub const BOT: Opt<bool> = Opt::flag("bot", "A bot or a webhook wrote the message");
pub const PLAYER: Opt<Player> = Opt::player("player", "The member, or the message's author");
/// Discord's longest message has 4,000 characters.
pub const TEXT: Opt<String> = Opt::text("text", "The message's text", 8_000);
pub const FILE: Opt<Upload> = Opt::file("file", "Its first file that isn't a picture");
pub const FILES: Opt<i64> =
    Opt::number("files", "How many such files it has", Kind::Count { min: 1, max: 100 });
