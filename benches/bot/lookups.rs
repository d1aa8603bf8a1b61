//! Look-ups in 5,000,000 games, beside Sequell's layout.

use std::time::Duration;

use crate::harness::{Database, Site, eventually};
use crate::measure::{Target, compare, judge, median, memory, note, time};
use crate::sequell::{Sequell, game, groups};
use crate::standin::Member;
use crate::{Bench, archive};

const TRIES: usize = 3;
const CAREER: u64 = 2_000;
const HEAVY: &str = "/lookup query:* s=place x=avg(turn)";

pub async fn figures(bench: Bench) {
    let (site, _) = archive::filled(bench, 5_000_000 / bench.shrink).await;
    let name = player_with_a_career(&site).await;
    let bot = site.start().await;
    let member = site.discord.member("Ann").manager();

    beside_help(&site, &member, &name).await;
    for line in ["/streaks scope:world", "/records scope:world", "/records scope:world where:oka"] {
        judge(line, typical(&member, line, 1).await / 1_000.0, "s", Target::AtMost(3.0));
    }
    beside_sequell(&site, &member, &name).await;

    let mut heavy = Vec::new();
    for _ in 0..10 {
        heavy.push(member.send(HEAVY).await);
    }
    let mut slowest = Duration::ZERO;
    while heavy.iter().all(|asked| asked.answered().is_none()) {
        slowest = slowest.max(time(&member, "/leaderboard dcss").await);
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    judge(
        "slowest board during ten heavy look-ups",
        slowest.as_secs_f64(),
        "s",
        Target::AtMost(1.0),
    );
    judge(
        "peak memory",
        memory(bot.id()).map_or(f64::NAN, |it| it.peak),
        "MB",
        Target::AtMost(150.0),
    );
}

/// The median in milliseconds, once it is warm.
async fn typical(member: &Member, line: &str, tries: usize) -> f64 {
    let mut times = Vec::new();
    for _ in 0..=tries {
        times.push(time(member, line).await);
    }
    median(times.split_off(1))
}

async fn player_with_a_career(site: &Site) -> String {
    let sql = format!(
        "SELECT text FROM terms WHERE kind = 'name' AND id = (
            SELECT name FROM games GROUP BY name ORDER BY ABS(COUNT(*) - {CAREER}) LIMIT 1)"
    );
    let query = sqlx::query_scalar(sqlx::AssertSqlSafe(sql));
    query.fetch_one(&mut site.archive().connect().await).await.unwrap()
}

async fn beside_help(site: &Site, member: &Member, name: &str) {
    member.run(&format!("/mod account player:Ann name:{name}")).await;
    let unread = "SELECT COUNT(*) FROM holdings WHERE unread > 0";
    eventually("the link", async || site.database.number(unread).await == 0).await;
    let runs = site.database.number("SELECT COUNT(*) FROM runs").await;
    note("games of one player", runs as f64, "");
    for query in [name, &format!("{name} s=ckiller"), ".", ". s=ckiller"] {
        let line = format!("/lookup query:{query}");
        let (mut helps, mut times) = (Vec::new(), Vec::new());
        for _ in 0..101 {
            helps.push(time(member, "/help").await);
            times.push(time(member, &line).await);
        }
        let (help, took) = (median(helps), median(times));
        compare(&line, (took, "ms"), took / help, "/help", Target::AtMost(25.0));
    }
    for line in ["/stats", &format!("/stats name:{name}")] {
        note(line, typical(member, line, TRIES).await, "ms");
    }
}

async fn beside_sequell(site: &Site, member: &Member, name: &str) {
    let queries = queries(&site.archive(), name).await;
    let Ok(server) = std::env::var("TEST_DATABASE_URL") else {
        println!("  Sequell's layout needs TEST_DATABASE_URL");
        for (query, _) in &queries {
            note(query, typical(member, &format!("/lookup query:{query}"), TRIES).await, "ms");
        }
        return;
    };
    let mut sequell = Sequell::copy_of(&site.archive(), &Database::postgres(&server).await).await;
    let mut product = 1.0;
    for (query, sql) in &queries {
        let ours = typical(member, &format!("/lookup query:{query}"), TRIES).await;
        let theirs = sequell.time(sql, TRIES).await;
        let least = if ours < 20.0 { 0.0 } else { 0.333 };
        let relation = format!("faster than {theirs:.1} ms");
        compare(query, (ours, "ms"), theirs / ours, &relation, Target::AtLeast(least));
        product *= theirs / ours;
    }
    let mean = f64::powf(product, 1.0 / queries.len() as f64);
    judge("faster than Sequell's layout, by geometric mean", mean, "×", Target::AtLeast(5.0));
    sequell.discard().await;
}

/// Each with its SQL in Sequell's layout.
async fn queries(archive: &Database, name: &str) -> [(String, String); 12] {
    let is = async |kind: &str, text: &str| {
        let id = format!("SELECT id FROM terms WHERE kind = '{kind}' AND text = '{text}'");
        format!("{kind} = {}", archive.number(&id).await)
    };
    let (named, won, latest) =
        (is("name", name).await, is("ending", "winning").await, "ended DESC");
    let late = format!(
        "{} AND {} AND level >= 17",
        is("species", "Minotaur").await,
        is("god", "Okawaru").await
    );
    let recent = format!(
        "({} OR {}) AND NOT ({} OR {})",
        is("series", "0.33").await,
        is("series", "0.34").await,
        is("ending", "quitting").await,
        is("ending", "leaving").await,
    );
    let rates =
        [recent.clone(), format!("{recent} AND {won}")].map(|test| groups(&test, "name", ""));
    [
        (name, game(&named, latest)),
        (&format!("{name} s=ckiller"), groups(&named, "killer_group", "")),
        (&format!("{name} won s=char"), groups(&format!("{named} AND {won}"), "combination", "")),
        ("*", game("TRUE", latest)),
        ("* MiFi max=sc", game(&is("combination", "MiFi").await, "score DESC")),
        ("* won min=dur", game(&won, "seconds")),
        ("* won s=name", groups(&won, "name", "")),
        ("* killer=Sigmund", game(&is("killer", "Sigmund").await, latest)),
        ("* s=ckiller", groups("TRUE", "killer_group", "")),
        ("* Mi oka xl>=17 s=place", groups(&late, "place", "")),
        ("* recent !boring s=name / won", rates.join("; ")),
        ("* s=god x=avg(xl)", groups("TRUE", "god", ", AVG(level)")),
    ]
    .map(|(query, sql)| (query.to_owned(), sql))
}
