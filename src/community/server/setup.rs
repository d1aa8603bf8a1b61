//! Changing a server's setup.

use crate::community::Community;
use crate::community::permissions::Member;
use crate::error::{Result, refuse};
use crate::model::{HistoryEntry, RoleId, ServerId, Setup, Trust, Verb};

impl Community {
    /// Returns the setup as it then stands. Whatever is paused is tried again even if nothing
    /// changes, since looking at the setup is when that gets mended.
    ///
    /// `describe` gives a line for each setting, and the history gets those that differ.
    pub async fn change_setup(
        &self,
        server: ServerId,
        actor: &Member,
        change: impl FnOnce(Setup) -> Setup,
        describe: impl Fn(&Setup) -> Vec<String>,
    ) -> Result<Setup> {
        // The archive is asked before the server's lock is taken.
        let online_games = self.must_have_online_games().await;
        let mut tx = self.store.write(server).await?;
        let (old, new) = (tx.setup.clone(), change(tx.setup.clone()));
        if new.trust == Trust::Online && old.trust != Trust::Online {
            online_games?;
        }
        // Discord gives @everyone the server's own id.
        if new.moderator_role == Some(RoleId::new(server.get())) {
            return refuse(
                "`moderator_role`: that would make everyone a moderator. Pick another role.",
            );
        }
        if let Some(role) = new.moderator_role.filter(|&role| old.moderator_role != Some(role))
            && !tx.prize_holders(role).await?.is_empty()
        {
            return refuse(
                "`moderator_role`: winners hold that role as a prize. Pick another role.",
            );
        }
        if new != old {
            let moves = [
                old.review_channel.zip(new.review_channel),
                old.announce_channel.zip(new.announce_channel),
                old.feed_channel.zip(new.feed_channel),
            ];
            for (from, to) in moves.into_iter().flatten() {
                tx.redirect_posts(from, to).await?;
            }
            let changed: Vec<String> =
                describe(&new).into_iter().filter(|line| !describe(&old).contains(line)).collect();
            let history_entry = HistoryEntry::new(Verb::ChangedSetup).detail(changed.join("; "));
            tx.log(Some(&actor.player), self.now(), history_entry).await?;
            tx.save_setup(new.clone()).await?;
            tx.touch_welcome().await?;
        }
        tx.retry_posts().await?;
        tx.touch_prizes().await?;
        tx.commit().await?;
        Ok(new)
    }
}
