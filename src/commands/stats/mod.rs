//! `/stats`: a DCSS career on one screen.

mod against;
mod career;

use std::cmp::Reverse;

use super::common::options::PLAYER;
use super::common::searching::{PUBLIC_NAME, WHERE, public_name};
use super::kit::{Opt, PRIVATE, Stored};
use super::views::found::{percent, whose};
use super::{Action, Audience, Call, Command, File, Reply};
use crate::chart;
use crate::community::Whose;
use crate::error::{Result, refuse};
use crate::games::dcss::{GAME, grouping, playable};
use crate::model::{Account, Player, PlayerId};
use crate::query::{Conditions, Subject};
use crate::scoring::Rows;
use crate::text::markdown::{escape, plain, small};
use crate::text::{self, capitalise, count, duration, number};
use crate::time::HOUR;
use career::{Best, Career};

const AGAINST: Opt<String> =
    Opt::stored("against", "A name or an @member to compare with", Stored::PublicName);
const KILLERS_SHOWN: usize = 3;
/// With more left than this, what is done is the shorter list.
const MAX_LIST_LENGTH: usize = 14;

pub fn command() -> Command {
    let player = PLAYER.optional().help("Whose career (default: yours)");
    let options =
        [player, PUBLIC_NAME.optional(), AGAINST.optional(), WHERE.optional(), PRIVATE.optional()];
    Command {
        name: "stats",
        help: "DCSS: a career's wins, streaks, bests, killers and what is left to win",
        audience: Audience::Anywhere,
        actions: vec![Action::new("", "", ask).takes(options)],
    }
}

async fn ask(call: Call) -> Result<Reply> {
    let (community, server, asker) = (call.community(), call.server_or_none(), call.caller().id);
    let of = match (call.get(PLAYER), call.get(PUBLIC_NAME)) {
        (Some(_), Some(_)) => return refuse("Give `player` or `name`, not both."),
        (None, Some(name)) => {
            community.bearer_of(server, &public_name(PUBLIC_NAME, &name)?).await?
        }
        (Some(player), None) if player.id != asker => {
            if call.request.server.is_none() {
                return refuse(
                    "`player` works only in a server that has added the bot. Give their online `name`.",
                );
            }
            Whose::Member(player)
        }
        _ => community.whose(server, asker, &Subject::Asker).await?,
    };
    let conditions = call.conditions(&GAME).await?;
    let Some(rival) = call.get(AGAINST) else { return show(&call, of, conditions).await };
    let rival = match Subject::mentioned(&rival) {
        Some(member) => member,
        None => Subject::Called(public_name(AGAINST, rival.trim_start_matches('@'))?),
    };
    against::show(&call, [of, community.whose(server, asker, &rival).await?], conditions).await
}

pub async fn of_member(call: &Call, id: PlayerId) -> Result<Reply> {
    let name = call.db().await?.stored_name(id).await?.unwrap_or_default();
    show(call, Whose::Member(Player { id, name }), Conditions::default()).await
}

async fn show(call: &Call, of: Whose, conditions: Conditions) -> Result<Reply> {
    let (career, coverage) = Career::read(call, &of, &conditions).await?;
    let title = whose(&of, Rows::Games, call.caller());
    let mut notes = vec![capitalise(&conditions.words())];
    if let Whose::Member(member) = &of {
        let member = if member.id == call.caller().id { call.caller() } else { member };
        notes.extend(unlinked(
            &call.community().unlinked_games(call.server_or_none(), member).await?,
        ));
    }
    notes.extend(coverage.words());
    let notes = notes.into_iter().filter(|note| !note.is_empty()).map(small);
    if career.games == 0 {
        return Ok(Reply::card(title).lines(no_games(call, &of, &conditions).await?).lines(notes));
    }
    Ok(Reply::card(&title)
        .lines(results(&career))
        .paragraph(bests(&career))
        .paragraph(left_to_win(&career))
        .lines(notes)
        .file(draw(call, plain(&title), &career).await))
}

/// It names only a command that can work.
async fn no_games(call: &Call, of: &Whose, conditions: &Conditions) -> Result<[&'static str; 2]> {
    let has_an_archive = call.community().archive.count_games().await? > 0;
    let advice = match of {
        Whose::NameHere(_) if has_an_archive => "No online game that I know has that name.",
        Whose::NameHere(_) => "This bot follows no public server, so it knows no online names.",
        _ if !conditions.is_empty() => "Try it without `where`.",
        _ if has_an_archive => {
            "`/iam` with your online name shows those games, and `/submit` records any other."
        }
        _ => "`/submit` records a run.",
    };
    Ok(["**No DCSS games match.**", advice])
}

fn unlinked(accounts: &[(Account, i64)]) -> Vec<String> {
    let note = |same_name: &[(Account, i64)]| {
        let sources =
            text::list(same_name.iter().map(|(account, _)| escape(&account.source)), "and");
        let games = count(same_name.iter().map(|(_, games)| games).sum(), "game");
        format!(
            "The name {} also has {games} on {sources}, not linked here. `/account link` adds them.",
            escape(&same_name[0].0.name)
        )
    };
    accounts.chunk_by(|one, next| one.0.name == next.0.name).map(note).collect()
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
            small("A win rate and streaks need online games with a random seed."),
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
        (_, ..=MAX_LIST_LENGTH) => format!("\n{}", small(format!("Left: {}", left.join(", ")))),
        _ => format!("\n{}", small(format!("Won with: {}", won.join(", ")))),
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
    let description = format!(
        "Tiles of wins and games by species and background: {played} played, and {won} won."
    );
    let rows = Vec::from_iter(species.into_iter().map(playable::letters));
    let columns = Vec::from_iter(backgrounds.into_iter().map(playable::letters));
    call.chart(description, move || chart::grid(&title, &rows, &columns, &cells)).await
}
