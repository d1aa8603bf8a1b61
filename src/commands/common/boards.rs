//! The options that choose a board, for `/leaderboard`, `/board` and `/event`.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::commands::kit::{Call, GameWords, Opt, Parameter};
use crate::community::{Leaderboard, board_with_runs};
use crate::error::{Result, refuse};
use crate::games;
use crate::model::CareerRanking;
use crate::scoring::{Field, Filter, Game, Stats};
use crate::text::markdown::quote;

pub const BY: Opt<String> = Opt::of_games(
    "by",
    "What to rank by (default: score, or else what has runs)",
    GameWords::Boards,
);

/// A game's rankings, and those of whole careers.
pub fn board_names(game: &Game) -> Vec<&str> {
    let names: BTreeSet<&str> = game.rankings.iter().map(|ranking| &*ranking.name).collect();
    names.into_iter().chain(CareerRanking::names(game)).collect()
}

/// Each filter that any of these games has, once.
fn filter_fields(games: &[Arc<Game>]) -> Vec<&Field> {
    let mut fields: Vec<&Field> = Vec::new();
    for Filter { field, .. } in games.iter().flat_map(|game| &game.filters) {
        if fields.iter().all(|known| known.name != field.name) {
            fields.push(field);
        }
    }
    fields
}

pub fn filters(games: &[Arc<Game>]) -> impl Iterator<Item = Parameter> {
    filter_fields(games).into_iter().map(|field| Parameter::from(field).optional())
}

/// Narrows a board by whichever filters were given, refusing those of another game.
pub fn narrow(call: &Call, mut board: Leaderboard) -> Result<Leaderboard> {
    for (name, wanted) in board.game.spell_out(call.texts(filter_fields(games::built_in())))? {
        board = board.narrowed(&name, &wanted)?;
    }
    Ok(board)
}

/// For what outlasts one look, where a misspelt name would keep a board empty for good. A name
/// from a newer release than the bot knows is taken once a stored game has it.
pub async fn must_be_spelt_right(call: &Call, game: &Arc<Game>) -> Result<()> {
    for Filter { field, .. } in &game.filters {
        let Some((name, typed)) = call.texts([field]).pop() else { continue };
        if (game.wording.shorthand)(name, typed).is_some() {
            continue;
        }
        let Some(nearest) = field.nearest_if_unknown(typed)? else { continue };
        let held = call.community().held_names(call.server()?, game).await?;
        if !held.has(name, typed) {
            return refuse(format!(
                "`{name}`: {} isn't a known {name}, so no run would count. Did you mean {nearest}?",
                quote(typed)
            ));
        }
    }
    Ok(())
}

/// The board that the call's options describe.
pub async fn chosen(call: &Call, game: &Arc<Game>) -> Result<Leaderboard> {
    let by = call.get(BY).unwrap_or(game.by_score().name.to_string());
    let preset = call.preset(game).await?;
    let mut board = Leaderboard::by(game, &by, preset).map_err(|cause| cause.of(BY.name))?;
    board.conditions = call.conditions(game).await?;
    narrow(call, board)
}

/// For when the chosen board is empty: one with runs, among those that the options leave open.
pub async fn likeliest(call: &Call, chosen: &Leaderboard) -> Result<Option<Leaderboard>> {
    if chosen.career.is_some() {
        return Ok(None);
    }
    let (game, mut db) = (&chosen.game, call.db().await?);
    let mut presets = vec![chosen.preset.clone()];
    if chosen.preset.is_none() {
        let mut tuned = db.presets().await?;
        tuned.retain(|preset| preset.game == *game && !preset.deleted);
        presets.extend(tuned.into_iter().map(Some));
    }
    let mut boards = vec![chosen.clone()];
    for preset in presets {
        let usual = |by| Leaderboard::of(game, by, preset.clone(), &Stats::default());
        let all = game.rankings.iter().map(usual).chain(Leaderboard::all(game, preset.as_ref()));
        for mut board in all.filter(|it| !call.has(BY) || it.ranking.name == chosen.ranking.name) {
            board.conditions = chosen.conditions.clone();
            boards.push(narrow(call, board)?);
        }
    }
    if chosen.conditions.is_empty() || game.teams.is_none() {
        return board_with_runs(&mut db, boards).await;
    }
    // Each size has its own board, and the conditions may be met on only one of them.
    drop(db);
    for board in boards {
        let (server, stored) = (call.server()?, board.board());
        if !call.community().bests(server, game, None, &stored, &board.conditions).await?.is_empty()
        {
            return Ok(Some(board));
        }
    }
    Ok(None)
}
