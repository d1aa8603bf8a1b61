use super::{ABROAD, morgues::DEATH};
use super::{Club, rogue};

pub const HEADER: &str = "player,game,levels,items,enemies,minutes,difficulty\n";

pub fn import(club: &Club, sheet: impl AsRef<[u8]>) -> String {
    format!("/mod import file:{}", club.file(sheet))
}

#[tokio::test]
async fn a_bad_row_stops_the_import_unless_it_is_skipped() {
    let club = Club::open().await;
    let line = import(
        &club,
        format!("{HEADER}Ann,rogue,1,0,0,0,1\n\nBo,rogue,1,0,0,0,9\nCy,rogue,2,0,0,,1\n"),
    );
    club.refused("Mod", &line)
        .await
        .has("Line 4: difficulty: 9 is out of range")
        .has("Line 5: minutes is missing");
    club.ok("Mod", "/leaderboard rogue").await.has("No runs yet");
    club.ok("Mod", &format!("{line} skip_bad:true"))
        .await
        .has("Imported 1 run")
        .has("Bad rows skipped: 2");
}

#[tokio::test]
async fn equal_rows_are_two_runs_but_no_row_is_imported_twice() {
    let club = Club::open().await;
    let sheet = format!("{HEADER}Ann,rogue,1,0,0,0,1\nAnn,rogue,1,0,0,0,1\n");
    club.ok("Mod", &import(&club, &sheet)).await.has("Imported 2 runs");
    club.ok("Mod", &import(&club, &sheet)).await.has("Imported 0 runs").has("Already here: 2");
    let spaced = sheet.replace('\n', "\n\n");
    club.ok("Mod", &import(&club, spaced)).await.has("Imported 0 runs");
    let grown = sheet.replace(',', ";") + "Bo;rogue;2;0;0;0;1\n";
    club.ok("Mod", &import(&club, &grown)).await.has("Imported 1 run");
    let again = grown + "Bo;rogue;2;0;0;0;1\nAnn;rogue;1;0;0;0;1\n";
    club.ok("Mod", &import(&club, &again)).await.has("Imported 2 runs").has("Already here: 3");
    club.ok("Mod", &import(&club, &sheet)).await.has("Imported 0 runs");
    club.ok("Mod", &import(&club, &again)).await.has("Imported 0 runs");
}

#[tokio::test]
async fn equal_rows_are_counted_however_far_apart_they_are() {
    let club = Club::open().await;
    let others: String = (0..2_000).map(|items| format!("Bo,rogue,1,{items},0,0,1\n")).collect();
    let ann = "Ann,rogue,1,0,0,0,1\n";
    let sheet = format!("{HEADER}{ann}{ann}{others}{ann}");
    club.ok("Mod", &import(&club, &sheet)).await.has("Imported 2,003 runs");
    club.ok("Mod", "/mod history").await.has("Mod imported: 2,003 runs").lacks("2,000");
    club.ok("Mod", &import(&club, sheet + ann)).await.has("Imported 1 run");
    club.ok("Mod", &import(&club, format!("{HEADER}{}", ann.repeat(4)))).await.has("Imported 0");
}

#[tokio::test]
async fn two_imports_of_one_sheet_at_once_lose_no_equal_row() {
    let club = Club::open().await;
    let rows: String = (0..6_000).map(|row| format!("Bo,rogue,1,{},0,0,1\n", row % 700)).collect();
    let line = import(&club, format!("{HEADER}{rows}"));
    tokio::join!(club.ask("Mod", &line), club.ask("Mod2", &line));
    club.ok("Mod", "/mod export").await.has("Exported 6,000 runs");
}

#[tokio::test]
async fn a_name_is_the_same_however_its_accents_are_saved() {
    let club = Club::open().await;
    let sheet = |name| import(&club, format!("{HEADER}{name},rogue,1,0,0,0,1\n"));
    club.ok("Mod", &sheet("Zoe\u{308}")).await.has("Imported 1 run");
    club.ok("Mod", &sheet("Zo\u{eb}")).await.has("Already here: 1");
}

#[tokio::test]
async fn a_logfiles_game_and_its_morgue_are_one_run() {
    let club = Club::open().await;
    club.ok("Mod", &import(&club, include_str!("../../../tests/fixtures/morgues/logfile.txt")))
        .await;
    let submit = format!("/submit morgue file:{}", club.file(DEATH));
    club.ok("Ann", &submit).await.has("attached to Run 1");
    club.refused("Ann", &submit).await.has("by Explorer");
}

#[tokio::test]
async fn a_link_covers_later_imports_and_can_be_corrected() {
    let club = Club::open().await;
    club.rogue("Ann", 2).await;
    club.ok("Mod", &import(&club, format!("{HEADER}Old Annie,rogue,5,0,0,0,1\n")))
        .await
        .has("/mod link");
    assert_eq!(
        club.ok("Ann", "/leaderboard rogue").await.rows(),
        ["#1 Old Annie · 600", "#2 Ann · 300"]
    );
    assert_eq!(club.suggest("Mod", "/mod link name:old", "name").await, ["Old Annie"]);
    club.ok("Mod", "/mod link name:old annie player:Ann").await.has("1 run");
    club.refused("Mod", "/mod link name:Young Annie player:Bo").await.has("no imported runs");
    club.ok("Mod", &import(&club, format!("{HEADER}OLD ANNIE,rogue,7,0,0,0,1\n")))
        .await
        .lacks("/mod link");
    assert_eq!(club.ok("Ann", "/leaderboard rogue").await.rows(), ["#1 Ann · 800"]);
    club.ok("Mod", "/mod link name:Old Annie player:Bo").await.has("2 runs");
    assert_eq!(club.ok("Ann", "/leaderboard rogue").await.rows(), ["#1 Bo · 800", "#2 Ann · 300"]);
    club.ok("Mod", "/mod ban player:Cy reason:spam").await;
    club.ok("Mod", "/mod link name:Old Annie player:Cy").await.has("now hidden");
}

#[tokio::test]
async fn a_link_amends_the_closed_events_that_its_name_stands_in() {
    let club = Club::open().await;
    let sheet =
        format!("date,{HEADER}2026-12-02,Annie,rogue,3,0,0,0,1\n,Undated,rogue,9,0,0,0,1\n");
    club.ok("Mod", &import(&club, sheet)).await;
    club.ok("Mod", "/event create name:Cup game:rogue month:this").await;
    club.rogue("Ann", 1).await;
    club.ok("Mod", "/event close name:Cup").await;
    club.ok("Mod", "/mod link name:Undated player:Ann").await;
    club.ok("Ann", "/leaderboard event name:Cup").await.lacks("Amendments");
    club.ok("Mod", "/mod link name:Annie player:Ann").await;
    let standings = club.ok("Ann", "/leaderboard event name:Cup").await;
    standings.has("Amendments").has("1 run imported as Annie");
    let runs = club.press("Ann", &club.ask("Ann", "/profile").await, "All runs").await;
    super::Text::of(&runs).has("2 Dec 2026").has("undated");
}

#[tokio::test]
async fn an_export_imports_back_to_the_same_boards() {
    let club = Club::open().await;
    club.ok("Mod", "/preset save name:Fine minutes:0.125").await;
    club.ok("=1+1", "/submit rogue levels:1 items:0 enemies:0 minutes:1.2340 difficulty:1 preset:Fine note:@cmd").await;
    club.ok(
        "Ann",
        &format!("/submit morgue file:{}", club.file(DEATH.replace("5 Explorer", "900 Explorer"))),
    )
    .await;
    club.ok("Mod", "/mod approve run:2").await;
    club.ok("Bo", "/submit dcss won:true runes:2 turns:50k xp:0 version:0.30").await;
    club.ok("Bo", "/submit dungeoneering floor:40 size:large time:3:58 level_mod:-10").await;
    for (player, levels) in [("Ann", 9), ("Ann", 1), ("Cheat", 99)] {
        club.rogue(player, levels).await;
    }
    club.ok("Mod", "/mod void run:5 reason:x").await;
    club.ok("Mod", "/mod edit run:6 change:levels=2 reason:x").await;
    club.ok("Mod", "/mod ban player:Cheat reason:x").await;

    let sheet = club.ask("Mod", "/mod export").await.file.unwrap().bytes;
    let text = String::from_utf8(sheet.clone()).unwrap();
    assert!(text.contains("'=1+1") && text.contains("'@cmd"), "{text}");
    club.ok("Mod", &import(&club, &sheet)).await.has("Imported 0 runs");
    let copy = club.elsewhere(Some(ABROAD));
    copy.set_time("2027-06-01");
    copy.ok("Mod", &import(&club, &sheet)).await.has("Imported 7 runs");
    for line in ["rogue", "rogue preset:Fine", "dcss", "dungeoneering by:time"]
        .map(|board| format!("/leaderboard {board}"))
    {
        assert_eq!(copy.ok("Ann", &line).await.has("#1"), &club.ok("Ann", &line).await);
    }
    assert_eq!(copy.ask("Mod", "/mod export").await.file.unwrap().bytes, sheet);
}

#[tokio::test]
async fn an_events_export_holds_only_its_runs() {
    let club = Club::open().await;
    club.rogue("Before", 1).await;
    club.ok("Mod", "/event create name:Cup game:rogue month:next").await;
    club.set_time("2027-01-10");
    club.ok("During", &format!("/submit rogue {}", rogue(1))).await;
    club.ok("Mod", "/mod export event:Cup").await.has("Exported 1 run");
}
