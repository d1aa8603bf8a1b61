//! What the rest of the bot asks of the archive. On PostgreSQL if `TEST_DATABASE_URL` is set.

#[allow(clippy::duplicate_mod, reason = "the game server has its own copy of the demo's games")]
#[path = "../../tests/gameserver/mod.rs"]
mod gameserver;

use std::collections::HashSet;
use std::io::Cursor;

use parquet::file::reader::SerializedFileReader;
use parquet::record::Row;
use tempfile::TempDir;

use super::Archive;
use super::accounts::rcfiles::Obstacle;
use super::game::ArchivedGame;
use super::host::FetchError;
use super::ingest::lines;
use super::ingest::writer::{LineCounts, Writer};
use crate::games::dcss::logfile;
use crate::model::{Account, Accounts, ArchiveCursor};
use crate::runtime::following::Following;
use crate::runtime::sources;
use crate::text;
use gameserver::{Fault, GameServer, Logs, death, milestone};

impl Archive {
    /// Stores lines of a source's milestones.
    pub async fn load_milestones(&self, source: &str, log: &str) {
        let loading = self.load(source, "milestones".as_ref(), Cursor::new(log.to_owned()));
        assert_eq!(loading.await.unwrap().bad, 0);
    }

    /// Where the column files are.
    pub fn columns(&self) -> &std::path::Path {
        &self.columns
    }
}

struct Fixture {
    archive: Archive,
    url: String,
    folder: TempDir,
}

impl Fixture {
    fn new(following: Following) -> Self {
        let folder = TempDir::new().unwrap();
        let url = match std::env::var("TEST_DATABASE_URL") {
            Ok(server) => {
                let name = format!("archive_{}", text::digest(folder.path().to_str().unwrap()));
                reqwest::Url::parse(&server).unwrap().join(&name).unwrap().into()
            }
            Err(_) => format!("sqlite://{}", folder.path().join("archive.db").display()),
        };
        let archive = Archive::new(&url, &folder.path().join("columns"), following).unwrap();
        Self { archive, url, folder }
    }

    fn other_process(&self) -> Archive {
        Archive::new(&self.url, &self.archive.columns, Following::default()).unwrap()
    }

    async fn load(&self, source: &str, log: impl Into<String>) -> LineCounts {
        self.archive.load(source, "logfile".as_ref(), Cursor::new(log.into())).await.unwrap()
    }

    async fn reach(&self, log: String) {
        self.archive.load_milestones("cao", &log).await;
    }

    async fn games(&self, name: &str) -> Vec<ArchivedGame> {
        let games = self.archive.games_after(&Account::new("cao", name), 0, 1_000).await.unwrap();
        games.into_iter().map(|archived| archived.game).collect()
    }
}

#[tokio::test]
async fn an_archived_game_makes_the_same_run_as_its_line() {
    let fixture = Fixture::new(Following::default());
    let mut logs = Logs::new(3, 34, 500);
    let mut lines: Vec<String> = (0..500).map(|_| logs.game_of("Ann")).collect();
    let odd = |number, from, to: &str| death("aNN", number).replace(from, to);
    lines.extend([
        odd(1, "lv=0.1", "lv=0.1-seeded:seed=18446744073709551615"),
        odd(2, "race=Minotaur:cls=Fighter", "race=Kenku:cls=Assassin:god=The Shining One"),
        odd(3, "ktyp=mon:killer=Sigmund", "ktyp=leaving:fgem=2"),
        odd(4, "killer=Sigmund", &format!("tmsg={}", "é".repeat(5_000))),
    ]);
    fixture.load("cao", lines.concat()).await;

    let games = fixture.games("Ann").await;
    assert_eq!(games.len(), lines.len());
    for (game, line) in games.iter().zip(&lines) {
        let imported = logfile::read_line(line, "").unwrap().neutral().unwrap();
        assert_eq!(game.logged().neutral().unwrap(), imported, "{line}");
    }
    let renamed = &games[501];
    assert_eq!(
        [&renamed.species, &renamed.background, &renamed.combination],
        ["Tengu", "Brigand", "TeBr"]
    );
    assert_eq!([&renamed.killer_group, &games[502].killer_group], ["Sigmund", "leaving"]);
    assert_eq!(renamed.branch.as_deref(), Some("D"));
}

#[tokio::test]
async fn a_morgue_is_named_for_the_logged_name_and_the_end() {
    let fixture = Fixture::new(Following::default());
    let line = death("Ann", 0).replace("end=20260101001000S", "end=20260106202247S");
    fixture.load("cao", line).await;
    let mut game = fixture.games("ann").await.remove(0);
    let morgue = fixture.archive.morgue(&game).unwrap();
    assert_eq!(morgue.path(), "/rawdata/Ann/morgue-Ann-20260206-202247.txt");
    game.source = "home".into();
    assert_eq!(fixture.archive.morgue(&game), None);
}

#[tokio::test]
async fn a_reader_that_follows_the_ids_meets_each_game_once() {
    let fixture = Fixture::new(Following::default());
    let other_process = fixture.other_process();
    assert_eq!(other_process.head().await.unwrap(), None);
    fixture.load("cao", death("Ann", 5) + &death("Bo", 5)).await;
    let seen = other_process.head().await.unwrap().unwrap();

    let older = death("Ann", 1) + &death("Ann", 5) + &death("Ann", 2) + &death("Ann", 3);
    let loading = other_process.load("cao", "old".as_ref(), Cursor::new(older));
    tokio::join!(fixture.load("cdi", death("Cy", 1) + &death("Ann", 5)), loading).1.unwrap();
    let head = other_process.head().await.unwrap().unwrap();
    let names = other_process.names_between(seen, head).await.unwrap();
    assert_eq!(names, HashSet::from(["ann", "cy"].map(String::from)));

    let ann = Account::new("cao", "ANN");
    let first = other_process.games_after(&ann, seen.last_game, 2).await.unwrap();
    let rest = other_process.games_after(&ann, first[1].id, 2).await.unwrap();
    let hours = first.iter().chain(&rest).map(|archived| archived.game.ended.unix() / 3_600 % 24);
    assert_eq!(Vec::from_iter(hours), [1, 2, 3]);
}

#[tokio::test]
async fn a_reader_misses_no_game_whose_id_a_restored_backup_gives_out_again() {
    for (is_restarted, added) in [(true, 1), (true, 5), (false, 1), (false, 5)] {
        let fixture = Fixture::new(Following::default());
        let ann = Accounts { name: "Ann".to_owned(), source: Some("cao".to_owned()) };
        fixture.load("cao", death("Ann", 1)).await;
        let backup = fixture.archive.head().await.unwrap().unwrap();
        fixture.load("cao", death("Bo", 2) + &death("Bo", 3)).await;
        let place = fixture
            .archive
            .new_games(&ann, ArchiveCursor::START, 9)
            .await
            .unwrap()
            .unwrap()
            .reaches;

        let restore = format!(
            "DELETE FROM games WHERE id > {0}; UPDATE head SET last_game = {0}",
            backup.last_game
        );
        let writers = &fixture.archive.database.open().await.unwrap().writers;
        sqlx::raw_sql(sqlx::AssertSqlSafe(restore)).execute(writers).await.unwrap();
        let archive = match is_restarted {
            true => fixture.other_process(),
            false => fixture.archive.clone(),
        };
        let log: String = (0..added).map(|game| death("Ann", 10 + game)).collect();
        archive.load("cao", "logfile".as_ref(), Cursor::new(log)).await.unwrap();
        let new_games = archive.new_games(&ann, place, 9).await.unwrap().unwrap();
        assert_eq!(new_games.games.len() as u64, added);
    }
}

#[tokio::test]
async fn a_write_that_is_rolled_back_leaves_no_ids_behind() {
    let fixture = Fixture::new(Following::default());
    let batch = lines::read(death("Ann", 1).as_bytes(), |line| ArchivedGame::read("cao", "", line));
    let mut writer = Writer::begin(&fixture.archive.database).await.unwrap();
    writer.add_games(batch).await.unwrap();
    drop(writer);
    fixture.load("cao", death("Bo", 1) + &death("Ann", 1)).await;
    assert_eq!(fixture.games("Ann").await[0].spelling, "Ann");
    assert_eq!(fixture.games("Bo").await.len(), 1);
}

#[tokio::test]
async fn a_line_that_no_column_has_room_for_is_bad_and_spoils_no_other() {
    let fixture = Fixture::new(Following::default());
    let mut writer = Writer::begin(&fixture.archive.database).await.unwrap();
    let fill = "INSERT INTO terms (kind, id, text, folded) VALUES ('title', 32767, 'Last', 'last')";
    sqlx::query(fill).execute(writer.connection()).await.unwrap();
    writer.commit().await.unwrap();
    let with = |number, pairs| death("Ann", number).replace("xl=3", pairs);
    let log = [with(1, "xl=3:title=New"), with(2, "xl=40000"), with(3, "xl=3:title=Last")];
    let LineCounts { added, bad, .. } = fixture.load("cao", log.concat()).await;
    assert_eq!((added, bad), (1, 2));
}

#[tokio::test]
async fn anyones_milestones_show_a_game_until_it_ends_and_go_with_a_forgotten_name() {
    let fixture = Fixture::new(Following::default());
    let (archive, ann) = (&fixture.archive, Account::new("cao", "Ann"));
    fixture.load("cao", death("Bo", 1)).await;
    let log = [(1, 10), (2, 20), (2, 30), (2, 30)].map(|(game, turn)| milestone("Ann", game, turn));
    fixture.reach(log.concat() + &milestone("Bo", 3, 40)).await;

    let first = archive.milestones_after(&ann, 0, 1).await.unwrap();
    let rest = archive.milestones_after(&ann, first[0].id, 9).await.unwrap();
    assert_eq!(Vec::from_iter(rest.iter().map(|reached| reached.milestone.turns)), [20, 30]);
    let turn =
        async |account| archive.in_progress(account).await.unwrap().map(|it| it.milestone.turns);
    assert_eq!(turn(&ann).await, Some(30));
    fixture.load("cao", death("Ann", 2).replace("v=0.34.1", "v=0.35-a0")).await;
    assert_eq!(turn(&ann).await, Some(10));
    fixture.load("cao", death("Ann", 3)).await;
    assert_eq!(turn(&ann).await, None);

    assert_eq!(archive.forget("ANN").await.unwrap(), (2, 3));
    fixture.reach(milestone("Ann", 4, 50)).await;
    let bo = Account::new("cao", "Bo");
    assert_eq!((turn(&ann).await, turn(&bo).await), (None, Some(40)));
}

/// Some columns of an exported table, as text.
async fn exported(fixture: &Fixture, table: &str, columns: &[&str]) -> Vec<String> {
    let folder = TempDir::new_in(&fixture.folder).unwrap();
    fixture.archive.export(folder.path()).await.unwrap();
    let file = std::fs::File::open(folder.path().join(format!("{table}.parquet"))).unwrap();
    let rows = SerializedFileReader::new(file).unwrap().into_iter().map(Result::unwrap);
    let show = |row: Row| {
        let value =
            |name: &&str| row.get_column_iter().find(|it| it.0 == name).unwrap().1.to_string();
        Vec::from_iter(columns.iter().map(value)).join(" ")
    };
    rows.map(show).collect()
}

#[tokio::test]
async fn an_export_has_names_as_text_and_joins_milestones_to_their_games() {
    let fixture = Fixture::new(Following::default());
    let details = "xl=3:ac=12:int=-2:ikiller=Boris:maxskills=Axes,Fighting:tiles=y:dam=70000";
    let log = milestone("Ann", 1, 10) + &death("Ann", 1).replace("xl=3", details);
    let LineCounts { added, milestones, .. } = fixture.load("cao", log).await;
    assert_eq!((added, milestones), (1, 1));

    let columns = ["spelling", "ac", "int", "ev", "ikiller", "maxskills", "tiles", "dam", "kaux"];
    let games = exported(&fixture, "games", &columns).await;
    assert_eq!(games, [r#""Ann" 12 -2 0 "Boris" "Axes,Fighting" 1 70000 null"#]);
    let key = ["source", "name", "started"];
    assert_eq!(
        exported(&fixture, "milestones", &key).await,
        exported(&fixture, "games", &key).await
    );
}

#[tokio::test]
async fn games_gain_their_details_from_a_file_that_is_still_the_one_that_was_added() {
    let fixture = Fixture::new(Following::default());
    let line = |name| death(name, 1).replace("xl=3", "xl=3:ac=12");
    for name in ["Ann", "Bo"] {
        let path = fixture.folder.path().join(name);
        std::fs::write(&path, line(name)).unwrap();
        fixture.archive.load("cao", &path, std::fs::File::open(&path).unwrap()).await.unwrap();
    }
    let as_migrated = "UPDATE games SET ac = NULL, tiles = NULL;
        INSERT INTO files_to_reread SELECT source, address FROM files";
    let writers = &fixture.archive.database.open().await.unwrap().writers;
    sqlx::raw_sql(as_migrated).execute(writers).await.unwrap();
    std::fs::write(fixture.folder.path().join("Bo"), line("Cy")).unwrap();

    fixture.archive.reread_added_files().await.unwrap();
    let games = exported(&fixture, "games", &["name", "ac"]).await;
    assert_eq!(games, [r#""ann" 12"#, r#""bo" null"#]);
}

#[tokio::test]
async fn rcfiles_are_fetched_under_the_logged_name_from_followed_sources_alone() {
    let server = GameServer::start().await;
    let sources = sources::read(&server.source("one", &["0.30-0.34", "git"])).unwrap();
    let fixture = Fixture::new(Following { sources, ..Following::default() });
    fixture.load("one", death("Ann", 1)).await;
    server.write("/robots.txt", "User-agent: *\nDisallow: /*Cy.rc\n");
    server.write("/rcfiles/0.33/Ann.rc", "# mine");
    server.write("/rcfiles/git/Ann.rc", "#".repeat(2_000_000));

    let rcfiles = async |name| fixture.archive.rcfiles("one", name, |_| false).await;
    let found = rcfiles("ann").await.unwrap();
    assert_eq!((found.len(), found[0].as_str(), found[1].len()), (2, "# mine", 1_000_000));
    assert!(rcfiles("Bo").await.unwrap().is_empty());
    assert!(matches!(rcfiles("Cy").await, Err(FetchError::Barred)));
    server.fail("/rcfiles/0.34/Ann.rc", Fault::Html(503));
    assert!(matches!(rcfiles("Ann").await, Err(FetchError::Down(_))));
    let obstacle =
        async |source, name| fixture.archive.rcfile_obstacle(source, name).await.unwrap();
    assert_eq!(obstacle("one", "Ann").await, None);
    assert_eq!(obstacle("one", "Cy").await, Some(Obstacle::Barred));
    assert_eq!(obstacle("cao", "Ann").await, Some(Obstacle::NoAddress));
}
