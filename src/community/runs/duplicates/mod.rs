//! Every answer to "is this the same run?", a file for each way in which a run can come.

pub mod games;
pub mod imports;
pub mod online;
pub mod submissions;
pub mod teams;
