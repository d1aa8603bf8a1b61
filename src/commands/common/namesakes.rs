//! Pointing a member to the runs that are under their name, but are not theirs yet.

use crate::error::Result;
use crate::model::Player;
use crate::store::Db;
use crate::text::markdown::quote;

/// Advice for a member whose name is also that of a guest, or of a player in an import.
pub async fn unlinked_namesake(db: &mut Db, member: &Player) -> Result<Option<String>> {
    let namesake = db.imported_name(&member.name).await?.id;
    let is_unlinked = db.stored_name(namesake).await?.is_some()
        && db.player_states(&[namesake]).await?.is_empty();
    Ok(is_unlinked.then(|| {
        let name = quote(&member.name);
        format!("Some runs are under the name {name}, which is no member's yet. A moderator can `/mod link` it.")
    }))
}
