//! Loads a logfile that is already on this machine.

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

/// Three batches are in memory at once, each larger than its text.
const BATCH_BYTES: u64 = 2_000_000;
/// The more rows a commit has, the fewer times each page of an index is written.
const BATCHES_IN_A_COMMIT: usize = 100;
const BATCHES_BESIDE_A_FOLLOWER: usize = 4;
/// SQLite's waiters poll, at worst every 100 ms.
const ROOM_FOR_A_FOLLOWER: Duration = Duration::from_millis(110);

impl Archive {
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
        let read_line = move |line: &str| ArchivedGame::read(&source, &name, line);
        let reading = tokio::task::spawn_blocking(move || read(bytes, read_line, &sender));
        let mut total = LineCounts::default();
        while !(batches.is_closed() && batches.is_empty()) {
            let mut writer = Writer::begin(&self.database).await?;
            for _ in 0..batches_in_a_commit {
                let Some((batch, bookmark)) = batches.recv().await else { break };
                let counts = writer.add_games(batch).await?;
                total += counts;
                file.advance(bookmark, counts);
            }
            // A file that is no logfile mustn't make a source appear.
            if total.added + total.repeated > 0 {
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

/// Whatever came before a failure is still sent.
fn read(
    bytes: impl Read,
    read_line: impl Fn(&str) -> Reading<ArchivedGame>,
    batches: &Sender<(Batch<ArchivedGame>, Bookmark)>,
) -> io::Result<()> {
    let mut bytes = BufReader::new(bytes);
    let mut text: Box<dyn Read> = match infer::archive::is_gz(bytes.fill_buf()?) {
        true => Box::new(MultiGzDecoder::new(bytes)),
        false => Box::new(bytes),
    };
    let mut cutter = Cutter::default();
    loop {
        let count = text.by_ref().take(BATCH_BYTES).read_to_end(&mut cutter.uncut);
        let is_last = matches!(count, Ok(count) if (count as u64) < BATCH_BYTES);
        // Nobody is still writing this file's last line.
        let whole = if is_last { cutter.cut_all() } else { cutter.cut() };
        let batch = lines::read(&whole, &read_line);
        drop(whole);
        if batches.blocking_send((batch, cutter.bookmark())).is_err() || is_last {
            return Ok(());
        }
        count?;
    }
}
