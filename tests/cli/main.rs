//! The command-line verbs, through the real binary.

mod archive;
mod console;
mod dcss;
mod every_table;
mod examples;
mod floors;
mod forget;
mod format_1;
mod format_2;
mod format_3;
#[path = "../gameserver/mod.rs"]
mod gameserver;
#[path = "../harness/mod.rs"]
mod harness;
mod inspect;
mod lookup;
mod pinned;
mod rescoring;
mod shell;
#[path = "../standin/mod.rs"]
mod standin;
mod templates;
mod transfer;
mod upgrading;
mod workbooks;
