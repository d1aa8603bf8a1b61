//! How often each player is in the top ten of a team record.

use std::collections::HashMap;

use crate::community::Community;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{PAGE_SIZE, Player, PlayerId, RunNumber, ServerId};

impl Community {
    /// Among the runs that `wanted` takes. Teams that tie for tenth place all count.
    pub(super) async fn appearances(
        &self,
        server: ServerId,
        wanted: &Leaderboard,
    ) -> Result<Vec<(Player, i64)>> {
        let (game, mut placed) = (&wanted.game, Vec::new());
        for board in Leaderboard::all(game, None) {
            if !board.ranks_teams() || !game.has_records(&board.ranking) {
                continue;
            }
            let mut records = HashMap::<_, HashMap<PlayerId, (i64, RunNumber)>>::new();
            let stored = board.board();
            let scanning =
                self.scan_teams(server, game, &stored, &wanted.conditions, |run, team| {
                    if wanted.takes(&run.played, team) {
                        let values =
                            game.filters.iter().map(|filter| filter.value(run.played.stats));
                        let teams =
                            records.entry(game.record(&board.ranking, &Vec::from_iter(values)));
                        let best =
                            teams.or_default().entry(run.entrant).or_insert((run.key, run.number));
                        *best = (*best).min((run.key, run.number));
                    }
                });
            scanning.await?;
            placed.extend(
                records.into_values().flat_map(|teams| top_ten(teams.into_values().collect())),
            );
        }
        let mut places = HashMap::new();
        for run in self.store.read(server).await?.runs_numbered(placed).await? {
            for player in run.team() {
                places.entry(player.id).or_insert_with(|| (player.clone(), 0)).1 += 1;
            }
        }
        Ok(places.into_values().collect())
    }
}

fn top_ten(mut bests: Vec<(i64, RunNumber)>) -> impl Iterator<Item = RunNumber> {
    bests.sort_unstable();
    let tenth = bests.get(PAGE_SIZE as usize - 1).map_or(i64::MAX, |&(key, _)| key);
    bests.into_iter().take_while(move |&(key, _)| key <= tenth).map(|(_, run)| run)
}
