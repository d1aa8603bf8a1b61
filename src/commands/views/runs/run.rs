//! How runs and their results read, wherever they appear.

use crate::commands::{File, Reply};
use crate::community::Member;
use crate::model::{Evidence, Player, Preset, Run, Status};
use crate::scoring::MORGUE_LINK;
use crate::scoring::{Assessment, Basis, Check, Game, Stats};
use crate::text::markdown::{escape, small};
use crate::text::{self, date, dotted, duration, number};

pub fn game_title(game: &Game, preset: Option<&Preset>) -> String {
    preset.map_or(game.title.to_owned(), |preset| {
        format!("{} · {}", game.title, escape(&preset.name))
    })
}

/// `Run 12 · MiFi · 15 runes`.
pub fn run_title(run: &Run) -> String {
    dotted([format!("Run {}", run.number), (run.game.label)(&run.stats)])
}

/// The title of figures that are no stored run.
pub fn stats_title(game: &Game, preset: Option<&Preset>, stats: &Stats) -> String {
    dotted([game_title(game, preset), (game.label)(stats)])
}

/// `Ann and Bo · 3:58`.
pub fn headline(run: &Run) -> String {
    format!("{} · **{}**", names(run.team()), score(run))
}

/// The start of a plan for a run, with whose it is and where it stands if that might surprise.
pub fn plan_for(run: &Run, viewer: &Member) -> Reply {
    let owner =
        (!run.has_player(viewer.player.id)).then(|| format!("{}'s run", escape(&run.player.name)));
    let standing =
        why_unranked(run).map(|standing| format!("It is {standing}, so not on the boards."));
    Reply::card(run_title(run)).lines(owner.into_iter().chain(standing).map(small))
}

/// `typed`, `from a morgue` or `online at cao`.
pub fn provenance(run: &Run) -> String {
    let source = run.account.as_ref().map(|account| format!(" at {}", account.source));
    format!("{}{}", run.provenance(), source.unwrap_or_default())
}

pub fn played(run: &Run) -> String {
    run.played_at.map_or("undated".to_owned(), date::show)
}

/// `Ann, Bo and Cy`.
pub fn names<'a>(players: impl IntoIterator<Item = &'a Player>) -> String {
    text::list(players.into_iter().map(|player| escape(&player.name)), "and")
}

/// What was measured of a run. A preset's weights can change, so its runs are scored afresh.
pub fn score(run: &Run) -> String {
    let stored = || run.game.by_score().show(run.score_key);
    match run.assess() {
        Ok(result) if result.time.is_some() => measured(&run.game, &result),
        Ok(result) if run.preset.is_some() || result.basis == Basis::Estimated => {
            total(&run.game, &result)
        }
        Err(_) if run.game.own.is_some() => "no score".to_owned(),
        _ => stored(),
    }
}

/// `58,483 XP in 15:13`, or the time alone if the total is a guess.
pub fn measured(game: &Game, result: &Assessment) -> String {
    match (result.only_time(), result.time) {
        (Some(time), _) => duration::show(time),
        (None, Some(time)) => format!("{} in {}", total(game, result), duration::show(time)),
        (None, None) => total(game, result),
    }
}

/// The total that [`measured`] leaves out.
pub fn estimate(game: &Game, result: &Assessment) -> Option<String> {
    let has_one = result.only_time().is_some() && !result.breakdown.lines.is_empty();
    has_one.then(|| format!("Estimate: {}", total(game, result)))
}

pub fn total(game: &Game, result: &Assessment) -> String {
    match game.by_score() {
        by_time if by_time.unit.is_time() => by_time.show(game.score_key(result)),
        by_points => result.headline() + by_points.unit.suffix(),
    }
}

/// Nothing for a run that is on the boards.
pub fn why_unranked(run: &Run) -> Option<String> {
    match run.status {
        _ if run.banned => Some("hidden by a ban".to_owned()),
        Status::Approved => None,
        Status::Pending => Some("waiting for a moderator".to_owned()),
        other => Some(other.to_string()),
    }
}

/// What follows from a total, such as tokens.
pub fn yields(result: &Assessment) -> Option<String> {
    (!result.yields.is_empty()).then(|| small(dotted(&result.yields)))
}

/// The total, its lines, and whatever qualifies it.
pub fn itemised(reply: Reply, game: &Game, result: &Assessment) -> Reply {
    let lines = result.breakdown.lines.iter().map(|line| {
        let detail =
            if line.detail.is_empty() { String::new() } else { format!(" ({})", line.detail) };
        format!("{}{detail}: {}", line.term, number::show(line.points))
    });
    let fits = (result.check == Check::Consistent).then_some("The score fits the game's rules.");
    reply
        .line(format!("**{}**", measured(game, result)))
        .lines(estimate(game, result))
        .lines(yields(result))
        .paragraph(lines)
        .lines(fits.map(small))
        .lines(remarks(result))
}

/// How a run's game works out a score.
pub fn scoring_rules(run: &Run) -> Reply {
    let weights = run.preset.as_ref().map(|preset| {
        format!("**{}:** {}", escape(&preset.name), run.game.show_weights(&preset.weights))
    });
    Reply::card(format!("How {} is scored", run.game.title))
        .line(&run.game.formula)
        .paragraph(weights)
}

fn warnings(result: &Assessment) -> Vec<String> {
    let impossible = match &result.check {
        Check::Impossible(reason) => Some(reason),
        _ => None,
    };
    impossible.into_iter().chain(&result.warning).map(|warning| format!("⚠ {warning}")).collect()
}

/// Its warnings, and then its notes.
pub fn remarks(result: &Assessment) -> Vec<String> {
    warnings(result).into_iter().chain(result.notes.iter().map(small)).collect()
}

/// Everything that is known of a run: in its game's words, or one figure after another.
pub fn figures(run: &Run) -> String {
    if let Some(story) = run.game.wording.story {
        // Only a source's own address is made a link. Any other is a user's text.
        return match run.stats.get(MORGUE_LINK).filter(|_| run.account.is_some()) {
            Some(link) => {
                format!("{}\n[Morgue]({link})", story(&run.stats.clone().with(MORGUE_LINK, None)))
            }
            None => story(&run.stats),
        };
    }
    let given = run.game.fields.iter().filter_map(|field| {
        Some(format!("`{}` {}", field.name, field.show(run.stats.value(&field.name)?)))
    });
    given.collect::<Vec<_>>().join(" · ")
}

pub fn evidence(run: &Run, evidence: Evidence) -> File {
    File {
        name: format!("run-{}.{}", run.number, evidence.extension),
        description: evidence
            .is_picture()
            .then(|| format!("The player's proof of Run {}", run.number)),
        bytes: evidence.content,
    }
}

/// Whose it is and what it scored, then when it was played and what its player gave.
pub fn describe_run(reply: Reply, run: &Run) -> Reply {
    let (home, result) = (game_title(&run.game, run.preset.as_ref()), run.assess());
    let sender = (!run.mates.is_empty()).then(|| format!("Sent by {}", escape(&run.player.name)));
    let mut doubts = match &result {
        Ok(result) => warnings(result),
        Err(cause) => vec![format!("⚠ The game's present rules can't score it. {cause}")],
    };
    let held_for = run.held_for.as_ref().filter(|_| run.status == Status::Pending);
    let held_for = held_for.map(|reason| format!("⚠ {reason}"));
    doubts.extend(held_for.filter(|reason| !doubts.contains(reason)));
    reply
        .line(headline(run))
        .lines(result.ok().and_then(|result| yields(&result.measured())))
        .line(small(dotted([home, played(run), provenance(run)])))
        .lines(sender.map(small))
        .lines(why_unranked(run).map(|standing| format!("**This run is {standing}.**")))
        .lines(doubts)
        .paragraph([small(figures(run))])
        .lines(run.seed.as_ref().map(|seed| small(format!("Seed {}", escape(seed)))))
        .lines(run.note.as_ref().map(|note| format!("Note: {}", escape(note))))
}
