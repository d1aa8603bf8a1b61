//! From what a moderator typed to a game that is known to work.

use std::sync::{Arc, LazyLock};

use super::formula::Formula;
use super::game::build;
use super::template::Template;
use super::templates::{REPORTED, TEMPLATES};
use super::{figures, typed};
use crate::error::{Refusal, refuse};
use crate::scoring::{Best, Definition, Figure, FigureKind, Game, OwnGame};
use crate::text::{self, MAX_NAME_LENGTH, markdown::quote};

/// What was typed. In an edit, whatever is missing stays as it was.
#[derive(Debug, Default)]
pub struct Draft {
    pub name: Option<String>,
    pub figures: Option<String>,
    pub formula: Option<String>,
    pub best: Option<Best>,
}

impl Draft {
    pub fn create(self, template: Option<Template>) -> Result<Game, Refusal> {
        let name =
            read_name(self.name.as_deref().unwrap_or_default()).map_err(|it| it.of("name"))?;
        let template = match (template, &self.figures, &self.formula) {
            (Some(template), ..) => template,
            (None, Some(_), _) => REPORTED,
            (None, None, None) => Template::suiting(&name),
            (None, None, Some(_)) => {
                return refuse("Name the formula's `figures` too, as in `gold, won: yes/no`.");
            }
        };
        let figures = read_figures(self.figures.as_deref().unwrap_or(template.figures))?;
        let formula = match (self.formula.as_deref().or(template.formula), &figures[0]) {
            (Some(formula), _) => unquoted(formula),
            (None, Figure { name, kind: FigureKind::Number | FigureKind::Time, .. }) => {
                name.clone()
            }
            (None, Figure { name, kind, .. }) => {
                return refuse(format!(
                    "With no `formula`, the first figure is the score, but `{name}` is {kind}. \
                     Put a number or a time first."
                ));
            }
        };
        let rules = Definition { figures, formula, best: self.best.unwrap_or_default() };
        checked(OwnGame { key: key(&name), name, rules, revision: 1, deleted: false })
    }

    /// For an edit, which takes from a template whatever wasn't typed.
    pub fn filled_from(self, template: Option<Template>) -> Self {
        let Some(template) = template else { return self };
        let first_figure = template.figures.split(',').next();
        Self {
            figures: self.figures.or(Some(template.figures.to_owned())),
            formula: self.formula.or(template.formula.or(first_figure).map(str::to_owned)),
            ..self
        }
    }

    /// A game that was deleted comes back.
    pub fn edit(self, old: &OwnGame) -> Result<Game, Refusal> {
        let name = self.name.map(|name| read_name(&name).map_err(|cause| cause.of("new_name")));
        let figures = self.figures.as_deref().map(read_figures).transpose()?;
        let rules = Definition {
            figures: figures.unwrap_or(old.rules.figures.clone()),
            formula: self.formula.as_deref().map_or(old.rules.formula.clone(), unquoted),
            best: self.best.unwrap_or(old.rules.best),
        };
        checked(OwnGame {
            key: old.key.clone(),
            name: name.transpose()?.unwrap_or(old.name.clone()),
            revision: old.revision + i64::from(rules != old.rules),
            rules,
            deleted: false,
        })
    }
}

/// Each game whose files we read, as a server would have it from its template.
pub fn of_templates() -> &'static [Arc<Game>] {
    static GAMES: LazyLock<Vec<Arc<Game>>> = LazyLock::new(|| {
        let create = |template: &Template| {
            let draft = Draft { name: Some(template.title.to_owned()), ..Draft::default() };
            Arc::new(draft.create(Some(*template)).expect("a template makes a game"))
        };
        TEMPLATES.iter().filter(|template| template.file_format.is_some()).map(create).collect()
    });
    &GAMES
}

/// Discord passes on the quotes that a shell would take away.
fn unquoted(typed: &str) -> String {
    text::tidy(typed).trim_matches(['"', '“', '”', ' ']).to_owned()
}

fn read_figures(typed: &str) -> Result<Vec<Figure>, Refusal> {
    figures::read(&unquoted(typed)).map_err(|cause| cause.of("figures"))
}

fn read_name(typed: &str) -> Result<String, Refusal> {
    let name = unquoted(typed);
    if text::keyword(&name).is_empty() || name.chars().count() > MAX_NAME_LENGTH {
        return refuse(format!(
            "{} can't be a game's name. Use up to {MAX_NAME_LENGTH} characters, with a letter or a \
             digit among them.",
            quote(typed)
        ));
    }
    Ok(name)
}

/// It goes into buttons, sheets and boards' names, where a bare number would be a board set.
fn key(name: &str) -> String {
    let folded = text::fold(name);
    let words = folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let prefix = (!text::keyword(name).starts_with(char::is_alphabetic)).then_some("game");
    let key = prefix.into_iter().chain(words).collect::<Vec<_>>().join("-");
    key.chars().take(MAX_NAME_LENGTH).collect()
}

fn checked(own: OwnGame) -> Result<Game, Refusal> {
    let of_formula = |cause: Refusal| cause.of("formula");
    let formula = Formula::read(&own.rules.formula).map_err(of_formula)?;
    formula.check(&own.rules.figures).map_err(of_formula)?;
    if own.rules.reported_score().is_some_and(|name| !own.rules.has(name, FigureKind::Number)) {
        return refuse("`formula`: `score or` needs a number called `score` among the `figures`.");
    }
    if !own.rules.figures.iter().any(|figure| formula.uses(&figure.name)) {
        return refuse("`formula`: it uses none of the figures, so every run would tie.");
    }
    // Its example is one that scores, if any of several does.
    let game = build(own);
    match formula.itemise(&typed::read(&game, &game.example)?, &game.fields) {
        Ok(_) => Ok(game),
        Err(failure) => refuse(format!(
            "`formula`: it scored none of the runs that were tried, such as `{}`. {}",
            game.example,
            formula.point_at(failure)
        )),
    }
}
