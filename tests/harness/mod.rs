//! Runs the real binary against the stand-in, which must be the module `crate::standin`.

// The integration tests and the benchmark each use a different part.
#![allow(dead_code)]

mod archive;
mod database;

use std::fs::File;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempDir};
use tokio::process::{Child, Command};

use crate::standin::{Discord, PATIENCE, TOKEN, Tunnel};
pub use database::Database;

/// A stand-in and a database, for any number of processes to use.
pub struct Site {
    pub discord: Discord,
    pub database: Database,
    pub directory: TempDir,
    tunnel: Tunnel,
}

/// A running binary, which is killed when this is dropped.
pub struct Process {
    child: Child,
    log: NamedTempFile,
}

impl Site {
    /// On PostgreSQL when `TEST_DATABASE_URL` is set, and otherwise on SQLite.
    pub async fn new() -> Self {
        match std::env::var("TEST_DATABASE_URL") {
            Ok(server) => Self::on(Database::postgres(&server).await).await,
            Err(_) => Self::on(Database::sqlite()).await,
        }
    }

    pub async fn on(database: Database) -> Self {
        let discord = Discord::start().await;
        let tunnel = discord.tunnel().await;
        Self { discord, database, directory: TempDir::new().unwrap(), tunnel }
    }

    /// A site with the bot already serving.
    pub async fn running() -> (Self, Process) {
        let site = Self::new().await;
        let bot = site.start().await;
        (site, bot)
    }

    /// The binary, with only this site's settings in its environment.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_runeboard"));
        command
            .current_dir(&self.directory)
            .env_clear()
            .env("DISCORD_TOKEN", TOKEN)
            .env("DATABASE_URL", &self.database.url)
            .env("DISCORD_API_PROXY", self.discord.url())
            .env("RUNEBOARD_MORGUE_HOSTS", self.discord.url())
            // Whatever else a test changes, no HTTPS request can leave the machine.
            .env("HTTPS_PROXY", &self.tunnel.url)
            .env("SSL_CERT_FILE", self.tunnel.certificate.path())
            .stdin(Stdio::null())
            .kill_on_drop(true);
        command
    }

    /// The binary as it talks to Discord itself: over TLS, and with no proxy to limit its rate.
    pub fn command_with_limiter(&self) -> Command {
        let mut command = self.command();
        command.env_remove("DISCORD_API_PROXY");
        command
    }

    pub async fn start(&self) -> Process {
        self.start_with(&mut self.command()).await
    }

    /// Returns once the bot has connected and its commands are registered.
    pub async fn start_with(&self, command: &mut Command) -> Process {
        let before = self.discord.world().identifies;
        let mut process = Process::spawn(command);
        let ready = self.discord.until("the bot to start", |world| {
            (world.identifies > before && !world.commands.global.is_empty()).then_some(())
        });
        tokio::select! {
            () = ready => process,
            status = process.child.wait() => panic!("the bot ended with {status:?}"),
        }
    }
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let output = || File::options().append(true).open(&log).unwrap();
        let child = command.stdout(output()).stderr(output()).spawn().unwrap();
        Self { child, log }
    }

    pub fn id(&self) -> u32 {
        self.child.id().expect("a running process")
    }

    /// Standard output and standard error so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.log).unwrap()).into_owned()
    }

    pub async fn logs(&self, text: &str) {
        eventually(&format!("{text:?} in the log"), async || self.log().contains(text)).await;
    }

    /// As `kill -9`.
    pub async fn kill(&mut self) {
        self.child.kill().await.unwrap();
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) {
        let script = format!("kill -TERM {}", self.id());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub async fn stop(&mut self) {
        self.terminate();
        assert!(self.exit().await.success());
    }

    pub async fn exit(&mut self) -> ExitStatus {
        let exit = tokio::time::timeout(PATIENCE, self.child.wait()).await;
        exit.expect("the process is still running").unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log();
            let last: Vec<&str> = log.lines().rev().take(40).collect();
            last.iter().rev().for_each(|line| eprintln!("bot: {line}"));
        }
    }
}

/// Waits for something that can only be polled.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !holds().await {
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}
