//! A game that a server defines, beside Rogue N with the same runs.

use std::time::Instant;

use crate::harness::Site;
use crate::measure::{Target, compare, median, note, time};
use crate::population::{Dice, Game, Population};
use crate::{Bench, import};

const SAMPLES: usize = 501;
const SAMPLES_OF_A_SEARCH: usize = 11;
const CREATE: &str = "/game create name:Delve figures:levels, items, enemies, minutes, difficulty \
    formula:100 * levels + 50 * items + 20 * enemies - 0.1 * minutes + 100 * difficulty";
const BOARDS: [&str; 2] = ["/leaderboard rogue", "/leaderboard custom game:delve"];

pub async fn beside_rogue(bench: Bench) {
    let both = [Game::Rogue, Game::Own].map(|game| Population::new(bench, game, 100_000));
    let mut sites = Vec::new();
    for population in both {
        let site = bench.site().await;
        let mut bot = site.start().await;
        site.discord.member("Moderator").manager().run(CREATE).await.says("Delve is ready");
        bot.stop().await;
        sites.push(import::seed_site(site, population).await.0);
    }
    let _bots = (sites[0].start().await, sites[1].start().await);

    let mut dice = [Dice(2), Dice(2)];
    let (mut boards, mut submits) = ([vec![], vec![]], [vec![], vec![]]);
    // Taking turns spreads the machine's noise over a figure and its baseline alike.
    for _ in 0..SAMPLES.min(both[0].runs as usize) {
        for side in 0..2 {
            let (member, dice) =
                (both[side].member(&sites[side], &mut dice[side]), &mut dice[side]);
            boards[side].push(time(&member, BOARDS[side]).await);
            submits[side].push(time(&member, &both[side].game.submission(dice)).await);
        }
    }
    for (command, times) in [("/leaderboard", boards), ("/submit", submits)] {
        let [rogue, own] = times.map(median);
        note(&format!("{command} rogue, at {} runs", both[0].runs), rogue, "ms");
        compare(
            &format!("{command} custom"),
            (own, "ms"),
            own / rogue,
            "that",
            Target::AtMost(1.25),
        );
    }
    heavy_work(&sites[1], both[1]).await;
}

async fn heavy_work(site: &Site, population: Population) {
    let (line, mut dice, mut times) = (format!("{} by:items", BOARDS[1]), Dice(3), Vec::new());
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
