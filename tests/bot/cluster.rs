//! A PostgreSQL server that one test has to itself, and so may restart.

use std::fs::File;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

pub struct Cluster {
    directory: TempDir,
    port: u16,
}

impl Cluster {
    /// Needs `pg_ctl` on the path.
    pub fn create() -> Self {
        let directory = TempDir::new_in("/tmp").unwrap();
        if directory.path().metadata().unwrap().uid() == 0 {
            chown(&directory, Some(NOBODY), None).unwrap();
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let cluster = Self { directory, port };
        cluster.control(&["initdb", "-o", "-U postgres -A trust -E UTF8 --no-sync"]).unwrap();
        cluster.start();
        cluster
    }

    pub fn url(&self) -> String {
        format!("postgres://postgres@127.0.0.1:{}/postgres", self.port)
    }

    pub fn start(&self) {
        let options = format!("-h 127.0.0.1 -p {} -k '' -c fsync=off", self.port);
        self.control(&["start", "-o", &options]).unwrap();
    }

    /// `fast` is an orderly shutdown, and `immediate` is as good as a crash.
    pub fn stop(&self, mode: &str) {
        self.control(&["stop", "-m", mode]).unwrap();
    }

    /// An error holds the server's log.
    fn control(&self, arguments: &[&str]) -> Result<(), String> {
        let directory = self.directory.path();
        let path = directory.join("log");
        let log = || File::options().create(true).append(true).open(&path).unwrap();
        let status = Command::new("pg_ctl")
            .args(arguments)
            .args(["-D", "data"])
            .current_dir(directory)
            .uid(directory.metadata().unwrap().uid())
            .stdout(log())
            .stderr(log())
            .status()
            .map_err(|cause| format!("can't run pg_ctl: {cause}"))?;
        if status.success() { Ok(()) } else { Err(std::fs::read_to_string(path).unwrap()) }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // It may be down already.
        let _ = self.control(&["stop", "-m", "immediate"]);
    }
}
