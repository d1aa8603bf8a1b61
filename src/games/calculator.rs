//! The calculators, for other programs. Names and figures are text, as in `/score`, so that a
//! new game or option changes nothing here.

use crate::error::Refusal;
use crate::scoring::Basis;
use crate::text::markdown::plain;

/// An itemised result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Score {
    total: String,
    terms: Vec<(String, String)>,
    estimate: bool,
}

impl Score {
    /// An exact decimal, such as `2787.5`.
    pub fn total(&self) -> &str {
        &self.total
    }

    /// Each term's name and points, which add up to the total.
    pub fn terms(&self) -> impl Iterator<Item = (&str, &str)> {
        self.terms.iter().map(|(name, points)| (name.as_str(), points.as_str()))
    }

    /// Whether a figure that the exact result needs was left out.
    pub fn is_estimate(&self) -> bool {
        self.estimate
    }
}

/// Says which option was wrong, and what would work.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidRun(String);

/// Scores a run. The game and its options are named and written as in `/score`.
///
/// ```
/// let floor = runeboard::score("dungeoneering", [("floor", "40"), ("size", "large")])?;
/// assert!(floor.is_estimate());
///
/// let mistake = runeboard::score("rogue", [("difficulty", "9")]).unwrap_err();
/// assert_eq!(mistake.to_string(), "difficulty: 9 is out of range. Use 1 to 5.");
/// # Ok::<(), runeboard::InvalidRun>(())
/// ```
///
/// # Errors
///
/// If the game or an option is unknown, a required option is missing, or the figures can't
/// belong together.
pub fn score<'a>(
    game: &str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Score, InvalidRun> {
    let invalid = |refusal: Refusal| InvalidRun(plain(&refusal.to_string()));
    let result = super::built_in()
        .find(game)
        .and_then(|game| game.assess(&game.read(options)?, None)?.scored()?.possible())
        .map_err(invalid)?;
    let lines = result.breakdown.lines.iter();
    Ok(Score {
        total: result.total().normalize().to_string(),
        terms: lines
            .map(|line| (line.term.to_string(), line.points.normalize().to_string()))
            .collect(),
        estimate: result.basis == Basis::Estimated,
    })
}
