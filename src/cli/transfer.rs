//! The verbs that move runs in and out: `import`, `export`, `backup` and `copy`; and `migrate`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::TypedValueParser;
use clap::{Args, value_parser};

use super::screen;
use crate::archive::Archive;
use crate::community::{Community, Import};
use crate::error::{Result, refuse};
use crate::formats::sheet::Given;
use crate::model::{Entrants, Player, ServerId};
use crate::runtime::settings::Settings;
use crate::store::{self, Store};
use crate::text::markdown::plain;
use crate::text::{self, number};
use crate::{commands, games};

#[derive(Args)]
pub struct ImportArguments {
    /// The Discord server's id, or 1 for the console's
    #[arg(long, value_name = "ID", value_parser = value_parser!(i64).range(1..).map(ServerId::new))]
    server: ServerId,
    /// The game that every row is of, if the file doesn't say
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Whose runs a sheet with no player column holds
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// What every row has and no column gives, such as "theme=Occult party=5"
    #[arg(long, value_name = "FIGURES")]
    figures: Option<String>,
    /// Import the good rows even if some are bad
    #[arg(long)]
    skip_bad: bool,
    /// Leave out the names that no member has linked
    #[arg(long)]
    linked_only: bool,
    file: PathBuf,
}

pub async fn import(settings: &Settings, arguments: ImportArguments) -> Result<ExitCode> {
    let ImportArguments { server, game, player, figures, skip_bad, linked_only, file } = arguments;
    let given = Given::read(player.as_deref().map(Player::imported), figures.as_deref())?;
    let path = file.as_path();
    let source = File::open(path).with_context(|| format!("can't open {}", path.display()))?;
    if !source.metadata().is_ok_and(|file| file.is_file()) {
        return refuse("An import is checked before it is stored, so it needs an ordinary file.");
    }
    let store = Store::open_as_guest(&settings.database_url, games::catalogues()).await?;
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let import = Import { source, file_name, actor: None, game, given, skip_bad, linked_only };
    let bar = screen::progress_bar();
    let progress = |done, total| {
        // The file has been checked by now, and that time says nothing about the pace.
        if bar.length().is_none() {
            bar.reset_eta();
        }
        bar.set_length(total);
        bar.set_position(done);
    };
    let community = Community::with_settings(store.clone(), settings)?;
    let report = community
        .import(&community.arrivals.expect(server, community.now()), import, progress)
        .await;
    bar.finish_and_clear();
    store.close().await;

    // A terminal has room for the bad rows that a reply in Discord attaches as a file.
    let mut report = report?;
    let bad = std::mem::take(&mut report.bad);
    let summary = screen::text(&commands::import_reply(&report));
    screen::print(&summary.replace("set skip_bad", "add --skip-bad"))?;
    for (line, cause) in &bad {
        screen::print(&plain(&format!("Line {line}: {cause}")))?;
    }
    if report.bad_rows > bad.len() as i64 {
        screen::print(&format!("…and {} more.", number::show(report.bad_rows - bad.len() as i64)))?;
    }
    Ok(if report.refused { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

pub async fn export(
    settings: &Settings,
    server: ServerId,
    event: Option<String>,
    standings: bool,
    season: Option<String>,
    clans: bool,
) -> Result<()> {
    Store::require_existing(&settings.database_url).await?;
    let community = Community::open_to_read(settings, games::catalogues()).await?;
    let mut output = BufWriter::new(io::stdout());
    let (entrants, row) =
        if clans { (Entrants::Clans, "clan") } else { (Entrants::Players, "player") };
    let (rows, noun) = match (event, season) {
        (_, Some(season)) => {
            (community.export_season(server, &season, entrants, &mut output).await, row)
        }
        (Some(event), _) if standings || clans => {
            (community.export_standings(server, &event, entrants, &mut output).await, row)
        }
        (None, _) if clans => return refuse("`--clans` needs `--event` or `--season`."),
        (event, _) => (community.export(server, event.as_deref(), &mut output).await, "run"),
    };
    community.store.close().await;
    let rows = rows?;
    output.flush().context("can't write the output")?;
    // A mistyped id would otherwise pass for a successful export.
    let _ = writeln!(io::stderr(), "Exported {}.", text::count(rows as i64, noun));
    Ok(())
}

pub async fn backup(url: &str, path: &Path) -> Result<()> {
    store::back_up(url, path).await?;
    Ok(screen::print(&format!("Saved {}.", path.display()))?)
}

pub async fn copy(from: &str, to: &str) -> Result<()> {
    let runs = text::count(store::copy(from, to).await?, "run");
    let next = "To use the copy, point DATABASE_URL at it.";
    Ok(screen::print(&format!("Copied {runs} and everything that goes with them. {next}"))?)
}

pub async fn migrate(settings: &Settings) -> Result<()> {
    Store::open_as_guest(&settings.database_url, games::catalogues()).await?.close().await;
    let archive =
        Archive::new(&settings.archive_url, &settings.columns, settings.following.clone())?;
    // Any question opens an archive, and so migrates it, without making one where there is none.
    let opened = archive.write_columns().await.and(archive.head().await);
    archive.close().await;
    let what = if opened?.is_some() { "and the archive are" } else { "is" };
    Ok(screen::print(&format!("The database {what} up to date."))?)
}
