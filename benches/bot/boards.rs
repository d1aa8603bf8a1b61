//! The median time of single commands, each asked by a different player.

use jiff::{SignedDuration, Timestamp};

use crate::baseline::{self, Inserter};
use crate::measure::{Target, compare, judge, median, note, time};
use crate::population::{Dice, Game, Population};
use crate::standin::CHANNEL;
use crate::{Bench, import};

const SAMPLES: usize = 501;
const SAMPLES_AT_A_MILLION: usize = 51;

pub async fn everyday(bench: Bench) {
    for (game, lines) in [
        (Game::Rogue, &["/leaderboard rogue", "/whatif rogue levels:40"][..]),
        (Game::Dcss, &["/leaderboard dcss"]),
    ] {
        let population = Population::new(bench, game, 100_000);
        let (site, _) = import::seed(bench, population).await;
        let _bot = site.start().await;
        let mut inserter = Inserter::new(&site, &site, population).await;
        let mut dice = Dice(2);
        let (mut helps, mut inserts, mut submits) = (Vec::new(), Vec::new(), Vec::new());
        let mut reads = vec![Vec::new(); lines.len()];
        // Taking turns spreads the machine's noise over a figure and its baseline alike.
        for _ in 0..SAMPLES {
            helps.push(time(&population.member(&site, &mut dice), "/help").await);
            for (line, times) in lines.iter().zip(&mut reads) {
                times.push(time(&population.member(&site, &mut dice), line).await);
            }
        }
        for _ in 0..SAMPLES.min(population.runs as usize) {
            let member = population.member(&site, &mut dice);
            submits.push(time(&member, &game.submission(&mut dice)).await);
            // A write from outside empties SQLite's cache in the bot, so this one goes untimed.
            inserts.push(inserter.one_committed().await);
            time(&population.member(&site, &mut dice), &game.submission(&mut dice)).await;
        }

        let (help, insert, submit) = (median(helps), median(inserts), median(submits));
        let (runs, players) = (population.runs, population.players());
        note(&format!("/help, at {runs} {} runs by {players} players", game.key()), help, "ms");
        for (line, times) in lines.iter().zip(reads) {
            let read = median(times);
            compare(line, (read, "ms"), read / help, "/help", Target::AtMost(3.0));
        }
        note("one bare committed insert", insert, "ms");
        let (what, ratio) = (format!("/submit {}", game.key()), submit / (help + insert));
        compare(&what, (submit, "ms"), ratio, "/help plus that", Target::AtMost(3.0));
    }
}

pub async fn million(bench: Bench) {
    let population = Population::new(bench, Game::Dcss, 1_000_000);
    let site = import::seed_and_scale(bench, population).await;
    let window = baseline::window_query(&site, population).await;
    let (runs, players) = (population.runs, population.players());
    note(&format!("window query, at {runs} runs by {players} players"), window, "ms");

    let _bot = site.start().await;
    let day =
        |offset: i64| (Timestamp::now() + SignedDuration::from_hours(24 * offset)).strftime("%F");
    let create = format!("/event create name:Season game:dcss start:{} end:{}", day(-90), day(7));
    let created = site.discord.member("Moderator").manager().run(&create).await;
    let (answered, since) = (created.answered_after.as_secs_f64(), std::time::Instant::now());
    judge("/event create, over 90 days of those runs", answered, "s", Target::AtMost(3.0));
    if created.text().contains("still being entered") {
        site.discord.posted(CHANNEL, "Season is ready").await;
    }
    note("  until it says that it is ready", answered + since.elapsed().as_secs_f64(), "s");

    let mut dice = Dice(3);
    let last = players.div_ceil(10);
    for (line, speed_up) in [
        ("/leaderboard dcss", 100.0),
        (&format!("/leaderboard dcss page:{last}"), 10.0),
        ("/leaderboard dcss by:turns", 10.0),
        ("/leaderboard dcss species:Mi", 10.0),
        (&format!("/leaderboard dcss version:0.33 page:{last}"), 10.0),
        ("/leaderboard dcss species:Mi background:Fi", 10.0),
        ("/leaderboard dcss runes:0 version:0.33", 10.0),
        ("/leaderboard event name:Season", 10.0),
        ("/profile", 10.0),
    ] {
        let mut times = Vec::new();
        for _ in 0..SAMPLES_AT_A_MILLION {
            times.push(time(&population.member(&site, &mut dice), line).await);
        }
        against_window(line, median(times), window, speed_up);
    }
    for line in ["/run show run:12", "/whatif dcss run:", "/leaderboard event name:Se"] {
        let mut times = Vec::new();
        for _ in 0..SAMPLES_AT_A_MILLION {
            let answer = population.member(&site, &mut dice).complete(line).await;
            assert!(!answer.choices().is_empty(), "nothing completes {line}");
            times.push(answer.answered_after);
        }
        against_window(&format!("autocomplete of {line}"), median(times), window, 10.0);
    }
}

fn against_window(what: &str, time: f64, window: f64, speed_up: f64) {
    compare(what, (time, "ms"), window / time, "faster", Target::AtLeast(speed_up));
}
