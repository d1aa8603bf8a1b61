//! A typed run's `proof`, which is held against the typed figures if it is a file that we read.

use std::collections::HashSet;

use super::writers;
use crate::community::Submission;
use crate::error::{Refusal, refuse};
use crate::formats::bundle::{self, Content};
use crate::model::Evidence;
use crate::scoring::{Basis, Game, ParsedGame, Stats, Value};
use crate::text::file_type::FileType;
use crate::text::{self, number};

/// A run whose proof is its game's own file becomes a run from that file, so that it counts once.
pub fn with_proof(
    typed: Submission,
    file_name: &str,
    content: Vec<u8>,
) -> Result<Submission, Refusal> {
    let is_a_games = |text: &Vec<u8>| bundle::writer_of(writers::all(), text).is_some();
    let content = bundle::unpack_small_gzip(&content).filter(is_a_games).unwrap_or(content);
    let parsed = backing_run(&typed, file_name, &content)?;
    let extension = match FileType::of(&content) {
        FileType::Picture(extension) => extension,
        FileType::Text => "txt",
        _ => return refuse("`proof` must be a PNG, JPEG, GIF or WebP picture, or a text file."),
    };
    let stats = match &parsed {
        // A server's game may have figures that the file doesn't.
        Some(parsed) if typed.game.own.is_some() => typed.stats.overlaid(&parsed.stats),
        Some(parsed) => parsed.stats.clone(),
        None => typed.stats,
    };
    let evidence = Some(Evidence { extension: extension.to_owned(), content });
    Ok(Submission { stats, parsed, evidence, ..typed })
}

/// The file's run that has the typed figures. Nothing if the file can't show whose run it is.
fn backing_run(
    typed: &Submission,
    file_name: &str,
    content: &[u8],
) -> Result<Option<ParsedGame>, Refusal> {
    let Some(writer) = bundle::writer_of(writers::all(), content) else { return Ok(None) };
    let game = &typed.game;
    let is_the_games = writers::takes_files_of(game, writer);
    // A server's game may be this one under a name that we don't know, or a mode of it.
    let may_be_the_games = game.own.is_some() && game.file_format.is_none();
    if !is_the_games && !may_be_the_games {
        return refuse(format!("`proof` is a file of {}, not of {}.", writer.title, game.title));
    }
    let reader = if is_the_games { game } else { writer };
    let (mut runs, mut unranked) = (Vec::new(), None);
    for found in bundle::runs_in(reader, file_name, content).unwrap_or_default() {
        match found.content {
            Ok(Content::Recorded { parsed, .. }) => runs.push(parsed),
            Ok(Content::Unranked(kind)) if is_the_games => unranked = Some(kind),
            _ => {}
        }
    }
    let is_one_players = HashSet::<_>::from_iter(runs.iter().map(|run| &run.name)).len() == 1;
    let differs = |run: &ParsedGame| contradiction(game, &typed.stats, &run.stats);
    let agreeing = runs.iter().filter(|run| differs(run).is_none()).max_by_key(|run| run.ended);
    match (agreeing, &runs[..], unranked) {
        (Some(run), ..) => Ok((is_the_games && is_one_players).then(|| run.clone())),
        (None, [], None) => Ok(None),
        (None, [], Some(kind)) => refuse(format!("`proof` is {kind}, which boards don't take.")),
        (None, [only], _) => refuse(format!(
            "Nothing was recorded. {} Send it as `file`, and there is nothing to type.",
            differs(only).unwrap_or_default()
        )),
        (None, ..) => refuse(format!(
            "Nothing was recorded. None of the {} ranked games in `proof` has those figures. Send \
             it as `file`, and there is nothing to type.",
            number::show(runs.len() as i64)
        )),
    }
}

fn contradiction(game: &Game, typed: &Stats, in_file: &Stats) -> Option<String> {
    for field in &game.fields {
        if let (Some(ours), Some(theirs)) = (typed.value(&field.name), in_file.value(&field.name))
            && !agree(ours, theirs)
        {
            let (name, ours, theirs) = (&field.name, field.show(ours), field.show(theirs));
            return Some(format!("You typed `{name}` {ours}, but `proof` says {theirs}."));
        }
    }
    // The two may have no figure in common, as when the file has only the total.
    let total = |stats: &Stats| {
        let result = game.assess(stats, None).ok()?;
        (result.basis != Basis::Estimated).then(|| number::show(result.total()))
    };
    let (ours, theirs) = (total(typed)?, total(&typed.overlaid(in_file))?);
    (ours != theirs).then(|| format!("Your figures score {ours}, but `proof` says {theirs}."))
}

/// One text may be short for the other, as `Val` is for Valkyrie.
fn agree(typed: &Value, in_file: &Value) -> bool {
    if let (Some(typed), Some(in_file)) = (typed.number(), in_file.number()) {
        return typed == in_file;
    }
    let [typed, in_file] = [typed, in_file].map(|value| text::keyword(&value.to_string()));
    typed.contains(&in_file) || in_file.contains(&typed)
}
