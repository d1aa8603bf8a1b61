//! `/score`: an itemised result, with nothing recorded.

use std::sync::Arc;

use super::common::options::{self, FIGURES, OWN_GAME};
use super::common::{figures, morgue};
use super::kit::PRIVATE;
use super::kit::Purpose;
use super::{Action, Audience, Call, Command, Reply, views, whatif};
use crate::commands::common::strengths;
use crate::error::Result;
use crate::formats::bundle::MAX_MORGUE_BYTES;
use crate::games::{self, dcss};
use crate::scoring::{Check, Game};
use crate::text::{markdown::small, number};

pub fn command() -> Command {
    let typed = games::built_in().iter().map(|game| {
        Action::new(&game.key, format!("Score a run of {}", game.full_title()), move |call| {
            typed(call, game.clone())
        })
        .takes(options::figures(game))
    });
    let from_morgue = Action::new("morgue", "Explain a DCSS morgue's score", from_morgue)
        .takes([morgue::FILE.optional(), morgue::URL.optional()]);
    let custom = Action::new("custom", "Score a run of one of this server's own games", |call| {
        figures::given(call, Purpose::Score, self::typed)
    })
    .takes([OWN_GAME.required(), FIGURES.optional()]);
    Command {
        name: "score",
        help: "Work out a score, without recording it",
        audience: Audience::Anywhere,
        actions: typed
            .chain([from_morgue, custom])
            .map(|action| action.takes([PRIVATE.optional()]))
            .collect(),
    }
}

pub async fn typed(call: Call, game: Arc<Game>) -> Result<Reply> {
    let game = &game;
    let (stats, preset) = (call.stats(game)?, call.preset(game).await?);
    let result = game.assess(&stats, preset.as_ref().map(|preset| &preset.weights))?.possible()?;
    let title = views::stats_title(game, preset.as_ref(), &stats);
    let strengths = strengths::line(&call, game, preset.as_ref(), &result, None).await;
    Ok(views::itemised(Reply::card(title), game, &result)
        .paragraph(result.unscored.map(|cause| cause.to_string()))
        .lines(result.suspicion)
        .paragraph(strengths)
        .buttons(whatif::first_step(&stats).filter(|_| *game == *dcss::GAME)))
}

pub async fn from_morgue(call: Call) -> Result<Reply> {
    let upload = morgue::upload(&call)?;
    let (bytes, _room) = call.load(&upload, MAX_MORGUE_BYTES).await?;
    let bytes = match morgue::score_another_games(&call, &upload, bytes).await? {
        Ok(reply) => return Ok(reply),
        Err(of_dcss) => of_dcss,
    };
    let (record, _) = morgue::read(&call, &upload, bytes).await?;
    let reply = Reply::card(views::runs::morgue::title(&record));
    let assessed = record.stats().and_then(|stats| dcss::GAME.assess(&stats, None));
    let reply = match (assessed, record.check()) {
        (Ok(mut result), check) if record.scores_normally() => {
            result.check = check;
            if record.score.is_none() {
                result.notes = vec!["Estimated: the score if the game ended now.".to_owned()];
            }
            let win = record.stats().ok().filter(|_| result.check == Check::Consistent);
            views::itemised(reply, &dcss::GAME, &result)
                .buttons(win.as_ref().and_then(whatif::first_step))
        }
        (_, Check::Impossible(reason)) => {
            reply.line(format!("⚠ This game is impossible. {reason}"))
        }
        _ => {
            let stated =
                record.score.map(|score| format!("**{}**, as stated", number::show(score)));
            reply
                .lines(stated)
                .line(small("It is unchecked, because the ordinary formula doesn't apply."))
        }
    };
    Ok(reply
        .lines(record.unranked_as().map(|kind| format!("Not ranked: this is {kind}.")))
        .paragraph(views::runs::morgue::facts(&record).into_iter().map(small)))
}
