//! Keeping Discord's list of the commands in step with ours.

pub mod command_tree;
pub mod pickers;
pub mod registrar;
pub mod registration;
