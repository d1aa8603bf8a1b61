//! What one server's heaviest writing costs it, and what it costs the server next door.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::Bench;
use crate::harness::{Site, eventually};
use crate::measure::{GROWTH, MEMORY, Target, compare, judge, memory, millis};
use crate::population::{Dice, Game, Population};
use crate::standin::{Member, server};

const BETWEEN_SUBMISSIONS: Duration = Duration::from_millis(50);
/// Work that takes less than this is all noise, so its growth is reckoned from this.
const NOISE: Duration = Duration::from_millis(100);

struct Cost {
    what: &'static str,
    time: Duration,
    /// Of the submissions in the other server meanwhile.
    slowest: Duration,
    failed: usize,
}

pub async fn figures(bench: Bench) {
    let large = Population::new(bench, Game::Dcss, 100_000);
    let small = Population { runs: large.runs / 10, ..large };
    let (tenths, _) = costs(bench, small).await;
    let (wholes, peak_memory) = costs(bench, large).await;
    for (whole, tenth) in wholes.iter().zip(&tenths) {
        let what = format!("{}, {} runs", whole.what, large.runs);
        let growth = whole.time.div_duration_f64(tenth.time.max(NOISE));
        compare(&what, (whole.time.as_secs_f64(), "s"), growth, "a tenth of them", GROWTH);
        let slowest = millis(whole.slowest);
        judge("  slowest submission next door", slowest, "ms", Target::AtMost(3_000.0));
    }
    let failed = wholes.iter().map(|cost| cost.failed as f64).sum();
    judge("submissions that failed next door", failed, "", Target::AtMost(0.0));
    judge("peak memory", peak_memory, "MB", MEMORY);
}

async fn costs(bench: Bench, population: Population) -> (Vec<Cost>, f64) {
    let site = bench.site().await;
    let bot = site.start().await;
    let manager = |nth| site.discord.member("Moderator").manager().in_server(server(nth));
    let (crowd, solo) = (manager(2), manager(3));
    let ada = site.discord.member("Ada").in_server(server(3));
    let sheet = |runs, seed| {
        let mut sheet = Vec::new();
        Population { runs, ..population }.write_sheet(Dice(seed), &mut sheet).unwrap();
        String::from_utf8(sheet).unwrap()
    };
    let import = async |moderator: Member, sheet: String| {
        moderator.attach("runs.csv", sheet).run("/mod import file:runs.csv").await.says("Imported");
    };
    let run = async |member: &Member, line: &str, expected: &str| {
        member.run(line).await.says(expected);
    };

    // PostgreSQL then has statistics that know nothing of the servers to come.
    import(manager(1), sheet(population.runs / 5, 1)).await;
    let mut costs = Vec::new();
    let imports = (0..6)
        .map(|nth| import(manager(2 + 10 * (nth % 3)), sheet(population.runs / 2, nth << 40)));
    costs.push(beside(&site, "six imports at once, in three servers", join_all(imports)).await);

    let create = async {
        run(&crowd, "/event create name:Cup game:dcss start:2020-01-01 end:2099-01-01", "is set")
            .await;
        let tasks = "SELECT COUNT(*) FROM tasks";
        eventually("the event", async || site.database.number(tasks).await == 0).await;
    };
    costs.push(beside(&site, "/event create, until it is ready", create).await);
    let edit = run(&crowd, "/event edit name:Cup min_runes:2", "is changed");
    costs.push(beside(&site, "/event edit", edit).await);
    let close = run(&crowd, "/event close name:Cup", "is closed");
    costs.push(beside(&site, "/event close", close).await);

    let one_name = import(solo.clone(), under_one_name(&sheet(population.runs, 2)));
    costs.push(beside(&site, "/mod import of one player", one_name).await);
    for (what, member, line, expected) in [
        ("/mod link", &solo, "/mod link name:Old player:Ada", "now has"),
        ("/mod ban", &solo, "/mod ban player:Ada reason:Testing", "is banned"),
        ("/mod unban", &solo, "/mod unban player:Ada", "can submit again"),
        ("/privacy export", &ada, "/privacy export", "Here is all"),
    ] {
        costs.push(beside(&site, what, run(member, line, expected)).await);
    }
    let question = ada.run("/privacy forget").await;
    site.discord.world().messages.insert(question.id, question.message.clone());
    let forget = async { ada.press(&question, "Erase").await.says("Erased").id };
    costs.push(beside(&site, "/privacy forget", forget).await);
    (costs, memory(bot.id()).map_or(f64::NAN, |memory| memory.peak))
}

/// Swaps a sheet's `player` and `player_id` for one imported name.
fn under_one_name(sheet: &str) -> String {
    let names = ["player"].into_iter().chain(std::iter::repeat("Old"));
    let rest = sheet.lines().filter_map(|row| row.splitn(3, ',').last());
    names.zip(rest).map(|(name, rest)| format!("{name},{rest}\n")).collect()
}

/// Does some work while another server's members submit, each on time.
async fn beside(site: &Site, what: &'static str, work: impl Future) -> Cost {
    let finished = Cell::new(None);
    let work = async {
        let started = Instant::now();
        work.await;
        finished.set(Some(started.elapsed()));
    };
    let submissions = async {
        let (mut pending, mut dice) = (Vec::new(), Dice(what.len() as u64));
        while pending.is_empty() || finished.get().is_none() {
            let member = site.discord.member(&format!("{} {what}", pending.len() % 500));
            pending.push(member.in_server(server(1)).send(&Game::Dcss.submission(&mut dice)).await);
            tokio::time::sleep(BETWEEN_SUBMISSIONS).await;
        }
        join_all(pending.iter().map(|pending| pending.answer())).await
    };
    let ((), answers) = tokio::join!(work, submissions);
    Cost {
        what,
        time: finished.get().unwrap(),
        slowest: answers.iter().map(|answer| answer.answered_after).max().unwrap(),
        failed: answers.iter().filter(|answer| answer.private).count(),
    }
}
