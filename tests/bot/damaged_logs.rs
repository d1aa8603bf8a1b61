//! No game is lost or doubled, whatever becomes of a log, its server or the bot.

use crate::following::{LOG, SINCE, follow, polled, status};
use crate::gameserver::{Fault, GameServer, Logs, death, milestone};
use crate::harness::{Process, Site, eventually};

fn deaths(numbers: std::ops::RangeInclusive<u64>) -> String {
    numbers.map(|number| death("Ann", number)).collect()
}

/// A server, and a bot that has read its first twenty games.
async fn caught_up(ignores_range: bool) -> (GameServer, Site, Process) {
    let server = GameServer::start().await;
    server.state().ignores_range = ignores_range;
    server.write(LOG, deaths(1..=20));
    let (site, bot) = follow(&server).await;
    site.archive_has_games(20).await;
    (server, site, bot)
}

async fn damage_and_replacement(ignores_range: bool) {
    let (server, site, _bot) = caught_up(ignores_range).await;
    // It would pass for a whole game, but for its cause.
    let slow = death("Ann", 21).replace('\n', ":tmsg=slain by Sigmund\n");
    let (start, rest) = slow.split_at(slow.len() - 8);
    server.append(LOG, start);
    polled(&server, LOG).await;
    site.archive_has_games(20).await;
    server.append(LOG, rest);
    site.archive_has(1, "SELECT COUNT(*) FROM terms WHERE text = 'slain by Sigmund'").await;

    let abandoned = &death("Bo", 1)[..60];
    let (nuls, junk) = ("\0".repeat(200_000), "x".repeat(200_000));
    let [a, b, c] = [22, 23, 24].map(|number| death("Ann", number));
    server.append(LOG, format!("{nuls}{a}not a game\n{abandoned}{b}{junk}\n{c}{c}"));
    site.archive_has_games(24).await;
    assert!(status(&site).await.contains("24 games, 3 bad lines"));

    // Truncated; replaced by a longer file; emptied.
    server.write(LOG, deaths(24..=25));
    site.archive_has_games(25).await;
    server.write(LOG, deaths(26..=30) + &deaths(1..=25));
    site.archive_has_games(30).await;
    server.write(LOG, "");
    polled(&server, LOG).await;
    server.append(LOG, death("Ann", 31));
    site.archive_has_games(31).await;
}

#[tokio::test]
async fn half_lines_nuls_bad_lines_truncation_and_replacement() {
    damage_and_replacement(false).await;
}

#[tokio::test]
async fn the_same_on_a_server_that_ignores_range() {
    damage_and_replacement(true).await;
}

#[tokio::test]
async fn a_replaced_milestones_file_loses_no_line_and_is_not_fetched_whole() {
    const MILESTONES: &str = "/0.34/milestones";
    let lines = |name, numbers: std::ops::Range<u64>| -> String {
        numbers.map(|number| milestone(name, number, 10)).collect()
    };
    let (server, site, _bot) = caught_up(false).await;
    let history = lines("Bo", 0..10_000);
    server.write(MILESTONES, history.clone());
    polled(&server, MILESTONES).await;
    server.append(MILESTONES, lines("Ann", 10_000..10_001));
    site.archive_has(10_001, "SELECT COUNT(*) FROM milestones").await;

    // Its first line is struck out, and Ann's next is far from the end.
    let before = server.requests(MILESTONES).len();
    let later = lines("Ann", 10_000..10_002) + &lines("Bo", 10_002..11_000);
    server.write(MILESTONES, lines("Bo", 1..10_000) + &later);
    site.archive_has(11_000, "SELECT COUNT(*) FROM milestones").await;
    let fetched: usize = server.requests(MILESTONES)[before..].iter().map(|it| it.bytes).sum();
    assert!(fetched < history.len() / 2, "{fetched} of {}", history.len());

    server.write(MILESTONES, lines("Ann", 11_000..11_002));
    site.archive_has(11_002, "SELECT COUNT(*) FROM milestones").await;
}

#[tokio::test]
async fn a_trunk_log_that_is_empty_or_half_copied_for_a_moment_is_not_fetched_whole() {
    const TRUNK: &str = "/git/logfile";
    let (site, server) = (Site::new().await, GameServer::start().await);
    server.write(TRUNK, deaths(1..=3_000));
    let mut command = site.command_following(&server.source("one", &["git"]));
    let _bot = site.start_with(command.env(SINCE, "recent")).await;
    polled(&server, TRUNK).await;
    for (meanwhile, games) in [(String::new(), 1), (deaths(1..=1_000), 2)] {
        server.write(TRUNK, meanwhile);
        polled(&server, TRUNK).await;
        polled(&server, TRUNK).await;
        server.write(TRUNK, deaths(1..=3_000 + games));
        site.archive_has_games(games as i64).await;
    }
    assert!(server.requests(TRUNK).iter().all(|request| request.bytes < 70_000));
}

#[tokio::test]
async fn an_error_page_of_any_status_moves_nothing() {
    let (server, site, _bot) = caught_up(false).await;
    for (status_code, reason) in [(200, "a web page"), (404, "404"), (502, "502")] {
        server.fail(LOG, Fault::Html(status_code));
        eventually(reason, async || {
            status(&site).await.contains(&format!("but the answer is {reason}"))
                || status(&site).await.contains(&format!("failing: {reason}"))
        })
        .await;
    }
    let before = server.requests(LOG).len();
    server.append(LOG, death("Ann", 21));
    server.mend();
    site.archive_has_games(21).await;
    assert!(server.requests(LOG)[before..].iter().all(|request| request.bytes < 2_000));
    assert!(status(&site).await.contains("21 games, 0 bad lines"));
}

#[tokio::test]
async fn a_broken_or_stalled_download_keeps_its_whole_lines_and_goes_on() {
    let meet = async |fault| {
        let server = GameServer::start().await;
        server.write(LOG, deaths(1..=20));
        server.fail(LOG, fault);
        let (site, _bot) = follow(&server).await;
        eventually("the download", async || !server.requests(LOG).is_empty()).await;
        server.mend();
        site.archive_has_games(20).await;
        server.requests(LOG)[1].range.clone().unwrap()
    };
    let ten_and_a_bit = deaths(1..=10).len() + 30;
    let (cut_off, stalled, hung) = tokio::join!(
        meet(Fault::CutOff(ten_and_a_bit)),
        meet(Fault::Stall(ten_and_a_bit)),
        meet(Fault::Hang)
    );
    assert!(!cut_off.starts_with("bytes=0-") && !stalled.starts_with("bytes=0-"));
    assert!(hung.starts_with("bytes=0-"));
}

#[tokio::test]
async fn a_first_load_survives_being_killed_again_and_again() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    server.write(LOG, Logs::new(2, 34, 16_000).collect::<String>());
    let sources = server.source("one", &["0.34"]);
    let mut progress = String::new();
    // Each kill comes just after a request, while what it fetched is being stored.
    for requests in [1, 2, 2] {
        let before = server.requests(LOG).len();
        let mut bot = Process::spawn(&mut site.command_following(&sources));
        eventually("a request", async || server.requests(LOG).len() >= before + requests).await;
        bot.kill().await;
        progress += &bot.log();
    }
    assert!(progress.contains("read 3"), "the first 3 MB of nine or ten: {progress}");
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(16_000).await;
    site.archive_has(
        16_000,
        "SELECT games FROM files WHERE bad_lines = 0 AND position = size AND games > 0",
    )
    .await;
}
