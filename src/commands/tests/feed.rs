use super::Club;
use super::online::{death, late_death, win};

async fn club_with_a_feed(setup: &str) -> Club {
    let club = Club::with_ann_online().await;
    club.ok("Admin", &format!("/setup {setup}")).await;
    club.set_time("2026-12-25 14:20");
    club
}

#[tokio::test]
async fn wins_and_records_are_posted_once_and_follow_a_ruling() {
    let club = club_with_a_feed("feed_channel:30 announce_channel:30").await;
    club.logged("cao", death("Explorer", "2026-12-25 14:10", 30)).await;
    assert_eq!(club.posts().await, []);
    club.logged("cao", death("Explorer", "2026-12-25 14:11", 50)).await;
    club.only_post().await.has("Server record").has("Beats their own 40");

    let line = win("Explorer", "2026-12-25 14:12", 49_999);
    club.logged("cao", &line).await;
    club.only_post().await.has("Ann won").has("2,130,000").has("[Morgue](https://");
    club.logged("cao", line + &late_death("Explorer", "2026-12-25 14:13")).await;
    assert_eq!(club.posts().await, []);
    club.ok("Mod", "/mod void run:4 reason:bugged").await;
    club.only_post().await.has("no longer on the boards");
}

#[tokio::test]
async fn notable_adds_late_deaths_and_off_leaves_only_the_announcement_of_records() {
    let club = club_with_a_feed("feed_channel:30 feed:off announce_channel:31").await;
    club.logged("cao", win("Explorer", "2026-12-25 14:10", 49_999)).await;
    club.only_post().await.has("Server record for Ann");
    club.logged("cao", win("Explorer", "2026-12-25 14:11", 99_999)).await;
    assert_eq!(club.posts().await, []);
    club.ok("Admin", "/setup feed:notable").await;
    club.logged("cao", late_death("Explorer", "2026-12-25 14:12")).await;
    club.only_post().await.has("died on Zot:5");
}

#[tokio::test]
async fn a_backlog_is_one_summary_however_it_arrives() {
    let club = club_with_a_feed("feed_channel:30").await;
    let wins =
        (0..12).map(|nth| win("Explorer", &format!("2026-12-25 14:{}", 10 + nth), 49_999 + nth));
    club.logged("cao", wins.collect::<String>()).await;
    club.only_post().await.has("12 wins and 3 server records").has("Ann · 2,130,000");

    club.logged("cao", win("Explorer", "2026-12-25 13:10", 99_999)).await;
    let (first, summary) = club.numbered_post().await;
    summary.has("13 wins");
    club.set_time("2026-12-26 12:00");
    club.logged("cao", win("Explorer", "2026-12-25 20:10", 99_998)).await;
    let (second, summary) = club.numbered_post().await;
    summary.has("brought 1 win.");
    assert_ne!(second, first);
}
