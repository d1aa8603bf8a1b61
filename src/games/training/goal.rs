//! What a player is training for.

use std::fmt;

use super::levels::{MAX_SKILL_XP, xp_for};
use crate::error::{Refusal, refuse};
use crate::games::daemonheim::HIGHEST_LEVEL;
use crate::text::markdown::quote;
use crate::text::{self, number};

/// What the most XP earns under the remaster.
pub const MAX_TOKENS: i64 = MAX_SKILL_XP / 5;

/// Each reward's name, the word that tells it, and its classic price in tokens.
const REWARDS: [(&str, &str, i64); 3] = [
    ("a chaotic weapon", "chaotic", 200_000),
    ("a gravite weapon", "gravite", 40_000),
    ("the bonecrusher", "bonecrusher", 34_000),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Level(i64),
    Xp(i64),
    Tokens(i64),
    Reward { name: &'static str, tokens: i64 },
}

pub fn usual_goals() -> Vec<String> {
    let amounts = ["99", "120", "200m xp", "200k tokens"];
    amounts.into_iter().chain(REWARDS.map(|(_, word, _)| word)).map(str::to_owned).collect()
}

impl Goal {
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let (folded, keyword) = (text::fold(typed), text::keyword(typed));
        if let Some(&(name, _, tokens)) = REWARDS.iter().find(|(_, word, _)| keyword.contains(word))
        {
            return Ok(Self::Reward { name, tokens });
        }
        let without = |words: &[&str]| {
            words.iter().find_map(|word| folded.strip_suffix(word).or(folded.strip_prefix(word)))
        };
        let amount = |text: &str, most: i64| match number::read_whole(text.trim()) {
            Ok(amount) if (1..=most).contains(&amount) => Ok(amount),
            Ok(_) => refuse(format!(
                "{} is out of range. Use 1 to {}.",
                quote(typed),
                number::show(most)
            )),
            Err(_) => refuse(format!(
                "{} isn't a goal. Try {}.",
                quote(typed),
                text::list(usual_goals(), "or")
            )),
        };
        if let Some(tokens) = without(&["tokens", "token"]) {
            return amount(tokens, MAX_TOKENS).map(Self::Tokens);
        }
        if let Some(xp) = without(&["exp", "xp"]) {
            return amount(xp, MAX_SKILL_XP).map(Self::Xp);
        }
        if let Some(level) = without(&["level", "lvl"]) {
            return amount(level, HIGHEST_LEVEL).map(Self::Level);
        }
        match amount(&folded, MAX_SKILL_XP)? {
            level @ ..=HIGHEST_LEVEL => Ok(Self::Level(level)),
            MAX_SKILL_XP => Ok(Self::Xp(MAX_SKILL_XP)),
            _ => refuse(format!(
                "{} is past level {HIGHEST_LEVEL}. Add `xp` or `tokens` to say which you mean.",
                quote(typed)
            )),
        }
    }

    pub fn is_in_tokens(self) -> bool {
        matches!(self, Self::Tokens(_) | Self::Reward { .. })
    }

    pub fn is_met(self, xp: i64, tokens: i64) -> bool {
        match self {
            Self::Level(level) => xp >= xp_for(level),
            Self::Xp(wanted) => xp >= wanted,
            Self::Tokens(price) | Self::Reward { tokens: price, .. } => tokens >= price,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Level(level) => write!(out, "level {level}"),
            Self::Xp(xp) => write!(out, "{} XP", number::show(xp)),
            Self::Tokens(tokens) => out.write_str(&text::count(tokens, "token")),
            Self::Reward { name, .. } => out.write_str(name),
        }
    }
}
