//! Following game servers: which files, how politely, and by which process.

mod awaited_logs;
mod coverage;
mod first_load;
mod history;
mod milestones;
mod politeness;
mod seeded_logs;

use crate::gameserver::{Fault, GameServer, Logs, death, milestone};
use crate::harness::{Process, Site, eventually};

pub const LOG: &str = "/0.34/logfile";
pub const SINCE: &str = "RUNEBOARD_FOLLOW_SINCE";
const MILESTONES_SINCE: &str = "RUNEBOARD_MILESTONES_SINCE";

/// A bot that follows release 0.34 of one server, as `one`.
pub async fn follow(server: &GameServer) -> (Site, Process) {
    let site = Site::new().await;
    let bot = site.start_with(&mut site.command_following(&server.source("one", &["0.34"]))).await;
    (site, bot)
}

/// Waits until a poll that began after this call has ended.
pub async fn polled(server: &GameServer, path: &str) {
    let before = server.requests(path).len();
    eventually("two polls", async || server.requests(path).len() >= before + 2).await;
}

pub async fn status(site: &Site) -> String {
    let output = site.command().args(["archive", "status"]).output().await.unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn only_new_bytes_are_fetched_by_name_over_one_connection() {
    let server = GameServer::start().await;
    let history: String = Logs::new(1, 34, 100).collect();
    server.write(LOG, history.clone());
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(100).await;
    server.append(LOG, death("Ann", 1));
    site.archive_has_games(101).await;
    polled(&server, LOG).await;

    let requests = server.requests(LOG);
    assert_eq!(requests[0].bytes, history.len());
    assert!(requests[1..].iter().all(|request| request.bytes < 2_000), "{requests:?}");
    assert_eq!(server.requests("/robots.txt").len(), 1);
    let state = server.state();
    assert!(state.requests.iter().all(|request| request.user_agent.starts_with("runeboard/")));
    assert_eq!(state.connections, 1);
}

#[tokio::test]
async fn recent_reads_two_releases_and_trunk_from_its_end_and_the_default_fetches_the_rest() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    for (version, number) in ["0.32", "0.33", "0.34", "git"].into_iter().zip(1..) {
        server.write(&format!("/{version}/logfile"), death("Ann", number));
    }
    let (unfinished, rest) = (&death("Ann", 5)[..50], &death("Ann", 5)[50..]);
    server.append("/git/logfile", unfinished);
    let sources = server.source("one", &["0.32-0.34", "git"]);
    let mut bot = site.start_with(site.command_following(&sources).env(SINCE, "recent")).await;
    polled(&server, "/git/logfile").await;
    site.archive_has_games(2).await;
    server.append("/git/logfile", rest);
    site.archive_has_games(3).await;
    assert!(server.requests("/0.32/logfile").is_empty());

    bot.stop().await;
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(5).await;
}

#[tokio::test]
async fn a_new_release_is_found_from_its_first_game_and_so_is_the_next() {
    let server = GameServer::start().await;
    server.write(LOG, death("Ann", 1));
    let (site, _bot) = follow(&server).await;
    eventually("a look ahead", async || !server.requests("/0.36/logfile").is_empty()).await;
    assert!(!status(&site).await.contains("0.36"));

    server.write("/0.36/logfile", death("Ann", 2));
    server.write("/0.37/logfile", death("Ann", 3));
    site.archive_has_games(3).await;
    eventually("its milestones", async || !server.requests("/0.37/milestones").is_empty()).await;
}

#[tokio::test]
async fn what_robots_txt_bars_is_never_asked_for() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    server.write("/robots.txt", "User-agent: runeboard\nDisallow: /0.33/\n");
    server.write("/0.33/logfile", death("Ann", 1));
    server.write(LOG, death("Ann", 2));
    // Rules that can't be read may bar anything.
    server.fail("/robots.txt", Fault::Html(503));
    let _bot = site
        .start_with(&mut site.command_following(&server.source("one", &["0.33", "0.34"])))
        .await;
    polled(&server, "/robots.txt").await;
    assert!(server.requests(LOG).is_empty());

    server.mend();
    site.archive_has_games(1).await;
    eventually("the reason", async || status(&site).await.contains("robots.txt bars it")).await;
    assert!(server.requests("/0.33/logfile").is_empty());
}

#[tokio::test]
async fn hosts_that_hang_or_ask_for_a_wait_delay_no_other_and_show_in_the_metrics() {
    let site = Site::new().await;
    let (hung, busy, well) =
        tokio::join!(GameServer::start(), GameServer::start(), GameServer::start());
    hung.fail("/robots.txt", Fault::Hang);
    busy.fail(LOG, Fault::RetryAfter(600));
    let sources = [("hung", &hung), ("busy", &busy), ("well", &well)];
    let sources = sources.map(|(name, server)| server.source(name, &["0.34"])).concat();
    let mut command = site.command_following(&sources);
    let bot = site.start_with(command.env("RUNEBOARD_METRICS_ADDR", "127.0.0.1:0")).await;
    for number in 1..=4 {
        well.append(LOG, death("Ann", number));
        site.archive_has_games(number as i64).await;
    }
    assert!(hung.requests(LOG).is_empty());
    assert_eq!(busy.state().requests.len(), 2, "robots.txt, and the request that was refused");

    let log = bot.log();
    let address = log.split_once("address=").unwrap().1.split_whitespace().next().unwrap();
    let expected = [
        r#"games{source="well"} 4"#,
        r#"failing{source="busy"} 1"#,
        r#"age_seconds{source="hung"}"#,
    ];
    eventually("the metrics", async || {
        let metrics =
            reqwest::get(format!("http://{address}/metrics")).await.unwrap().text().await.unwrap();
        expected.iter().all(|line| metrics.contains(&format!("runeboard_source_{line}")))
    })
    .await;
}

#[tokio::test]
async fn everyones_milestones_can_be_read_from_their_end() {
    const MILESTONES: &str = "/0.34/milestones";
    let server = GameServer::start().await;
    server.write(MILESTONES, milestone("Ann", 1, 1).repeat(1_000));
    server.write(LOG, death("Bo", 1));
    let site = Site::new().await;
    let mut command = site.command_following(&server.source("one", &["0.34"]));
    let _bot = site.start_with(command.env(MILESTONES_SINCE, "now")).await;
    site.archive_has_games(1).await;
    polled(&server, MILESTONES).await;

    server.append(MILESTONES, milestone("Bo", 2, 10) + "half a\n" + &milestone("ANN", 2, 20));
    site.archive_has(30, "SELECT CAST(SUM(turns) AS BIGINT) FROM milestones").await;
    assert!(server.requests(MILESTONES).iter().all(|request| request.bytes < 70_000));
}

#[tokio::test]
async fn games_that_lack_their_details_gain_them_when_their_file_is_read_again() {
    let server = GameServer::start().await;
    server.write(LOG, death("Ann", 1).replace("xl=3", "xl=3:ac=12"));
    let (site, mut bot) = follow(&server).await;
    site.archive_has_games(1).await;
    bot.kill().await;
    let as_migrated =
        "UPDATE games SET ac = NULL, tiles = NULL; UPDATE files SET position = 0 WHERE games > 0";
    site.archive().execute(as_migrated).await;

    let _bot = site.start_with(&mut site.command_following(&server.source("one", &["0.34"]))).await;
    site.archive_has(12, "SELECT CAST(COALESCE(SUM(ac), 0) AS BIGINT) FROM games").await;
    site.archive_has_games(1).await;
}

#[tokio::test]
async fn one_process_follows_and_another_takes_over_when_it_is_killed() {
    let (first, second, server) = (Site::new().await, Site::new().await, GameServer::start().await);
    server.write(LOG, death("Ann", 1));
    let mut following =
        first.start_with(&mut first.command_following(&server.source("one", &["0.34"]))).await;
    first.archive_has_games(1).await;
    // Its own server shows whether the second process fetches anything.
    let its_own = GameServer::start().await;
    its_own.write(LOG, death("Ann", 2));
    let mut command = second.command_following(&its_own.source("one", &["0.34"]));
    let _waiting =
        second.start_with(command.env("RUNEBOARD_ARCHIVE_URL", first.archive().url)).await;
    polled(&server, LOG).await;
    polled(&server, LOG).await;
    assert!(its_own.state().requests.is_empty());

    following.kill().await;
    first.archive_has_games(2).await;
}

#[tokio::test]
async fn a_bot_that_follows_nothing_makes_no_archive() {
    let (site, _bot) = Site::running().await;
    site.discord.member("Owner").manager().run("/setup").await.says("Setup");
    assert!(status(&site).await.contains("The archive is empty"));
    assert!(site.archive().try_number("SELECT COUNT(*) FROM games").await.is_err());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_plans_look_ups_for_the_games_of_a_first_load_as_soon_as_they_are_in() {
    let server = GameServer::start().await;
    server.write(LOG, Logs::new(1, 34, 2_000).collect::<String>());
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(2_000).await;

    let knows_of_names = "SELECT COUNT(*) FROM pg_stats WHERE tablename = 'terms'
        AND attname = 'kind' AND 'name' = ANY (most_common_vals::text::text[])";
    assert_eq!(site.archive().number(knows_of_names).await, 1);
}
