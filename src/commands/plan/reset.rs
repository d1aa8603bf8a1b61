//! Where a classic player is in the prestige cycle, and whether to reset.

use crate::commands::Call;
use crate::commands::kit::Opt;
use crate::error::{Refusal, refuse};
use crate::games::daemonheim::DEEPEST;
use crate::games::training::{Route, deepest_floor};
use crate::scoring::Kind;
use crate::text::count;
use crate::text::markdown::small;

pub const PRESTIGE: Opt<i64> = Opt::number(
    "prestige",
    "Classic: your prestige (default: your deepest floor)",
    Kind::Count { min: 1, max: DEEPEST },
);
pub const DONE: Opt<i64> = Opt::number(
    "done",
    "Classic: how many floors you have ticked off since your last reset",
    Kind::Count { min: 0, max: DEEPEST },
);

pub struct Cycle {
    pub prestige: i64,
    pub done: i64,
    deepest: i64,
    knows_prestige: bool,
    knows_done: bool,
}

impl Cycle {
    pub fn of(call: &Call, level: i64) -> Result<Self, Refusal> {
        let deepest = deepest_floor(level);
        for option in [PRESTIGE, DONE] {
            let name = option.name;
            if call.get(option).is_some_and(|floors| floors > deepest) {
                return refuse(format!(
                    "`{name}`: level {level} opens only {}.",
                    count(deepest, "floor")
                ));
            }
        }
        let prestige = call.get(PRESTIGE).unwrap_or(deepest).max(call.get(DONE).unwrap_or(0));
        // Finishing a floor raises prestige to it, so any floor past the prestige is still to do.
        let done = call.get(DONE).unwrap_or(if prestige < deepest { prestige } else { 0 });
        Ok(Self {
            prestige,
            done,
            deepest,
            knows_prestige: call.has(PRESTIGE),
            knows_done: call.has(DONE),
        })
    }

    pub fn advice(&self, route: &Route) -> Vec<String> {
        let Self { prestige, done, deepest, knows_prestige, knows_done } = *self;
        let left = match done + 1 {
            next if next >= deepest => format!("floor {deepest}"),
            next => format!("floors {next} to {deepest}"),
        };
        let now = match () {
            () if done == deepest => "**Reset now:** every open floor is done.".to_owned(),
            () if knows_done || prestige < deepest => {
                format!("**Don't reset yet:** first do {left}.")
            }
            () => format!(
                "**Reset now only if you have done {left}.** This plan starts from a reset; `done` says otherwise."
            ),
        };
        let cycle = match route.resets.len() {
            0 => "The plan does the open floors in order, and needs no reset.".to_owned(),
            resets => format!(
                "The plan does every open floor in order and then resets: {} in all.",
                count(resets as i64, "reset")
            ),
        };
        let assumed = (!knows_prestige).then(|| format!("It assumes `prestige` {prestige}."));
        [now, small(cycle)].into_iter().chain(assumed.map(small)).collect()
    }
}
