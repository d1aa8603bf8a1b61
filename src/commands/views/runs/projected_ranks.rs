//! How it reads where a run stands on each of its boards.

use super::run::names;
use crate::community::ProjectedRank;
use crate::model::Run;
use crate::text::dotted;
use crate::text::markdown::small;

/// A line for each board. Where the player has a better run, that is the one which has a rank.
pub fn projected_ranks(projected_ranks: &[ProjectedRank], run: &Run) -> Vec<String> {
    let mut lines = Vec::new();
    for ProjectedRank { board, rank, best, personal_bests, .. } in projected_ranks {
        let heading = board.heading();
        let is_team = board.ranks_teams() && !run.mates.is_empty();
        match best {
            Some(best) if best.run == run.number => {
                let whose = match (is_team, board.ranks_teams() && personal_bests.is_empty()) {
                    (true, _) => " · the team's best",
                    (false, true) => "",
                    (false, false) => " · personal best",
                };
                lines.push(format!("{heading}: **#{}**{whose}", best.rank));
                if is_team && !personal_bests.is_empty() {
                    let is_everyone = personal_bests.len() == run.team().count();
                    let who = if is_everyone { "everyone".into() } else { names(personal_bests) };
                    lines.push(small(format!("A personal best for {who}.")));
                }
            }
            Some(best) if run.is_ranked() => lines.extend([
                format!("{heading}: Run {} stays **#{}**", best.run, best.rank),
                small(format!("with {}", board.ranking.show(best.key))),
            ]),
            _ => lines.push(format!("{heading}: would be **#{rank}**")),
        }
    }
    lines
}

/// `50,000 turns · 4:39:02`: what it is ranked by, other than what its headline has.
pub fn ranked_figures(projected_ranks: &[ProjectedRank], run: &Run) -> Option<String> {
    let others = projected_ranks
        .iter()
        .filter(|it| !run.game.is_by_score(&it.board.ranking) && !it.board.ranks_teams());
    let figures = dotted(others.map(|it| it.board.ranking.show(it.key)));
    (!figures.is_empty()).then(|| small(figures))
}
