//! One game or one milestone.

use crate::archive::{Archive, Archived, ArchivedGame, ArchivedMilestone};
use crate::commands::views::runs::run;
use crate::commands::{File, Reply};
use crate::community::FoundGame;
use crate::games::dcss::{GAME, grouping};
use crate::model::Run;
use crate::query::{Lookup, Show, Switch, words};
use crate::scoring::{MORGUE_LINK, Stats};
use crate::text::markdown::{escape, moment};
use crate::text::{capitalise, count, date, duration, number};

/// The facts that a card tells anyway.
const TOLD: [&str; 7] = ["sc", "turn", "dur", "xl", "end", "time", "name"];

pub fn card(reply: Reply, archive: &Archive, lookup: &Lookup, found: &FoundGame) -> Reply {
    let lines = match found {
        FoundGame::Run(run) => of_run(run, lookup),
        FoundGame::Archived(found) => of_archived(found, archive, lookup),
    };
    let Show::Game(pick) = &lookup.show else { return reply.lines(lines) };
    let is_told = |name: &str| TOLD.contains(&name) && pick.order.name == name;
    let extra = pick.extra.iter().filter(|fact| !is_told(&fact.name)).map(|fact| {
        format!(
            "{}: **{}**",
            capitalise(&fact.label),
            words::value(fact, found.fact(fact).as_ref())
        )
    });
    reply.lines(extra).lines(lines)
}

/// For `-log`: the file that came with a run.
pub fn morgue(reply: Reply, run: &Run, file: Option<File>) -> Reply {
    let is_missing = file.is_none() && !run.stats.has(MORGUE_LINK);
    reply.lines(is_missing.then_some("No morgue is kept for it.")).file(file)
}

fn story(stats: Stats, lookup: &Lookup) -> Option<String> {
    let story = GAME.wording.story.filter(|_| !lookup.has(Switch::Log) && !stats.is_empty())?;
    Some(story(&stats.with(MORGUE_LINK, None)))
}

fn of_run(run: &Run, lookup: &Lookup) -> Vec<String> {
    let (name, score) = (escape(&run.player.name), run::score(run));
    let headline = format!("**{score}** · {name} · {} · Run {}", run::played(run), run.number);
    // Only a source's address becomes a link. One that was typed stays text.
    let link = run.stats.get(MORGUE_LINK).map(|link| match run.account {
        Some(_) => format!("[Morgue]({link})"),
        None => format!("Morgue: {}", escape(&link)),
    });
    [headline].into_iter().chain(story(run.stats.clone(), lookup)).chain(link).collect()
}

fn of_archived(found: &Archived, archive: &Archive, lookup: &Lookup) -> Vec<String> {
    let mut lines = match (found.milestone().filter(|_| !lookup.has(Switch::Game)), found.game()) {
        (Some(milestone), game) => of_milestone(milestone, game),
        (None, Some(game)) => {
            let (score, day) = (number::show(game.score), date::show(game.ended));
            let headline = format!("**{score}** · {day} · {}", escape(&game.source));
            // A log may hold figures that no run could, and the game is still worth showing.
            [headline]
                .into_iter()
                .chain(story(game.logged().stats().unwrap_or_default(), lookup))
                .collect()
        }
        (None, None) => Vec::new(),
    };
    match found.game().map(|game| archive.morgue(game)) {
        Some(Some(link)) => lines.push(format!("[Morgue]({link})")),
        Some(None) if lookup.has(Switch::Log) => {
            lines.push("I don't know where its source keeps morgues.".into())
        }
        _ => {}
    }
    lines
}

fn of_milestone(milestone: &ArchivedMilestone, game: Option<&ArchivedGame>) -> Vec<String> {
    let ArchivedMilestone { spelling, sentence, level, species, background, .. } = milestone;
    let prefixed = |word, text: &Option<String>| {
        text.as_ref().map(|text| format!(" {word} {text}")).unwrap_or_default()
    };
    let character =
        format!("Level {level} {species} {background}{}", prefixed("of", &milestone.god));
    let runes = if milestone.runes > 0 {
        format!(", with {}", count(milestone.runes, "rune"))
    } else {
        String::new()
    };
    let state = format!(
        "{character},{} at turn {} after {}{runes}.",
        prefixed("on", &milestone.place.as_deref().map(grouping::place)),
        number::show(milestone.turns),
        duration::show(milestone.seconds),
    );
    let fate = game.map_or("That game hasn't ended.".to_owned(), |game| {
        let label = (GAME.label)(&game.logged().stats().unwrap_or_default());
        let verb = if game.ending == "winning" { "was won" } else { "ended" };
        format!("That game {verb} with {} points: {label}.", number::show(game.score))
    });
    vec![
        format!("**{}**", escape(&format!("{spelling} {sentence}"))),
        escape(&state),
        format!(
            "{} · {} · version {}",
            moment(milestone.reached),
            escape(&milestone.source),
            escape(&grouping::version(&milestone.version))
        ),
        fate,
    ]
}
