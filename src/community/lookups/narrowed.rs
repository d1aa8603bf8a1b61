//! Boards that aren't stored, and are worked out from the runs when they are asked for.

use std::collections::{HashMap, HashSet};

use super::CareerPage;
use crate::community::{Community, Leaderboard};
use crate::error::Result;
use crate::model::{Board, Page, PageChoice, PlayerId, ServerId, Standing};
use crate::query::Conditions;
use crate::scoring::{Answers, Game, Played};
use crate::store::Among;

pub enum Standings {
    Runs(Page),
    Careers(CareerPage),
}

impl Community {
    /// A page of any board. Hold no connection while asking.
    pub async fn standings(
        &self,
        server: ServerId,
        board: &Leaderboard,
        choice: PageChoice,
        viewer: Option<PlayerId>,
    ) -> Result<Standings> {
        if let Some(ranking) = board.career {
            let page = self.career_page(server, (board, ranking), choice, viewer).await?;
            return Ok(Standings::Careers(page));
        }
        if board.conditions.is_empty() {
            let mut db = self.store.read(server).await?;
            let viewer = match viewer {
                Some(viewer) => Some(board.side_of(&mut db, viewer).await?),
                None => None,
            };
            return db.page(&board.board(), choice, viewer).await.map(Standings::Runs);
        }
        let weights = board.preset.as_ref().map(|preset| &preset.weights);
        let bests =
            self.bests(server, (&board.game, weights), &board.board(), &board.conditions).await?;
        let mut db = self.store.read(server).await?;
        let viewer = match viewer {
            Some(viewer) if board.ranks_teams() => {
                let sides = HashSet::<PlayerId>::from_iter(db.sides_of(viewer).await?);
                bests.iter().map(|best| best.player).find(|side| sides.contains(side))
            }
            alone => alone,
        };
        db.page_of(bests, choice, viewer).await.map(Standings::Runs)
    }

    /// Each player's best run on a board among those that meet the conditions, in order but
    /// without ranks.
    pub async fn bests(
        &self,
        server: ServerId,
        (game, weights): (&Game, Option<&Answers>),
        board: &Board,
        conditions: &Conditions,
    ) -> Result<Vec<Standing>> {
        let mut bests: HashMap<PlayerId, Standing> = HashMap::new();
        let scanning = self.store.scan(server, (game, Among::Board(board)), |run| {
            let (key, player) = (run.key, run.side);
            if bests.get(&player).is_some_and(|best| (best.key, best.run) < (key, run.number)) {
                return;
            }
            // A preset's weights may have changed since the run's score was stored.
            let afresh = weights.and_then(|it| game.assess(run.played.answers, Some(it)).ok());
            let score = afresh.map_or(run.played.score, |result| result.total());
            if conditions.hold(&Played { score, ..run.played }) {
                bests.insert(player, Standing { rank: 0, key, run: run.number, player });
            }
        });
        scanning.await?;
        let mut bests = Vec::from_iter(bests.into_values());
        bests.sort_unstable_by_key(|standing| (standing.key, standing.run));
        Ok(bests)
    }
}
