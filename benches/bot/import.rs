//! `runeboard import`, which also fills the database for every other section.

use std::fs::File;
use std::io::BufWriter;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::process::Command;

use crate::baseline::Inserter;
use crate::harness::Site;
use crate::measure::{Target, compare, memory, note};
use crate::population::{Dice, Game, Population};
use crate::standin::SERVER;
use crate::{Bench, Engine};

pub struct Cost {
    pub seconds: f64,
    pub peak_memory: f64,
}

/// Runs a verb, which must succeed.
pub async fn cost_of(command: &mut Command) -> Cost {
    let started = Instant::now();
    let mut verb = command.stdout(Stdio::piped()).spawn().unwrap();
    let (id, mut peak_memory) = (verb.id().unwrap(), f64::NAN);
    while tokio::time::timeout(Duration::from_millis(20), verb.wait()).await.is_err() {
        peak_memory = memory(id).map_or(peak_memory, |memory| memory.peak);
    }
    let cost = Cost { seconds: started.elapsed().as_secs_f64(), peak_memory };
    let output = verb.wait_with_output().await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    cost
}

pub async fn seed(bench: Bench, population: Population) -> (Site, Cost) {
    seed_site(bench.site().await, population).await
}

pub async fn seed_site(site: Site, population: Population) -> (Site, Cost) {
    let sheet = File::create(site.directory.path().join("runs.csv")).unwrap();
    population.write_sheet(Dice(1), BufWriter::new(sheet)).unwrap();
    let cost =
        cost_of(site.command().args(["import", "--server", &SERVER.to_string(), "runs.csv"])).await;
    assert_eq!(site.database.number("SELECT COUNT(*) FROM runs").await, population.runs as i64);
    if !site.database.is_sqlite() {
        // Autovacuum would do this within a minute, in the middle of a measurement.
        site.database.execute("VACUUM ANALYZE").await;
    }
    (site, cost)
}

pub async fn rates(bench: Bench) {
    for game in [Game::Rogue, Game::Dcss] {
        let population = Population::new(bench, game, 100_000);
        let (site, cost) = seed(bench, population).await;
        let empty = bench.site().await;
        let migrated = empty.command().args(["console", "/help"]).output().await.unwrap();
        assert!(migrated.status.success());
        let bare = Inserter::new(&empty, &site, population).await.batched().await;
        let rate = population.runs as f64 / cost.seconds;
        let rows = format!("{} {} rows", population.runs, game.key());
        note(&format!("bare batched inserts of {rows}"), bare, "rows/s");
        let what = format!("import of {rows}");
        compare(&what, (rate, "rows/s"), rate / bare, "that rate", least_rate(bench.engine, game));
    }
}

/// As a share of the rate of bare inserts.
fn least_rate(engine: Engine, game: Game) -> Target {
    let reached = match (engine, game) {
        (_, Game::Dcss) => 0.13,
        (Engine::Sqlite, _) => 0.15,
        (Engine::Postgres, _) => 0.17,
    };
    Target::two_thirds_of(reached)
}
