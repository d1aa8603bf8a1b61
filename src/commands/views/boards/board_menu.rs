//! The menu under a board: its game's other rankings, and its filters.

use crate::commands::kit::{BoardRef, ButtonId, Item, MAX_MENU_ITEMS, Menu, Pager, Refinement};
use crate::community::Leaderboard;
use crate::model::CareerRanking;
use crate::text::markdown::plain;

/// That leaves room for going back, and for the next page.
const VALUES_A_PAGE: usize = MAX_MENU_ITEMS - 2;

pub fn rankings_and_filters(board: &Leaderboard, from: &BoardRef) -> Menu {
    let (game, query, mut items) = (&board.game, board.query(), Vec::new());
    // A figure's other direction is rarely wanted, and would fill the menu.
    let names = game.all_rankings().map(|it| &*it.name).filter(|name| !name.starts_with('-'));
    for name in names.chain(CareerRanking::names(game)).filter(|name| *name != query.ranking) {
        let Ok(other) = Leaderboard::by(game, name, None) else { continue };
        items.extend(item(other.ranking_title(), from, Refinement::Ranking(name.to_owned())));
    }
    for (position, filter) in game.filters.iter().enumerate() {
        let name = &*filter.field.name;
        let verb = if query.filters.contains_key(name) { "Change" } else { "Filter by" };
        let list = Refinement::Values { filter: position, page: 1 };
        items.extend(item(&format!("{verb} {name}…"), from, list));
    }
    Menu::one(if game.filters.is_empty() { "Rankings" } else { "Rankings and filters" }, items)
}

/// A page of what one filter can be set to.
pub fn values(
    board: &Leaderboard,
    from: &BoardRef,
    position: usize,
    all: &[String],
    page: i64,
) -> Menu {
    let filter = &board.game.filters[position];
    let name = &filter.field.name;
    let set = |value: &str| Refinement::Filter { filter: position, value: value.to_owned() };
    let mut items = Vec::new();
    if !board.ranking.splits_by(filter) {
        items.extend(item(&format!("Any {name}"), from, set("")));
    }
    let skip = Pager::new(page, all.len() as i64, VALUES_A_PAGE as i64).skip() as usize;
    for value in all.iter().skip(skip).take(VALUES_A_PAGE) {
        items.extend(item(&(filter.title)(value), from, set(value)));
    }
    if all.len() > VALUES_A_PAGE {
        let page = if skip + VALUES_A_PAGE < all.len() { page.max(1) + 1 } else { 1 };
        items.extend(item("More…", from, Refinement::Values { filter: position, page }));
    }
    Menu::one(format!("Choose the {name}"), items)
}

/// None if a name that a player made up is too long for it.
fn item(label: &str, from: &BoardRef, by: Refinement) -> Option<Item> {
    let press = ButtonId::Refine { board: from.clone(), by };
    press.fits().then(|| Item::new(plain(label), press))
}
