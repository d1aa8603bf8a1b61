//! The players of a run that several played.

use super::{Player, PlayerId, Run};
use crate::scoring::Ranking;
use crate::text;

impl Run {
    /// Everyone who is named on it, the sender first.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        [&self.player].into_iter().chain(self.mates.iter().map(|mate| &mate.player))
    }

    /// The same without the teammates whom a ban hides.
    pub fn team(&self) -> impl Iterator<Item = &Player> {
        let shown = self.mates.iter().filter(|mate| !mate.banned);
        [&self.player].into_iter().chain(shown.map(|mate| &mate.player))
    }

    /// As conditions see them: none in a game without teams.
    pub fn team_names(&self) -> Vec<&str> {
        self.team().filter(|_| self.game.teams.is_some()).map(|player| &*player.name).collect()
    }

    pub fn has_player(&self, id: PlayerId) -> bool {
        self.players().any(|player| player.id == id)
    }

    /// On boards, a team is like an imported name: a digest of its players, whoever sent the run.
    pub fn team_id(&self) -> PlayerId {
        if self.mates.is_empty() {
            return self.player.id;
        }
        let mut ids: Vec<i64> = self.players().map(|player| player.id.into()).collect();
        ids.sort_unstable();
        PlayerId::Imported(-text::digest(format!("team\n{ids:?}")))
    }

    /// Whose row it competes for under a ranking.
    pub fn entrant(&self, ranking: &Ranking) -> PlayerId {
        if self.game.ranks_teams(ranking) { self.team_id() } else { self.player.id }
    }

    /// The players of that row.
    pub fn holders(&self, ranking: &Ranking) -> Vec<&Player> {
        if self.game.ranks_teams(ranking) { self.team().collect() } else { vec![&self.player] }
    }

    /// The same for the runs that its teammates would send of it.
    pub fn team_run_key(&self) -> Option<i64> {
        self.game.team_run_key(&self.stats)
    }

    /// A link or a reassignment can name one player twice.
    pub fn drop_repeated_mates(&mut self) {
        let mut seen = std::collections::BTreeSet::from([self.player.id]);
        self.mates.retain(|mate| seen.insert(mate.player.id));
    }
}
