//! `runeboard inspect`: what the bot reads in a morgue or a logfile.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::screen;
use crate::error::Result;
use crate::games::dcss::{self, LoggedGame};
use crate::scoring::Check;
use crate::text::markdown::plain;

#[derive(Serialize)]
struct Finding<'a> {
    file: &'a str,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    Game {
        #[serde(flatten)]
        #[serde(rename = "record")]
        logged: Box<LoggedGame>,
        check: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    Unreadable {
        error: String,
    },
}

impl Content {
    fn game(logged: LoggedGame) -> Self {
        let check = logged.check();
        let reason =
            if let Check::Impossible(reason) = &check { Some(plain(reason)) } else { None };
        Self::Game { logged: Box::new(logged), check: check.into(), reason }
    }

    fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable { error: plain(&cause.to_string()) }
    }
}

pub fn run(files: &[PathBuf]) -> Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    for path in files {
        let (file, mut printed) = (&*path.to_string_lossy(), Ok(()));
        read(path, |content| {
            if matches!(content, Content::Unreadable { .. }) {
                code = ExitCode::FAILURE;
            }
            if printed.is_ok() {
                let json = serde_json::to_string(&Finding { file, content });
                printed = screen::print(&json.expect("a finding has only text keys"));
            }
        });
        printed?;
    }
    Ok(code)
}

fn read(path: &Path, mut each: impl FnMut(Content)) {
    let reading = File::open(path).map_err(Content::unreadable).and_then(|file| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        dcss::read_games(file, &name, |game| {
            each(game.map_or_else(Content::unreadable, Content::game))
        })
        .map_err(Content::unreadable)
    });
    if let Err(unreadable) = reading {
        each(unreadable);
    }
}
