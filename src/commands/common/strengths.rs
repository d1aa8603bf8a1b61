//! The line on a run's strongest and weakest terms.

use std::sync::Arc;
use std::time::Duration;

use rust_decimal::Decimal;

use crate::commands::kit::Call;
use crate::model::{Preset, RunNumber};
use crate::scoring::{Assessment, Game};
use crate::text::markdown::small;
use crate::text::number::show_signed;

/// A result is worth sending without this line, so it waits little for the database.
const PATIENCE: Duration = Duration::from_secs(1);

pub async fn line(
    call: &Call,
    game: &Arc<Game>,
    preset: Option<&Preset>,
    result: &Assessment,
    own: Option<RunNumber>,
) -> Option<String> {
    if game.weights.is_empty() {
        return None;
    }
    let gaps = call.community().against_typical(call.request.server?, game, preset, result, own);
    strongest_and_weakest(&tokio::time::timeout(PATIENCE, gaps).await.ok()?.ok()?).map(small)
}

/// `gaps` has the strongest first.
fn strongest_and_weakest(gaps: &[(String, Decimal)]) -> Option<String> {
    let ((strongest, most), (weakest, least)) = gaps.first().zip(gaps.last())?;
    let terms = [("strongest", strongest, most), ("weakest", weakest, least)];
    let terms = terms.into_iter().filter(|(.., gap)| !gap.is_zero());
    let terms =
        terms.map(|(which, term, gap)| format!("{which} in {term} ({})", show_signed(*gap)));
    Some(match Vec::from_iter(terms).join(", ") {
        none if none.is_empty() => "It is level with a typical run here in every term.".to_owned(),
        terms => format!("Against a typical run here: {terms}."),
    })
}
