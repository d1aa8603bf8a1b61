//! Many commands at once: Discord's three seconds, and the bot's memory.

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::stream::{self, StreamExt};

use crate::gameserver::{GameServer, Logs};
use crate::harness::{Process, Site};
use crate::measure::{MEMORY, Memory, Target, judge, median, memory, millis, note, time};
use crate::population::{Dice, Game, Population};
use crate::standin::{Answer, Member};
use crate::{Bench, import};

const DEADLINE: Duration = Duration::from_secs(3);
const PER_SECOND: u64 = 200;
const BURST: u64 = 500;
const GAMES_A_SECOND: usize = 100;
const LOOKUPS: [&str; 4] =
    ["Player4 s=ckiller", "* won min=dur", "* recent !boring s=name / won", "here s=crace"];
const SCORE: &str = "/score dcss won:true runes:15 turns:50k xp:1m";

/// One in five is a submission, and one in `charts_every` draws a chart.
fn mixed(site: &Site, population: Population, index: u64, charts_every: u64) -> (Member, String) {
    let mut dice = Dice(index << 20);
    let member = population.member(site, &mut dice);
    let line = match dice.roll(0..10) {
        _ if index.is_multiple_of(2 * charts_every) => "/profile".to_owned(),
        _ if index.is_multiple_of(charts_every) => {
            "/whatif dcss won:true runes:3 turns:45k 40k".to_owned()
        }
        0 => Game::Dcss.submission(&mut dice),
        1 => Game::Rogue.submission(&mut dice),
        2..5 => "/leaderboard dcss".to_owned(),
        5 => "/leaderboard dcss species:Mi page:3".to_owned(),
        6 => "/leaderboard rogue".to_owned(),
        7 => format!("/run show run:{}", dice.roll(1..population.runs)),
        _ => SCORE.to_owned(),
    };
    (member, line)
}

fn memory_of(bot: &Process) -> Memory {
    memory(bot.id()).unwrap_or(Memory { resident: f64::NAN, peak: f64::NAN })
}

pub async fn rush(bench: Bench) {
    let population = Population::new(bench, Game::Dcss, 100_000);
    let (site, _) = import::seed(bench, population).await;
    let (source, archived) = (GameServer::start().await, 200_000 / bench.shrink);
    let mut logs = Logs::new(1, 34, 2 * archived);
    source.write("/0.34/logfile", String::from_iter(logs.by_ref().take(archived as usize)));
    let bot = site.start_with(&mut site.command_following(&source.source("one", &["0.34"]))).await;
    site.archive_has_games(archived as i64).await;
    for line in ["/board post game:dcss", "/mod account player:Ann name:Player4"] {
        site.discord.member("Moderator").manager().run(line).await;
    }

    let finished = Cell::new(false);
    let commands = async {
        let steady = 60 * PER_SECOND / bench.shrink;
        let started = tokio::time::Instant::now();
        // Each is sent on time, however many are still unanswered.
        let mut pending = Vec::new();
        for index in 0..steady + BURST {
            let due = Duration::from_millis(index.min(steady) * 1_000 / PER_SECOND);
            if index <= steady {
                tokio::time::sleep_until(started + due).await;
            }
            let (member, line) = mixed(&site, population, index, 20);
            pending.push(member.send(&line).await);
        }
        let answers = join_all(pending.iter().map(|pending| pending.answer())).await;
        finished.set(true);
        answers
    };
    let playing = async {
        while !finished.get() {
            source.append("/0.34/logfile", String::from_iter(logs.by_ref().take(GAMES_A_SECOND)));
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    };
    let importing = keep_importing(&site, population, &finished);
    let (answers, imported, lookups, ()) =
        tokio::join!(commands, importing, keep_asking(&site, &finished), playing);

    let (steady, burst) = answers.split_at(answers.len() - BURST as usize);
    summarise(&format!("{} commands at {PER_SECOND} a second", steady.len()), steady);
    summarise(&format!("then {BURST} at once"), burst);
    summarise(&format!("{} look-ups meanwhile", lookups.len()), &lookups);
    note("rows that /mod import took meanwhile", imported as f64, "");
    judge("peak memory", memory_of(&bot).peak, "MB", MEMORY);
}

async fn keep_asking(site: &Site, finished: &Cell<bool>) -> Vec<Answer> {
    let (member, mut answers) = (site.discord.member("Curious"), Vec::new());
    for query in LOOKUPS.iter().cycle().take_while(|_| !finished.get()) {
        answers.push(member.run(&format!("/lookup query:{query}")).await);
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
    answers
}

/// Starts another import as soon as one ends. Returns how many rows went in.
async fn keep_importing(site: &Site, population: Population, finished: &Cell<bool>) -> u64 {
    let sheet_size = Population { runs: population.runs / 5, ..population };
    let mut sheets = 0;
    while !finished.get() {
        sheets += 1;
        let mut sheet = Vec::new();
        sheet_size.write_sheet(Dice(sheets << 40), &mut sheet).unwrap();
        let moderator = site.discord.member(&format!("Moderator {sheets}")).manager();
        moderator.attach("runs.csv", sheet).run("/mod import file:runs.csv").await.says("Imported");
    }
    sheets * sheet_size.runs
}

fn summarise(what: &str, answers: &[Answer]) {
    let count = |is: fn(&Answer) -> bool| answers.iter().filter(|answer| is(answer)).count() as f64;
    let slowest = |of: fn(&Answer) -> Duration| millis(answers.iter().map(of).max().unwrap());
    let times = answers.iter().map(|answer| answer.answered_after).collect();
    note(&format!("{what}: median reply"), median(times), "ms");
    note("  slowest acknowledgement", slowest(|answer| answer.acknowledged_after), "ms");
    note("  slowest whole reply", slowest(|answer| answer.answered_after), "ms");
    note("  with a chart", count(|answer| !answer.files.is_empty()), "");
    note("  deferred", count(|answer| answer.deferred), "");
    let late = count(|answer| answer.acknowledged_after > DEADLINE);
    judge("  acknowledged after 3 seconds", late, "", Target::AtMost(0.0));
    judge("  refused or failed", count(|answer| answer.private), "", Target::AtMost(0.0));
}

pub async fn endurance(bench: Bench) {
    let population = Population::new(bench, Game::Dcss, 100_000);
    let (site, _) = import::seed(bench, population).await;
    let bot = site.start_with(&mut site.command_with_limiter()).await;
    tokio::time::sleep(Duration::from_secs(2)).await;
    note("idle", memory_of(&bot).resident, "MB");

    let quarter = 50_000 / bench.shrink;
    for first in (0..4).map(|number| number * quarter) {
        let commands = stream::iter(first..first + quarter).map(|index| {
            let (member, line) = mixed(&site, population, index, 500);
            async move { time(&member, &line).await }
        });
        commands.buffer_unordered(8).count().await;
        note(&format!("after {} commands", first + quarter), memory_of(&bot).resident, "MB");
    }
    judge("peak", memory_of(&bot).peak, "MB", MEMORY);
}
