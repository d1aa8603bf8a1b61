//! Loads a file of games or milestones that is already on this machine.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use flate2::bufread::MultiGzDecoder;
use tokio::sync::mpsc::{self, Sender};

use super::lines::{self, Batch, Bookmark, Cutter, Reading};
use super::writer::{LineCounts, Writer};
use crate::archive::Archive;
use crate::archive::files::File;
use crate::archive::game::ArchivedGame;
use crate::archive::milestone::ArchivedMilestone;
use crate::db::columns::Flag;
use crate::games::dcss::Mode;

/// Three batches are in memory at once, each larger than its text.
const BATCH_BYTES: u64 = 2_000_000;
/// The more rows a commit has, the fewer times each page of an index is written.
const BATCHES_IN_A_COMMIT: usize = 100;
const BATCHES_BESIDE_A_FOLLOWER: usize = 4;
/// SQLite's waiters poll, at worst every 100 ms.
const ROOM_FOR_A_FOLLOWER: Duration = Duration::from_millis(110);
/// A bot has other uses for this much memory, but `archive add` has none.
const SQLITE_LOADING: &str = "PRAGMA cache_size = -40000";

/// What some lines of a file held.
struct Piece {
    games: Batch<ArchivedGame>,
    milestones: Batch<ArchivedMilestone>,
    reaches: Bookmark,
}

impl Archive {
    pub async fn prepare_to_load(&self) -> Result<()> {
        if self.database.is_sqlite() {
            sqlx::query(SQLITE_LOADING).execute(&self.database.open().await?.writers).await?;
        }
        Ok(())
    }

    /// Takes plain or gzipped bytes. After an interruption, the same call adds what is missing.
    pub async fn load(
        &self,
        source: &str,
        path: &Path,
        bytes: impl Read + Send + 'static,
    ) -> Result<LineCounts> {
        let is_beside_a_follower = self.database.lock_for_following().await?.is_none();
        let batches_in_a_commit =
            if is_beside_a_follower { BATCHES_BESIDE_A_FOLLOWER } else { BATCHES_IN_A_COMMIT };
        let address = std::path::absolute(path)?.to_string_lossy().into_owned();
        let unread = File { source: source.into(), address, ..File::default() };
        let mut file = File { bad_lines: 0, ..self.file(unread).await? };
        let ((sender, mut batches), source) = (mpsc::channel(1), source.to_owned());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let reading = tokio::task::spawn_blocking(move || read(bytes, &source, &name, &sender));
        let (mut total, mut has_games) = (LineCounts::default(), false);
        while !(batches.is_closed() && batches.is_empty()) {
            self.require_room().await?;
            let mut writer = Writer::begin(&self.database).await?;
            for _ in 0..batches_in_a_commit {
                let Some(piece) = batches.recv().await else { break };
                has_games |= !piece.games.kept.is_empty();
                let mut counts = writer.add_games(piece.games).await?;
                counts += writer.add_milestones(piece.milestones).await?;
                total += counts;
                file.advance(piece.reaches, counts);
            }
            // A file that is no logfile mustn't make a source appear.
            if total.added + total.milestones + total.repeated > 0 {
                file.holds_milestones = Flag(!has_games);
                writer.save_file(&file).await?;
            }
            writer.commit().await?;
            if is_beside_a_follower {
                tokio::time::sleep(ROOM_FOR_A_FOLLOWER).await;
            }
        }
        reading.await??;
        Ok(total)
    }
}

pub(super) fn unzipped<'a>(bytes: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut bytes = BufReader::new(bytes);
    Ok(match infer::archive::is_gz(bytes.fill_buf()?) {
        true => Box::new(MultiGzDecoder::new(bytes)),
        false => Box::new(bytes),
    })
}

/// Whatever came before a failure is still sent.
fn read(bytes: impl Read, source: &str, file_name: &str, pieces: &Sender<Piece>) -> io::Result<()> {
    let mut text = unzipped(bytes)?;
    let mut cutter = Cutter::default();
    loop {
        let count = text.by_ref().take(BATCH_BYTES).read_to_end(&mut cutter.uncut);
        let is_last = matches!(count, Ok(count) if (count as u64) < BATCH_BYTES);
        // Nobody is still writing this file's last line.
        let whole = if is_last { cutter.cut_all() } else { cutter.cut() };
        let piece = Piece::read(&whole, source, file_name, cutter.bookmark());
        drop(whole);
        if pieces.blocking_send(piece).is_err() || is_last {
            return Ok(());
        }
        count?;
    }
}

impl Piece {
    fn read(bytes: &[u8], source: &str, file_name: &str, reaches: Bookmark) -> Self {
        let (mut games, mut milestones) = (Batch::default(), Batch::default());
        let mode = Mode::of_logfile(file_name);
        lines::each(bytes, |line| match line {
            None => games.add(Reading::Bad),
            Some(line) if !ArchivedMilestone::resembles(line) => {
                games.add(ArchivedGame::read(source, file_name, line));
            }
            Some(line) if matches!(mode, Mode::Normal | Mode::Seeded) => {
                milestones.add(ArchivedMilestone::read(source, mode == Mode::Seeded, line));
            }
            Some(_) => milestones.add(Reading::Unwanted),
        });
        Self { games, milestones, reaches }
    }
}
