//! The real binary, end to end, against a stand-in for Discord.

#[path = "../harness/mod.rs"]
mod harness;
#[path = "../standin/mod.rs"]
mod standin;
