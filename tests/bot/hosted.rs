//! PostgreSQL as hosted services offer it: to a role with few rights, or behind PgBouncer.

use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;

use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::process::Command;

use crate::cluster::Cluster;
use crate::gameserver::death;
use crate::harness::{Database, Process, Site, eventually};
use crate::rogue;

/// A role that owns the database `own`, and can neither create nor connect to `postgres`.
async fn hosted() -> Cluster {
    let cluster = Cluster::create();
    for sql in [
        "CREATE ROLE tenant LOGIN",
        "CREATE DATABASE own OWNER tenant",
        "REVOKE CONNECT ON DATABASE postgres, template1 FROM PUBLIC",
    ] {
        Database::at(cluster.url()).execute(sql).await;
    }
    cluster
}

fn port_of(cluster: &Cluster) -> u16 {
    reqwest::Url::parse(&cluster.url()).unwrap().port().unwrap()
}

async fn site_at(role: &str, port: u16, database: &str) -> Site {
    Site::on(Database::at(format!("postgres://{role}@127.0.0.1:{port}/{database}"))).await
}

/// Needs `pgbouncer` on the path. Every setting but the mode is PgBouncer's default.
async fn pgbouncer(cluster: &Cluster, mode: &str) -> (Process, u16, TempDir) {
    let folder = TempDir::new_in("/tmp").unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let settings = format!(
        "[databases]\nown = host=127.0.0.1 port={} user=tenant\n[pgbouncer]\npool_mode = {mode}\n\
         listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n",
        port_of(cluster)
    );
    let path = folder.path().join("pgbouncer.ini");
    std::fs::write(&path, settings).unwrap();
    let mut command = Command::new("pgbouncer");
    // It refuses to run as root.
    if path.metadata().unwrap().uid() == 0 {
        command.args(["-u", "nobody"]);
    }
    let process = Process::spawn(command.arg(path).kill_on_drop(true));
    eventually("PgBouncer", async || TcpStream::connect(("127.0.0.1", port)).await.is_ok()).await;
    (process, port, folder)
}

/// Whether the verb succeeded, and all that it printed.
async fn verb(site: &Site, arguments: &[&str]) -> (bool, String) {
    let mut process = Process::spawn(site.command().args(arguments));
    (process.exit().await.success(), process.log())
}

async fn the_bot_and_the_archive_work(site: &Site) {
    let _bot = site.start().await;
    let ada = site.discord.member("Ada");
    ada.run(&rogue(1)).await.says("Run 1");
    std::fs::write(site.directory.path().join("logfile"), death("Ann", 1)).unwrap();
    let (added, log) = verb(site, &["archive", "add", "--source", "cao", "logfile"]).await;
    assert!(added, "{log}");
    ada.run("/lookup query:* s=name").await.says("Ann");
    let (started, log) = verb(site, &[]).await;
    assert!(!started && log.contains("already serving"), "{log}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_role_needs_no_database_but_its_own() {
    let cluster = hosted().await;
    the_bot_and_the_archive_work(&site_at("tenant", port_of(&cluster), "own").await).await;

    let (started, log) = verb(&site_at("tenant", port_of(&cluster), "missing").await, &[]).await;
    assert!(!started && log.contains("doesn't exist and can't be created"), "{log}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_role_that_may_create_no_schema_uses_those_that_were_made_for_it() {
    let cluster = hosted().await;
    let grants = "CREATE ROLE lodger LOGIN; GRANT CREATE ON SCHEMA public TO lodger;
        CREATE SCHEMA archive AUTHORIZATION lodger";
    site_at("postgres", port_of(&cluster), "own").await.database.execute(grants).await;
    the_bot_and_the_archive_work(&site_at("lodger", port_of(&cluster), "own").await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn pgbouncer_works_in_session_mode() {
    let cluster = hosted().await;
    let (_pgbouncer, port, _folder) = pgbouncer(&cluster, "session").await;
    the_bot_and_the_archive_work(&site_at("tenant", port, "own").await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn pgbouncer_in_transaction_mode_is_refused_before_anything_is_written() {
    let cluster = hosted().await;
    let (_pgbouncer, port, _folder) = pgbouncer(&cluster, "transaction").await;
    let site = site_at("tenant", port, "own").await;
    for arguments in [&[][..], &["archive", "status"], &["export", "--server", "1"]] {
        let (succeeded, log) = verb(&site, arguments).await;
        assert!(!succeeded && log.contains("session mode"), "{log}");
    }
    let direct = site_at("tenant", port_of(&cluster), "own").await.database;
    assert_eq!(direct.number("SELECT COUNT(*) FROM pg_stat_user_tables").await, 0);
}
