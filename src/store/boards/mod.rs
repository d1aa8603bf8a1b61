//! The three tables behind every board. `docs/architecture.md` has a worked example.

mod combinations;
mod entries;
mod slices;
mod standings;
mod tallies;
