//! What must hold between a server's own game and the rest of its data.

use std::sync::Arc;

use super::census::Census;
use crate::community::boards::leaderboard::Leaderboard;
use crate::error::{Error, Refusal, Result, refuse};
use crate::model::{BoardQuery, Event, EventRules, Stage, Subject};
use crate::query::Conditions;
use crate::scoring::{Catalogue, Game, OwnGame};
use crate::store::Db;
use crate::text::markdown::{escape, quote};
use crate::text::{count, keyword};

/// As many as autocomplete can offer.
const MAX_GAMES: usize = 25;
/// With those that were deleted but have runs. Each adds columns to an export.
const MAX_KEPT: usize = 50;

pub fn fits_among(games: &Catalogue, new: &OwnGame, is_new: bool) -> Result<(), Refusal> {
    let others = || games.iter().filter(|game| is_new || game.key != new.key);
    let names = [keyword(&new.name), keyword(&new.key)];
    let shares_a_name = |game: &&Arc<Game>| {
        [&game.key, &game.title].iter().any(|name| names.contains(&keyword(name)))
    };
    if let Some(twin) = others().find(shares_a_name) {
        let advice = match twin.is_deleted() {
            true => "It was deleted, and `/game edit` brings it back.",
            false => "Choose another.",
        };
        return refuse(format!(
            "{} has the name {} already. {advice}",
            twin.title,
            quote(&new.name)
        ));
    }
    if others().filter(|game| game.own.is_some() && !game.is_deleted()).count() >= MAX_GAMES {
        return refuse(format!("A server can have {MAX_GAMES} games. `/game delete` one first."));
    }
    if others().filter(|game| game.own.is_some()).count() >= MAX_KEPT {
        return refuse(format!(
            "A server can keep the runs of {MAX_KEPT} games, counting deleted ones. \
             `/game edit` brings one of those back."
        ));
    }
    // A sheet couldn't tell their columns apart.
    for game in others() {
        for (ours, theirs) in new
            .rules
            .figures
            .iter()
            .flat_map(|ours| game.figures().map(move |it| (&ours.name, &it.name)))
        {
            if ours != theirs && keyword(ours) == keyword(theirs) {
                return refuse(format!(
                    "`figures`: {} has `{theirs}`. Spell `{ours}` the same way.",
                    game.title
                ));
            }
        }
    }
    Ok(())
}

pub fn loses_no_figure(old: &OwnGame, new: &OwnGame, census: &Census) -> Result<(), Refusal> {
    for figure in old.rules.figures.iter().filter(|it| !new.rules.has(&it.name, it.kind)) {
        if let Some(&runs) = census.uses.get(&figure.name) {
            return refuse(format!(
                "`figures`: `{}` is in {}, so it must stay, as `{}: {}`. The formula needn't use it.",
                figure.name,
                count(runs, "run"),
                figure.name,
                figure.kind
            ));
        }
    }
    Ok(())
}

/// The live boards and the events of one game.
pub struct Dependants {
    pub boards: Vec<BoardQuery>,
    pub events: Vec<Event>,
}

impl Dependants {
    pub async fn of(db: &mut Db, key: &str) -> Result<Self> {
        let boards = db.live_boards().await?.into_iter().filter_map(|post| match post.subject {
            Subject::Board(query) if query.game == key => Some(query),
            _ => None,
        });
        let (boards, mut events) = (boards.collect(), db.events().await?);
        events.retain(|event| event.game.key == key);
        Ok(Self { boards, events })
    }

    /// Refuses rules that lack a figure which one of them names. `db` has those rules already.
    pub async fn must_still_work(&self, db: &mut Db) -> Result<()> {
        for query in &self.boards {
            if let Err(Error::Refusal(cause)) = Leaderboard::find(db, query).await {
                return refuse(format!(
                    "That would break a live board: {cause} `/board remove` it first."
                ));
            }
        }
        for event in &self.events {
            let mut rounds = vec![event.rules.clone()];
            if event.league.repeat.is_some() {
                rounds.extend(db.round_plans(event).await?.into_values().map(|plan| plan.rules));
            }
            for rules in rounds {
                if let Err(cause) = has_all_that_is_named(&event.game, &rules, event.stage) {
                    return refuse(format!("That would break {}: {cause}", escape(&rules.name)));
                }
            }
        }
        Ok(())
    }
}

fn has_all_that_is_named(game: &Game, rules: &EventRules, stage: Stage) -> Result<(), Refusal> {
    game.ranking(&rules.ranking)?;
    if stage != Stage::Closed {
        let all = rules.goals.iter().map(|goal| &goal.criteria).chain([&rules.criteria]);
        for criteria in all.filter(|criteria| !criteria.text.is_empty()) {
            Conditions::parse(game, &criteria.text)?;
        }
    }
    Ok(())
}
