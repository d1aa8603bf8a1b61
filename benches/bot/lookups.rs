//! Look-ups in 5,000,000 games.

use crate::harness::{Site, eventually};
use crate::measure::{MEMORY, everyday, judge, median, memory, note, time};
use crate::standin::Member;
use crate::{Bench, archive};

const TRIES: usize = 3;
const CAREER: u64 = 2_000;

pub async fn figures(bench: Bench) {
    let (site, _) = archive::filled(bench, 5_000_000 / bench.shrink).await;
    let name = player_with_a_career(&site).await;
    let bot = site.start().await;
    let member = site.discord.member("Ann").manager();

    beside_help(&site, &member, &name).await;
    for line in ["/streaks scope:world", "/records scope:world", "/records scope:world where:oka"] {
        note(line, typical(&member, line, 1).await, "ms");
    }
    other_queries(&member, &name).await;
    judge("peak memory", memory(bot.id()).map_or(f64::NAN, |it| it.peak), "MB", MEMORY);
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
        for _ in 0..51 {
            helps.push(time(member, "/help").await);
            times.push(time(member, &line).await);
        }
        everyday(&line, median(times), median(helps));
    }
    for line in ["/stats", &format!("/stats name:{name}")] {
        note(line, typical(member, line, TRIES).await, "ms");
    }
}

async fn other_queries(member: &Member, name: &str) {
    for query in [
        &format!("{name} won s=char"),
        "*",
        "* MiFi max=sc",
        "* won min=dur",
        "* won s=name",
        "* killer=Sigmund",
        "* s=ckiller",
        "* Mi oka xl>=17 s=place",
        "* recent !boring s=name / won",
        "* s=god x=avg(xl)",
    ] {
        note(query, typical(member, &format!("/lookup query:{query}"), TRIES).await, "ms");
    }
}
