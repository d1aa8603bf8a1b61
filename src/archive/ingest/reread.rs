//! Reads again the files that were added by hand before the archive kept a game's details.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Result;
use tokio::task::spawn_blocking;

use super::lines::{Bookmark, Cutter, TAIL};
use super::load::unzipped;
use crate::archive::Archive;
use crate::archive::files::File;

impl Archive {
    /// A file that isn't on this machine stays listed, since another process may have it.
    pub async fn reread_added_files(&self) -> Result<()> {
        let Some(database) = self.database.existing().await? else { return Ok(()) };
        let listed = sqlx::query_as::<_, File>(
            "SELECT files.* FROM files JOIN files_to_reread USING (source, address)",
        );
        for file in listed.fetch_all(&database.readers).await? {
            let (path, bookmark) = (Path::new(&file.address).to_owned(), file.bookmark());
            if !path.is_file() {
                continue;
            }
            // The path may since have been used for another source's log.
            let is_the_same = spawn_blocking(move || {
                bookmark
                    .is_some_and(|it| bookmark_in(&path, it.position).is_ok_and(|now| now == it))
            });
            if is_the_same.await? {
                tracing::info!(path = file.address, "reading a logfile again, for its details");
                let bytes = fs::File::open(&file.address)?;
                self.load(&file.source, file.address.as_ref(), bytes).await?;
            }
            let done =
                sqlx::query("DELETE FROM files_to_reread WHERE source = $1 AND address = $2");
            done.bind(&file.source).bind(&file.address).execute(&database.writers).await?;
        }
        Ok(())
    }
}

fn bookmark_in(path: &Path, position: u64) -> io::Result<Bookmark> {
    let (mut text, mut tail) = (unzipped(fs::File::open(path)?)?, Vec::new());
    let skipped = position.saturating_sub(TAIL as u64);
    io::copy(&mut text.by_ref().take(skipped), &mut io::sink())?;
    text.take(position - skipped).read_to_end(&mut tail)?;
    Ok(Cutter::after(tail, position).bookmark())
}
