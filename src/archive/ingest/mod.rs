//! Turning a log's lines into rows, whether they were followed or come from a file.

pub mod counts;
pub mod dictionary;
pub mod indexes;
pub mod lines;
pub mod load;
pub mod writer;
