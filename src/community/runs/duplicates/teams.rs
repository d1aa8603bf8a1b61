//! Whether a sheet's row, or what a teammate sends, tells of a team's run that is stored already.

use std::collections::HashMap;

use crate::error::Result;
use crate::model::{Mate, Player, PlayerId, Run, Status, Verb};
use crate::scoring::{Basis, MAX_MATES, Stats, Teams};
use crate::store::Db;
use crate::text;
use crate::time::{DAY, Moment};

/// How long after a run's sending someone whom it doesn't name is taken to have been on it.
const MOMENTS_LATER: i64 = 10 * 60;

/// Returns the new rows, and then those that add nothing to a team's run, whether that is
/// stored or an earlier row. `is_trusted` tells the rows whose fingerprints already show them to be new.
pub async fn new_team_run_keys(
    db: &mut Db,
    rows: Vec<Run>,
    is_trusted: impl Fn(&Run) -> bool,
) -> Result<(Vec<Run>, Vec<Run>)> {
    let mut known = HashMap::<_, Vec<Run>>::new();
    for run in db.runs_of_team_run_keys(rows.iter().filter_map(Run::team_run_key).collect()).await?
    {
        known.entry(run.team_run_key()).or_default().push(run);
    }
    Ok(rows.into_iter().partition(|row| {
        let Some(team_run_key) = row.team_run_key() else { return true };
        let alike = known.entry(Some(team_run_key)).or_default();
        let is_new = is_trusted(row) || !alike.iter().any(|run| tells_of(row, run));
        if is_new && !row.mates.is_empty() {
            alike.push(row.clone());
        }
        is_new
    }))
}

/// A row's date may be in any time zone. One that has its player's own total is never left out.
fn tells_of(row: &Run, run: &Run) -> bool {
    let dates = row.played_at.zip(run.played_at);
    let has_no_total = || row.assess().is_ok_and(|result| result.basis == Basis::Estimated);
    !run.mates.is_empty()
        && dates.is_none_or(|(one, other)| {
            (one.midnight().unix() - other.midnight().unix()).abs() <= DAY
        })
        && row.players().all(|player| is_on(run, player))
        && agree(row, run)
        && has_no_total()
}

/// One teammate may pick a member from Discord's list, where another types the name.
pub fn is_same_person(one: &Player, other: &Player) -> bool {
    let is_typed = one.id.user().is_none() || other.id.user().is_none();
    one.id == other.id
        || (is_typed && text::fold_separators(&one.name) == text::fold_separators(&other.name))
}

pub fn is_on(run: &Run, player: &Player) -> bool {
    run.players().any(|member| is_same_person(member, player))
}

/// Whether nothing that both runs state of the whole team differs.
pub fn agree(one: &Run, other: &Run) -> bool {
    let Some(teams) = one.game.teams else { return false };
    let [ours, theirs] = [one, other].map(|run| (teams.shared)(&run.stats));
    one.team_run_key() == other.team_run_key() && ours.overlaid(&theirs) == theirs.overlaid(&ours)
}

/// The players whom `sent` adds to `first`, if the two can be one run.
pub async fn newcomers(db: &mut Db, first: &Run, sent: &Run) -> Result<Option<Vec<Mate>>> {
    let later = age(first, sent.submitted_at);
    if later > DAY || first.status == Status::Withdrawn || !agree(first, sent) {
        return Ok(None);
    }
    let left = db.players_who(Verb::Left, first.number).await?;
    // Its sender has been asked, and has said that this is another run.
    if !sent.mates.is_empty() && changes_the_team(first, &Vec::from_iter(sent.players()), &left) {
        return Ok(None);
    }
    let shares_a_player = sent.players().any(|player| is_on(first, player));
    let came_with_it =
        sent.mates.is_empty() && later <= MOMENTS_LATER && !left.contains(&sent.player.id);
    // Whoever has taken themselves off a run isn't put back by a teammate.
    let mates = sent.mates.iter().filter(|mate| !left.contains(&mate.player.id)).cloned();
    let named = [Mate::from(sent.player.clone())].into_iter().chain(mates);
    let newcomers = Vec::from_iter(named.filter(|mate| !is_on(first, &mate.player)));
    let fits =
        first.game.with_team_size(first.stats.clone(), first.players().count() + newcomers.len());
    Ok(match fits {
        Ok(_) => (shares_a_player || came_with_it).then_some(newcomers),
        // Its own player has spelt a guest's name another way.
        Err(_) => newcomers.iter().all(|mate| mate.player.id.user().is_none()).then(Vec::new),
    })
}

/// In seconds, either way.
pub fn age(run: &Run, now: Moment) -> i64 {
    run.played_at.map_or(i64::MAX, |at| (now.unix() - at.unix()).abs())
}

pub fn stands(run: &Run) -> bool {
    !run.banned && matches!(run.status, Status::Approved | Status::Pending)
}

/// Whether they agree on all but a size that only follows from the names.
pub fn is_alike(teams: &Teams, first: &Run, sent: &Stats, named: usize) -> bool {
    let stated = sent.get(teams.size).filter(|&size| size != named as i64);
    let [ours, theirs] =
        [&first.stats, sent].map(|run| (teams.shared)(run).with(teams.size, MAX_MATES as i64 + 1));
    stated.is_none_or(|size| Some(size) == first.stats.get(teams.size))
        && first.game.team_run_key(&ours) == first.game.team_run_key(&theirs)
        && ours.overlaid(&theirs) == theirs.overlaid(&ours)
}

/// Whether these names, the sender's first, do more than repeat a run's or fill its free places.
pub fn changes_the_team(first: &Run, named: &[&Player], left: &[PlayerId]) -> bool {
    let is_new = |player: &&&Player| !is_on(first, player) && !left.contains(&player.id);
    let newcomers = Vec::from_iter(named.iter().filter(is_new));
    let Some(teams) = first.game.teams.filter(|_| stands(first) && !newcomers.is_empty()) else {
        return false;
    };
    let size = first.stats.get(teams.size).unwrap_or(1) as usize;
    let fits = first.players().count() + newcomers.len() <= size;
    if first.player.id == named[0].id {
        let is_named = |player| named.iter().any(|it| is_same_person(it, player));
        return !fits || !first.team().all(is_named);
    }
    // A teammate may spell a guest's name another way.
    !fits && (named.len() > size || newcomers.iter().any(|player| player.id.user().is_some()))
}
