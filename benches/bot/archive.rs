//! The whole archive: one load of games, look-ups in them, and one load of milestones.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tokio::process::Command;

use crate::harness::Site;
use crate::history::{self, Lines, PIECES, RELEASES};
use crate::import::{Cost, cost_of};
use crate::measure::{MEMORY, Target, compare, judge, note};
use crate::{Bench, lookups};

const COLUMNS: &str = "columns";

pub async fn figures(bench: Bench) {
    let site = bench.site().await;
    let [games, milestones] =
        [16_000_000, 10_000_000].map(|count| count / bench.shrink / PIECES * PIECES);

    report("games", games, &load(&site, history::games, games).await);
    let (database, columns) = (database_size(&site).await, size(&column_files(&site)));
    judge(
        "  disk for each game",
        (database + columns) / games as f64,
        "bytes",
        Target::AtMost(300.0),
    );
    note("  of which in column files", columns / games as f64, "bytes");
    check_count(&site, "games", games).await;

    lookups::figures(&site).await;

    let of_the_games = |release, count: u64| -> Lines {
        Box::new(history::milestones(release, games / PIECES).take(count as usize))
    };
    report("milestones", milestones, &load(&site, of_the_games, milestones).await);
    let added = database_size(&site).await + size(&files_in(&folder(&site))) - database - columns;
    note("  disk for each milestone", added / milestones as f64, "bytes");
    check_count(&site, "milestones", milestones).await;

    lookups::computed_and_joined(&site).await;
}

/// The binary, with its column files in the same place on both engines.
pub fn command(site: &Site) -> Command {
    let mut command = site.command();
    command.env("RUNEBOARD_COLUMNS", folder(site));
    command
}

/// Runs `archive add` once for each release, and returns the costs. `lines` takes a release and its
/// share of the total. Only two pieces are on disk at once, and writing them isn't timed.
pub async fn load(site: &Site, lines: impl Fn(u64, u64) -> Lines + Sync, total: u64) -> Vec<Cost> {
    let pieces = tempfile::tempdir_in(&site.directory).unwrap();
    let path = |release| pieces.path().join(format!("0.{release}"));
    let write = |release| {
        let mut file = BufWriter::with_capacity(1 << 20, File::create(path(release)).unwrap());
        lines(release, total / PIECES).for_each(|line| file.write_all(line.as_bytes()).unwrap());
        file.flush().unwrap();
    };
    let mut costs = Vec::new();
    for first in RELEASES.step_by(2) {
        std::thread::scope(|scope| {
            scope.spawn(|| write(first));
            write(first + 1);
        });
        for release in [first, first + 1] {
            let add = ["archive", "add", "--source", history::source(release)];
            costs.push(cost_of(command(site).args(add).arg(path(release))).await);
            std::fs::remove_file(path(release)).unwrap();
        }
        let loaded = total / PIECES * costs.len() as u64;
        note(&format!("archive add of the first {loaded} lines"), seconds(&costs), "s");
    }
    costs
}

fn seconds(costs: &[Cost]) -> f64 {
    costs.iter().map(|cost| cost.seconds).sum()
}

fn report(what: &str, count: u64, costs: &[Cost]) {
    let (whole, quarter) = (seconds(costs), seconds(&costs[..costs.len() / 4]));
    let what = format!("archive add of {count} {what}");
    compare(&what, (whole, "s"), whole / quarter, "the first quarter", Target::AtMost(6.0));
    note("  its rate", count as f64 / whole, "lines/s");
    let peak = costs.iter().map(|cost| cost.peak_memory).fold(f64::NAN, f64::max);
    judge("  its peak memory", peak, "MB", MEMORY);
}

async fn check_count(site: &Site, table: &str, expected: u64) {
    let stored = site.archive().number(&format!("SELECT COUNT(*) FROM {table}")).await;
    judge("  lost or doubled", expected.abs_diff(stored as u64) as f64, "", Target::AtMost(0.0));
}

fn folder(site: &Site) -> PathBuf {
    site.directory.path().join(COLUMNS)
}

/// Those that hold games.
pub fn column_files(site: &Site) -> Vec<PathBuf> {
    let mut files = files_named(&folder(site), "games-");
    files.retain(|path| path.extension().is_some_and(|extension| extension == "parquet"));
    files
}

/// None on PostgreSQL, whose files are its own.
pub fn database_files(site: &Site) -> Vec<PathBuf> {
    match site.database.url.strip_prefix("sqlite://") {
        Some(path) => files_named(Path::new(path).parent().unwrap(), "archive.db"),
        None => Vec::new(),
    }
}

fn files_named(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with(prefix));
    files
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

/// In bytes, as is the next.
fn size(files: &[PathBuf]) -> f64 {
    files.iter().map(|path| path.metadata().unwrap().len() as f64).sum()
}

async fn database_size(site: &Site) -> f64 {
    if site.database.is_sqlite() {
        return size(&database_files(site));
    }
    let bytes = "SELECT CAST(SUM(pg_total_relation_size(oid)) AS BIGINT) FROM pg_class
        WHERE relnamespace = CAST('archive' AS regnamespace) AND relkind = 'r'";
    site.archive().number(bytes).await as f64
}
