//! `/stats`: a DCSS career on one screen.

mod career;

use std::cmp::Reverse;

use super::common::options::PLAYER;
use super::common::searching::WHERE;
use super::kit::Opt;
use super::kit::PRIVATE;
use super::views::found::{percent, whose};
use super::{Action, Audience, Call, Command, File, Reply};
use crate::chart;
use crate::community::Whose;
use crate::error::{Result, refuse};
use crate::games::dcss::{GAME, grouping, playable};
use crate::model::{Player, PlayerId};
use crate::query::{Conditions, Vocabulary};
use crate::text::markdown::{escape, plain};
use crate::text::{MAX_NAME_LENGTH, capitalise, count, duration, number};
use crate::time::HOUR;
use career::{Best, Career, FACTS};

const NAME: Opt<String> = Opt::text("name", "Or any name on the public servers", MAX_NAME_LENGTH);
const KILLERS_SHOWN: usize = 3;
/// With more left than this, what is done is the shorter list.
const MAX_LIST_LENGTH: usize = 14;

pub fn command() -> Command {
    let player = PLAYER.optional().help("Whose career (default: yours)");
    let options = [player, NAME.optional(), WHERE.optional(), PRIVATE.optional()];
    Command {
        name: "stats",
        help: "DCSS: a career's wins, streaks, bests, killers and what is left to win",
        audience: Audience::Members,
        actions: vec![Action::new("", "", ask).takes(options)],
    }
}

async fn ask(call: Call) -> Result<Reply> {
    let of = match (call.get(PLAYER), call.get(NAME)) {
        (Some(_), Some(_)) => return refuse("Give `player` or `name`, not both."),
        (None, Some(name)) => Whose::Name(name),
        (player, None) => Whose::Member(player.unwrap_or(call.caller().clone())),
    };
    show(&call, of, call.conditions(&GAME).await?).await
}

pub async fn of_member(call: &Call, id: PlayerId) -> Result<Reply> {
    let name = call.db().await?.stored_name(id).await?.unwrap_or_default();
    show(call, Whose::Member(Player { id, name }), Conditions::default()).await
}

async fn show(call: &Call, of: Whose, conditions: Conditions) -> Result<Reply> {
    let (vocabulary, mut career) = (Vocabulary::of(&GAME), Career::default());
    let facts = FACTS.map(|name| vocabulary.find(name).expect("a fact of DCSS"));
    let asked = (!conditions.is_empty()).then(|| capitalise(&conditions.words()));
    let coverage = call.community().coverage(call.server()?, &GAME, &of).await?;
    let add = |game, is_ranked| career.add(game, is_ranked, &coverage);
    let of = call.community().career(call.server()?, &GAME, of, conditions, facts, add).await?;
    let title = whose(&of, call.caller());
    let reply = Reply::card(&title).lines(asked).lines(coverage.words());
    if career.games == 0 {
        return Ok(reply.line("No DCSS games match. `/submit` or `/account link` brings some in."));
    }
    Ok(reply
        .paragraph(results(&career))
        .paragraph(bests(&career))
        .paragraph(left_to_win(&career))
        .file(draw(call, plain(&title), &career).await))
}

fn results(career: &Career) -> Vec<String> {
    let (online, mut lines) = (&career.online, Vec::new());
    let rate = percent(online.wins(), online.games());
    let totals = format!("**{}** in {}", count(career.wins, "win"), count(career.games, "game"));
    if (online.wins(), online.games()) == (career.wins, career.games) {
        lines.push(format!("{totals} · **{rate}**"));
    } else if online.games() == 0 {
        lines.extend([
            totals,
            "A win rate and streaks need online games with a random seed.".to_owned(),
        ]);
    } else {
        let (wins, games) = (number::show(online.wins()), number::show(online.games()));
        lines.extend([totals, format!("Online: {wins} of {games} · **{rate}**")]);
    }
    if let Some(longest) = online.longest() {
        let running = online.streaks().pop().filter(|streak| streak.running);
        let running = running.map(|it| format!(" · now on {}", it.wins)).unwrap_or_default();
        lines.push(format!("Longest streak: **{}**{running}", count(longest.wins, "win")));
    }
    let hours = career.seconds / HOUR;
    if hours > 0 {
        lines.push(format!("Time played: {}", count(hours, "hour")));
    }
    lines
}

fn bests(career: &Career) -> Vec<String> {
    let line = |title: &str, best: &Best, show: fn(i64) -> String| {
        let (figure, character) = best.as_ref()?;
        let character = match character {
            (Some(species), Some(job)) => {
                format!(" · {}", escape(&grouping::combination(species, job)))
            }
            _ => String::new(),
        };
        Some(format!("{title}: **{}**{character}", show(*figure)))
    };
    let mut killers = Vec::from_iter(&career.killers);
    killers.sort_by_key(|(_, deaths)| Reverse(**deaths));
    let killers = killers.iter().take(KILLERS_SHOWN);
    let killers = Vec::from_iter(
        killers.map(|(name, deaths)| format!("{} ({})", escape(name), number::show(**deaths))),
    );
    let lines = [
        line("Best score", &career.score, number::show),
        line("Fewest turns", &career.fewest_turns, number::show),
        line("Fastest win", &career.fastest, duration::show),
        (!killers.is_empty()).then(|| format!("Killed most by {}", killers.join(", "))),
    ];
    lines.into_iter().flatten().collect()
}

fn left_to_win(career: &Career) -> Vec<String> {
    let won = |name, is_won| (playable::letters(name), is_won);
    let species = playable::species().into_iter();
    let species: Vec<_> =
        species.map(|name| won(name, career.has_won(|it| it.0.as_deref() == Some(name)))).collect();
    let backgrounds: Vec<_> = (playable::backgrounds().into_iter())
        .map(|name| won(name, career.has_won(|it| it.1.as_deref() == Some(name))))
        .collect();
    let gods =
        playable::gods().into_iter().map(|god| (god.clone(), career.gods_won.contains(&god)));
    let is_great = species.iter().all(|(_, won)| *won);
    let greater = if is_great { "backgrounds" } else { "backgrounds, after Greatplayer" };
    vec![
        progress("Greatplayer", "species", &species),
        progress("Greaterplayer", greater, &backgrounds),
        progress("Polytheist", "gods", &Vec::from_iter(gods)),
    ]
}

fn progress(honour: &str, what: &str, all: &[(String, bool)]) -> String {
    let names =
        |wanted| Vec::from_iter(all.iter().filter(|it| it.1 == wanted).map(|it| it.0.as_str()));
    let (won, left) = (names(true), names(false));
    let list = match (won.len(), left.len()) {
        (0, _) | (_, 0) => String::new(),
        (_, ..=MAX_LIST_LENGTH) => format!("\nLeft: {}", left.join(", ")),
        _ => format!("\nWon with: {}", won.join(", ")),
    };
    format!("**{honour}**: {} of {} {what}{list}", won.len(), all.len())
}

async fn draw(call: &Call, title: String, career: &Career) -> Option<File> {
    let cell = |species: &str, background: &str| {
        let character = (Some(species.to_owned()), Some(background.to_owned()));
        career.characters.get(&character).copied().unwrap_or_default()
    };
    let (species, backgrounds) = (playable::species(), playable::backgrounds());
    let row = |species: &&str| Vec::from_iter(backgrounds.iter().map(|it| cell(species, it)));
    let cells = Vec::from_iter(species.iter().map(row));
    let played = cells.iter().flatten().filter(|cell| cell.games > 0).count() as i64;
    let won = cells.iter().flatten().filter(|cell| cell.wins > 0).count();
    if played == 0 {
        return None;
    }
    let played = count(played, "combination");
    let description = format!("Grid of species by background: {played} played, and {won} won.");
    let rows = Vec::from_iter(species.into_iter().map(playable::letters));
    let columns = Vec::from_iter(backgrounds.into_iter().map(playable::letters));
    call.chart(description, move || chart::grid(&title, &rows, &columns, &cells)).await
}
