//! Games that a server defines: some figures, and a formula over them.

mod boards;
mod drafting;
mod figures;
mod formula;
mod game;
mod nethack;
mod templates;
pub mod typed;
mod wording;

pub use drafting::Draft;
pub use figures::Listed;
pub use game::build;
pub use templates::Template;

#[cfg(test)]
mod tests;
