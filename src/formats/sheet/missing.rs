//! What a header lacks, all of it at once, and how to supply it.

use super::columns::Column;
use super::header::{Header, Layout};
use crate::error::{Refusal, refuse};
use crate::text::{self, markdown::quote};

const MAX_HEADINGS_SHOWN: usize = 8;

impl Header {
    /// Refuses a header under which no row could be read.
    pub fn usable(self) -> Result<Self, Refusal> {
        if let Some(name) = &self.repeated {
            let given = &self.headings[..self.given.len()];
            return refuse(match given.iter().any(|it| text::keyword(it) == text::keyword(name)) {
                true => format!("`figures`: `{name}` is given twice, or the sheet has it already."),
                false => format!("Two columns are headed `{name}`. Rename or remove one."),
            });
        }
        let mut causes = Vec::new();
        if !self.has(Column::Player) {
            causes.push(
                "The header has no `player` column. Add one, or name the one player whose runs \
                 these are: with `player` in Discord, or `--player` in a terminal."
                    .to_owned(),
            );
        }
        causes.extend(self.lacking_game_or_figures());
        if causes.is_empty() {
            return self.with_given_figures_read();
        }
        let own = self.headings[self.given.len()..].iter().filter(|heading| !heading.is_empty());
        let own = text::list(own.take(MAX_HEADINGS_SHOWN).map(|it| quote(it)), "and");
        refuse(format!("{}\nIts headings are {own}.", causes.join("\n")))
    }

    fn lacking_game_or_figures(&self) -> Option<String> {
        let layout = match (&self.layouts[..], self.implied()) {
            _ if self.has(Column::Game) => return None,
            (_, Some(layout)) | ([layout], None) => layout,
            (_, None) => {
                let choices = Some(self.likeliest().count()).filter(|&count| count > 0);
                let layouts = self.layouts.iter().take(choices.unwrap_or(usize::MAX));
                let keys = text::list(layouts.map(|layout| &layout.game.key), "or");
                return Some(format!(
                    "The header doesn't show which game this is. Add a `game` column, holding \
                     {keys}, or name the `game`."
                ));
            }
        };
        let mut lacking = if self.implied().is_some() { Vec::new() } else { needed(layout) };
        // One player's own times may be any party's, where a sheet of names shows who played.
        if let Some(teams) = layout.game.teams
            && !self.names_players()
            && self.members.is_empty()
            && !layout.has(teams.size.name)
        {
            lacking.push(teams.size.name);
        }
        let names = text::list(lacking.iter().map(|name| format!("`{name}`")), "or");
        Some(format!(
            "The header has no {names} column, which {} needs. Add what is missing, or give one \
             value for every row in `figures`, as in `{}=…`.",
            layout.game.title,
            lacking.first()?
        ))
    }

    /// A misspelt name would otherwise be passed over as any unknown column is.
    fn with_given_figures_read(self) -> Result<Self, Refusal> {
        let is_read = |index: usize| {
            let of_player = [Column::Player, Column::PlayerId];
            of_player.iter().any(|column| self.columns.get(column) == Some(&index))
                || self.layouts_in_use().any(|layout| layout.meaning(index).is_some())
        };
        match (0..self.given.len()).find(|&index| !is_read(index)) {
            Some(index) => refuse(format!(
                "`figures`: {} isn't a figure of this sheet's game, with a value that suits it.",
                quote(&format!("{}={}", self.headings[index], &self.given[index]))
            )),
            None => Ok(self),
        }
    }
}

/// The headings that would make a layout whole. One that stands for several figures is preferred.
fn needed(layout: &Layout) -> Vec<&str> {
    let game = &layout.game;
    let mut names = Vec::new();
    for field in game.fields.iter().filter(|it| it.required && !layout.covers(&it.name)) {
        let phrase = game.wording.phrases.iter().find(|phrase| {
            phrase.replaces.iter().any(|replaced| replaced.name == field.name)
                && phrase.replaces.iter().all(|replaced| !layout.has(&replaced.name))
        });
        let name = phrase.map_or(&*field.name, |phrase| phrase.meaning);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() {
        let reported = game.own.as_ref().and_then(|own| own.rules.reported_score());
        names.push(reported.unwrap_or(&game.fields[0].name));
    }
    names
}
