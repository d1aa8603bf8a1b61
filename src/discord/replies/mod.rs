//! A reply in the form that Discord takes it.

pub mod components;
pub mod lengths;
pub mod payload;
