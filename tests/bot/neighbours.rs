//! A server that is stuck holds up no other.

use std::time::Duration;

use crate::harness::Site;
use crate::standin::{Fault, SERVER, server};
use crate::{DOWNLOAD, MORGUE, rogue};

#[tokio::test]
async fn hung_downloads_block_no_other_server_and_no_other_command() {
    let (site, _bot) = Site::running().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    site.discord.fail("GET /hang", usize::MAX, Fault::Hang);
    let mut hung = Vec::new();
    for nth in 0..21 {
        let member = site.discord.member(&format!("Member{nth}")).in_server(server(nth % 3));
        hung.push(member.send(&format!("/submit morgue url:{}/hang", site.discord.url())).await);
    }
    site.discord.called("GET /hang", 21).await;

    site.discord.member("Ada").run("/run show run:1").await.says("Run 1");
    let neighbour = site.discord.member("Bo").in_server(server(3)).attach("morgue.txt", MORGUE);
    neighbour.run("/submit morgue file:morgue.txt").await.says("Run 1");
    assert!(hung.iter().all(|submission| submission.answered().is_none()));
}

#[tokio::test]
async fn an_attachment_is_tried_again_when_its_host_fails_for_a_moment() {
    let (site, _bot) = Site::running().await;
    for fault in [Fault::Html(503), Fault::RateLimit(0.1), Fault::Error(500, 0)] {
        site.discord.fail(DOWNLOAD, 1, fault);
    }
    let ada = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    ada.run("/submit morgue file:morgue.txt").await.says("Run 1");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn waiters_for_one_servers_lock_leave_connections_for_the_others() {
    let (site, _bot) = Site::running().await;
    site.discord.member("Ada").run(&rogue(1)).await;
    let mut holder = site.database.connect().await;
    let lock = format!("BEGIN; UPDATE servers SET last_id = last_id WHERE server_id = {SERVER}");
    sqlx::raw_sql(sqlx::AssertSqlSafe(lock)).execute(&mut holder).await.unwrap();
    let mut waiting = Vec::new();
    for nth in 0..12 {
        waiting.push(site.discord.member(&format!("Member{nth}")).send(&rogue(1)).await);
    }
    tokio::time::sleep(Duration::from_millis(300)).await;

    site.discord.member("Bo").in_server(server(1)).run(&rogue(1)).await.says("Run 1");
    assert!(waiting.iter().all(|submission| submission.answered().is_none()));
    sqlx::raw_sql("ROLLBACK").execute(&mut holder).await.unwrap();
    for submission in waiting {
        assert!(!submission.answer().await.private);
    }
}
