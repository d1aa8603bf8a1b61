//! What `/pace` aims at: a personal best, a rank, a score or an event's leader.

use rust_decimal::prelude::ToPrimitive;

use super::game::{InProgress, NAME};
use crate::commands::kit::{Call, Opt, Stored};
use crate::community::{Leaderboard, find_round, find_run, judge, rival_in};
use crate::error::{Refusal, Result, refuse};
use crate::games::dcss::plan::{self, Pace};
use crate::games::dcss::{self, GAME, TURNS};
use crate::model::{Account, Event, Origin, Player, Run, Stage};
use crate::query::{Conditions, Vocabulary};
use crate::scoring::{Datum, Kind, Stats};
use crate::store::Db;
use crate::text::markdown::escape;
use crate::text::number;

pub const RANK: Opt<i64> =
    Opt::number("rank", "The rank to take", Kind::Count { min: 1, max: 1_000_000 });
pub const SCORE: Opt<i64> = Opt::number("score", "Or the score to pass", dcss::SCORE.kind);
pub const EVENT: Opt<String> =
    Opt::stored("event", "An event, for its leader or a rank in it", Stored::Event);

pub struct Goal {
    pub heading: String,
    pub mark: Mark,
    event: Option<Event>,
}

/// What must be beaten.
pub enum Mark {
    Nothing,
    Score(i64),
    Turns(i64),
}

pub async fn chosen(call: &Call, player: &Player) -> Result<Goal> {
    let is_aimed = call.has(RANK) || call.has(SCORE) || call.has(EVENT);
    let best = if is_aimed { None } else { personal_best(call, player).await? };
    let is_partial = call.has(NAME) && call.community().archive.coverage().await?.words().is_some();
    let known = if is_partial { "best known score" } else { "personal best" };
    let mut db = call.db().await?;
    let event = match call.get(EVENT) {
        Some(name) => Some(plannable(find_round(&mut db, &name, call.community().now()).await?)?),
        None => None,
    };
    let (heading, mark) = match (call.get(RANK), call.get(SCORE)) {
        (Some(_), Some(_)) => return refuse("Give `rank` or `score`, but not both."),
        (None, Some(score)) => {
            (format!("To pass {}, win with:", number::show(score)), Mark::Score(score))
        }
        (Some(rank), None) => rival(&mut db, player, event.as_ref(), rank).await?,
        (None, None) => match best {
            Some(best) => {
                let score = number::show(best);
                (format!("To pass the {known} of {score}, win with:"), Mark::Score(best))
            }
            None => rival(&mut db, player, event.as_ref(), 1).await?,
        },
    };
    Ok(Goal { heading, mark, event })
}

/// A name's is among its online games, and a member's is on the server's board.
async fn personal_best(call: &Call, player: &Player) -> Result<Option<i64>> {
    let Some(name) = call.get(NAME) else {
        let board = Leaderboard::standard(&GAME, GAME.by_score()).board();
        return Ok(call.db().await?.standing(&board, player.id).await?.map(|best| -best.key));
    };
    let (vocabulary, mut best) = (Vocabulary::of(&GAME), None);
    let offer = |[score]: [Option<Datum>; 1], is_ranked| {
        if is_ranked {
            best = best.max(score.and_then(|score| score.number()?.to_i64()));
        }
    };
    let whose = call.community().bearer_of(call.server()?, &name).await?;
    let facts = [vocabulary.fact("sc")?];
    call.community()
        .career(call.server()?, &GAME, &whose, Conditions::default(), facts, offer)
        .await?;
    Ok(best)
}

fn plannable(event: Event) -> Result<Event, Refusal> {
    let (name, ranking) = (escape(&event.rules.name), event.rules.ranking(&event.game));
    let cause = match () {
        () if event.game != *GAME => format!("is for {}, not DCSS", event.game.title),
        () if event.stage == Stage::Closed => "has closed".to_owned(),
        () if event.rules.has_points() => {
            "ranks by goals. `/target event` says which you need".to_owned()
        }
        () if event.rules.is_counted() => "ranks by wins, which turns don't decide".to_owned(),
        () if !GAME.is_by_score(ranking) && ranking.name != TURNS.name => {
            format!("ranks by {}, which turns don't decide", ranking.name)
        }
        () => return Ok(event),
    };
    refuse(format!("`event`: {name} {cause}."))
}

/// Whoever must be passed to take a rank.
async fn rival(
    db: &mut Db,
    player: &Player,
    event: Option<&Event>,
    rank: i64,
) -> Result<(String, Mark)> {
    let (rival, ranking, place) = match event {
        Some(event) => {
            let place = format!("#{rank} in {}", escape(&event.rules.name));
            (rival_in(db, event, player.id, rank).await?, event.rules.ranking(&GAME), place)
        }
        None => {
            let board = Leaderboard::standard(&GAME, GAME.by_score()).board();
            let rival = match db.rivals(&board, Some(player.id), rank - 1, 1).await?.pop() {
                Some((key, run)) => Some((find_run(db, run).await?.player, key)),
                None => None,
            };
            (rival, GAME.by_score(), format!("#{rank}"))
        }
    };
    let Some((rival, key)) = rival else {
        return Ok((format!("Nobody stands in the way of {place}."), Mark::Nothing));
    };
    let name = escape(&rival.name);
    let mark = if GAME.is_by_score(ranking) { Mark::Score(-key) } else { Mark::Turns(key) };
    Ok((format!("To pass {name}'s {} for {place}, win with:", ranking.show(key)), mark))
}

impl Goal {
    pub fn pace(&self, win: &Stats) -> Result<Pace, Refusal> {
        match self.mark {
            Mark::Nothing => Ok(Pace::Any),
            Mark::Score(score) => plan::pace_to_pass(win, score),
            Mark::Turns(turns) => Ok(Pace::Within(turns - 1)),
        }
    }

    /// Why the event wouldn't count this win, if it were won now.
    pub fn rule_missed(
        &self,
        call: &Call,
        player: &Player,
        game: &InProgress,
        win: &Stats,
    ) -> Result<Option<String>, Refusal> {
        let Some(event) = &self.event else { return Ok(None) };
        let assessment = GAME.assess(win, None)?;
        // A board ranks no estimate, so the win is given the least score that it could have.
        let win = win.clone().with(dcss::SCORE, plan::score_at(win, win.require(TURNS)?)?);
        let origin = Origin::Morgue(call.request.id);
        let run = Run {
            started_at: game.logged.started,
            // Whether it is played online isn't in question here.
            account: Some(Account::new("", &game.logged.name)),
            // A milestone doesn't tell the seed.
            seed: game.logged.seed.clone().or_else(|| event.rules.seed.clone()),
            ..Run::new(player.clone(), &GAME, win, &assessment, origin, call.request.sent_at)
        };
        let missed = judge(&event.spec(), &event.rules, &run).err();
        let name = escape(&event.rules.name);
        Ok(missed.map(|missed| format!("This game can't count for {name}: {missed}.")))
    }
}
