//! Runs a verb to its end, and checks what it printed.

use std::path::PathBuf;
use std::process::Stdio;

use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use crate::harness::Site;

pub const ROGUE: &str = "rogue levels:5 items:20 enemies:50 minutes:120 difficulty:3";

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub async fn of(command: &mut Command, input: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
        let output = child.wait_with_output().await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn fails(self) -> Self {
        assert_eq!(self.code, Some(1), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, expected: &str) -> Self {
        assert!(self.out.contains(expected), "{expected:?} is not in:\n{}", self.out);
        self
    }

    #[track_caller]
    pub fn complains(self, expected: &str) -> Self {
        assert!(self.err.contains(expected), "{expected:?} is not in:\n{}", self.err);
        self.fails()
    }
}

pub fn morgue(name: &str) -> String {
    format!("{}/tests/fixtures/morgues/{name}", env!("CARGO_MANIFEST_DIR"))
}

impl Site {
    pub async fn verb(&self, arguments: &[&str]) -> Ran {
        Ran::of(self.command().args(arguments), "").await
    }

    pub async fn console(&self, lines: &[&str]) -> Ran {
        Ran::of(self.command().arg("console").args(lines), "").await
    }

    /// A path in the folder where verbs run.
    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub async fn runs(&self) -> i64 {
        self.database.number("SELECT COUNT(*) FROM runs").await
    }
}
