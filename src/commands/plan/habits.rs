//! What a plan takes each floor to give and to cost: as typed, as recorded, or as estimated.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use crate::commands::Call;
use crate::commands::kit::Opt;
use crate::error::{Refusal, Result, refuse};
use crate::games::daemonheim::{self, MAX_XP, PARTY, SIZE, TIME, USUAL_SIZE, party_title};
use crate::games::training::{Pace, Rules, USUAL_LEVEL_MOD, share_of_estimate, usual_seconds};
use crate::model::{PlayerId, Run};
use crate::scoring::{Basis, Key, Kind, Stats};
use crate::text::{count, duration, number};

pub const XP_PER_FLOOR: Opt<i64> = Opt::number(
    "xp_per_floor",
    "XP from each floor (default: from your recorded floors, or an estimate)",
    Kind::Quantity { min: 1, max: MAX_XP },
);
pub const FLOOR_BOOST: Opt<i64> = Opt::number(
    "floor_boost",
    "Remaster: the floor boost, in % (default: as in your recorded floors, or none)",
    daemonheim::FLOOR_BOOST.kind,
);
pub const MINUTES: Key<Decimal> = Key::new(
    "minutes",
    "Length of each floor: 9 or 6:30 (default: from your recorded floors)",
    Kind::Minutes { max: 600 },
);

const SECOND_HAND: &str = "XP is an estimate from a second-hand formula, whose error is unknown. \
    It assumes your deepest floor";
const USUAL_PARTY: i64 = 5;
/// How far back floors of the right kind are looked for.
const FLOORS_SEARCHED: i64 = 200;
/// Older ones say less about how the member plays now.
const FLOORS_USED: usize = 20;

pub struct Habits {
    /// The size, the party and any floor boost that was typed.
    pub set_up: Stats,
    pub pace: Pace,
    pub seconds: i64,
    /// Says where each of those came from.
    pub sources: Vec<String>,
}

impl Habits {
    pub async fn of(call: &Call, rules: Rules, level: i64, prestige: i64) -> Result<Self> {
        let (game, member) = (rules.game(), call.caller().id);
        let mut floors = match call.request.server {
            Some(_) => {
                call.db().await?.runs_by_date(member, Some(&game.key), 0, FLOORS_SEARCHED).await?
            }
            None => Vec::new(),
        };
        let asked = game.read(call.texts(&[SIZE.field(), PARTY.field()]))?;
        let suits = |run: &Run, wanted: &Stats| {
            let played = set_up_of(run);
            played.overlaid(wanted) == played
        };
        floors.retain(|run| run.is_ranked() && suits(run, &asked));
        let typical = floors.iter().find(|run| has_xp_of(run, member)).or(floors.first());
        let usual = Stats::default().with(SIZE, USUAL_SIZE.to_owned()).with(PARTY, USUAL_PARTY);
        let set_up = typical.map_or(usual, set_up_of).overlaid(&asked);
        floors.retain(|run| suits(run, &set_up));

        let (pace, of_xp) = pace(call, rules, &floors, level, prestige);
        let (seconds, of_time) = seconds(call, &set_up, &floors)?;
        let party = party_title(&set_up.or_nothing(PARTY).to_string());
        let of_set_up = format!("Each floor: {} · {party}", set_up.or_nothing(SIZE));
        let set_up = set_up.with(daemonheim::FLOOR_BOOST, call.get(FLOOR_BOOST));
        Ok(Self { set_up, pace, seconds, sources: vec![of_set_up, of_xp, of_time] })
    }
}

fn set_up_of(run: &Run) -> Stats {
    let party = run.stats.get(PARTY).unwrap_or(1);
    Stats::default().with(SIZE, run.stats.get(SIZE)).with(PARTY, party)
}

/// A floor's XP is that of whoever sent it.
fn has_xp_of(run: &Run, member: PlayerId) -> bool {
    run.player.id == member && run.assess().is_ok_and(|result| result.basis != Basis::Estimated)
}

fn pace(call: &Call, rules: Rules, floors: &[Run], level: i64, prestige: i64) -> (Pace, String) {
    if let Some(xp) = call.get(XP_PER_FLOOR) {
        return (Pace::Steady(xp), format!("{} XP, as you typed.", number::show(xp)));
    }
    let boost = call.get(FLOOR_BOOST);
    let own = floors.iter().filter(|run| has_xp_of(run, call.caller().id)).take(FLOORS_USED);
    let own = Vec::from_iter(own.filter_map(|run| Some((&run.stats, run.assess().ok()?))));
    let recorded = count(own.len() as i64, "recorded floor");
    let share = share_of_estimate(rules, &own, level, prestige).filter(|_| boost.is_none());
    let source = match (share.map(|share| 100.0 * share), rules, boost) {
        (Some(percent), Rules::Classic, _) => format!(
            "XP rises with floor and prestige, at {percent:.0}% of the usual estimate, from your {recorded}."
        ),
        (Some(percent), Rules::Remaster, _) => format!(
            "XP rises with floor and level, at {percent:.0}% of the usual estimate, from your \
             {recorded}. That takes in whatever floor boost you had."
        ),
        (None, Rules::Classic, _) => format!(
            "XP is an estimate, assuming every bonus room, a level mod of {USUAL_LEVEL_MOD}% and no \
             deaths. A recorded floor scales it, and `xp_per_floor` replaces it."
        ),
        (None, Rules::Remaster, Some(boost)) => {
            format!("{SECOND_HAND}, every bonus room and a floor boost of {boost}%, as you typed.")
        }
        (None, Rules::Remaster, None) => format!(
            "{SECOND_HAND}, every bonus room and **no floor boost**, which `floor_boost` adds. A \
             recorded floor scales it, and `xp_per_floor` replaces it."
        ),
    };
    (Pace::Estimated(share.unwrap_or(1.0)), source)
}

fn seconds(call: &Call, set_up: &Stats, floors: &[Run]) -> Result<(i64, String), Refusal> {
    let field = MINUTES.field();
    if let Some((_, typed)) = call.texts([&field]).pop() {
        let mut given = Stats::default();
        given.insert(MINUTES.name, field.read(typed)?);
        return match (given.require(MINUTES)? * Decimal::from(60)).round().to_i64() {
            Some(seconds @ 1..) => {
                Ok((seconds, format!("{}, as you typed.", duration::show(seconds))))
            }
            _ => refuse("`minutes`: a floor takes some time. Try 9 or 6:30."),
        };
    }
    let times = floors.iter().filter_map(|run| run.stats.get(TIME));
    let times = times.filter(|&time| !daemonheim::may_mean_minutes(time));
    let times = Vec::from_iter(times.take(FLOORS_USED));
    Ok(match times.iter().sum::<i64>().checked_div(times.len() as i64) {
        Some(mean) => {
            let timed = count(times.len() as i64, "timed floor");
            (mean, format!("{}, from your {timed}.", duration::show(mean)))
        }
        None => {
            let usual = usual_seconds(set_up);
            (usual, format!("{} is assumed. `minutes` replaces it.", duration::show(usual)))
        }
    })
}
