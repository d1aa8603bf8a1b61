//! What a what-if starts from.

use crate::commands::common::options::RUN;
use crate::commands::common::planning::{NO_RUN, run_of};
use crate::commands::kit::Call;
use crate::error::{Refusal, Result};
use crate::model::Run;
use crate::scoring::Game;
use crate::store::Db;

pub enum Start {
    Best,
    Nothing,
    Run(Box<Run>),
}

pub async fn start(call: &Call, db: &mut Db, game: &Game) -> Result<Start> {
    match call.get(RUN) {
        None => Ok(Start::Best),
        Some(none) if none.eq_ignore_ascii_case(NO_RUN) => Ok(Start::Nothing),
        Some(_) => Ok(Start::Run(Box::new(run_of(call, db, game).await?))),
    }
}

pub fn without_a_run(cause: Refusal) -> Refusal {
    Refusal::new(format!("With no run to start from, type the stats. {cause}"))
}
