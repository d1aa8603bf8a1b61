//! Many games at once, morgues of imported games, and taking an import back.

use super::*;
use crate::formats::packed::zip_of;

const DEATH: &str = include_str!("../../../tests/fixtures/morgues/death.txt");
const LEFT: &str = include_str!("../../../tests/fixtures/morgues/left.txt");
const IN_PROGRESS: &str = include_str!("../../../tests/fixtures/morgues/in-progress.txt");
const LOGFILE: &str = include_str!("../../../tests/fixtures/morgues/logfile.txt");
const WIN: &str = include_str!("../../../tests/fixtures/files/no-notes.txt");
const FORK: &str = include_str!("../../../tests/fixtures/files/fork-stoat.txt");
const RENAMED: &str = include_str!("../../../tests/fixtures/files/renamed.log");
const SCOREBOARD: &str = include_str!("../../../tests/fixtures/files/scoreboard.csv");

impl Club {
    fn sending(&self, file: impl AsRef<[u8]>) -> String {
        format!("/submit morgue file:{}", self.file(file))
    }

    async fn imports(&self, file: &str) -> Text {
        self.ok("Admin", &format!("/mod import file:{}", self.file(file))).await
    }
}

/// Deaths that differ in their turns.
fn log_of(games: usize) -> String {
    let line = LOGFILE.lines().next().unwrap();
    (0..games)
        .map(|game| line.replace("turn=200", &format!("turn={}", 1_000 + game)) + "\n")
        .collect()
}

#[tokio::test]
async fn a_zip_of_morgues_gets_one_summary() {
    let club = Club::open().await;
    let zip = zip_of([
        ("morgue/death.txt", DEATH),
        ("morgue/death.lst", "D:1 a mace"),
        ("__MACOSX/._death.txt", "\0\x05"),
        ("morgue/again.txt", DEATH),
        ("morgue/win.txt", WIN),
        ("morgue/Ann.txt", IN_PROGRESS),
        ("morgue/stoat.txt", FORK),
        ("morgue/ja.txt", include_str!("../../../tests/fixtures/files/japanese.txt")),
        ("saves/logfile", LOGFILE),
        ("saves/logfile-descent", RENAMED),
    ]);
    let all = format!("{} names:all", club.sending(&zip));
    let summary = club.ok("Ann", &all).await;
    summary.has("Recorded 3 runs").has("Run 2 · MiFi · 3 runes · 1,650,500").has("Already here: 2");
    summary
        .has("games left out: 7")
        .has("passed over: 1")
        .has("“stoat.txt”: That game is from Stoat Soup");
    summary.has("“ja.txt”: That morgue is translated");
    assert_eq!(club.ask("Mod", "/run show run:1").await.file.unwrap().bytes, DEATH.as_bytes());
    club.ok("Bo", &all).await.has("Recorded 0 runs").has("Already here: 5");
    club.ok("Ann", &club.sending(LEFT)).await.has("attached to Run 3");
    club.refused("Ann", &club.sending(zip_of([("a.txt", "hello")]))).await.has("no morgue");
}

#[tokio::test]
async fn a_members_own_log_is_reviewed_limited_and_can_be_undone() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:all review_channel:20").await;
    club.ok("Ann", &club.sending(log_of(120))).await.has("Recorded 120 runs").has("moderator: 120");
    assert_eq!(club.posts().await, []);
    club.refused("Ann", &club.sending(log_of(5_001))).await.has("over 5,000 games");
    club.ok("Mod", "/mod undo run:77 reason:not hers").await.has("120 runs");
    club.refused("Mod", "/run show run:120").await.has("no Run 120");
    club.ok("Mod", "/mod ban player:Ann reason:again").await;
    club.refused("Ann", &club.sending(log_of(2))).await.has("banned");
}

#[tokio::test]
async fn a_morgue_of_exactly_the_limit_is_taken() {
    let club = Club::open().await;
    let padded = |bytes: usize| {
        DEATH.to_owned() + &format!("{}\n", "x".repeat(999)).repeat(2_001)[..bytes - DEATH.len()]
    };
    club.refused("Ann", &club.sending(padded(2_000_001))).await.has("2 MB");
    club.ok("Ann", &club.sending(padded(2_000_000))).await.has("Run 1");
}

#[tokio::test]
async fn a_morgue_is_attached_to_its_imported_run() {
    let club = Club::open().await;
    club.imports(SCOREBOARD)
        .await
        .has("Imported 2 runs")
        .has("“Character” → species and background");
    club.imports(LOGFILE).await;
    for (morgue, run) in [(WIN, 1), (DEATH, 3)] {
        club.ok("Cy", &club.sending(morgue))
            .await
            .has(&format!("attached to Run {run}"))
            .has("/mod link");
        let shown = club.ask("Bo", &format!("/run show run:{run}")).await;
        Text::of(&shown).has("Cy attached a morgue to");
        assert_eq!(shown.file.unwrap().bytes, morgue.as_bytes());
        club.refused("Cy", &club.sending(morgue)).await.has(&format!("already Run {run}"));
    }
    club.ok("Bo", "/run show run:1")
        .await
        .has("Ann the Conqueror, a level 26 Minotaur Fighter of Okawaru");
    club.imports(SCOREBOARD).await.has("Imported 0 runs");
    club.ok("Cy", &club.sending(WIN.replace("Nov 3", "Nov 9"))).await.has("Run 5");

    club.ok("Mod", "/mod undo run:1 reason:wrong file").await.has("1 run").has("account since: 1");
    club.ok("Bo", "/run show run:1").await;
    club.refused("Bo", "/run show run:2").await;
}

#[tokio::test]
async fn an_undone_import_leaves_the_boards_as_they_were_and_can_be_imported_again() {
    let club = Club::open().await;
    club.rogue("Ann", 1).await;
    let rows = (0..1_100).map(|row| format!("P{},{},0,0,0,1\n", row % 7, row / 2));
    let sheet =
        format!("player,levels,items,enemies,minutes,difficulty\n{}", rows.collect::<String>());
    let before = club.ok("Ann", "/leaderboard rogue").await;
    club.imports(&sheet).await.has("/mod undo run:2");
    let imported = club.ok("Ann", "/leaderboard rogue").await;
    club.ok("Ann", &club.sending(DEATH)).await.has("Run 1102");

    club.refused("Mod", "/mod undo run:1 reason:x").await.has("isn't from an import");
    club.ok("Mod", "/mod undo run:1050 reason:wrong server").await.has("1,100 runs");
    assert_eq!(club.ok("Ann", "/leaderboard rogue").await, before);
    assert_eq!(club.suggest("Mod", "/mod link name:P", "name").await, [""; 0]);
    club.ok("Mod", "/mod history").await.has("undid an import: 1,100 runs").has("wrong server");
    club.ok("Ann", "/run show run:1102").await;

    club.imports(&sheet).await.has("Imported 1,100 runs");
    assert_eq!(club.ok("Ann", "/leaderboard rogue").await.rows(), imported.rows());
}

#[tokio::test]
async fn old_names_and_combinations_find_their_boards() {
    let club = Club::open().await;
    club.imports(RENAMED).await;
    for (filter, players) in [
        ("species:Gale Centaur", 2),
        ("species:Kenku", 1),
        ("background:Hedge Wizard", 2),
        ("species:MiWz", 2),
    ] {
        assert_eq!(
            club.ok("Ann", &format!("/leaderboard dcss {filter}")).await.rows().len(),
            players,
            "{filter}"
        );
    }
    let event = club.ok("Mod", "/event create name:Cup game:dcss month:2026-12 species:TeFi").await;
    event.has("Tengu").has("Fighter");
    club.ok("Ann", "/submit dcss won:false runes:0 turns:9 xp:9 species:Kenku background:Fi")
        .await
        .has("Counts for Cup");
}

#[tokio::test]
async fn a_chosen_seed_is_marked_and_survives_an_export() {
    let club = Club::open().await;
    club.ok("Ann", &club.sending(DEATH.replace("Dungeon Crawl Stone Soup", "Seeded DCSS"))).await;
    let export = club.ask("Admin", "/mod export").await.file.unwrap().bytes;
    let other = club.elsewhere(Some(ServerId::new(2_000)));
    other.imports(std::str::from_utf8(&export).unwrap()).await;
    for club in [club, other] {
        club.ok("Bo", "/leaderboard dcss").await.has("chosen seed");
        club.ok("Bo", "/run show run:1")
            .await
            .has("Explorer the Skirmisher")
            .has("of Trog")
            .has("5 kills");
    }
}

#[tokio::test]
async fn new_rules_fill_in_details_from_a_kept_morgue() {
    let club = Club::open().await;
    club.ok("Ann", &club.sending(DEATH)).await;
    let mut tx = club.bot.community.store.write(club.server.unwrap()).await.unwrap();
    let mut run = tx.run(crate::model::RunNumber::FIRST).await.unwrap().unwrap();
    run.game.details.iter().for_each(|detail| run.stats.remove(&detail.name));
    run.revision = 1;
    tx.save_stats(&run).await.unwrap();
    tx.commit().await.unwrap();
    club.ok("Bo", "/run show run:1").await.lacks("Trog");
    club.bot.community.notice_new_rules(EVERY_SERVER).await.unwrap();
    club.posts().await;
    club.ok("Bo", "/run show run:1").await.has("Explorer the Skirmisher").has("of Trog");
}

#[tokio::test]
async fn an_edited_date_moves_a_run_into_an_event() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss month:this").await;
    club.imports(SCOREBOARD).await;
    let edit = |date| format!("/mod edit run:1 reason:typo change:date={date}");
    club.refused("Mod", &edit("2027-03-01")).await.has("future");
    club.refused("Mod", &edit("01/02/2026")).await.has("ambiguous");
    club.ok("Mod", &edit("2026-12-03 18:00")).await.has("date 3 Nov 2026 12:00 → 3 Dec 2026 18:00");
    assert_eq!(club.ok("Bo", "/leaderboard event name:Cup").await.rows(), ["#1 Ann · 1,650,500"]);
    club.ok("Mod", &edit("none")).await.has("18:00 removed");
    assert_eq!(club.ok("Bo", "/leaderboard event name:Cup").await.rows(), [""; 0]);
}
