use super::{ABROAD, Club};

const BOARD: &str = "/leaderboard custom game:nethack";

/// 1798000000 is 23 December 2026.
fn xlogfile(separator: &str) -> String {
    let games = [
        ("Ann", 4_100_200, 48_000, 36_000, "ascended", "0x4"),
        ("Bo", 950, 1_200, 0, "killed by a gnome lord, while sleeping", "0x0"),
        ("Cy", 3_000_000, 31_000, 40_000, "ascended (with helm)", "0x0"),
        ("Wizard", 9_999_999, 2, 5, "ascended", "0x5"),
        ("Explorer", 9_999_999, 2, 5, "quit", "0x2"),
    ];
    let line = |(start, (name, points, turns, seconds, death, flags)): (i64, _)| {
        let pairs = format!(
            "version=3.6.7|points={points}|role=Val|name={name}|death={death}|turns={turns}|\
             realtime={seconds}|starttime={start}|endtime={}|flags={flags}\n",
            start + 50_000
        );
        pairs.replace('|', separator)
    };
    (1_798_000_000..).zip(games).map(line).collect()
}

#[tokio::test]
async fn an_xlogfile_imports_with_tabs_or_colons_and_without_wizard_or_explore_games() {
    let club = Club::open().await;
    let [tabs, colons] =
        ["\t", ":"].map(|it| format!("/mod import file:{}", club.file(xlogfile(it))));
    club.refused("Mod", &tabs).await.has("/game create name:NetHack template:nethack");
    for (club, first, second) in
        [(&club, &tabs, &colons), (&club.elsewhere(Some(ABROAD)), &colons, &tabs)]
    {
        club.ok("Mod", "/game create name:NetHack template:nethack").await;
        club.ok("Mod", "/game create name:Any template:reported").await;
        club.ok("Mod", first).await.has("Imported 3 runs").has("left out: 2").has("of NetHack");
        club.ok("Mod", &format!("{second} game:nethack")).await.has("Already here: 3");
        let rows = ["#1 Ann · 4,100,200", "#2 Cy · 3,000,000", "#3 Bo · 950"];
        assert_eq!(club.ok("Ann", BOARD).await.rows(), rows);
        let fastest = club.ok("Ann", &format!("{BOARD} by:realtime")).await;
        assert_eq!(fastest.rows(), ["#1 Ann · 10:00:00", "#2 Cy · 11:06:40"]);
        club.ok("Ann", "/run show run:2").await.has("23 Dec 2026").has("while sleeping");
    }
    club.ok("Mod", &format!("{tabs} game:any")).await.has("3 runs").has("“points” → score");
    club.refused("Mod", &format!("{tabs} game:dcss")).await.has("an xlogfile, but not one of");
    club.ok("Mod", "/game create name:Brogue").await;
    club.refused("Mod", &format!("{tabs} game:brogue")).await.has("not one of Brogue");
    club.delve().await;
    club.refused("Mod", &format!("{tabs} game:delve")).await.has("has no gold");
    club.ok("Mod", "/game create name:UnNetHack").await;
    club.refused("Mod", &tabs).await.has("NetHack or UnNetHack. Say which");
}

#[tokio::test]
async fn an_xlogfiles_odd_lines_are_read_or_named() {
    let club = Club::open().await;
    club.ok("Mod", "/game create name:NetHack").await;
    let log = club.file(
        "version=3.4.3:points=10:name=Old:deathdate=20041103:birthdate=20041101:death=quit\n\
         \n\
         points=20:name=Fork:mode=explore\n\
         points=30:name=Cut:turns=points=40:name=Next\n\
         points=50:name=Late:endtime=99999999999999\n\
         points=lots:name=Odd\n",
    );
    let report = club.ok("Mod", &format!("/mod import file:{log} skip_bad:true")).await;
    report.has("Imported 1 run").has("left out: 1").has("Line 4: It has “name” twice");
    report.has("Line 5: endtime").has("Line 6: points");
    club.ok("Ann", "/run show run:1").await.has("3 Nov 2004");
}

#[tokio::test]
async fn a_sheet_imports_and_an_export_comes_back_the_same() {
    let club = Club::open().await;
    club.delve().await;
    club.rogue("Ann", 1).await;
    club.delved("Ann", "gold=-0.125 gems=1,200 won=yes time=1h class==1+1").await;
    let sheet = club.file("Name;Gold;Gems;Won;Class\nBo;\"2,500\";;Y;Monk\n");
    club.ok("Mod", &format!("/mod import file:{sheet}")).await.has("those of Delve");
    let lacking = club.file("player,gems\nBo,5\n");
    club.refused("Mod", &format!("/mod import file:{lacking} game:delve"))
        .await
        .has("no gold column");

    let export = club.ask("Mod", "/mod export").await.file.unwrap().bytes;
    assert!(String::from_utf8_lossy(&export).contains("'=1+1"));
    let import = format!("/mod import file:{}", club.file(&export));
    club.ok("Mod", &import).await.has("Already here: 3");
    club.refused("Mod", &format!("{import} game:delve")).await.has("“rogue” isn't Delve");

    let other = club.elsewhere(Some(ABROAD));
    other.refused("Mod", &import).await.has("“delve” isn't a game here");
    other.delve().await;
    other.ok("Mod", &import).await.has("Imported 3 runs");
    let board = other.ok("Ann", "/leaderboard custom game:delve").await;
    assert_eq!(board.rows(), ["#1 Ann · 600,999.875", "#2 Bo · 3,500"]);
    assert_eq!(other.ask("Mod", "/mod export").await.file.unwrap().bytes, export);
}

#[tokio::test]
async fn a_sheet_may_tell_a_win_as_a_result_and_call_points_a_score() {
    let club = Club::open().await;
    for (name, sheet, first) in [
        (
            "Brogue CE",
            "Player,Gold,Lumenstones,Result\nDi,9000,1,won\nEd,9000,1,Killed by a rat",
            "#1 Di · 49,000",
        ),
        ("NetHack", "Player,Score,Result\nDi,700,Win\nEd,600,died", "#1 Di · 700"),
    ] {
        let (game, sheet) = (&name[..name.find(' ').unwrap_or(name.len())], club.file(sheet));
        club.ok("Mod", &format!("/game create name:{name}")).await;
        club.ok("Mod", &format!("/mod import file:{sheet} game:{game}")).await.has("2 runs");
        let wins = club.ok("Zed", &format!("/leaderboard custom game:{game} where:won")).await;
        assert_eq!(wins.rows(), [first]);
    }
}

async fn imported(game: &str, fixture: &str) -> Club {
    let club = Club::open().await;
    club.ok("Mod", &format!("/game create name:{game}")).await;
    let path = format!("{}/tests/fixtures/files/{fixture}", env!("CARGO_MANIFEST_DIR"));
    club.ok("Mod", &format!("/mod import file:\"{path}\"")).await;
    club
}

#[tokio::test]
async fn nethacks_other_wins_count_and_a_role_is_found_by_either_name() {
    let club = imported("NetHack", "other-wins.xlog").await;
    // Jo only escaped with the Amulet in vanilla, which is no win.
    let wins = club.ok("Ann", &format!("{BOARD} where:won")).await;
    assert_eq!(wins.lacks("Jo").rows().len(), 4);
    for role in ["Valkyrie", "Val"] {
        let board = club.ok("Ann", &format!("{BOARD} where:role={role}")).await;
        assert_eq!(board.rows(), ["#1 Gus · 2,210,096", "#2 Hal · 1,874,330", "#3 Jo · 960,114"]);
    }
}

#[tokio::test]
async fn nethacks_cheating_modes_never_rank() {
    let club = imported("NetHack", "cheat-modes.xlog").await;
    assert_eq!(club.ok("Ann", BOARD).await.rows(), ["#1 Hal · 1,432"]);
}

#[tokio::test]
async fn speedrunners_sheets_keep_their_names_dates_and_thousandths() {
    let dated = ["#1 Fay · 12:41", "#2 Gus · 13:05"];
    for (fixture, rows) in [
        ("runner.csv", &dated[..]),
        ("run-date.csv", &dated),
        ("prime-time.csv", &["#1 Gus · 9:26.55", "#2 Fay · 11:47.08"]),
        ("fraction-tie.csv", &["#1 Hal · 0:58.204", "#2 Gus · 0:58.209", "#3 Fay · 0:58.731"]),
    ] {
        let club = imported("Speed figures:time: time best:lowest", fixture).await;
        assert_eq!(club.ok("Ann", "/leaderboard custom game:speed").await.rows(), rows);
        if rows == dated {
            club.ok("Ann", "/run show run:2").await.has("21 Oct 2026");
        }
    }
}
