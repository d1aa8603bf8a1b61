//! How a server's own game reads.

use crate::games::own::Listed;
use crate::scoring::{Best, Definition, FigureKind, Game, OwnGame};
use crate::text::{self, markdown::escape};

/// Its figures and its formula, as `/game edit` takes them.
pub fn rules(game: &Game, own: &OwnGame) -> Vec<String> {
    let required = game.fields.iter().filter(|field| field.required);
    let required = text::list(required.map(|field| format!("`{}`", field.name)), "and");
    let mut lines = vec![
        format!("**Figures:** {}", escape(&Listed(&own.rules.figures).to_string())),
        format!("**Score:** {}", game.formula),
        format!("The {} score is the best.", own.rules.best),
    ];
    if !required.is_empty() {
        lines.push(format!("A run must give {required}."));
    }
    if own.rules.reported_score().is_some() {
        lines.push("A run that gives `score` needs nothing else.".to_owned());
    }
    if let Some(format) = game.file_format {
        lines.push(format!("Nothing need be typed: `file` takes its {}.", format.files));
    }
    if own.deleted {
        lines.push("It was deleted, and takes no new runs.".to_owned());
    }
    lines
}

/// Rules that are allowed, but are seldom what was meant.
pub fn doubts(rules: &Definition) -> Vec<String> {
    let mistyped = [("time", FigureKind::Time), ("won", FigureKind::Flag)].into_iter();
    let mistyped =
        mistyped.filter(|(name, _)| rules.has(name, FigureKind::Number)).map(|(name, kind)| {
            format!("⚠ `{name}` is a plain number. You may want `{name}: {kind}` in `figures`.")
        });
    let is_timed = rules.sole_figure().is_some_and(|figure| figure.kind == FigureKind::Time);
    let slowest = (is_timed && rules.best == Best::Highest).then(|| {
        "⚠ The longest time wins. For a race, `/game edit` it with `best:lowest`.".to_owned()
    });
    mistyped.chain(slowest).collect()
}

pub fn summary(game: &Game) -> String {
    let deleted = if game.is_deleted() { " (deleted)" } else { "" };
    format!("{}{deleted}", game.title)
}
