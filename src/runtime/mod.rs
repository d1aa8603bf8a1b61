//! What the process runs among: its settings, clock, log and metrics, downloads, and fair queues.

mod clock;
pub mod fetch;
pub mod following;
pub mod gate;
pub mod monitor;
pub mod settings;
pub mod sources;
pub mod turns;

pub use clock::Clock;
