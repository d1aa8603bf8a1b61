//! Whether a run counts for an event.

use crate::games::dcss;
use crate::scoring::{Assessment, Game, Ranking};
use crate::store::{Contest, Run, Terms};
use crate::text::{count, date::DAY, markdown::escape};

/// How long after an event's end its morgues are still taken.
pub const GRACE: i64 = DAY;

/// The run's sort key in the event, or the rule that it missed.
pub fn judge(
    terms: &Terms,
    contest: &Contest,
    run: &Run,
    assessment: &Assessment,
) -> Result<i64, String> {
    if terms.game != run.game.key {
        return Err("it is for another game".to_owned());
    }
    if terms.preset != run.preset_id() {
        return Err("it is for other weights".to_owned());
    }
    in_time(contest, run)?;
    for filter in run.game.filters {
        if let Some(wanted) = contest.filters.get(filter.field.name)
            && filter.value(&run.answers).as_ref() != Some(wanted)
        {
            return Err(format!("`{}` must be {}", filter.field.name, escape(wanted)));
        }
    }
    if let Some(fewest) =
        contest.min_runes.filter(|&fewest| run.answers.or_nothing(dcss::RUNES) < fewest)
    {
        return Err(format!("it needs {} or more", count(fewest, "rune")));
    }
    if let Some(seed) = contest.seed.as_ref().filter(|&seed| run.seed.as_ref() != Some(seed)) {
        return Err(format!("it needs a morgue of seed {seed}"));
    }
    let ranking = ranking(run.game, contest);
    ranking.key(&run.answers, assessment).ok_or_else(|| format!("it ranks only {}", ranking.takes))
}

pub fn ranking(game: &Game, contest: &Contest) -> &'static Ranking {
    game.ranking(&contest.ranking).unwrap_or(game.by_score())
}

fn in_time(contest: &Contest, run: &Run) -> Result<(), &'static str> {
    let played = run.played_at.ok_or("the run has no date")?;
    let (began_early, ended_late) = match run.started_at {
        // A morgue's dates have no time or zone, so whole days are compared, ends included.
        Some(started) => {
            (started / DAY < contest.starts_at / DAY, played / DAY > (contest.ends_at - 1) / DAY)
        }
        None => (played < contest.starts_at, played >= contest.ends_at),
    };
    match () {
        () if began_early || run.submitted_at < contest.starts_at => {
            Err("the game began before it opened")
        }
        () if ended_late && run.started_at.is_none() => {
            Err("it has ended, and takes only morgues now")
        }
        () if ended_late => Err("the game ended after it did"),
        () if run.submitted_at >= contest.closes_at => Err("it has closed"),
        () => Ok(()),
    }
}
