//! What each verb does with a database that an older release wrote.

use std::fs;

use crate::format_1::is_whole;
use crate::harness::{Database, Site};
use crate::pinned::pinned;

const LAST_MIGRATION: &str = "SELECT MAX(version) FROM _sqlx_migrations";

fn file_of(database: &Database) -> &str {
    database.url.strip_prefix("sqlite://").unwrap()
}

#[tokio::test]
async fn verbs_that_only_read_answer_from_an_older_database_and_leave_it_as_it_is() {
    let site = pinned(1).await;
    let exported = site.verb(&["export", "--server", "1"]).await.succeeds().out;
    assert_eq!(exported.lines().skip(1).count(), 16);
    site.verb(&["lookup", "here s=name"]).await.succeeds().says("Ada");
    assert_eq!(site.database.number(LAST_MIGRATION).await, 1);
}

#[tokio::test]
async fn a_copy_and_a_backup_of_an_older_database_are_in_its_format() {
    let site = pinned(1).await;
    let (copy, backup) = (Site::on(Database::sqlite()).await, Site::on(Database::sqlite()).await);
    site.verb(&["copy", "--to", &copy.database.url]).await.succeeds().says("16 runs");
    copy.verb(&["backup", file_of(&backup.database)]).await.succeeds();
    for site in [&site, &copy, &backup] {
        assert_eq!(site.database.number(LAST_MIGRATION).await, 1);
    }
    let results = "SELECT COUNT(*) FROM results";
    assert_eq!(backup.database.number(results).await, site.database.number(results).await);
    is_whole(&backup).await;
}

#[tokio::test]
async fn an_older_database_is_copied_into_a_newer_one_but_no_full_one_is_migrated() {
    let (site, newer, full) = (pinned(1).await, Site::new().await, pinned(1).await);
    newer.verb(&["migrate"]).await.succeeds().says("The database is up to date");
    site.verb(&["copy", "--to", &newer.database.url]).await.succeeds();
    is_whole(&newer).await;
    newer.verb(&["copy", "--to", &full.database.url]).await.complains("isn't empty");
    for site in [&site, &full] {
        assert_eq!(site.database.number(LAST_MIGRATION).await, 1);
    }
}

#[tokio::test]
async fn an_older_archive_is_read_without_being_migrated_or_the_verb_says_what_to_run() {
    let site = pinned(2).await;
    let lookup = site.verb(&["lookup", "* s=ckiller"]).await;
    match site.database.is_sqlite() {
        true => lookup.succeeds().says("winning · 2"),
        false => lookup.complains("runeboard migrate"),
    };
    assert_eq!(site.archive().number(LAST_MIGRATION).await, 2);
}

/// A SQLite site with the first release's database, and the second release's archive.
async fn older_files() -> Site {
    let site = Site::on(Database::sqlite()).await;
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
    let files = [(&site.database, "format-1/sqlite"), (&site.archive(), "format-2/sqlite-archive")];
    for (database, fixture) in files {
        fs::write(file_of(database), "").unwrap();
        database.execute(&fs::read_to_string(format!("{fixtures}/{fixture}.sql")).unwrap()).await;
    }
    site
}

#[tokio::test]
async fn sqlite_files_are_copied_aside_before_they_are_migrated() {
    let site = older_files().await;
    let told = site.verb(&["migrate"]).await.succeeds().says("and the archive are up to date").err;
    let copies = [(&site.database, 1, "runs", 16), (&site.archive(), 2, "games", 4)];
    for (database, last, table, rows) in copies {
        let copy = Database::at(format!("{}.before-migration-{}", database.url, last + 1));
        assert!(told.contains(file_of(&copy)), "{told}");
        assert_eq!(copy.number(LAST_MIGRATION).await, last);
        assert_eq!(copy.number(&format!("SELECT COUNT(*) FROM {table}")).await, rows);
        assert!(database.number(LAST_MIGRATION).await > last);
    }
}

#[tokio::test]
async fn a_database_that_cannot_be_copied_aside_is_not_migrated() {
    let site = older_files().await;
    fs::create_dir(format!("{}.before-migration-2", file_of(&site.database))).unwrap();
    site.console(&["/help"]).await.complains("must be copied aside");
    assert_eq!(site.database.number(LAST_MIGRATION).await, 1);
}

#[tokio::test]
async fn an_archive_of_over_a_gigabyte_is_never_copied() {
    let site = older_files().await;
    let archive = site.archive();
    // A sparse file. SQLite takes its size from its header, and ignores the rest.
    let file = fs::File::options().write(true).open(file_of(&archive)).unwrap();
    file.set_len(1 << 30).unwrap();
    site.verb(&["lookup", "* s=name"]).await.complains("runeboard migrate");
    assert!(site.verb(&["migrate"]).await.succeeds().err.contains("too large to be copied"));
    assert!(!fs::exists(format!("{}.before-migration-3", file_of(&archive))).unwrap());
    site.verb(&["lookup", "* s=name"]).await.succeeds().says("Explorer · 3");
}

#[tokio::test]
async fn the_copies_and_long_searches_are_deleted_after_thirty_days() {
    let site = Site::on(Database::sqlite()).await;
    site.verb(&["migrate"]).await.succeeds();
    let now = std::time::SystemTime::now();
    let copy = |database: &Database, number, days: u64| {
        let path = format!("{}.before-migration-{number}", file_of(database));
        let made = now - std::time::Duration::from_secs(days * 86_400);
        fs::File::create(&path).unwrap().set_modified(made).unwrap();
        path
    };
    let (recent, old) = (copy(&site.database, 10, 29), copy(&site.database, 2, 31));
    let of_the_archive = copy(&site.archive(), 3, 31);
    let searches = "INSERT INTO searches (server_id, digest, search, asked_at) VALUES
        (1, 1, '', unixepoch() - 31 * 86400), (1, 2, '', unixepoch() - 29 * 86400)";
    site.database.execute(searches).await;

    site.start().await.logs("archive.db.before-migration-3, which a migration left").await;
    let exist = [recent, old, of_the_archive].map(|path| fs::exists(path).unwrap());
    assert_eq!(exist, [true, false, false]);
    assert_eq!(site.database.number("SELECT SUM(digest) FROM searches").await, 2);
}
