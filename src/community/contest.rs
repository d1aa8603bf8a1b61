//! Whether a run counts for an event.

use crate::model::{Contest, Run, Terms};
use crate::text::count;
use crate::text::markdown::escape;
use crate::time::DAY;

/// How long after an event's end its morgues are still taken.
pub const GRACE: i64 = DAY;

/// The run's sort key in the event, or the rule that it missed.
pub fn judge(terms: &Terms, contest: &Contest, run: &Run) -> Result<i64, String> {
    if terms.game != run.game.key {
        return Err("it is for another game".to_owned());
    }
    if terms.preset != run.preset_id() {
        return Err("it is for other weights".to_owned());
    }
    in_time(contest, run)?;
    for filter in &run.game.filters {
        if let Some(wanted) = contest.filters.get(&*filter.field.name)
            && !filter.takes(&run.answers, wanted)
        {
            return Err(format!("`{}` must be {}", filter.field.name, escape(wanted)));
        }
    }
    if let Some((fewest, (figure, noun))) = contest.minimum.zip(run.game.threshold)
        && run.answers.or_nothing(figure) < fewest
    {
        return Err(format!("it needs {} or more", count(fewest, noun)));
    }
    if let Some(seed) = contest.seed.as_ref().filter(|&seed| run.seed.as_ref() != Some(seed)) {
        return Err(format!("it needs a morgue of seed {seed}"));
    }
    let ranking = contest.ranking(&run.game);
    let assessment = run.game.assess(&run.answers, terms.weights.as_ref());
    let key = assessment.ok().and_then(|assessment| ranking.key(&run.answers, &assessment));
    key.ok_or_else(|| format!("it ranks only {}", ranking.takes))
}

fn in_time(contest: &Contest, run: &Run) -> Result<(), &'static str> {
    let dated = run.played_at.ok_or("the run has no date")?;
    // No game ends after it is sent, whatever its computer's clock said. So a run that counts
    // still does when the event is closed early.
    let ended = if contest.whole_days { dated } else { dated.min(run.submitted_at) };
    let began = run.started_at.map_or(ended, |started| started.min(ended));
    let by_days = run.has_only_days() || (contest.whole_days && run.started_at.is_some());
    let (began_early, ended_late) = match by_days {
        // With no time or zone to go by, the days on which the event opens and ends both count.
        true => (began < contest.starts_at.midnight(), ended.midnight() >= contest.ends_at),
        false => (began < contest.starts_at, ended >= contest.ends_at),
    };
    let after_the_results = contest.last_run.is_some_and(|last| run.number > last);
    match () {
        () if began_early || run.submitted_at < contest.starts_at => {
            Err("the game began before it opened")
        }
        () if ended_late && run.started_at.is_none() => {
            Err("it has ended, and takes only morgues now")
        }
        () if ended_late => Err("the game ended after it did"),
        () if run.submitted_at >= contest.closes_at || after_the_results => Err("it has closed"),
        () => Ok(()),
    }
}
