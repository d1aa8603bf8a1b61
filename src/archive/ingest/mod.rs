//! Turning a log's lines into rows, whether they were followed or come from a file.

pub mod dictionary;
pub mod lines;
pub mod load;
mod reread;
pub mod writer;
