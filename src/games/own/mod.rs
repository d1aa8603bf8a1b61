//! Games that a server defines: some figures, and a formula over them.

mod boards;
mod drafting;
mod figures;
mod formula;
mod game;
mod nethack;
mod phrases;
mod scorer;
mod template;
mod templates;
pub mod typed;
mod wording;

pub use drafting::{Draft, of_templates};
pub use figures::Listed;
pub use game::build;
pub use template::Template;

#[cfg(test)]
mod tests;
