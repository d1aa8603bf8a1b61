//! Whether a run that a member sends is stored already.

use super::games::{Lookalikes, is_row_of};
use crate::error::Result;
use crate::model::{Player, Run};
use crate::store::Db;

/// `name` is the player's name in the file, if the run came from one. `imported` is what
/// [`imported_like`] found.
pub async fn stored_run(
    db: &mut Db,
    run: &mut Run,
    name: Option<&Player>,
    imported: &[Run],
) -> Result<Option<Run>> {
    let Some(name) = name else {
        let mut known = db.like_typed(run).await?;
        known.retain(|it| it.fingerprint == run.fingerprint || is_row_of(run, it));
        return Ok(known.into_iter().max_by_key(|it| it.fingerprint == run.fingerprint));
    };
    let same = Lookalikes::of(db, [&*run].into_iter()).await?.recognise(run).cloned();
    let mut theirs =
        imported.iter().filter(|row| [run.player.id, name.id].contains(&row.player.id));
    Ok(same.or_else(|| theirs.find(|row| is_row_of(row, run)).cloned()))
}

/// The imported runs that any of these games could be. Each comes with the name in its file.
pub async fn imported_like(db: &mut Db, games: Vec<(&Run, &Player)>) -> Result<Vec<Run>> {
    if games.is_empty() {
        return Ok(Vec::new());
    }
    let players = games.iter().flat_map(|(run, name)| [run.player.id, name.id]).collect();
    db.imported_with_scores(players, games.iter().map(|(run, _)| run.score_key).collect()).await
}
