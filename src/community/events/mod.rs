//! Events, their series and seasons, and the roles that their winners get.

pub mod aggregates;
pub mod attempts;
pub mod characters;
pub mod closing;
pub mod drawing;
pub mod earnings;
pub mod editing;
pub mod eligibility;
pub mod export;
pub mod find;
pub mod games;
pub mod judging;
pub mod late_games;
pub mod latest_places;
pub mod milestones;
pub mod placings;
pub mod prizes;
pub mod report;
pub mod rounds;
pub mod season_table;
pub mod seasons;
pub mod series;
pub mod spent_attempts;
