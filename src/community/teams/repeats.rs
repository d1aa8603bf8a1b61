//! Telling a sheet's row of a team's run from one that is here already.

use std::collections::HashMap;

use super::{agree, is_on};
use crate::error::Result;
use crate::model::Run;
use crate::scoring::Basis;
use crate::store::Db;
use crate::time::DAY;

/// Returns the new rows, and then those that add nothing to a team's run, whether that is
/// stored or an earlier row. `is_trusted` tells the rows whose fingerprints already show them to be new.
pub async fn new_outings(
    db: &mut Db,
    rows: Vec<Run>,
    is_trusted: impl Fn(&Run) -> bool,
) -> Result<(Vec<Run>, Vec<Run>)> {
    let mut known = HashMap::<_, Vec<Run>>::new();
    for run in db.runs_of_outings(rows.iter().filter_map(Run::outing).collect()).await? {
        known.entry(run.outing()).or_default().push(run);
    }
    Ok(rows.into_iter().partition(|row| {
        let Some(outing) = row.outing() else { return true };
        let alike = known.entry(Some(outing)).or_default();
        let is_new = is_trusted(row) || !alike.iter().any(|run| tells_of(row, run));
        alike.extend((is_new && !row.mates.is_empty()).then(|| row.clone()));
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
