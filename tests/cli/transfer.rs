//! `import`, `export`, `backup` and `copy`.

use std::fs;

use crate::harness::{Database, Process, Site, eventually};
use crate::shell::{ROGUE, Ran, morgue};
use crate::standin::SERVER;

const IMPORT: [&str; 4] = ["import", "--server", "1", "runs.csv"];
const EXPORT: [&str; 3] = ["export", "--server", "1"];

fn sheet(rows: usize) -> String {
    let rows = (0..rows).map(|row| format!("Player {},rogue,{row},0,0,10,1\n", row % 50));
    "player,game,levels,items,enemies,minutes,difficulty\n".to_owned() + &rows.collect::<String>()
}

async fn postgres() -> Site {
    let server = std::env::var("TEST_DATABASE_URL").expect("TEST_DATABASE_URL names a server");
    Site::on(Database::postgres(&server).await).await
}

/// More runs than one batch of a copy, with evidence, rulings, a preset and a live board.
async fn fill(site: &Site) {
    site.write("runs.csv", sheet(600));
    site.verb(&IMPORT).await.succeeds();
    site.write("proof.png", b"\x89PNG\r\n\x1a\n\0\0\xff");
    let lines = [
        &format!("/submit {ROGUE} proof:proof.png note:naïve 'quotes' 🎲"),
        &format!("/submit morgue file:{}", morgue("death.txt")),
        "/mod void run:600 reason:too good",
        "/mod edit run:601 change:levels=900 reason:typo",
        "/preset save name:Hard levels:7.5",
        &format!("/submit {ROGUE} preset:Hard"),
        "/board post game:rogue",
    ];
    site.console(&lines).await.succeeds();
}

/// All that [`fill`] left, as its users would see it.
async fn contents(site: &Site) -> (String, String, Vec<u8>) {
    let boards = ["/leaderboard rogue", "/leaderboard rogue preset:Hard", "/leaderboard dcss"];
    let rest = ["/mod history", "/setup", "/run show run:601"];
    let shown = site.console(&[boards, rest].concat()).await.succeeds().says("too good").out;
    let proof = shown.lines().find_map(|line| line.strip_prefix("Saved ")).expect(&shown);
    let proof = fs::read(site.path(proof)).unwrap();
    (shown, site.verb(&EXPORT).await.succeeds().out, proof)
}

#[tokio::test]
async fn an_export_imports_back_to_the_same_boards() {
    let (site, other) = (Site::new().await, Site::new().await);
    fill(&site).await;
    let exported = site.verb(&EXPORT).await.succeeds().out;
    other.write("runs.csv", &exported);
    other.verb(&IMPORT).await.succeeds();
    assert_eq!(other.verb(&EXPORT).await.succeeds().out, exported);
    let boards = ["/leaderboard rogue", "/leaderboard rogue preset:Hard", "/leaderboard dcss"];
    assert_eq!(other.console(&boards).await.succeeds().out, site.console(&boards).await.out);
}

#[tokio::test]
async fn bad_rows_are_listed_and_stop_an_import_unless_skipped() {
    let site = Site::new().await;
    site.write("runs.csv", sheet(3) + &"Ada,rogue,many,0,0,10,1\n".repeat(40));
    site.verb(&IMPORT).await.fails().says("Line 5").says("Line 44").says("--skip-bad");
    assert_eq!(site.runs().await, 0);
    site.verb(&[&IMPORT[..], &["--skip-bad"]].concat()).await.succeeds();
    assert_eq!(site.runs().await, 3);
}

#[tokio::test]
async fn an_import_that_was_killed_finishes_with_nothing_twice() {
    const ROWS: i64 = 8_000;
    // Beside a bot, an import commits small batches, which leaves time to kill it.
    let (site, _bot) = Site::running().await;
    site.write("runs.csv", sheet(ROWS as usize));
    let mut import = Process::spawn(site.command().args(IMPORT));
    eventually("the first batch", async || site.runs().await > 0).await;
    import.kill().await;
    assert!(site.runs().await < ROWS, "the import ended before it could be interrupted");
    site.console(&["/mod history"]).await.succeeds().says(",000 runs");
    site.verb(&IMPORT).await.succeeds();
    assert_eq!(site.runs().await, ROWS);
    assert_eq!(site.database.number("SELECT COUNT(*) FROM entries").await, ROWS);
}

#[tokio::test]
async fn a_running_bot_sees_an_import_and_can_be_backed_up() {
    let site = Site::on(Database::sqlite()).await;
    let _bot = site.start().await;
    site.write("runs.csv", sheet(20));
    site.verb(&["import", "--server", &SERVER.to_string(), "runs.csv"]).await.succeeds();
    let ada = site.discord.member("Ada");
    ada.run(&format!("/submit {ROGUE}")).await.says("Run 21");
    let board = ada.run("/leaderboard rogue").await.says("Player 19").text();

    let restored = Site::on(Database::sqlite()).await;
    let file = restored.database.url.strip_prefix("sqlite://").unwrap();
    site.verb(&["backup", file]).await.succeeds();
    ada.run(&format!("/submit {ROGUE}")).await.says("Run 22");
    let _restored_bot = restored.start().await;
    // This Discord has never had the server's commands, whatever the backup says.
    restored.discord.member("Ada").run("/help").await;
    assert_eq!(restored.discord.member("Ada").run("/leaderboard rogue").await.text(), board);
    assert_eq!(restored.runs().await, 21);
}

#[tokio::test]
async fn a_backup_overwrites_nothing() {
    let site = Site::on(Database::sqlite()).await;
    site.console(&["/help"]).await.succeeds();
    site.write("backup.db", "mine");
    site.verb(&["backup", "backup.db"]).await.complains("exists already");
    assert_eq!(fs::read_to_string(site.path("backup.db")).unwrap(), "mine");
    site.verb(&["backup", "no/such/folder.db"]).await.complains("can't write no/such/folder.db");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_backup_of_postgres_names_what_would_work() {
    postgres().await.verb(&["backup", "backup.db"]).await.complains("pg_dump");
}

#[tokio::test]
async fn verbs_that_only_read_create_no_database() {
    let site = Site::new().await;
    let mistyped = format!("{}_typo", site.database.url);
    for verb in [&EXPORT[..], &["backup", "new.db"], &["copy", "--to", "sqlite://new.db"]] {
        let ran = Ran::of(site.command().env("DATABASE_URL", &mistyped).args(verb), "").await;
        ran.complains("there is no database");
        assert!(!site.path("new.db").exists());
    }
}

#[tokio::test]
async fn a_copy_has_everything_and_needs_an_empty_database() {
    let (site, copy) = (Site::new().await, Site::new().await);
    fill(&site).await;
    site.verb(&["copy", "--to", &copy.database.url]).await.succeeds().says("603 runs");
    assert_eq!(contents(&copy).await, contents(&site).await);
    copy.console(&[&format!("/submit {ROGUE}")]).await.succeeds().says("Run 604");
    for full in [&copy, &site] {
        site.verb(&["copy", "--to", &full.database.url]).await.complains("isn't empty");
    }
    assert_eq!((site.runs().await, copy.runs().await), (603, 604));
}

#[tokio::test]
async fn a_copy_that_fails_leaves_nothing() {
    let (site, copy) = (Site::new().await, Site::new().await);
    fill(&site).await;
    copy.console(&["/help"]).await.succeeds();
    // Players are copied after runs, and only one of them fits.
    copy.database.execute("CREATE UNIQUE INDEX obstacle ON players (server_id)").await;
    site.verb(&["copy", "--to", &copy.database.url]).await.fails();
    assert_eq!(copy.runs().await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_to_postgres_and_back_changes_nothing() {
    let (first, last) = (Site::on(Database::sqlite()).await, Site::on(Database::sqlite()).await);
    let middle = postgres().await;
    fill(&first).await;
    first.verb(&["copy", "--to", &middle.database.url]).await.succeeds();
    middle.verb(&["copy", "--to", &last.database.url]).await.succeeds();
    let original = contents(&first).await;
    assert_eq!(contents(&middle).await, original);
    assert_eq!(contents(&last).await, original);
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused_untouched() {
    let site = Site::new().await;
    let submit = format!("/submit {ROGUE}");
    site.console(&[&submit]).await.succeeds();
    let newer =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        SELECT 9999, 'newer', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
    site.database.execute(newer).await;
    site.write("runs.csv", sheet(3));
    for verb in [&[][..], &["console", &submit], &IMPORT, &EXPORT, &["backup", "new.db"]] {
        site.verb(verb).await.complains("newer release");
    }
    assert_eq!(site.runs().await, 1);
    assert_eq!(site.database.number("SELECT MAX(version) FROM _sqlx_migrations").await, 9999);
}
