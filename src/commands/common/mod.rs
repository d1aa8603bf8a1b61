//! The options and the steps that several commands have in common.

pub mod accounts;
pub mod boards;
pub mod channels;
pub mod dungeoneering;
pub mod figures;
mod game_words;
mod games;
pub mod morgue;
pub mod namesakes;
pub mod options;
pub mod planning;
pub mod prize;
mod proof;
pub mod rulings;
pub mod searching;
pub mod strengths;
pub mod submitting;
mod suggest;
pub mod writers;
