//! How it reads where a run stands on each of its boards.

use super::run::names;
use crate::community::ProjectedRank;
use crate::model::Run;
use crate::text;

/// The boards on which it is the best, and then once for all those on which it isn't.
pub fn projected_ranks(projected_ranks: &[ProjectedRank], run: &Run) -> Vec<String> {
    let (mut lines, mut bests, mut ranks) = (Vec::new(), Vec::new(), Vec::new());
    for ProjectedRank { board, key, rank, best, personal_bests } in projected_ranks {
        let (heading, ranking) = (board.heading(), &board.ranking);
        let is_team = board.ranks_teams() && !run.mates.is_empty();
        let is_headline = run.game.is_by_score(ranking) || board.ranks_teams();
        let figure =
            if is_headline { String::new() } else { format!("{} · ", ranking.show(*key)) };
        match best {
            Some(best) if best.run == run.number => {
                let whose = match (is_team, board.ranks_teams() && personal_bests.is_empty()) {
                    (true, _) => " · the team's best",
                    (false, true) => "",
                    (false, false) => " · personal best",
                };
                lines.push(format!("{heading}: {figure}**#{}**{whose}", best.rank));
                let has_bests = is_team && !personal_bests.is_empty();
                if has_bests {
                    lines.push(format!("A personal best for {}.", names(personal_bests)));
                }
            }
            Some(best) if run.is_ranked() => {
                let (whose, figure) =
                    (if is_team { "team" } else { "personal" }, ranking.show(best.key));
                bests.push((
                    whose,
                    format!("{heading}: #{} with {figure} (Run {})", best.rank, best.run),
                ));
                ranks.push(match projected_ranks.len() {
                    1 => format!("#{rank}"),
                    _ => format!("#{rank} by {}", ranking.name),
                });
            }
            _ => lines.push(format!("{heading}: {figure}would be #{rank}")),
        }
    }
    if let Some((whose, _)) = bests.first() {
        lines.push(format!("Not a {whose} best, so the boards keep:"));
        let those = if bests.len() == 1 { "that" } else { "those" };
        lines.extend(bests.into_iter().map(|(_, line)| line));
        lines.push(format!("Without {those}, this run would be {}.", text::list(ranks, "and")));
    }
    lines
}
