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

/// Outside a server there are no runs, so all that there is to start from is what was typed.
pub async fn start(call: &Call, game: &Game) -> Result<Start> {
    match call.get(RUN) {
        None if call.request.server.is_some() => Ok(Start::Best),
        None => Ok(Start::Nothing),
        Some(none) if none.eq_ignore_ascii_case(NO_RUN) => Ok(Start::Nothing),
        Some(_) => Ok(Start::Run(Box::new(run_of(call, &mut call.db().await?, game).await?))),
    }
}

/// Where results are ranked, if this is a server.
pub async fn boards(call: &Call) -> Result<Option<Db>> {
    match call.request.server {
        Some(_) => call.db().await.map(Some),
        None => Ok(None),
    }
}

pub fn without_a_run(cause: Refusal) -> Refusal {
    Refusal::new(format!("With no run to start from, type the stats. {cause}"))
}
