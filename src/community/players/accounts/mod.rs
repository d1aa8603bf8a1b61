//! Members' accounts on the public game servers, and the runs that they bring.

pub mod collecting;
pub mod confirming;
pub mod feed;
pub mod linking;
pub mod proof;
pub mod unlinking;
pub mod vouching;
