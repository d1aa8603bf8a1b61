//! Finding a run by its number.

use crate::error::{Result, refuse};
use crate::model::{Run, RunNumber};
use crate::store::Db;

pub async fn find_run(db: &mut Db, number: RunNumber) -> Result<Run> {
    match db.run(number).await? {
        Some(run) => Ok(run),
        None => {
            refuse(format!("This server has no Run {number}. `/profile` lists a player's runs."))
        }
    }
}
