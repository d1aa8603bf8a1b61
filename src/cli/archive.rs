//! `runeboard archive`: loading logs, seeing how fresh they are, exporting them, and forgetting a name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Subcommand;

use super::screen;
use crate::archive::{Archive, File};
use crate::runtime::settings::Settings;
use crate::runtime::sources::source_name;
use crate::text::{self, date, number};
use crate::time::Moment;

#[derive(Subcommand)]
pub enum Verb {
    /// Load DCSS logfiles and milestone files, plain or gzipped, with no network
    Add {
        /// The server that they come from, such as cao
        #[arg(long, value_name = "NAME", value_parser = source_name)]
        source: String,
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Show each file's offset, games, bad lines and last success
    Status,
    /// Write the games and milestones as Parquet files, for DuckDB, pandas or Spark
    Export { folder: PathBuf },
    /// Delete a player's games and milestones on every source, and take no more of them
    Forget { name: String },
}

pub async fn run(settings: &Settings, verb: Verb) -> Result<()> {
    let only_reads = matches!(verb, Verb::Status | Verb::Export { .. });
    let open = if only_reads { Archive::to_read } else { Archive::new };
    let archive = open(&settings.archive_url, &settings.columns, settings.following.clone())?;
    let outcome = match verb {
        Verb::Add { source, files } => add(&archive, &source, &files).await,
        Verb::Status => status(&archive).await,
        Verb::Export { folder } => export(&archive, &folder).await,
        Verb::Forget { name } => forget(&archive, &name).await,
    };
    archive.close().await;
    outcome
}

async fn add(archive: &Archive, source: &str, paths: &[PathBuf]) -> Result<()> {
    archive.prepare_to_load().await?;
    let adding = async {
        for path in paths {
            let added = add_one(archive, source, path).await;
            added.with_context(|| format!("can't add {}", path.display()))?;
        }
        anyhow::Ok(())
    };
    let added = adding.await;
    added.and(archive.write_columns().await)
}

async fn add_one(archive: &Archive, source: &str, path: &Path) -> Result<()> {
    let (file, bar) = (std::fs::File::open(path)?, screen::progress_bar());
    bar.set_length(file.metadata()?.len());
    let counts = archive.load(source, path, bar.wrap_read(file)).await;
    bar.finish_and_clear();
    let counts = counts?;
    let sound = counts.added + counts.milestones + counts.repeated + counts.left_out;
    ensure!(sound > 0, "it holds no finished DCSS game, and no milestone");
    let games = text::count(counts.added as i64, "game");
    let added = match (counts.added, text::count(counts.milestones as i64, "milestone")) {
        _ if counts.milestones == 0 => games,
        (0, milestones) => milestones,
        (_, milestones) => format!("{games} and {milestones}"),
    };
    screen::print(&format!(
        "{}: {added} added, {} already there, {} left out, {}.",
        path.display(),
        number::show(counts.repeated),
        number::show(counts.left_out),
        text::count(counts.bad as i64, "bad line"),
    ))
}

async fn status(archive: &Archive) -> Result<()> {
    // A full disk is the one trouble that a follower can't store.
    if let Some(lack) = archive.lack_of_room().await? {
        screen::print(&lack)?;
    } else if archive.is_disk_full().await {
        screen::print("The archive's disk is full. Nothing more is read until it has room.")?;
    }
    let (sources, files) = (archive.freshness().await?, archive.files().await?);
    if sources.is_empty() {
        return screen::print("The archive is empty. Set RUNEBOARD_FOLLOW, or use `archive add`.");
    }
    for source in sources {
        let followed = match (source.is_followed, source.is_retired) {
            (true, _) => "followed",
            (false, true) => "retired",
            (false, false) => "not followed",
        };
        screen::print(&format!(
            "{}: {followed}, {}",
            source.source,
            last_read(source.succeeded_at)
        ))?;
        for file in files.iter().filter(|file| file.source == source.source && !file.is_absent()) {
            screen::print(&format!("  {}\n    {}", file.address, describe(file)))?;
        }
    }
    screen::print(&format!("{} in all.", text::count(archive.count_games().await?, "game")))
}

fn describe(file: &File) -> String {
    let offset = file.position.map(|position| match file.size {
        Some(size) if size > position => {
            let percent = i128::from(position) * 100 / i128::from(size);
            format!("offset {} of {} ({percent}%)", number::show(position), number::show(size))
        }
        _ => format!("offset {}", number::show(position)),
    });
    let parts = [
        offset,
        (!file.holds_milestones.0).then(|| text::count(file.games, "game")),
        Some(text::count(file.bad_lines, "bad line")),
        Some(last_read(file.succeeded_at)),
        file.trouble.as_ref().map(|trouble| format!("but {trouble}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn last_read(succeeded_at: Option<Moment>) -> String {
    succeeded_at.map_or("never read".to_owned(), |at| format!("last read {}", date::spell(at)))
}

async fn export(archive: &Archive, folder: &Path) -> Result<()> {
    let (games, milestones) = archive.export(folder).await?;
    let written = games_and_milestones(games as i64, milestones as i64);
    screen::print(&format!("Wrote {written} to {}.", folder.display()))
}

async fn forget(archive: &Archive, name: &str) -> Result<()> {
    ensure!(!text::fold(name).is_empty(), "give the name to forget");
    let (games, milestones) = archive.forget(name).await?;
    let deleted = games_and_milestones(games as i64, milestones as i64);
    screen::print(&format!("Deleted {deleted} of {name}. No more will be stored."))
}

fn games_and_milestones(games: i64, milestones: i64) -> String {
    match (text::count(games, "game"), milestones) {
        (games, 0) => games,
        (games, _) => format!("{games} and {}", text::count(milestones, "milestone")),
    }
}
