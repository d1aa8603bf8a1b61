//! A clan's sheet of team floors.

use super::{ABROAD, Club, Text};

async fn import(club: &Club, sheet: impl AsRef<[u8]>) -> Text {
    club.ok("Mod", &format!("/mod import file:{}", club.file(sheet))).await
}

#[tokio::test]
async fn a_team_is_read_however_its_columns_are_headed() {
    let club = Club::open().await;
    for (server, (header, row)) in (3_000..).zip([
        ("Player 1,Player 2,Player 3,Player 4,Player 5", "Ann,Bo B,Cy,,-"),
        ("player,mate1,mate2", "Ann,Bo B,Cy"),
        ("P1,P2,P3", "Ann,Bo B,Cy"),
        ("P4,P3,P2,P1", ",Cy,Bo B,Ann"),
        ("Name,Teammates", "Ann,\"Bo B, Cy\""),
        ("Team", "Ann / Bo B / Cy"),
        ("Name,Players", "Ann,\"ann, Bo B & Cy\""),
        ("Team,Player 1,Player 2,Player 3", "Reds,Ann,Bo B,Cy"),
    ]) {
        let club = club.elsewhere(Some(crate::model::Id::new(server)));
        let sheet = format!(
            "Speed records\nGame,Theme,Time,{header}\nDungeoneering remaster,occult,3:58,{row}"
        );
        import(&club, &sheet).await.has("Imported 1 run");
        assert_eq!(club.fastest().await, ["#1 Ann, Bo B, Cy · 3:58"], "{header}");
        club.ok("Zed", "/run show run:1").await.has("Occult · large · party of 3");
        import(&club, &sheet).await.has("Already here: 1");
    }
}

#[tokio::test]
async fn one_floor_in_several_rows_or_already_typed_is_one_run() {
    let club = Club::open().await;
    club.floor("Ann Bo", "4:00").await;
    let rows = ["4:00,Bo,Ann", "4:10,Cy,Di", "4:10,Di,Cy", "4:10,Cy,Ed", "0:05,Flo,Gil"];
    let rows = rows.map(|row| format!("dungeoneering-remaster,Occult,{row}")).join("\n");
    import(&club, format!("game,theme,time,player 1,player 2\n{rows}"))
        .await
        .has("Imported 3 runs")
        .has("Already here: 2")
        .has("/mod queue: 1")
        .has("“player 2” → a teammate");
    assert_eq!(club.fastest().await, ["#1 Ann, Bo · 4:00", "#2 Cy, Di · 4:10", "#2 Cy, Ed · 4:10"]);

    club.ok("Mod", "/mod link name:Cy player:Ann").await.has("2 runs");
    club.ok("Mod", "/mod link name:Di player:Bo").await.has("1 run");
    assert_eq!(club.fastest().await, ["#1 Ann, Bo · 4:00", "#2 Ann, Ed · 4:10"]);
    club.ok("Mod", "/mod undo run:2 reason:x").await.has("Deleted 3 runs");
    assert_eq!(club.fastest().await, ["#1 Ann, Bo · 4:00"]);
    assert_eq!(club.suggest("Mod", "/mod link", "name").await, [""; 0]);
}

#[tokio::test]
async fn a_row_with_more_players_than_its_party_is_named() {
    let club = Club::open().await;
    let sheet = club.file("game,theme,time,party,team\ndungeoneering,Occult,4:00,2,A/B/C");
    let report = club.refused("Mod", &format!("/mod import file:{sheet}")).await;
    report.has("Line 2: party is 2, but 3 players are named.");
}

#[tokio::test]
async fn an_export_brings_its_teams_to_another_server() {
    let club = Club::open().await;
    club.floor("Ann Bo =cy", "4:00").await;
    club.floor("Bo Ann =cy", "3:50").await;
    let (abroad, sheet) = (club.elsewhere(Some(ABROAD)), club.ask("Mod", "/mod export").await);
    let sheet = sheet.file.unwrap().bytes;
    assert!(String::from_utf8_lossy(&sheet).contains(",'=cy,"));
    import(&abroad, &sheet).await.has("Imported 2 runs").lacks("→");
    assert_eq!(abroad.fastest().await, ["#1 Bo, Ann, =cy · 3:50"]);
    abroad.ok("Ann", "/profile").await.has("2 runs");
    import(&club, &sheet).await.has("Already here: 2");
}

#[tokio::test]
async fn a_ban_a_link_and_an_erasure_reach_more_floors_than_one_step_takes() {
    let club = Club::open().await;
    let rows: String = (0..600)
        .map(|n| format!("\ndungeoneering-remaster,Occult,{}s,Al,M{}", 200 + n, n % 7))
        .collect();
    import(&club, format!("game,theme,time,p1,p2{rows}")).await.has("600 runs");
    let searched =
        club.ok("Zed", "/leaderboard dungeoneering-remaster by:time where:time>=790s").await;
    searched.has("7 teams").has("#1 Al, M2 · 13:10");
    club.ok("Mod", "/mod link name:Al player:Ann").await.has("600 runs");
    club.ok("Mod", "/mod ban player:Ann reason:x").await;
    assert_eq!(club.fastest().await, [""; 0]);
    club.ok("Mod", "/mod unban player:Ann").await;
    assert_eq!(club.fastest().await[6], "#7 Ann, M6 · 3:26");
    club.press("Ann", &club.ask("Ann", "/privacy forget").await, "Erase").await;
    assert_eq!(club.fastest().await[6..], ["#7 M6 · 3:26"]);
    club.ok("Zed", "/run show run:600").await.has("M4");
}

#[tokio::test]
async fn a_clans_own_words_are_read_and_a_time_in_hours_is_queried() {
    let club = Club::open().await;
    let rows = ["Frozen,Med,Trio,2:30,\"Ann, Bo and Lou\"", "occ,L,5-man,04:33:00,\"Cy, Di\""];
    let rows = rows.map(|row| format!("dungeoneering-remaster,{row}")).join("\n");
    import(&club, format!("Game,Floor,Size,Party,Time,Team\n{rows}"))
        .await
        .has("Line 3: time 4:33:00 is hours. For minutes, write 4:33.");
    club.ok("Zed", "/run show run:1")
        .await
        .has("Frozen · medium · party of 3")
        .has("Ann, Bo and Lou");
    club.ok("Zed", "/run show run:2").await.has("Occult · large · party of 5");
    let sheet = club.file("Game,Floor,Size,Party,Time,Player\ndungeoneering,9,large,many,5:00,Ann");
    club.refused("Mod", &format!("/mod import file:{sheet}")).await.has("Give one from 1 to 5");
}
