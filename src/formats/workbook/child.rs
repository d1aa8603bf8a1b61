//! The child process that opens a workbook, and its limits on memory and time.
//!
//! It is this same program. The two share a folder, which holds the workbook, a tab's CSV, and
//! the child's answer.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::convert::convert;
use crate::error::{Result, refuse};
use crate::formats::packed::damaged;
use crate::text::lines::ReadError;

pub const VERB: &str = "read-workbook";
pub const MAX_TIME: Duration = Duration::from_secs(20);
const MAX_MEMORY: u64 = 90_000_000;
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);
const ANSWER: &str = "answer.json";
/// The exit code of a Rust program that panics.
const PANICKED: i32 = 101;

/// Children take turns, so that the limit on memory holds for all of them together.
static TURN: Mutex<()> = Mutex::new(());

#[derive(Serialize, Deserialize)]
enum Answer {
    Tabs(Vec<String>),
    Refused(String),
    Failed(String),
}

pub fn workbook_in(folder: &Path) -> PathBuf {
    folder.join("workbook")
}

pub fn csv_in(folder: &Path, tab: usize) -> PathBuf {
    folder.join(format!("{tab}.csv"))
}

pub fn convert_in(folder: &Path, tab: usize) -> Result<Vec<String>, ReadError> {
    convert(File::open(workbook_in(folder))?, tab, File::create(csv_in(folder, tab))?)
}

/// Has a child do [`convert_in`], and takes the time that it used from `time_left`.
pub fn convert_within_limits(
    folder: &Path,
    tab: usize,
    time_left: &mut Duration,
) -> Result<Vec<String>, ReadError> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut command = Command::new(program()?);
    command.arg(VERB).arg(folder).arg(tab.to_string()).env("RUST_BACKTRACE", "0");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut child, started) = (command.spawn()?, Instant::now());
    while child.try_wait()?.is_none() && started.elapsed() < *time_left {
        thread::sleep(BETWEEN_LOOKS);
    }
    child.kill()?;
    let status = child.wait()?;
    *time_left = time_left.saturating_sub(started.elapsed());
    if !status.success() {
        let need = match status.code() {
            Some(PANICKED) => return Err(damaged("its contents make no sense").into()),
            _ if time_left.is_zero() => format!("{} seconds", MAX_TIME.as_secs()),
            _ => format!("{} MB of memory", MAX_MEMORY / 1_000_000),
        };
        return refuse(format!("That workbook needs over {need} to read. Save it as CSV."));
    }
    match serde_json::from_slice(&fs::read(folder.join(ANSWER))?).map_err(io::Error::from)? {
        Answer::Tabs(names) => Ok(names),
        Answer::Refused(cause) => refuse(cause),
        Answer::Failed(cause) => Err(io::Error::other(cause).into()),
    }
}

fn program() -> io::Result<PathBuf> {
    // This path still works after an upgrade has replaced the program's file.
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { env::current_exe() }
}

pub fn run_as_child(folder: &Path, tab: usize) -> Result<ExitCode> {
    limit_this_process();
    let answer = match convert_in(folder, tab) {
        Ok(names) => Answer::Tabs(names),
        Err(ReadError::Refused(cause)) => Answer::Refused(cause.to_string()),
        Err(ReadError::Io(cause)) => Answer::Failed(cause.to_string()),
    };
    let answer = serde_json::to_vec(&answer).context("can't spell the answer")?;
    fs::write(folder.join(ANSWER), answer).context("can't write the answer")?;
    Ok(ExitCode::SUCCESS)
}

/// Linux refuses memory past the limit. macOS and Windows don't, so a thread also watches it, and
/// that thread ends a child whose parent has gone.
fn limit_this_process() {
    let started = Instant::now();
    thread::spawn(move || {
        let memory = || memory_stats::memory_stats().map_or(0, |used| used.physical_mem as u64);
        while memory() <= MAX_MEMORY && started.elapsed() <= MAX_TIME {
            thread::sleep(BETWEEN_LOOKS);
        }
        process::exit(1);
    });
    #[cfg(unix)]
    for (resource, limit) in [(rlimit::Resource::CORE, 0), (rlimit::Resource::DATA, MAX_MEMORY)] {
        // This fails where the limit is lower already, or where the system has no such limit.
        let _ = resource.set(limit, limit);
    }
}
