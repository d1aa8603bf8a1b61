//! Whether a run counts for an event.

use crate::archive;
use crate::model::{
    BoardSet, BoardSetSpec, BoardSetState, EventRules, GoalScore, Provenance, Run, Trust,
};
use crate::text::count;
use crate::text::markdown::escape;
use crate::time::{DAY, Moment};

/// How long after an event's end its morgues are still taken.
pub const GRACE: i64 = DAY;

/// The run's sort key in the event, or the rule that it missed.
pub fn judge(spec: &BoardSetSpec, rules: &EventRules, run: &Run) -> Result<i64, String> {
    check_attempt(spec, rules, run)?;
    key(spec, rules, run)
}

/// Whether the run is an attempt at the event, even if its ranking won't take it.
pub fn check_attempt(spec: &BoardSetSpec, rules: &EventRules, run: &Run) -> Result<(), String> {
    fits(spec, rules, run)?;
    if rules.excludes(run) {
        return Err("a moderator excluded it".to_owned());
    }
    Ok(())
}

/// A game counts for one round of a series: the latest that it fits. Returns that round's name,
/// if it comes after the round with this spec.
pub fn later_round<'a>(
    spec: &BoardSetSpec,
    run: &Run,
    board_sets: &'a [BoardSet],
) -> Option<&'a str> {
    let round = spec.round.as_ref()?;
    board_sets.iter().filter(|board_set| board_set.state != BoardSetState::Draft).find_map(
        |board_set| {
            let (other, rules) =
                board_set.spec.round.as_ref().zip(board_set.spec.rules.as_ref())?;
            let is_later = other.series == round.series && other.event > round.event;
            (is_later && fits(&board_set.spec, rules, run).is_ok()).then_some(rules.name.as_str())
        },
    )
}

/// Whether the run is of the event's game and time, and meets its rules.
pub fn fits(spec: &BoardSetSpec, rules: &EventRules, run: &Run) -> Result<(), String> {
    if spec.game != run.game.key {
        return Err("it is for another game".to_owned());
    }
    if spec.preset.is_some() && spec.preset != run.preset_id() {
        return Err("it takes only runs sent with its own `preset`".to_owned());
    }
    if spec.preset != run.preset_id() {
        return Err("it takes only runs sent without a `preset`".to_owned());
    }
    in_time(rules, run)?;
    has_the_seed(rules, run)?;
    meets_the_rules(rules, run)
}

fn has_the_seed(rules: &EventRules, run: &Run) -> Result<(), String> {
    match &rules.seed {
        None if run.has_chosen_seed() => Err("it takes no game whose seed was chosen".to_owned()),
        None => Ok(()),
        Some(seed) if run.seed.as_ref().is_some_and(|it| run.game.is_same_seed(it, seed)) => Ok(()),
        Some(seed) if run.game.readers.is_some() || run.shows_its_seed() => {
            Err(format!("it needs a game of seed {}", escape(seed)))
        }
        Some(_) => Err(format!(
            "it takes only runs of its seed, sent with `event:`{}",
            escape(&rules.name)
        )),
    }
}

/// The rules that an unfinished game can meet too.
pub fn meets_the_rules(rules: &EventRules, run: &Run) -> Result<(), String> {
    for filter in &run.game.filters {
        if let Some(wanted) = rules.filters.get(&*filter.field.name)
            && !filter.takes(&run.stats, wanted)
        {
            return Err(format!("`{}` must be {}", filter.field.name, escape(wanted)));
        }
    }
    if let Some((fewest, (figure, noun))) = rules.minimum.zip(run.game.threshold)
        && run.stats.or_nothing(figure) < fewest
    {
        return Err(format!("it needs {} or more", count(fewest, noun)));
    }
    if !rules.criteria.hold(run) {
        return Err(format!("it needs {}", rules.criteria.words(&run.game)));
    }
    match rules.evidence {
        Trust::Online if run.game == *archive::game() && run.account.is_none() => {
            Err("it takes only online games".to_owned())
        }
        Trust::Online | Trust::Proof if run.provenance() == Provenance::Typed => {
            Err("it needs `proof`".to_owned())
        }
        _ => Ok(()),
    }
}

pub fn key(spec: &BoardSetSpec, rules: &EventRules, run: &Run) -> Result<i64, String> {
    let ranking = rules.ranking(&run.game);
    let assessment = run.game.assess(&run.stats, spec.weights.as_ref());
    let key = assessment.ok().and_then(|assessment| ranking.key(&run.stats, &assessment));
    if rules.is_counted() {
        // An estimate earns its points, but breaks no tie.
        return Ok(GoalScore { points: rules.points(run), score_key: key }.key());
    }
    key.ok_or_else(|| format!("it ranks only {}", ranking.takes))
}

/// The latest that a run can have begun, so that a date alone gets ahead of no known time.
pub fn began(run: &Run) -> Moment {
    let began = run.started_at.or(run.played_at).unwrap_or(run.submitted_at);
    (began + if run.has_only_days() { DAY - 1 } else { 0 }).min(run.submitted_at)
}

fn in_time(rules: &EventRules, run: &Run) -> Result<(), &'static str> {
    let dated = run.played_at.ok_or("the run has no date")?;
    // No game ends after it is sent, whatever its computer's clock said. So a run that counts
    // still does when the event is closed early.
    let ended = dated.min(run.submitted_at);
    let began = run.started_at.map_or(ended, |started| started.min(ended));
    let (began_early, ended_late) = match run.has_only_days() {
        // With no time or zone to go by, the days on which the event opens and ends both count.
        true => (began < rules.starts_at.midnight(), ended.midnight() >= rules.ends_at),
        false => (began < rules.starts_at, ended >= rules.ends_at),
    };
    let may_be_late = run.account.is_some()
        && run.linked_at.is_some_and(|linked_at| rules.takes_late_games(linked_at));
    let after_the_results = !may_be_late && rules.last_run.is_some_and(|last| run.number > last);
    match () {
        () if began_early || run.submitted_at < rules.starts_at => {
            Err("the game began before it opened")
        }
        () if ended_late && run.started_at.is_none() => {
            Err("it has ended, and takes only morgues now")
        }
        () if ended_late => Err("the game ended after it did"),
        () if run.submitted_at >= rules.closes_at || after_the_results => Err("it has closed"),
        () => Ok(()),
    }
}
