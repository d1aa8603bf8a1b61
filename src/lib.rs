//! Runeboard.
#![allow(dead_code, unused_imports)]
mod error;
mod games;
mod refusal;
mod scoring;
mod status;
mod text;
