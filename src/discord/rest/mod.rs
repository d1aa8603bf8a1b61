//! Calling Discord's REST API, and the ways in which that fails.

pub mod api;
pub mod failure;
pub mod limits;
pub mod reasons;
