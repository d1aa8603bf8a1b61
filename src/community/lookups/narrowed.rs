//! Boards that aren't stored, and are worked out from the runs when they are asked for.

use std::collections::{HashMap, HashSet};

use super::careers::CareerPage;
use crate::community::Community;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::Result;
use crate::model::{Board, Page, PageChoice, PlayerId, ServerId, Standing};
use crate::query::Conditions;
use crate::scoring::{Assessment, Game, Played, Stats};
use crate::store::{Among, Scanned};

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
            let page = self.career_page(server, board, ranking, choice, viewer).await?;
            return Ok(Standings::Careers(page));
        }
        if !board.ranking.is_stored() {
            let bests = self.bests_by_figure(server, board).await?;
            let mut db = self.store.read(server).await?;
            return db.page_of(bests, choice, viewer).await.map(Standings::Runs);
        }
        if board.conditions.is_empty() {
            let mut db = self.store.read(server).await?;
            let viewer = match viewer {
                Some(viewer) => Some(board.entrant_of(&mut db, viewer).await?),
                None => None,
            };
            return db.page(&board.board(), choice, viewer).await.map(Standings::Runs);
        }
        let weights = board.preset.as_ref().map(|preset| &preset.weights);
        let bests =
            self.bests(server, &board.game, weights, &board.board(), &board.conditions).await?;
        let mut db = self.store.read(server).await?;
        let viewer = match viewer {
            Some(viewer) if board.ranks_teams() => {
                let entrants = HashSet::<PlayerId>::from_iter(db.entrants_of(viewer).await?);
                bests.iter().map(|best| best.player).find(|entrant| entrants.contains(entrant))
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
        game: &Game,
        weights: Option<&Stats>,
        board: &Board,
        conditions: &Conditions,
    ) -> Result<Vec<Standing>> {
        let mut bests: HashMap<PlayerId, Standing> = HashMap::new();
        let scanning = self.scan_teams(server, game, board, conditions, |run, team| {
            let (key, player) = (run.key, run.entrant);
            if bests.get(&player).is_some_and(|best| (best.key, best.run) < (key, run.number)) {
                return;
            }
            // A preset's weights may have changed since the run's score was stored.
            let afresh = weights.and_then(|it| game.assess(run.played.stats, Some(it)).ok());
            let score = afresh.map_or(run.played.score, |result| result.total());
            if conditions.hold_for(&Played { score, ..run.played }, team) {
                bests.insert(player, Standing { rank: 0, key, run: run.number, player });
            }
        });
        scanning.await?;
        Ok(in_order(bests))
    }

    /// Reads a board's runs, each with the names of its team if the conditions need them.
    pub(super) async fn scan_teams(
        &self,
        server: ServerId,
        game: &Game,
        board: &Board,
        conditions: &Conditions,
        mut each: impl FnMut(&Scanned, &[&str]),
    ) -> Result<()> {
        let among = Among::Board(board);
        if game.teams.is_none() || !conditions.test_the_player() {
            return self.scan(server, game, among, |run| each(run, &[])).await;
        }
        let _turn = self.store_turn(server).await?;
        let teammates = self.store.teammates(server).await?;
        let scanning = self.store.scan(server, game, among, |run| {
            let mates = teammates.get(&run.number).into_iter().flatten().map(String::as_str);
            each(run, &Vec::from_iter(mates.chain([run.played.player])));
        });
        scanning.await
    }

    /// The same as [`Self::bests`] under one of a game's figures. Every ranked run is on the board by score.
    pub async fn bests_by_figure(
        &self,
        server: ServerId,
        board: &Leaderboard,
    ) -> Result<Vec<Standing>> {
        let (game, unscored) = (&board.game, Assessment::default());
        let by_score = Leaderboard::standard(game, game.by_score()).board();
        let mut bests: HashMap<PlayerId, Standing> = HashMap::new();
        let scanning = self.scan(server, game, Among::Board(&by_score), |run| {
            let Some(key) = board.ranking.key(run.played.stats, &unscored) else { return };
            let (player, number) = (run.player, run.number);
            let is_better =
                bests.get(&player).is_none_or(|best| (key, number) < (best.key, best.run));
            if is_better && board.conditions.hold(&run.played) {
                bests.insert(player, Standing { rank: 0, key, run: number, player });
            }
        });
        scanning.await?;
        Ok(in_order(bests))
    }
}

fn in_order(bests: HashMap<PlayerId, Standing>) -> Vec<Standing> {
    let mut bests = Vec::from_iter(bests.into_values());
    bests.sort_unstable_by_key(|standing| (standing.key, standing.run));
    bests
}
