//! Scoring a run whose experience is given, implied by its score, or unknown.

use std::ops::RangeInclusive;

use super::character;
use super::experience::possible_xp;
use super::figures::{
    BACKGROUND, LEVEL, MAX_SCORE, MIN_TURNS_TO_WIN, PROGRESS, RUNES_TO_WIN, SCORE, SPECIES, TIME,
    VERSION, XP,
};
use super::formula::{Feats, experience_points};
use super::version::{self, NEWEST, Release};
use crate::error::{Refusal, refuse};
use crate::scoring::{Assessment, Basis, Check, Stats};
use crate::text::markdown::{escape, quote};
use crate::text::number::show;
use crate::text::{count, duration};

const TOO_OLD: &str = "A breakdown or what-if needs version 0.10 or later.";
/// Below this, `4:39` was probably meant as hours and minutes.
const LIKELY_SECONDS_TO_WIN: i64 = 10 * 60;

pub fn assess(run: &Stats) -> Result<Assessment, Refusal> {
    let release = rules_for(run);
    let mut result = match release {
        Some(release) => under(run, release)?,
        None => too_old(run)?,
    };
    for (key, known) in [
        (SPECIES, character::is_species as fn(&str) -> bool),
        (BACKGROUND, character::is_background),
    ] {
        let what = key.name;
        if let Some(name) = run.get(key).filter(|name| !known(name)) {
            result
                .notes
                .push(format!("{} isn't a known {what}. Check its spelling.", quote(&name)));
        }
    }
    let feats = Feats::of(run, release.unwrap_or(NEWEST));
    if feats.won && feats.runes < RUNES_TO_WIN {
        result.suspicion = Some(format!("A win takes {RUNES_TO_WIN} runes or more."));
    } else if feats.won && feats.turns < MIN_TURNS_TO_WIN {
        let fewest = show(MIN_TURNS_TO_WIN);
        result.suspicion = Some(format!("No known win is under {fewest} turns."));
    }
    if let Some(seconds) = run.get(TIME).filter(|&time| feats.won && time < LIKELY_SECONDS_TO_WIN) {
        let time = duration::show(seconds);
        result.warning =
            Some(format!("`time` {time} is minutes and seconds. For hours, type {time}:00."));
    }
    Ok(result)
}

/// A development build may still follow the release before, so take the rules that fit.
pub fn rules_for(run: &Stats) -> Option<Release> {
    let candidates = version::rules_of(run.get(VERSION).as_deref());
    let fits = |&release: &Release| under(run, release).and_then(Assessment::possible).is_ok();
    let fitting = candidates.iter().copied().filter(|_| candidates.len() > 1).find(fits);
    fitting.or(candidates.first().copied())
}

fn possible_scores(feats: Feats, xp: &RangeInclusive<i64>) -> RangeInclusive<i64> {
    let score = |xp: &i64, gold| feats.capped(feats.points() + experience_points(*xp) + gold);
    score(xp.start(), 0)..=score(xp.end(), feats.unknown_gold())
}

/// The fewest gems, of these, with which the run's stated score is possible if it ended so.
pub fn gems_that_fit(run: &Stats, won: bool, gems: RangeInclusive<i64>) -> Option<i64> {
    let score = run.get(SCORE)?;
    let fewest = |release| {
        let feats = Feats { won, ..Feats::of(run, release) };
        let xp = run.get(XP).map_or_else(|| possible_xp(run, release), |xp| xp..=xp);
        gems.clone().find(|&gems| possible_scores(Feats { gems, ..feats }, &xp).contains(&score))
    };
    version::rules_of(run.get(VERSION).as_deref()).into_iter().filter_map(fewest).min()
}

fn too_old(run: &Stats) -> Result<Assessment, Refusal> {
    let Some(score) = run.get(SCORE) else {
        return refuse(format!("{TOO_OLD} For an older game, give its `score`."));
    };
    let mut result = Assessment { basis: Basis::Reported, ..Assessment::default() };
    result.breakdown.add("Stated score", "", score);
    result.warning = Some(format!("Unchecked. {TOO_OLD}"));
    Ok(result)
}

fn under(run: &Stats, release: Release) -> Result<Assessment, Refusal> {
    let feats = Feats::of(run, release);
    let level_range = possible_xp(run, release);
    let xp = run.get(XP).map_or(level_range.clone(), |xp| xp..=xp);
    let least = experience_points(*xp.start());
    let (lowest, highest) = possible_scores(feats, &xp).into_inner();
    let stated = run.get(SCORE);
    if stated.is_none() && feats.points() + least > MAX_SCORE {
        return refuse(overflow(feats));
    }

    let mut result = Assessment::default();
    feats.itemise(&mut result.breakdown);
    let term = if feats.unknown_gold() > 0 && stated.is_some() {
        "Experience and gold"
    } else {
        "Experience"
    };
    let (detail, points) = match (stated, run.get(XP), run.get(LEVEL)) {
        (Some(score), ..) if Some(score) == feats.cap() => {
            result.notes.push("This score is at the cap, which hides its experience.".to_owned());
            ("at least".to_owned(), least.max(score - feats.points()))
        }
        (Some(score), ..) => ("the rest".to_owned(), score - feats.points()),
        (None, Some(xp), _) => (format!("{} XP", show(xp)), least),
        (None, None, Some(level)) => (format!("level {level}, at least"), least),
        (None, None, None) => ("not given".to_owned(), least),
    };
    result.breakdown.add(term, detail, points);
    result.breakdown.adjust_to("Cap", "", feats.capped(feats.points() + points));

    let room = highest - lowest;
    match (stated, run.has(XP), run.has(LEVEL)) {
        (Some(score), ..) => {
            result.basis = Basis::Reported;
            result.breakdown.adjust_to("Over the cap", "", score);
            result.check = check_score(run, feats, score, (lowest, highest));
        }
        _ if room == 0 => {}
        (None, true, _) => {
            result.notes.push(format!("No `gold` was given. It could add up to {}.", show(room)));
        }
        (None, false, from_level) => {
            (result.basis, result.spread) = (Basis::Estimated, room);
            result.notes.push(if from_level {
                "Estimated from the level. Give `score` or `xp` for an exact result.".to_owned()
            } else {
                format!("Experience is left out. It could add up to {}.", show(room))
            });
        }
    }
    if feats.gems > 0 && !feats.has_gems() {
        result.check = Check::Impossible("`gems` came with 0.31. Check `version`.".to_owned());
    } else if !level_range.contains(xp.start()) {
        result.check = Check::Impossible(format!(
            "`xp`: {} has {} to {} XP, not {}.",
            character(run).unwrap_or_default(),
            show(*level_range.start()),
            show(*level_range.end()),
            show(*xp.start()),
        ));
    }
    Ok(result)
}

fn overflow(feats: Feats) -> String {
    format!(
        "`turns`: {} would overflow the game's score, which stops at {}.",
        feats.describe(),
        show(MAX_SCORE)
    )
}

fn check_score(run: &Stats, feats: Feats, score: i64, (lowest, highest): (i64, i64)) -> Check {
    if (lowest..=highest).contains(&score) {
        return Check::Consistent;
    }
    if lowest > MAX_SCORE {
        return Check::Impossible(overflow(feats));
    }
    let range = if lowest == highest {
        show(lowest)
    } else {
        format!("{} to {}", show(lowest), show(highest))
    };
    let gems = Some(feats.gems).filter(|&gems| gems > 0).map(|gems| count(gems, "gem"));
    let given: Vec<String> = [gems, character(run)].into_iter().flatten().collect();
    let given = if given.is_empty() { String::new() } else { format!(" ({})", given.join(", ")) };
    let advice = if run.has(VERSION) { "" } else { " Check the figures, `gems` and `version`." };
    Check::Impossible(format!(
        "A `score` of {} is impossible: {}{given} scores {range}.{advice}",
        show(score),
        feats.describe(),
    ))
}

fn character(run: &Stats) -> Option<String> {
    let species = run.get(SPECIES).map_or("character".to_owned(), |species| escape(&species));
    Some(format!("a level {} {species}", run.get(LEVEL)?))
}

/// A file's progress towards the next level says nothing of other experience.
pub fn overlay(run: &Stats, change: &Stats) -> Stats {
    let revised = run.overlaid(change);
    if [LEVEL, SCORE, XP].into_iter().any(|key| change.has(key)) || change.has(SPECIES) {
        return revised.with(PROGRESS, None);
    }
    revised
}

/// The run as it would have been, with its experience points carried over and its score following.
pub fn suppose(run: &Stats, change: &Stats) -> Result<Stats, Refusal> {
    let revised = overlay(run, change);
    if change.has(SCORE) {
        return Ok(revised.with(XP, change.get(XP)));
    }
    if change.has(XP) {
        return Ok(revised.with(SCORE, None));
    }
    let Some(score) = run.get(SCORE) else {
        return Ok(revised);
    };
    let old_rules = rules_for(run);
    let new_rules = if change.has(VERSION) { rules_for(&revised) } else { old_rules };
    let feats = |run, rules: Option<Release>| Feats::of(run, rules.unwrap_or(0));
    let (old, new) = (feats(run, old_rules), feats(&revised, new_rules));
    if old == new {
        return Ok(revised);
    }
    if old_rules.is_none() || new_rules.is_none() {
        return refuse(TOO_OLD);
    }
    let experience = match run.get(XP) {
        Some(xp) if Some(score) == old.cap() => experience_points(xp),
        None if Some(score) == old.cap() => {
            return refuse("That score is at the cap, which hides its experience. Give `xp`.");
        }
        // Gold that wasn't known was in the remainder all along.
        _ if old.unknown_gold() > 0 => score - Feats { gold: new.gold, ..old }.points(),
        _ => score - old.points(),
    };
    match new.points() + experience {
        ..0 => refuse("That change would make the score negative. Give `score` as well."),
        sum @ 0..=MAX_SCORE => Ok(revised.with(SCORE, new.capped(sum))),
        _ => refuse(overflow(new)),
    }
}
