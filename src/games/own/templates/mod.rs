//! The templates, a file each, with the reader of that game's own files.

mod brogue;
mod cogmind;
mod nethack;
mod shattered;
mod spire;

use std::str::FromStr;

use strum::VariantNames;

use super::template::Template;
use crate::scoring::OwnGame;
use crate::text::keyword;

pub const TEMPLATES: &[Template] = &[
    REPORTED,
    nethack::TEMPLATE,
    brogue::TEMPLATE,
    shattered::TEMPLATE,
    spire::TEMPLATE,
    cogmind::TEMPLATE,
];

pub const REPORTED: Template = Template {
    name: "reported",
    title: "Reported",
    figures: "score, won: yes/no, turns, time: time",
    formula: None,
    example: "score=12500 won=yes turns=8400 time=1:05:00",
    telling_figures: &[],
    file_format: None,
};

impl Template {
    /// The one that a game of this name most likely wants.
    pub fn suiting(name: &str) -> Self {
        let name = keyword(name);
        *TEMPLATES.iter().find(|template| name.contains(template.name)).unwrap_or(&REPORTED)
    }

    /// The one whose files a server's game takes. Its rules may have been changed or typed out.
    pub fn of(game: &OwnGame) -> Option<Self> {
        let with_files = || TEMPLATES.iter().filter(|template| template.file_format.is_some());
        let has = |name: &&str| game.rules.figures.iter().any(|figure| figure.name == *name);
        let by_name = with_files().find(|template| template.is_called(&game.name));
        by_name.or_else(|| with_files().find(|it| it.telling_figures.iter().all(has))).copied()
    }

    pub fn is_called(&self, name: &str) -> bool {
        [self.name, self.title].map(keyword).contains(&keyword(name))
    }
}

impl FromStr for Template {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        TEMPLATES.iter().find(|template| template.name == name).copied().ok_or(())
    }
}

impl VariantNames for Template {
    const VARIANTS: &[&str] = &{
        let (mut names, mut index) = ([""; TEMPLATES.len()], 0);
        while index < names.len() {
            names[index] = TEMPLATES[index].name;
            index += 1;
        }
        names
    };
}
