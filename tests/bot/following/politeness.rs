//! What a game server asks of robots: in `robots.txt`, wherever that is, and in its answers.

use std::time::Duration;

use super::{LOG, follow, status};
use crate::gameserver::{Fault, GameServer, death};
use crate::harness::eventually;

const ROBOTS: &str = "/robots.txt";

#[tokio::test]
async fn rules_on_another_host_hold_for_the_host_that_redirects_to_them() {
    let (server, other) = (GameServer::start().await, GameServer::start().await);
    server.write(LOG, death("Ann", 1));
    server.redirect(ROBOTS, &format!("{}/1", other.url().replace("127.0.0.1", "localhost")));
    for hop in 1..5 {
        other.redirect(&format!("/{hop}"), &format!("/{}", hop + 1));
    }
    other.write("/5", "User-agent: *\nDisallow: /\n");
    let (site, _bot) = follow(&server).await;
    eventually("the reason", async || status(&site).await.contains("robots.txt bars it")).await;
    assert!(server.requests(LOG).is_empty());
}

#[tokio::test]
async fn rules_that_redirect_for_ever_allow_nothing() {
    let server = GameServer::start().await;
    server.redirect(ROBOTS, ROBOTS);
    let (site, _bot) = follow(&server).await;
    eventually("the reason", async || status(&site).await.contains("redirects too often")).await;
    assert!(server.requests(LOG).is_empty());
}

#[tokio::test]
async fn a_log_is_followed_to_a_new_path_unless_that_is_barred() {
    let server = GameServer::start().await;
    server.write(ROBOTS, "User-agent: *\nDisallow: /private\n");
    server.redirect(LOG, "/moved");
    server.write("/moved", death("Ann", 1));
    server.redirect("/0.34/milestones", "/private");
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(1).await;
    eventually("the reason", async || status(&site).await.contains("robots.txt bars it")).await;
    assert!(server.requests("/private").is_empty());
}

#[tokio::test]
async fn a_wait_that_is_given_as_a_date_is_kept() {
    let server = GameServer::start().await;
    server.fail(LOG, Fault::RetryAt(5));
    let (_site, _bot) = follow(&server).await;
    eventually("a request after the refusal", async || server.state().requests.len() > 2).await;
    let requests = server.state().requests.clone();
    assert_eq!(requests[1].path, LOG);
    // A date has no fractions of a second.
    assert!(requests[2].at - requests[1].at >= Duration::from_secs(4));
}

#[tokio::test]
async fn verify_keeps_a_crawl_delay_and_gets_the_next_turn() {
    const RCFILE: &str = "/rcfiles/0.34/Ann.rc";
    let server = GameServer::start().await;
    server.write(ROBOTS, "User-agent: *\nCrawl-delay: 4\n");
    server.write(LOG, death("Ann", 1));
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(1).await;
    let ann = site.discord.member("Ann");
    let asked = ann.run("/account link name:Ann source:one").await;
    server.write(RCFILE, asked.text());
    let before = server.state().requests.len();
    ann.press(&asked, "Verify").await.says("Linked Ann on one");
    let requests = server.state().requests.clone();
    assert_eq!(requests[before].path, RCFILE);
    assert!(requests[before].at - requests[before - 1].at >= Duration::from_secs(4));
}

#[tokio::test]
async fn a_member_is_told_of_a_closed_host_before_editing_an_rcfile() {
    for (rule, reason) in [("Disallow: /", "bars it"), ("Crawl-delay: 600", "too few requests")] {
        let server = GameServer::start().await;
        server.write(ROBOTS, format!("User-agent: *\n{rule}\n"));
        let (site, _bot) = follow(&server).await;
        let reply = site.discord.member("Ann").run("/account link name:Ann source:one").await;
        reply.says(reason).says("/mod account").omits("# runeboard");
    }
}
