//! Runs: recording them, ruling on them, and moving them in and out.

pub mod admission;
pub mod arrivals;
pub mod bundle;
pub mod claims;
pub mod differences;
pub mod duplicates;
pub mod export;
pub mod find;
pub mod import;
pub mod receipt;
pub mod rescoring;
pub mod review;
pub mod rulings;
pub mod strengths;
pub mod submit;
pub mod teams;
pub mod trust;
