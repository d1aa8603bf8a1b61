//! The files that other games than DCSS write, from their sending to the boards.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Club, Outcome, Text};
use crate::commands::Visibility;
use crate::formats::packed::zip_of;

const SPIRE: &str = include_str!("../../../tests/fixtures/games/spire.run");
const COGMIND: &str = include_str!("../../../tests/fixtures/games/cogmind.txt");
const HISTORY: &str = include_str!("../../../tests/fixtures/games/BrogueRunHistory.txt");
const HIGH_SCORES: &str = include_str!("../../../tests/fixtures/games/BrogueHighScores.txt");
const RANKINGS: &str = include_str!("../../../tests/fixtures/games/rankings.json");
const XLOGFILE: &str = include_str!("../../../tests/fixtures/files/other-wins.xlog");
const MORGUE: &str = include_str!("../../../tests/fixtures/morgues/death.txt");

fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(content.as_ref()).unwrap();
    packed.finish().unwrap()
}

/// Another game of Slay the Spire, with one change.
fn spire_with(from: &str, to: &str) -> String {
    assert!(SPIRE.contains(from), "{from}");
    SPIRE.replace(from, to).replace("0d7c1a52", &to.replace('"', ""))
}

impl Club {
    async fn with_games(names: &[&str]) -> Self {
        let club = Self::open().await;
        for name in names {
            club.ok("Mod", &format!("/game create name:{name}")).await;
        }
        club
    }

    /// Names no game of the server's own.
    fn send(&self, file: impl AsRef<[u8]>) -> String {
        format!("/submit morgue file:{}", self.file(file))
    }

    fn send_as(&self, game: &str, file: impl AsRef<[u8]>) -> String {
        format!("/submit custom game:{game} file:{}", self.file(file))
    }

    fn prove(&self, game: &str, figures: &str, file: impl AsRef<[u8]>) -> String {
        format!("/submit custom game:{game} figures:{figures} proof:{}", self.file(file))
    }
}

#[tokio::test]
async fn a_run_of_slay_the_spire_is_taken_once_however_it_is_sent() {
    let club = Club::with_games(&["StS template:spire", "Cogmind"]).await;
    club.ok("Admin", "/setup evidence:proof").await;
    let receipt = club.ok("Ann", &club.send_as("cogmind", SPIRE)).await;
    receipt.has("won · Silent · ascension 10").has("2,023").has("StS").has("Bosses slain 500");
    let shown = club.ask("Bo", "/run show run:1").await;
    Text::of(&shown).has("from a file").has("25 Dec 2026").has("TEST123").has("1:30:00");
    club.run_in_full(1).await.has("583").has("275").lacks("Other:");
    assert_eq!(shown.file.unwrap().bytes, SPIRE.as_bytes());

    let pretty = format!("\u{feff}{:#}", serde_json::from_str::<serde_json::Value>(SPIRE).unwrap());
    club.refused("Bo", &club.send(format!("```json\n{SPIRE}\n```\n"))).await.has("already Run 1");
    club.refused("Bo", &club.send(pretty)).await.has("already Run 1, by Ann");
    club.refused("Ann", &club.prove("sts", "score=2023", SPIRE)).await.has("already Run 1");
    club.ok("Ann", &club.send(zip_of([("runs/1.run", SPIRE)]))).await.has("Already here: 1");
    club.ok("Ann", &club.send(gzip(SPIRE))).await.has("Already here: 1");
    let export = club.ask("Mod", "/mod export").await.file.unwrap().bytes;
    let import = format!("/mod import file:{}", club.file(export));
    club.ok("Mod", &import).await.has("Already here: 1");
    let import = format!("/mod import file:{}", club.file(SPIRE));
    club.refused("Mod", &import).await.has("a player's own file of StS");
}

#[tokio::test]
async fn cheating_and_custom_modes_stay_off_the_boards() {
    let club = Club::with_games(&["Spire", "Cogmind"]).await;
    let switched_on = |key| spire_with(&format!("\"{key}\":false"), &format!("\"{key}\":true"));
    for (file, kind) in [
        (switched_on("is_daily"), "a daily climb"),
        (switched_on("is_endless"), "an endless run"),
        (switched_on("is_trial"), "a custom run"),
        (spire_with("THE_SILENT", "HERMIT"), "a mod's character"),
        (COGMIND.replace("Wizard Run        0", "Wizard Run        1"), "a wizard game"),
        (COGMIND.replace("None", "Winter2019/RPGLIKE"), "a special mode"),
    ] {
        club.refused("Ann", &club.send(&file)).await.has(kind);
        club.ok("Ann", &club.send(zip_of([("a", &file)]))).await.has("0 runs").has("left out: 1");
        let game = if file.starts_with('{') { "spire" } else { "cogmind" };
        club.refused("Ann", &club.prove(game, "score=5", &file)).await.has(kind);
    }
}

#[tokio::test]
async fn a_scoresheet_gives_its_terms_to_a_what_if() {
    let club = Club::with_games(&["Cogmind"]).await;
    club.ok("Ann", &club.send(COGMIND.replace('\n', "\r\n"))).await.has("Rogue · 5,120 turns");
    let shown = club.run_in_full(1).await;
    shown.has("8,200").has("Evolutions (5): 2,500").has("Alien tech used (1): 200");
    shown.has("CopperLanternMoth").has("1:24:09").has("won no");
    let what_if = "/whatif custom game:cogmind change:";
    club.ok("Ann", &format!("{what_if}evolutions=7 robots=80")).await.has("9,180 (+980)");

    // As if a later release had a term that we don't know.
    let win = COGMIND.replace("Type          -", "Type          0").replace("09:12", "10:12");
    club.ok("Ann", &club.send(win.replace("8200", "8300").replace("Moth", "Wasp")))
        .await
        .has("won");
    club.run_in_full(2).await.has("Other: 100");
    club.ok("Ann", &format!("{what_if}evolutions=6")).await.has("about 8,800");
}

#[tokio::test]
async fn a_what_if_needs_the_term_that_it_changes() {
    let club = Club::with_games(&["Spire"]).await;
    club.ok("Ann", &club.send(SPIRE)).await;
    // A fifth boss pays 250, and ascension 10 adds half as much again.
    club.ok("Ann", "/whatif custom game:spire change:bosses=5").await.has("2,398 (+375)");
    for file in [spire_with("score_breakdown", "unused"), spire_with("Enemies Slain", "Gegner")] {
        club.ok("Bo", &club.send(file)).await.has("2,023").lacks("Floors climbed");
    }
    let refusal = club.refused("Bo", "/whatif custom game:spire change:bosses=5").await;
    refusal.has("doesn't give bosses");
}

#[tokio::test]
async fn brogues_two_files_tell_of_the_same_games() {
    let club = Club::with_games(&["Brogue CE"]).await;
    let receipt = club.ok("Ann", &club.send(HISTORY)).await;
    receipt.has("Recorded 4 runs").has("Brogue CE").has("54,100").lacks("Not read");
    club.ok("Ann", &club.send(HIGH_SCORES)).await.has("Recorded 1 run").has("Already here: 2");
    club.ok("Bo", &club.send(HISTORY)).await.has("Already here: 4");
    club.ok("Bo", &club.send(HIGH_SCORES)).await.has("Already here: 3");
    club.run_in_full(2).await.has("Gold: 9,400").has("Seed 88012").lacks("Other");
    club.run_in_full(3).await.has("10,000").has("35,000").lacks("Other");
    club.run_in_full(5).await.has("Starved to death").has("21 Sep 2026");

    // In a race on one seed, two players can die with the same gold.
    let rival = "7301\t1798020009\tDied\tgoblin conjurer\t412\t412\t0\t4\t2300\n";
    club.ok("Bo", &club.send(rival)).await.has("Recorded 1 run");
    let damaged = format!("5\t6\n12\t1798020500\tDied\trat\tlots\t0\t0\t1\t9\n{rival}");
    club.ok("Bo", &club.send(damaged)).await.has("here: 1").has("line 2: It has").has("2 parts");
}

#[tokio::test]
async fn a_logs_one_new_game_is_announced_as_any_run_is() {
    let club = Club::with_games(&["Brogue"]).await;
    club.ok("Admin", "/setup announce_channel:20").await;
    let death = |gold: i64| format!("{gold}\t1798020000\tDied\trat\t{gold}\t{gold}\t0\t1\t90\n");
    club.ok("Bo", &club.send(death(500))).await.has("Recorded 1 run").has("#1");
    club.posts().await;
    let history: String = (1..100).map(death).collect();
    club.ok("Ann", &club.send(&history)).await.has("Recorded 99 runs");
    assert_eq!(club.posts().await, []);
    let receipt = club.ok("Ann", &club.send(history + &death(700))).await;
    receipt.has("Recorded 1 run").has("taken from Bo").has("Already here: 99");
    club.only_post().await.has("700");
}

#[tokio::test]
async fn a_variant_of_brogue_has_boards_of_its_own() {
    let club = Club::with_games(&["Brogue"]).await;
    let path = club.folder.path().join("RapidBrogueRunHistory.txt");
    std::fs::write(&path, HISTORY).unwrap();
    let sending = format!("/submit morgue file:\"{}\"", path.display());
    club.ok("Ann", &sending).await.has("Recorded 0 runs").has("left out: 4");
    club.ok("Mod", "/game create name:Rapid Brogue").await;
    club.ok("Ann", &sending).await.has("Recorded 4 runs").has("Rapid Brogue");
}

#[tokio::test]
async fn shattereds_rankings_give_old_and_new_games_but_no_daily() {
    let club = Club::with_games(&["SPD template:shattered"]).await;
    let receipt = club.ok("Ann", &club.send(gzip(RANKINGS))).await;
    receipt.has("Recorded 3 runs").has("won · Huntress · depth 26").has("left out: 1");
    // 93,000 × 2 for the win × 1.55 for two challenges.
    let win = club.run_in_full(1).await;
    win.has("288,300").has("Bosses: 11,000").has("195,300").has("BBB-BBB-BBB").lacks("Other");
    club.run_in_full(2).await.has("chosen seed").has("AAA-AAA-BVM");
    club.run_in_full(3).await.has("Ann · 3,300").has("undated");
    let zip = zip_of([("save/rankings.dat", gzip(RANKINGS)), ("save/badges.dat", gzip("{}"))]);
    club.ok("Ann", &club.send(zip)).await.has("Already here: 3").has("passed over: 1");
}

#[tokio::test]
async fn a_seeded_event_checks_the_files_seed_however_it_is_spelled() {
    let club = Club::with_games(&["Spire", "Cogmind", "Shattered", "Brogue"]).await;
    club.set_time("2026-12-25 06:00");
    for (name, game, seed) in [
        ("Code", "spire", "test123"),
        ("Other", "spire", "TEST124"),
        ("Words", "cogmind", "copperlanternmoth"),
        ("Number", "shattered", "1234"),
        ("Letters", "shattered", "aaa-aaa-bvm"),
        ("Race", "brogue", "555"),
    ] {
        let event = format!("/event create name:{name} game:{game} end:7d seed:{seed}");
        club.ok("Mod", &event).await.has("Send the game's own file");
    }
    club.ok("Mod", "/event create name:Open game:shattered end:7d").await;
    club.set_time("2026-12-25 12:00");
    let receipt = club.ok("Ann", &club.send(SPIRE)).await;
    receipt.has("Counts for Code").has("it needs a game of seed TEST124");
    club.ok("Ann", &club.send(COGMIND)).await.has("Counts for Words");
    let receipt = club.ok("Ann", &club.send(gzip(RANKINGS))).await;
    receipt.has("in Number: 1 run").has("in Letters: 1 run").lacks("Open");
    club.ok("Ann", &club.send(HISTORY)).await.has("in Race: 1 run");
    let earlier = spire_with("1798196400", "1798100000");
    club.ok("Bo", &club.send(earlier)).await.lacks("Counts for");
    assert_eq!(club.ok("Bo", "/leaderboard event name:Code").await.rows(), ["#1 Ann · 2,023"]);
}

#[tokio::test]
async fn a_moderator_adds_a_files_game_with_one_tap() {
    let club = Club::open().await;
    let sending = club.send_as("spire", SPIRE);
    let offer = club.ask("Ann", &sending).await;
    Text::expect(Outcome::Refused, &offer).has("doesn't have Slay the Spire");
    assert_eq!(offer.visibility, Visibility::Public);
    assert_eq!(club.press("Ann", &offer, "Add the game").await.outcome, Outcome::Refused);
    for _ in 0..2 {
        let done = club.press("Mod", &offer, "Add the game").await;
        Text::expect(Outcome::Done, &done).has("Slay the Spire is ready");
    }
    club.ok("Ann", &sending).await.has("2,023");
    assert_eq!(club.ok("Bo", "/leaderboard custom game:spire").await.rows(), ["#1 Ann · 2,023"]);

    let zip = zip_of([("a.txt", COGMIND), ("b.txt", MORGUE), ("c.txt", HISTORY)]);
    let sending = format!("{} names:all", club.send(zip));
    club.ok("Mod", "/game create name:Brogue").await;
    let receipt = club.ask("Ann", &sending).await;
    Text::of(&receipt).has("Recorded 5 runs").has("Best in Brogue").has("files of Cogmind");
    club.press("Mod", &receipt, "Add the game").await;
    club.ok("Ann", &sending).await.has("Recorded 1 run").has("8,200");
}

#[tokio::test]
async fn an_xlogfile_finds_nethack_unless_a_variant_could_be_meant() {
    let club = Club::open().await;
    let sending = format!("{} names:Gus", club.send(XLOGFILE));
    club.refused("Ann", &sending).await.has("doesn't have NetHack");
    club.ok("Mod", "/game create name:NetHack").await;
    club.ok("Ann", &sending).await.has("Recorded 1 run").has("2,210,096");
    let nameless = club.send(XLOGFILE.replace("name=Hal", "name=")) + " names:Gus";
    club.ok("Ann", &nameless).await.has("Recorded 0 runs").has("It has no name");
    club.ok("Mod", "/game create name:UnNetHack").await;
    club.refused("Ann", &sending).await.has("NetHack or UnNetHack");
    club.ok("Mod", "/game create name:Any").await;
    for game in ["unnethack", "any"] {
        let sending = format!("{} names:Gus", club.send_as(game, XLOGFILE));
        club.ok("Ann", &sending).await.has("Recorded 1 run");
    }
}

#[tokio::test]
async fn a_proof_that_contradicts_the_typed_figures_is_refused() {
    let games = ["Cogmind template:reported", "Robots", "Spire", "Brogue", "Shattered"];
    let club = Club::with_games(&games).await;
    for (line, cause) in [
        (club.prove("cogmind", "score=416", COGMIND), "score 416, but proof says 8,200"),
        (club.prove("robots", "score=416", COGMIND), "score 416, but proof says 8,200"),
        (club.prove("cogmind", "score=8200 won=yes", COGMIND), "won yes, but proof says no"),
        (club.prove("spire", "score=2023 character=Defect", SPIRE), "but proof says Silent"),
        (club.prove("cogmind", "score=2023", SPIRE), "of Slay the Spire, not of Cogmind"),
        (club.prove("brogue", "gold=70000", HIGH_SCORES), "None of the 3 ranked games"),
        (
            format!("/submit dcss won:false runes:0 turns:9 xp:9 proof:{}", club.file(MORGUE)),
            "turns 9, but proof says 200",
        ),
    ] {
        club.refused("Ann", &line).await.has(cause);
    }
    club.ok("Ann", &club.prove("cogmind", "score=8200", COGMIND)).await.has("Run 1");
    club.ok("Ann", "/run show run:1").await.has("from a file").has("5,120");
    club.ok("Ann", &club.prove("robots", "score=8200", COGMIND)).await;
    club.ok("Ann", "/run show run:2").await.has("with proof");
    let fork = include_str!("../../../tests/fixtures/files/fork-stoat.txt");
    club.ok("Ann", &club.prove("robots", "score=9", fork)).await;
    let typed = format!(
        "/submit dcss won:false runes:0 turns:200 species:Ko score:5 proof:{}",
        club.file(MORGUE)
    );
    club.ok("Ann", &typed).await;
    club.refused("Ann", &club.send(MORGUE)).await.has("already Run 4");
    club.ok("Ann", &club.prove("shattered", "score=14300", gzip(RANKINGS))).await.has("Mage");
    club.ok("Ann", &club.send(gzip(RANKINGS))).await.has("Already here: 1");
}

#[tokio::test]
async fn a_damaged_or_unknown_file_is_told_what_we_read() {
    let club = Club::with_games(&["Spire", "Cogmind", "Shattered"]).await;
    let nested = zip_of([("inner.zip", zip_of([("1.run", SPIRE)]))]);
    for (file, cause) in [
        (b"Dear diary".to_vec(), "no morgue, log or sheet"),
        (br#"{"score": 5}"#.to_vec(), "no morgue, log or sheet"),
        (b"\x89PNG\r\n".to_vec(), "add it as proof"),
        (nested, "another zip must be sent by itself"),
        (gzip(gzip(SPIRE)), "compressed"),
    ] {
        let refusal = club.refused("Ann", &club.send_as("spire", file)).await;
        refusal.has(cause).has("Slay the Spire: .run files").has("rankings.dat");
    }
    let deep = format!("{{\"floor_reached\":1,\"deck\":{}", "[".repeat(1_000_000));
    for (file, cause) in [
        (SPIRE[..200].to_owned(), "cut off"),
        (deep, "cut off"),
        (spire_with("2023", "-1e99"), "damaged"),
        (spire_with("\"ascension_level\":10", "\"ascension_level\":99"), "Use 0 to 20"),
        (SPIRE.to_owned() + &" ".repeat(2_000_000), "over 2 MB"),
        (COGMIND[..500].to_owned(), "no section “Game”"),
    ] {
        club.refused("Bo", &club.send(file)).await.has("I can't read it").has(cause);
    }
    club.refused("Cy", &club.send(&gzip(RANKINGS)[..200])).await.has("damaged");
    let bomb = gzip(vec![b' '; 2_000_001]);
    let bombs = zip_of((0..101).map(|number| (number.to_string(), &bomb)));
    club.refused("Cy", &club.send(bombs)).await.has("over 200 MB");
}

#[tokio::test]
async fn a_file_is_scored_anywhere_without_being_recorded() {
    let club = Club::open().await.elsewhere(None);
    let scoring = |file: &[u8]| format!("/score morgue file:{}", club.file(file));
    club.ok("Ann", &scoring(COGMIND.as_bytes()))
        .await
        .has("8,200")
        .has("Regions visited (9): 1,800");
    club.ok("Ann", &scoring(&gzip(RANKINGS))).await.has("14,300").has("The file has 3 runs");
    club.refused("Ann", &scoring(b"Dear diary")).await.has("Cogmind: scoresheets");
}

#[tokio::test]
async fn brogue_games_of_one_day_with_one_score_are_each_taken_once() {
    let club = Club::with_games(&["Brogue"]).await;
    let death =
        |nth: i64| format!("500\t{}\tKilled by a rat on depth 2.\n", 1_780_000_000 + nth * 300);
    let scores = String::from_iter((0..6).map(death));
    club.ok("Ann", &club.send(&scores)).await.has("Recorded 6 runs");
    club.ok("Ann", &club.send(scores + &death(6))).await.has("Recorded 1 run").has("here: 6");
    let history = "7\t1779999990\tDied\trat\t500\t500\t0\t2\t900\n";
    club.ask("Ann", &club.send(history)).await;
    club.ok("Ann", "/profile").await.has("7 runs");
}
