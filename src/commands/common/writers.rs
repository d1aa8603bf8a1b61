//! The games whose own files we read, and which of a server's games each of them is.

use std::sync::{Arc, LazyLock};

use crate::error::{Refusal, refuse};
use crate::games::built_in;
use crate::games::own::{self, Template};
use crate::scoring::{Catalogue, FileFormat, Game, Parser};
use crate::text;

/// The built-in games that write files, and a game of each template that has a reader.
pub fn all() -> &'static [Arc<Game>] {
    static ALL: LazyLock<Vec<Arc<Game>>> = LazyLock::new(|| {
        let built_in = built_in().iter().filter(|game| game.readers.is_some());
        built_in.chain(own::of_templates()).cloned().collect()
    });
    &ALL
}

pub fn template_of(game: &Game) -> Option<Template> {
    Template::of(game.own.as_ref()?)
}

/// Whether a server's game takes the files of one of [`all`].
pub fn takes_files_of(game: &Game, writer: &Game) -> bool {
    match template_of(writer) {
        Some(template) => template_of(game).is_some_and(|it| it.name == template.name),
        None => game == writer,
    }
}

/// Many games write one, so it tells less than other files do.
pub fn writes_an_xlogfile(game: &Game) -> bool {
    matches!(game.file_format, Some(FileFormat { parser: Parser::Xlog, .. }))
}

/// The server's game for a file of `writer`. `named` is the one that its sender chose.
pub fn game_for(
    games: &Catalogue,
    writer: &Game,
    named: Option<&Arc<Game>>,
    file_name: &str,
) -> Result<Option<Arc<Game>>, Refusal> {
    let mut fitting = Vec::from_iter(games.iter().filter(|game| takes_files_of(game, writer)));
    if fitting.iter().any(|game| !game.is_deleted()) {
        fitting.retain(|game| !game.is_deleted());
    }
    let by_sender = named.filter(|game| fitting.contains(game));
    let by_file =
        fitting.iter().find(|it| text::keyword(file_name).starts_with(&text::keyword(&it.title)));
    let is_original = |game: &Game| {
        !writes_an_xlogfile(game) && template_of(game).is_some_and(|it| it.is_called(&game.title))
    };
    let original = fitting.iter().find(|game| is_original(game));
    let game = match (by_sender.or(by_file.or(original).copied()), &fitting[..]) {
        (Some(game), _) | (None, &[game]) => game,
        (None, []) => return Ok(None),
        (None, _) => {
            return refuse(format!(
                "That file could be of {}. Send it with `/submit custom`, and say which as `game`.",
                text::list(fitting.iter().map(|game| &game.title), "or")
            ));
        }
    };
    game.must_take_runs()?;
    Ok(Some(game.clone()))
}
