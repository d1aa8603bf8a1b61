//! A game that a server defines.

use std::time::Instant;

use crate::harness::Site;
use crate::measure::{everyday, median, note, time};
use crate::population::{Dice, Game, Population};
use crate::{Bench, import};

const SAMPLES: usize = 51;
const SAMPLES_OF_A_SEARCH: usize = 3;
const CREATE: &str = "/game create name:Delve figures:levels, items, enemies, minutes, difficulty \
    formula:100 * levels + 50 * items + 20 * enemies - 0.1 * minutes + 100 * difficulty";
const BOARD: &str = "/leaderboard custom game:delve";

pub async fn figures(bench: Bench) {
    let (population, site) = (Population::new(bench, Game::Own, 100_000), bench.site().await);
    let mut bot = site.start().await;
    site.discord.member("Moderator").manager().run(CREATE).await.says("Delve is ready");
    bot.stop().await;
    let (site, _) = import::seed_site(site, population).await;
    let _bot = site.start().await;

    let (mut dice, mut helps, mut boards, mut submits) = (Dice(2), vec![], vec![], vec![]);
    // Taking turns spreads the machine's noise over a figure and its baseline alike.
    for _ in 0..SAMPLES {
        let member = population.member(&site, &mut dice);
        helps.push(time(&member, "/help").await);
        boards.push(time(&member, BOARD).await);
        submits.push(time(&member, &Game::Own.submission(&mut dice)).await);
    }
    let help = median(helps);
    everyday(&format!("/leaderboard custom, at {} runs", population.runs), median(boards), help);
    everyday("/submit custom", median(submits), help);
    heavy_work(&site, population).await;
}

async fn heavy_work(site: &Site, population: Population) {
    let (line, mut dice, mut times) = (format!("{BOARD} by:items"), Dice(3), Vec::new());
    for _ in 0..SAMPLES_OF_A_SEARCH {
        times.push(time(&population.member(site, &mut dice), &line).await);
    }
    note("/leaderboard custom by a figure, which reads every run", median(times), "ms");

    let (moderator, started) = (site.discord.member("Moderator").manager(), Instant::now());
    moderator.run("/game edit name:delve formula:levels * items").await.says("Delve is changed");
    note("/game edit, until it answers", started.elapsed().as_secs_f64(), "s");
    while site.database.number("SELECT COUNT(*) FROM tasks").await > 0 {
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
    }
    note("  until every run is rescored", started.elapsed().as_secs_f64(), "s");
}
