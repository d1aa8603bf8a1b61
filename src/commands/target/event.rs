//! `/target event`, for an event that a win's score doesn't decide.

use crate::commands::{Call, Reply, views};
use crate::community::{EventTable, OwnPlace, rival_in};
use crate::error::{Result, refuse};
use crate::games::dcss::{GAME, TURNS};
use crate::model::{Attempts, Entrants, Event, GoalScore, Placing, Stage};
use crate::text::count;
use crate::text::markdown::escape;

/// None for an event that ranks DCSS scores, where the answer is a pace.
pub async fn answer(call: &Call, event: &Event, rank: i64) -> Result<Option<Reply>> {
    let (rules, name) = (&event.rules, escape(&event.rules.name));
    if event.stage == Stage::Closed {
        return refuse(format!("`event`: {name} has closed."));
    }
    let _turn = call.community().turn_for(call.server()?, std::slice::from_ref(event)).await?;
    let (mut db, player) = (call.db().await?, call.caller());
    let reply = Reply::card(format!("To take #{rank} in {name}"));
    let unopposed = "Nobody stands in the way yet.".to_owned();
    if rules.is_judged() {
        let table = EventTable::read(&mut db, event).await?;
        let is_over = rules.attempts == Attempts::First && table.is_over_for(player.id);
        if is_over || rules.is_counted() {
            let advice = match table.rival(player.id, rank) {
                _ if is_over => vec![format!("{} has no attempt left.", escape(&player.name))],
                Some(rival) => needed(event, rival, table.placing_of(player.id)),
                None => vec![unopposed],
            };
            let own = OwnPlace::read(&mut db, &table, player).await?;
            let reply =
                reply.lines(advice).paragraph([views::own_place(event, Entrants::Players, &own)]);
            let reply = reply.paragraph(views::most_to_gain(event, &own, &table.placings));
            return Ok(Some(reply.paragraph(views::goals(event, Some(&own)))));
        }
    }
    let ranking = rules.ranking(&event.game);
    if event.game == *GAME && GAME.is_by_score(ranking) {
        return Ok(None);
    }
    let Some((rival, key)) = rival_in(&mut db, event, player.id, rank).await? else {
        return Ok(Some(reply.line(unopposed)));
    };
    let is_a_race = event.game == *GAME && ranking.name == TURNS.name;
    Ok(Some(
        reply
            .line(format!("Beat {}'s {}.", escape(&rival.name), event.show(key)))
            .lines(is_a_race.then(|| format!("**Win in {} or fewer.**", count(key - 1, "turn")))),
    ))
}

fn needed(event: &Event, rival: &Placing, mine: Option<&Placing>) -> Vec<String> {
    let (name, GoalScore { points, score_key }) =
        (escape(&rival.player.name), GoalScore::of_key(rival.key));
    if mine.is_some_and(|mine| mine.rank < rival.rank) {
        return vec![format!("**Stay ahead of {name}'s {}.**", event.show(rival.key))];
    }
    if event.rules.aggregate.is_some() || !event.rules.categories.is_empty() {
        let more = event.show(GoalScore { points: points + 1, score_key }.key());
        return vec![format!("**Reach {more}**, to pass {name}'s {}.", event.show(rival.key))];
    }
    let score = match score_key {
        Some(key) => format!("a score better than {}", event.game.by_score().show(key)),
        None => "a better score".to_owned(),
    };
    let bonuses: i64 = event.rules.goals.iter().filter(|it| it.is_bonus).map(|it| it.points).sum();
    // Bonus points break a tie before the score does.
    let tie = match rival.bonus() {
        _ if bonuses == 0 => score.clone(),
        0 => format!("a bonus point or {score}"),
        all if all == bonuses => format!("every bonus point and {score}"),
        some => format!("over {}, or as many and {score}", count(some, "bonus point")),
    };
    let goals: i64 = event.rules.goals.iter().map(|goal| goal.points).sum();
    let most = goals + mine.map_or(0, |mine| mine.awarded);
    let (more, same) = (count(points + 1, "point"), count(points, "point"));
    vec![
        format!("{name} has {same}."),
        match most - points {
            1.. => format!("**Earn {more}**, or {same} with {tie}."),
            0 => format!("**Meet every goal**, with {score}."),
            _ => "That is out of reach without an award.".to_owned(),
        },
    ]
}
