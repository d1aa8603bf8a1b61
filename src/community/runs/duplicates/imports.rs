//! Telling a row that is here already from a second run with the same figures.
//!
//! The third of several equal rows is the same run in every file, so equal rows are counted. A
//! count in memory would grow with the file, so it is kept as the origin of the first of them.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::games::{Lookalikes, is_row_of};
use crate::error::{Result, refuse};
use crate::formats::sheet::{Author, Row};
use crate::model::{EqualRows, ImportId, Origin, Player, Run};
use crate::store::Tx;

/// Leaves out a log's games that are stored already. Also returns the stored morgues that have
/// gained their exact times, which no other game can then be taken for.
pub async fn new_games(tx: &mut Tx, batch: Vec<Run>) -> Result<(Vec<Run>, Vec<Run>)> {
    let mut lookalikes = Lookalikes::of(tx, batch.iter()).await?;
    let (mut new, mut timed) = (Vec::new(), Vec::new());
    for mut run in batch {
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
pub async fn new_rows(
    tx: &mut Tx,
    import: ImportId,
    batch: Vec<(Run, Author)>,
) -> Result<Vec<Run>> {
    let batch = without_online_games(tx, batch).await?;
    let fingerprints: Vec<i64> = batch.iter().map(|(run, _)| run.fingerprint).collect();
    let stored: HashMap<i64, Origin> = tx.origins(&fingerprints).await?.into_iter().collect();
    let (mut counts, mut runs, mut twins) = (HashMap::new(), Vec::new(), Vec::new());
    for (mut run, author) in batch {
        let counted = counts.get(&run.fingerprint).copied().map(Origin::Import);
        let before = counted.or(stored.get(&run.fingerprint).copied());
        let count = match before {
            Some(_) if author == Author::Export => continue,
            // Two imports would keep resetting each other's counts, so the earlier one gives way.
            Some(Origin::Import(rows)) if rows.import > import => {
                return refuse(
                    "This import stopped, because a later one has some of the same rows. If that is \
                     another file, import this one again afterwards: nothing is added twice.",
                );
            }
            Some(Origin::Import(rows)) if rows.import == import => rows.count + 1,
            _ => 1,
        };
        counts.insert(run.fingerprint, EqualRows { import, count });
        run.origin = Origin::Import(EqualRows { import, count });
        if count > 1 {
            run.fingerprint = Row::twin_of(run.fingerprint, count);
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
        run.origin = counts.remove(&run.fingerprint).map_or(run.origin, Origin::Import);
    }
    let mut recounted = BTreeMap::<EqualRows, Vec<i64>>::new();
    for (fingerprint, rows) in counts {
        recounted.entry(rows).or_default().push(fingerprint);
    }
    for (rows, fingerprints) in recounted {
        tx.save_equal_rows(&fingerprints, rows).await?;
    }
    Ok(runs)
}

/// Leaves out the rows that someone typed of games that came from a linked account.
async fn without_online_games(
    tx: &mut Tx,
    mut batch: Vec<(Run, Author)>,
) -> Result<Vec<(Run, Author)>> {
    let could_be =
        |(row, author): &(Run, Author)| *author == Author::Person && row.game.readers.is_some();
    let keys = Vec::from_iter(batch.iter().filter(|it| could_be(it)).map(|(row, _)| row.score_key));
    if keys.is_empty() || tx.account_links().await?.is_empty() {
        return Ok(batch);
    }
    let links = HashMap::<_, _>::from_iter(tx.linked_names().await?);
    let is_theirs = |row: &Run, game: &Run| {
        let names = [Some(&game.player.name), game.account.as_ref().map(|account| &account.name)];
        game.player.id == *links.get(&row.player.id).unwrap_or(&row.player.id)
            || names.into_iter().flatten().any(|name| Player::imported(name).id == row.player.id)
    };
    let mut online = HashMap::<i64, Vec<Run>>::new();
    for game in tx.online_with_scores(keys).await? {
        online.entry(game.score_key).or_default().push(game);
    }
    batch.retain(|sent @ (row, _)| {
        let Some(games) = online.get_mut(&row.score_key).filter(|_| could_be(sent)) else {
            return true;
        };
        let same = games.iter().position(|game| is_theirs(row, game) && is_row_of(row, game));
        // A second row like it is a second game.
        same.map(|index| games.swap_remove(index)).is_none()
    });
    Ok(batch)
}
