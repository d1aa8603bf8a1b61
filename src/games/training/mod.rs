//! Dungeoneering plans: how many floors it takes to reach a level, an amount of XP or a reward.

mod goal;
mod levels;
mod pace;
mod route;
mod rules;

pub use goal::{Goal, MAX_TOKENS, usual_goals};
pub use levels::{MAX_SKILL_XP, deepest_floor, level_at, xp_for};
pub use pace::{Pace, USUAL_LEVEL_MOD, share_of_estimate, usual_seconds};
pub use route::{Route, Start};
pub use rules::Rules;
