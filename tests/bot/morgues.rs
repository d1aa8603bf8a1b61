//! Morgues, attached and linked.

use crate::harness::Site;
use crate::standin::{Discord, Fault};
use crate::{DOWNLOAD, MORGUE};

#[tokio::test]
async fn an_attached_morgue_is_kept_and_counts_once() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada").attach("morgue.txt", MORGUE);
    ada.run("/submit morgue file:morgue.txt").await.says("Run 1");
    assert_eq!(ada.run("/run show run:1").await.files[0].bytes, MORGUE.as_bytes());

    let thief = site.discord.member("Eve").attach("mine.txt", MORGUE.replace('\n', "\r\n"));
    assert!(thief.run("/submit morgue file:mine.txt").await.says("Run 1").private);
    assert_eq!(site.stored_runs().await, 1);
}

#[tokio::test]
async fn a_file_over_the_limit_is_refused_before_it_is_downloaded() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada").attach("huge.txt", vec![b'a'; 3_000_000]);
    assert!(ada.run("/score morgue file:huge.txt").await.says("2 MB").private);
    assert!(site.discord.world().calls_to(DOWNLOAD).is_empty());
}

#[tokio::test]
async fn a_link_is_followed_only_within_the_allowed_origins() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    let allowed = site.discord.host("/morgue.txt", MORGUE);
    let other_port = Discord::start().await;
    let elsewhere = other_port.host("/morgue.txt", MORGUE);
    let fetch = async |url: &str| ada.run(&format!("/score morgue url:{url}")).await;
    let moved = format!("{}/moved", site.discord.url());

    assert!(!fetch(&allowed).await.private);
    site.discord.fail("GET /moved", 1, Fault::Redirect("/morgue.txt".into()));
    assert!(!fetch(&moved).await.private);

    site.discord.fail("GET /moved", 1, Fault::Redirect(elsewhere.clone()));
    let disguised = elsewhere.replace("http://", &format!("{}@", site.discord.url()));
    for url in [&moved, &elsewhere, &disguised, &allowed.replace("http:", "https:")] {
        assert!(fetch(url).await.says("fetched only from").private, "{url}");
    }
    assert!(other_port.world().calls.is_empty());
}

#[tokio::test]
async fn a_link_that_goes_wrong_says_how() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    site.discord.host("/huge", vec![b'a'; 3_000_000]);
    site.discord.fail("GET /loop", usize::MAX, Fault::Redirect("/loop".into()));
    site.discord.fail("GET /hang", 1, Fault::Hang);
    let cases =
        [("missing", "404"), ("huge", "2 MB"), ("loop", "redirecting"), ("hang", "didn't answer")];
    for (path, complaint) in cases {
        let reply = ada.run(&format!("/submit morgue url:{}/{path}", site.discord.url())).await;
        assert!(reply.says(complaint).private);
    }
}
