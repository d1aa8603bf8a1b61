//! Health, metrics and the log.

use crate::harness::{Process, Site, eventually};
use crate::standin::{Disruption, Fault, INTERACTION_TOKEN, SERVER, TOKEN};
use crate::{CALLBACK, rogue};

#[tokio::test]
async fn health_and_metrics_follow_the_bot() {
    let site = Site::new().await;
    let mut bot =
        site.start_with(site.command().env("RUNEBOARD_METRICS_ADDR", "127.0.0.1:0")).await;
    let log = bot.log();
    let address = log.split_once("address=").unwrap().1.split_whitespace().next().unwrap();
    let is_well = async || {
        let mut health = site.command();
        Process::spawn(health.arg("health").env("RUNEBOARD_METRICS_ADDR", address))
            .exit()
            .await
            .success()
    };
    eventually("good health", &is_well).await;

    site.discord.member("Ada").run(&rogue(1)).await;
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let metrics =
        client.get(format!("http://{address}/metrics")).send().await.unwrap().text().await.unwrap();
    assert!(metrics.contains("runeboard_shards_connected 1"), "{metrics}");
    assert!(metrics.contains("submit rogue"), "{metrics}");

    site.discord.disrupt(Disruption::Invalidate);
    site.discord.disrupt(Disruption::Stall);
    eventually("bad health", async || !is_well().await).await;
    bot.stop().await;
    assert!(!is_well().await);
}

#[tokio::test]
async fn each_command_logs_one_line() {
    let (site, mut bot) = Site::running().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    bot.stop().await;
    let log = bot.log();
    let lines: Vec<&str> = log.lines().filter(|line| line.contains("submit rogue")).collect();
    assert!(matches!(lines[..], [line] if line.contains(&SERVER.to_string())), "{log}");
}

#[tokio::test]
async fn no_token_is_logged_at_any_level() {
    let site = Site::new().await;
    let mut command = site.command_with_limiter();
    let mut bot = site.start_with(command.env("RUST_LOG", "trace,serenity=trace")).await;
    site.discord.fail(CALLBACK, 1, Fault::Hang);
    site.discord.member("Ada").run(&rogue(1)).await;
    site.discord.fail(CALLBACK, 1, Fault::Error(404, 10062));
    site.discord.member("Ada").send("/help").await;
    let unreadable = serde_json::json!({"id": "1", "token": format!("{INTERACTION_TOKEN}1")});
    site.discord.dispatch(SERVER, "INTERACTION_CREATE", unreadable);
    bot.logs("can't deliver a reply").await;
    bot.logs("can't read an event").await;
    bot.stop().await;
    assert!(!bot.log().contains(TOKEN) && !bot.log().contains(INTERACTION_TOKEN));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[tokio::test]
async fn glibc_is_held_to_two_heaps_unless_the_operator_says_otherwise() {
    for (set, expected) in [(None, "MALLOC_ARENA_MAX=2"), (Some("5"), "MALLOC_ARENA_MAX=5")] {
        let site = Site::new().await;
        let bot =
            site.start_with(site.command().envs(set.map(|it| ("MALLOC_ARENA_MAX", it)))).await;
        let environment = std::fs::read_to_string(format!("/proc/{}/environ", bot.id())).unwrap();
        assert!(environment.split('\0').any(|setting| setting == expected), "{environment}");
    }
}
