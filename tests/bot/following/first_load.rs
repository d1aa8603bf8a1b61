//! A first load: its order, retired sources, and the disk.

use super::{LOG, polled, status};
use crate::gameserver::{GameServer, Logs, death};
use crate::harness::Site;

#[tokio::test]
async fn everything_is_read_and_an_older_release_waits_for_the_newer() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    let versions = ["0.34", "0.33", "git", "0.32", "0.31"];
    for (version, number) in versions.into_iter().zip(1..) {
        server.write(&format!("/{version}/logfile"), death("Ann", number));
    }
    // Each takes more than one request.
    server.append("/git/logfile", Logs::new(1, 34, 6_000).collect::<String>());
    server.append("/0.32/logfile", Logs::new(2, 32, 6_000).collect::<String>());
    let sources = server.source("one", &["0.31-0.34", "git"]);
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    polled(&server, "/0.31/logfile").await;
    site.archive_has_games(12_005).await;

    let parts = |version| server.requests(&format!("/{version}/logfile"));
    assert!(versions.map(|version| parts(version)[0].at).is_sorted());
    for (newer, older) in [("git", "0.32"), ("0.32", "0.31")] {
        let rest = &parts(newer)[1];
        assert!(rest.bytes > 10_000 && rest.at < parts(older)[0].at, "{newer}");
    }
}

#[tokio::test]
async fn the_current_release_is_polled_between_the_parts_of_an_old_one() {
    let (site, server) = (Site::new().await, GameServer::start().await);
    // By the end of each request, the current files are due again.
    server.write("/robots.txt", "User-agent: *\nCrawl-delay: 1\n");
    server.write(LOG, death("Ann", 1));
    server.write("/0.10/logfile", Logs::new(2, 10, 7_000).collect::<String>());
    let url = server.url();
    let sources = format!(
        "[[source]]\nname = 'one'\nversions = ['0.10', '0.20', '0.34']\nlogfile = '{url}/{{v}}/logfile'"
    );
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(1).await;
    polled(&server, "/0.10/logfile").await;
    let old = server.requests("/0.10/logfile");
    assert!(old[1].bytes > 10_000);
    assert!(server.requests(LOG).iter().any(|poll| (old[0].at..old[1].at).contains(&poll.at)));
}

#[tokio::test]
async fn a_retired_source_is_read_once_and_has_its_other_names() {
    let site = Site::new().await;
    let (retired, server) = (GameServer::start().await, GameServer::start().await);
    retired.write("/0.25/logfile", death("Ann", 1));
    retired.write("/git/logfile", death("Ann", 2));
    server.write(LOG, death("Ann", 3));
    let sources = server.source("one", &["0.34"])
        + &retired.source("cbro", &["0.25", "git"])
        + "retired = true";
    for _ in 0..2 {
        let mut bot = site.start_with(&mut site.command_following(&sources)).await;
        site.archive_has_games(3).await;
        polled(&server, LOG).await;
        for query in ["* cbro", "* cbo", "* src=CBO"] {
            let found = site.discord.member("Ann").run(&format!("/lookup query:{query}")).await;
            found.says("Game 1 of 2").says("Covers only one and cbro.");
        }
        site.discord.member("Owner").manager().run("/setup").await.says("retired");
        bot.stop().await;
    }
    let mut asked = Vec::from_iter(retired.state().requests.iter().map(|it| it.path.clone()));
    asked.sort();
    let seeded = ["/0.25/logfile-seeded", "/git/logfile-seeded"];
    assert_eq!(asked, ["/0.25/logfile", seeded[0], "/git/logfile", seeded[1], "/robots.txt"]);
}

#[tokio::test]
async fn nothing_is_read_while_the_disk_is_nearly_full_and_everyone_is_told() {
    let site = Site::on(crate::harness::Database::sqlite()).await;
    let server = GameServer::start().await;
    server.write(LOG, death("Ann", 1));
    let sources = server.source("one", &["0.34"]);
    let mut bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(1).await;
    bot.stop().await;
    server.append(LOG, death("Ann", 2));
    let asked = server.state().requests.len();

    let short_of_room = || {
        let mut command = site.command_following(&sources);
        command.env("RUNEBOARD_MIN_FREE_MB", "4000000000");
        command
    };
    let mut bot = site.start_with(&mut short_of_room()).await;
    bot.logs("disk is nearly full").await;
    let owner = site.discord.member("Owner").manager();
    owner.run("/setup").await.says("until it has 4,000,000,000 MB");
    owner.run("/lookup query:*").await.says("part of one (the bot's disk is nearly full)");
    let told = short_of_room().args(["archive", "status"]).output().await.unwrap().stdout;
    assert!(String::from_utf8(told).unwrap().contains("disk is nearly full"));
    assert_eq!(server.state().requests.len(), asked);
    bot.stop().await;

    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(2).await;
    assert!(!status(&site).await.contains("full"));
}
