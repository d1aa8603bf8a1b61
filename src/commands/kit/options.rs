//! Reading a call's options, which have been checked.

use super::argument::FromArgument;
use super::{Argument, Call, Opt};
use crate::community;
use crate::error::{Refusal, Result, refuse};
use crate::model::{Id, InteractionId, Run, RunNumber};
use crate::scoring::Field;
use crate::store::Db;
use crate::text::markdown::quote;

impl Call {
    /// For a button that stands for a command.
    pub fn with_options(self, options: Vec<(String, String)>) -> Self {
        let options = options.into_iter().map(|(name, value)| (name, Argument::Text(value)));
        Self { options: options.collect(), ..self }
    }

    pub fn hold_options(&self) -> InteractionId {
        self.shares.held.keep(&self.request, self.options.clone())
    }

    /// None if they are another member's, or are no longer kept.
    pub fn with_held_options(self, id: InteractionId) -> Option<Self> {
        Some(Self { options: self.shares.held.get(&self.request, id)?, ..self })
    }

    pub fn has<T>(&self, option: Opt<T>) -> bool {
        self.options.contains_key(option.name)
    }

    pub fn get<T: FromArgument>(&self, option: Opt<T>) -> Option<T> {
        self.options.get(option.name).and_then(T::from_argument)
    }

    pub fn need<T: FromArgument>(&self, option: Opt<T>) -> Result<T, Refusal> {
        let (name, help) = (option.name, option.help);
        self.get(option).ok_or_else(|| Refusal::new(format!("`{name}` is missing ({help}).")))
    }

    /// The name and text of each of these fields that was given.
    pub fn texts<'a>(
        &'a self,
        fields: impl IntoIterator<Item = &'a Field>,
    ) -> Vec<(&'a str, &'a str)> {
        let given =
            |field: &'a Field| Some((&*field.name, self.options.get(&*field.name)?.text()?));
        fields.into_iter().filter_map(given).collect()
    }

    pub fn run_number(&self, option: Opt<String>) -> Result<RunNumber, Refusal> {
        let (name, typed) = (option.name, self.need(option)?);
        leading_number(&typed).ok_or_else(|| {
            Refusal::new(format!("{} isn't a run. Give its number, such as 12.", quote(&typed)))
                .of(name)
        })
    }

    /// The run that an option names, unless a ban hides it from the caller.
    pub async fn run(&self, db: &mut Db, option: Opt<String>) -> Result<Run> {
        self.run_numbered(db, self.run_number(option)?).await
    }

    pub async fn run_numbered(&self, db: &mut Db, number: RunNumber) -> Result<Run> {
        let run = community::find_run(db, number).await?;
        if run.banned && !self.member().may_see(&run, &db.setup().await?) {
            return refuse(format!("Run {} is hidden.", run.number));
        }
        Ok(run)
    }
}

/// Reads `12`, `#12`, `Run 12`, and a whole autocomplete label, which phones sometimes send.
pub fn leading_number<Of>(text: &str) -> Option<Id<Of>> {
    let label = text.split('·').next()?.to_lowercase();
    let digits = label.trim().trim_start_matches("run").trim_start_matches("board");
    digits.trim_start_matches([' ', '#']).replace(',', "").parse().ok()
}
