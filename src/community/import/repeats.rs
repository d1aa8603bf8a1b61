//! Telling a row that is here already from a second run with the same figures.
//!
//! The third of several equal rows is the same run in every file, so equal rows are counted. A
//! count in memory would grow with the file, so it is kept as the origin of the first of them.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::check::Checked;
use crate::community::identity::Lookalikes;
use crate::error::Result;
use crate::formats::sheet::Author;
use crate::refusal::refuse;
use crate::store::{Run, Tx};
use crate::text;

/// An origin is the id of the import that last met the figures, then its count in these bits.
const COUNT_BITS: u32 = 32;

/// Leaves out a log's games that are stored already. Also returns the stored morgues that have
/// gained their exact times, which no other game can then be taken for.
pub async fn new_games(tx: &mut Tx, batch: Vec<Checked>) -> Result<(Vec<Run>, Vec<Run>)> {
    let mut lookalikes = Lookalikes::of(tx, batch.iter().map(|row| &row.run)).await?;
    let (mut new, mut timed) = (Vec::new(), Vec::new());
    for Checked { mut run, .. } in batch {
        match lookalikes.recognise(&mut run) {
            None => new.push(run),
            Some(stored) if stored.has_only_days() && !run.has_only_days() => {
                (stored.started_at, stored.played_at) = (run.started_at, run.played_at);
                timed.push(stored.clone());
            }
            Some(_) => {}
        }
    }
    Ok((new, timed))
}

/// Leaves out a sheet's rows that are stored already.
pub async fn new_rows(tx: &mut Tx, import: i64, batch: Vec<Checked>) -> Result<Vec<Run>> {
    let fingerprints: Vec<i64> = batch.iter().map(|row| row.run.fingerprint).collect();
    let stored: HashMap<i64, i64> = tx.origins(&fingerprints).await?.into_iter().collect();
    let uncounted = import << COUNT_BITS;
    let (mut origins, mut runs, mut twins) = (HashMap::new(), Vec::new(), Vec::new());
    for Checked { mut run, author } in batch {
        let before = origins.get(&run.fingerprint).or(stored.get(&run.fingerprint)).copied();
        if before.is_some() && author == Author::Export {
            continue;
        }
        // Two imports would keep resetting each other's counts, so the earlier one gives way.
        if before.is_some_and(|origin| origin >> COUNT_BITS > import) {
            return refuse(
                "This import stopped, because a later one has some of the same rows. If that is \
                 another file, import this one again afterwards: nothing is added twice.",
            );
        }
        run.origin = 1 + before.filter(|id| id >> COUNT_BITS == import).unwrap_or(uncounted);
        origins.insert(run.fingerprint, run.origin);
        let count = run.origin - uncounted;
        if count > 1 {
            run.fingerprint = text::digest(format!("twin/{}/{count}", run.fingerprint));
            twins.push(run.fingerprint);
        } else if before.is_some() {
            continue;
        }
        runs.push(run);
    }

    if !twins.is_empty() {
        let known: HashSet<i64> =
            tx.origins(&twins).await?.into_iter().map(|(twin, _)| twin).collect();
        runs.retain(|run| !known.contains(&run.fingerprint));
    }
    for run in &mut runs {
        run.origin = origins.remove(&run.fingerprint).unwrap_or(run.origin);
    }
    let mut recounted = BTreeMap::<i64, Vec<i64>>::new();
    for (fingerprint, origin) in origins {
        recounted.entry(origin).or_default().push(fingerprint);
    }
    for (origin, fingerprints) in recounted {
        tx.save_origin(&fingerprints, origin).await?;
    }
    Ok(runs)
}
