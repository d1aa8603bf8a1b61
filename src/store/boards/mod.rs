//! Boards, and the three tables behind every one. `docs/architecture.md` has a worked example.

mod combinations;
mod entries;
mod presets;
mod sets;
mod slices;
mod standings;
mod tallies;
