//! DCSS itself, played in a pseudo-terminal by the Lua in `player.rc`.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};
use tokio::time::timeout;

use crate::standin::PATIENCE;

const ESCAPE: u8 = 0x1b;
/// A screen that is still for this long may be waiting for a key. If it isn't, a key does no harm.
const STILL: Duration = Duration::from_millis(100);

pub struct Crawl {
    home: TempDir,
}

/// What the game itself wrote about a finished game.
pub struct Morgue {
    pub file_name: String,
    pub text: String,
    pub score: i64,
}

impl Crawl {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("player.rc"), include_str!("player.rc")).unwrap();
        Self { home }
    }

    /// Has the logfiles in `.crawl/saves`, and the morgues in `.crawl/morgue`.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Plays one game to its end. `Quitter` quits, and any other name dies. Needs `crawl` and
    /// `script` on the path.
    pub async fn play(&self, name: &str, seed: Option<u64>) -> Morgue {
        let seed = seed.map(|seed| format!("-seed {seed}")).unwrap_or_default();
        let line = format!("stty rows 24 cols 80; exec crawl -name {name} -rc player.rc {seed}");
        let mut game = Command::new("script")
            .args(["--quiet", "--return", "--command", &line, "/dev/null"])
            .current_dir(self.home())
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.home())
            .envs([("TERM", "xterm"), ("LANG", "C.UTF-8"), ("TZ", "UTC"), ("ESCDELAY", "0")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .expect("`script` on the path");

        let mut screen = Vec::new();
        let ended = timeout(PATIENCE, close_prompts(&mut game, &mut screen)).await;
        let last = String::from_utf8_lossy(&screen[screen.len().saturating_sub(2_000)..]);
        assert!(ended.is_ok(), "the game is stuck at {last:?}");
        assert!(game.wait().await.unwrap().success(), "the game failed with {last:?}");
        self.morgue_of(name)
    }

    fn morgue_of(&self, name: &str) -> Morgue {
        let folder = self.home().join(".crawl/morgue");
        let file_name = fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .find(|file| file.starts_with(&format!("morgue-{name}-")) && file.ends_with(".txt"))
            .expect("a morgue");
        let text = fs::read_to_string(folder.join(&file_name)).unwrap();
        // The summary begins like "32 Victim the Skirmisher".
        let (before, _) = text.split_once(&format!(" {name} the ")).expect("a summary");
        let score = before.split_whitespace().next_back().unwrap().parse().unwrap();
        Morgue { file_name, text, score }
    }
}

/// Escapes from shops, questions and the last screens, where Lua isn't asked, until the game ends.
async fn close_prompts(game: &mut Child, screen: &mut Vec<u8>) {
    let (keys, output) = (game.stdin.as_mut().unwrap(), game.stdout.as_mut().unwrap());
    loop {
        match timeout(STILL, output.read_buf(screen)).await.map(Result::unwrap) {
            Ok(0) => return,
            Ok(_) => {}
            // A key that comes while the game is loading would take it to its menu.
            Err(_) if !String::from_utf8_lossy(screen).contains("Health:") => {}
            // This fails if the game has just ended.
            Err(_) => drop(keys.write_all(&[ESCAPE]).await),
        }
    }
}
