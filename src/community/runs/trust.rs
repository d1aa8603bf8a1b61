//! What a server takes on trust, and what it doesn't.

use crate::archive;
use crate::community::Community;
use crate::error::{Refusal, Result, refuse};
use crate::model::{EventPlan, Evidence, Origin, PlayerId, Run, Trust};
use crate::scoring::Game;
use crate::store::Db;

impl Community {
    /// Refuses `evidence:online` where no run could ever meet it.
    pub(in crate::community) async fn must_have_online_games(&self) -> Result<()> {
        if self.archive.is_following() || self.archive.count_games().await? > 0 {
            return Ok(());
        }
        refuse(format!(
            "`evidence`: no run of {} could count, because this bot follows no public server and \
             has loaded none of their games. Choose `proof`, or ask its operator to follow one.",
            archive::game().title
        ))
    }

    pub(in crate::community) async fn must_have_evidence_for(
        &self,
        plan: &EventPlan,
    ) -> Result<()> {
        if plan.rules.evidence == Trust::Online && plan.game == *archive::game() {
            self.must_have_online_games().await?;
        }
        Ok(())
    }
}

pub fn must_take_files_of(trust: Trust, game: &Game) -> Result<(), Refusal> {
    if trust == Trust::Online && *game == **archive::game() {
        return refuse(format!(
            "This server takes only online games of {}. With `/account link`, they arrive by \
             themselves.",
            game.title
        ));
    }
    Ok(())
}

pub fn must_take(trust: Trust, run: &Run, evidence: Option<&Evidence>) -> Result<(), Refusal> {
    must_take_files_of(trust, &run.game)?;
    let has_proof =
        matches!(run.origin, Origin::Morgue(_)) || evidence.is_some_and(Evidence::is_picture);
    if trust == Trust::Any || has_proof {
        return Ok(());
    }
    let own_file = match (run.game.readers, run.game.file_format) {
        (Some(_), _) => ", or use `/submit morgue`",
        (_, Some(_)) => ", or send the game's own `file`",
        _ => "",
    };
    refuse(format!("This server needs proof. Add a picture as `proof`{own_file}."))
}

/// Why a morgue of this name must wait, if the name is another member's and not the sender's.
pub async fn suspicion(db: &mut Db, sender: PlayerId, name: &str) -> Result<Option<String>> {
    let account_links = db.account_links_named(name).await?;
    let is_another =
        !account_links.is_empty() && account_links.iter().all(|held| held.player.id != sender);
    Ok(is_another.then(|| "Its name is an account that another member has linked.".to_owned()))
}
