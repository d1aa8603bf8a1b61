//! A database that is locked, full, away or shared with another process.

use std::net::SocketAddr;

use reqwest::Url;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::cluster::Cluster;
use crate::harness::{Database, Process, Site, eventually};
use crate::standin::{CHANNEL, server};
use crate::{POST, rogue};

#[tokio::test]
async fn a_locked_database_is_reported_and_works_again_once_it_is_free() {
    let (site, bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    ada.run(&rogue(1)).await;
    let mut holder = site.database.connect().await;
    let lock = match site.database.is_sqlite() {
        true => "BEGIN IMMEDIATE",
        false => "BEGIN; LOCK TABLE servers IN EXCLUSIVE MODE",
    };
    sqlx::raw_sql(lock).execute(&mut holder).await.unwrap();

    let reply = ada.run(&rogue(2)).await;
    assert!(reply.deferred && reply.says("The database").private);
    bot.logs("ERROR").await;
    ada.run("/leaderboard rogue").await.says("Ada");

    sqlx::raw_sql("ROLLBACK").execute(&mut holder).await.unwrap();
    ada.run(&rogue(2)).await.says("Run 2");
}

#[tokio::test]
async fn a_second_process_refuses_to_serve_but_the_verbs_work() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    ada.run(&rogue(1)).await;
    for shards in ["", "0/1", "1/2"] {
        let mut second = Process::spawn(site.command().env("RUNEBOARD_SHARDS", shards));
        assert!(!second.exit().await.success());
        assert!(second.log().contains("another Runeboard is already serving"), "{}", second.log());
    }
    assert_eq!(site.discord.world().identifies, 1);

    let mut export =
        Process::spawn(site.command().args(["export", "--server", &server(0).to_string()]));
    assert!(export.exit().await.success() && export.log().contains("Ada"));
    ada.run(&rogue(2)).await.says("Run 2");
}

#[tokio::test]
async fn a_bot_that_starts_during_an_import_records_runs_before_the_import_ends() {
    const ROWS: i64 = 40_000;
    let site = Site::new().await;
    let rows = (0..ROWS).map(|row| format!("Player {},rogue,{row},0,0,10,1\n", row % 50));
    let sheet = "player,game,levels,items,enemies,minutes,difficulty\n".to_owned()
        + &String::from_iter(rows);
    std::fs::write(site.directory.path().join("runs.csv"), sheet).unwrap();
    assert!(Process::spawn(site.command().arg("migrate")).exit().await.success());
    let _import = Process::spawn(site.command().args([
        "import",
        "--server",
        &server(0).to_string(),
        "runs.csv",
    ]));
    let lock = match site.database.is_sqlite() {
        true => "PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; ROLLBACK",
        false => "BEGIN; LOCK TABLE runs IN SHARE MODE NOWAIT; ROLLBACK",
    };
    let is_importing =
        async || sqlx::raw_sql(lock).execute(&mut site.database.connect().await).await.is_err();
    eventually("the import's transaction", is_importing).await;

    let _bot = site.start().await;
    site.discord.member("Ada").run(&rogue(1)).await.says("Run ");
    let imported = "SELECT COUNT(*) FROM runs WHERE source = 'import'";
    let so_far = site.database.number(imported).await;
    assert!((1..ROWS).contains(&so_far), "{so_far}");
    eventually("more of the import", async || site.database.number(imported).await > so_far).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_processes_start_together_and_each_serves_its_own_shard() {
    let site = Site::new().await;
    site.discord.world().servers.insert(server(1));
    let [mut even, _odd] =
        ["0/2", "1/2"].map(|shards| Process::spawn(site.command().env("RUNEBOARD_SHARDS", shards)));
    site.discord.called("PUT /applications/*/commands", 2).await;

    let moderators =
        [0, 1].map(|number| site.discord.member("Mod").moderator().in_server(server(number)));
    for moderator in &moderators {
        moderator.run("/board post game:rogue").await;
        moderator.run(&rogue(1)).await.says("Run 1");
    }
    site.outbox_settles().await;
    assert_eq!(site.discord.world().calls_to(POST).len(), 2);

    even.kill().await;
    site.database.execute("UPDATE posts SET due_at = 0, digest = NULL").await;
    moderators[1].run(&rogue(77)).await;
    site.discord.posted(server(1) + 1, "7,800").await;
    let untouched =
        format!("SELECT COUNT(*) FROM posts WHERE digest IS NULL AND server_id = {}", server(0));
    assert_eq!(site.database.number(&untouched).await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_restart_of_postgres_in_the_middle_of_submissions_loses_no_confirmed_run() {
    for mode in ["fast", "immediate"] {
        let cluster = Cluster::create();
        let site = Site::on(Database::postgres(&cluster.url()).await).await;
        let bot = site.start().await;
        site.post_board().await;
        let player = |levels| site.discord.member(&format!("Player{levels}"));
        let mut submissions = Vec::new();
        for levels in 10..50 {
            submissions.push(player(levels).send(&rogue(levels)).await);
        }
        submissions[5].answer().await;
        cluster.stop(mode);
        assert!(player(99).run(&rogue(99)).await.says("The database").private);

        cluster.start();
        bot.logs("the database is back").await;
        for (submission, levels) in submissions.iter().zip(10..) {
            let confirmed = !submission.answer().await.text().contains("The database");
            let stored = player(levels).complete("/run withdraw run:").await.choices().len();
            assert!(stored == 1 || (stored == 0 && !confirmed), "{stored} runs of {levels}");
        }
        player(99).run(&rogue(99)).await.says("10,000");
        site.discord.posted(CHANNEL, "Player99").await;
        assert_eq!(site.discord.world().calls_to(POST).len(), 1);
        assert!(!Process::spawn(&mut site.command()).exit().await.success());
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_full_postgres_is_reported_and_keeps_no_part_of_the_run() {
    let (site, _bot) = Site::running().await;
    let no_room_on_the_boards = "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON bests EXECUTE FUNCTION no_room()";
    site.database.execute(no_room_on_the_boards).await;
    let ada = site.discord.member("Ada");
    assert!(ada.run(&rogue(1)).await.says("database is full").private);
    site.database.execute("DROP TRIGGER no_room ON bests").await;
    ada.run(&rogue(1)).await.says("Run 1");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn it_gives_way_to_a_process_that_took_over_while_it_was_cut_off() {
    let site = Site::new().await;
    let link = Link::to(&site.database.url).await;
    let mut first = site.start_with(site.command().env("DATABASE_URL", &link.url)).await;
    link.up.send_replace(false);
    let _second = site.start().await;
    link.up.send_replace(true);
    assert!(!first.exit().await.success());
    assert!(first.log().contains("another Runeboard is already serving"));
}

/// A way to PostgreSQL that can be cut for one process alone.
struct Link {
    url: String,
    up: watch::Sender<bool>,
}

impl Link {
    async fn to(database: &str) -> Self {
        let mut url = Url::parse(database).unwrap();
        let postgres: Vec<SocketAddr> = url.socket_addrs(|| Some(5432)).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let (up, state) = watch::channel(true);
        tokio::spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let mut server = TcpStream::connect(postgres.as_slice()).await.unwrap();
                let mut state = state.clone();
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        _ = state.wait_for(|up| !up) => {}
                        _ = copy_bidirectional(&mut client, &mut server) => {}
                    }
                });
            }
        });
        Self { url: url.into(), up }
    }
}
