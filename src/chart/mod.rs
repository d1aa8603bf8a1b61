//! Numbers in, PNG out. Drawing is CPU work, so call it off the async threads.

mod bars;
mod canvas;
mod grid;
mod progress;
mod score_by_turns;
mod series;

pub use bars::{Bar, bars};
pub use grid::{Cell, grid};
pub use progress::{Attempt, progress};
pub use score_by_turns::{Deadline, pace, score_by_turns};
pub use series::{Series, series};

#[cfg(test)]
mod tests;
