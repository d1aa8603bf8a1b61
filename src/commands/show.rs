//! How runs, results and rulings read, wherever they appear.

use super::{File, Reply};
use crate::community::{Member, Place};
use crate::scoring::{Assessment, Basis, Check, Game};
use crate::status::Status;
use crate::store::{Deed, Evidence, Logged, Preset, Run};
use crate::text::markdown::{escape, moment};
use crate::text::{date, number};

pub fn game_title(game: &Game, preset: Option<&Preset>) -> String {
    preset.map_or(game.title.to_owned(), |preset| {
        format!("{} · {}", game.title, escape(&preset.name))
    })
}

/// `Run 12 · MiFi · 15 runes`.
pub fn run_title(run: &Run) -> String {
    format!("Run {} · {}", run.number, (run.game.label)(&run.answers))
}

/// The start of a plan for a run, with whose it is and where it stands if that might surprise.
pub fn plan_for(run: &Run, viewer: &Member) -> Reply {
    let owner = (!viewer.owns(run)).then(|| format!("{}'s run", escape(&run.player.name)));
    let standing = standing(run).map(|standing| format!("It is {standing}, so not on the boards."));
    Reply::card(run_title(run)).lines(owner).lines(standing)
}

pub fn played(run: &Run) -> String {
    run.played_at.map_or("undated".to_owned(), date::show)
}

/// A preset's weights can change, so its runs are scored afresh.
pub fn score(run: &Run) -> String {
    match run.assess() {
        Ok(result) if run.preset.is_some() || result.basis == Basis::Estimated => {
            total(run.game, &result)
        }
        _ => run.game.by_score().show(run.score_key),
    }
}

pub fn total(game: &Game, result: &Assessment) -> String {
    result.headline() + game.by_score().unit.suffix()
}

/// Nothing for a run that is on the boards.
pub fn standing(run: &Run) -> Option<&'static str> {
    match run.status {
        _ if run.banned => Some("hidden by a ban"),
        Status::Approved => None,
        Status::Pending => Some("waiting for a moderator"),
        other => Some(other.name()),
    }
}

/// The total, its lines, and whatever qualifies it.
pub fn itemised(reply: Reply, game: &Game, result: &Assessment) -> Reply {
    let lines = result.breakdown.lines.iter().map(|line| {
        let detail =
            if line.detail.is_empty() { String::new() } else { format!(" ({})", line.detail) };
        format!("{}{detail}: {}", line.term, number::show(line.points))
    });
    let reply = reply.line(format!("**{}**", total(game, result))).lines(&result.yields);
    reply.paragraph(lines).paragraph(remarks(result))
}

pub fn remarks(result: &Assessment) -> Vec<String> {
    let check = match &result.check {
        Check::Consistent => Some("Check: consistent with the game's rules.".to_owned()),
        Check::Impossible(reason) => Some(format!("⚠ {reason}")),
        Check::Unchecked => None,
    };
    let warning = result.warning.iter().map(|warning| format!("⚠ {warning}"));
    result.notes.iter().cloned().chain(check).chain(warning).collect()
}

/// `Top scores: #3 · personal best`, with the figure for any other ranking.
pub fn place(place: &Place, run: &Run) -> String {
    let ranking = place.board.ranking;
    let figure = (ranking.name != run.game.by_score().name)
        .then(|| format!("{} · ", ranking.show(place.key)));
    let standing = match place.best {
        Some(best) if best.run == run.number => format!("**#{}** · personal best", best.rank),
        Some(best) if run.is_ranked() => format!(
            "#{} by itself · personal best stays Run {} (#{}, {})",
            place.rank,
            best.run,
            best.rank,
            ranking.show(best.key)
        ),
        _ => format!("would be #{}", place.rank),
    };
    format!("{}: {}{standing}", place.board.heading(), figure.unwrap_or_default())
}

/// When it was, `Ann voided Run 12 (Bo)`, then its detail and reason.
pub fn deed(logged: &Logged) -> String {
    let name = |name: &Option<String>| name.as_deref().filter(|name| !name.is_empty()).map(escape);
    let deed = &logged.deed;
    let actor = name(&logged.actor).unwrap_or("Someone".to_owned());
    let object = match (deed.run, name(&logged.player)) {
        (Some(run), Some(player)) if logged.player != logged.actor => {
            format!(" Run {run} ({player})")
        }
        (Some(run), _) => format!(" Run {run}"),
        (None, Some(player)) => format!(" {player}"),
        (None, None) if deed.detail.is_none() => " a player whose data is erased".to_owned(),
        (None, None) => String::new(),
    };
    let detail = deed.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let reason = deed
        .reason
        .as_ref()
        .map(|reason| format!("\nReason: {}", escape(reason)))
        .unwrap_or_default();
    format!("{}\n{actor} {}{object}{detail}{reason}", moment(logged.at), deed.action)
}

/// The same for other members, who aren't told the reason.
pub fn public_deed(logged: &Logged) -> String {
    deed(&Logged { deed: Deed { reason: None, ..logged.deed.clone() }, ..logged.clone() })
}

/// Everything that is known of a run: in its game's words, or one figure after another.
pub fn figures(run: &Run) -> String {
    if let Some(story) = run.game.wording.story {
        return story(&run.answers);
    }
    let given = run.game.fields.iter().filter_map(|field| {
        Some(format!("`{}` {}", field.name, field.show(run.answers.value(field.name)?)))
    });
    given.collect::<Vec<_>>().join(" · ")
}

pub fn evidence(run: &Run, Evidence { extension, content }: Evidence) -> File {
    File {
        name: format!("run-{}.{extension}", run.number),
        bytes: content,
        description: (extension != "txt")
            .then(|| format!("The player's proof of Run {}", run.number)),
    }
}

/// A channel's mention, which shows its name and pings nobody.
pub fn channel(id: i64) -> String {
    format!("<#{id}>")
}
