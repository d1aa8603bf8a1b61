//! Sheets in the words of players and scoreboards.

use super::*;

const SCOREBOARD: &str = include_str!("../../../../tests/fixtures/files/scoreboard.csv");

fn figures(row: &Row) -> String {
    let spell = |field: &Field| Some(format!("{}={}", field.name, row.stats.value(&field.name)?));
    row.game.figures().filter_map(spell).collect::<Vec<_>>().join("; ")
}

fn only(file: &str) -> String {
    figures(&runs(file)[0])
}

fn readings(file: &str) -> String {
    let sheet = Sheet::open(games::built_in(), &Given::default(), "", Cursor::new(file)).unwrap();
    let readings = sheet.survey.readings().into_iter();
    let readings = readings
        .map(|read| format!("{}: {}", read.heading, read.meaning.as_deref().unwrap_or("unused")));
    readings.collect::<Vec<_>>().join("; ")
}

#[test]
fn the_public_scoreboard_is_read() {
    let rows = runs(SCOREBOARD);
    assert_eq!(
        rows.iter().map(figures).collect::<Vec<_>>(),
        [
            "won=true; runes=3; turns=70000; score=1650500; level=26; species=Minotaur; \
             background=Fighter; version=0.34.1; time=18000; god=Okawaru; title=Conqueror",
            "won=false; runes=0; turns=11000; score=9000; level=11; species=Kobold; \
             background=Brigand; version=0.34.1; time=2400; place=D:11; cause=slain by an ogre; \
             god=Trog; title=Sneak; killer=an ogre"
        ]
    );
    assert_eq!(
        (rows[0].player.as_str(), rows[0].date.map(date::spell).unwrap().as_str()),
        ("Ann", "2026-11-03T12:00:00Z")
    );
    assert!(
        readings(SCOREBOARD)
            .starts_with("Score: score; Character: species and background; Player: player")
    );
    assert_eq!(runs(export(&rows)), rows);
}

#[test]
fn cells_are_read_as_the_game_and_the_scoreboards_print_them() {
    for (file, expected) in [
        (include_str!("../../../../tests/fixtures/files/day-time.csv"), "time=110266"),
        (include_str!("../../../../tests/fixtures/files/blank-runes.csv"), "runes=0"),
        (include_str!("../../../../tests/fixtures/files/version-as-printed.csv"), "version=0.34.1"),
        (include_str!("../../../../tests/fixtures/files/gems-unstated.csv"), "gems=3"),
        ("name,won,runes,turns,version\nAnn,y,3,9,Trunk", "version=trunk"),
        ("name,won,runes,turns,species\nAnn,y,3,9,DEIE", "background=Ice Elementalist"),
        ("name,won,runes,turns,combo\nAnn,y,3,9,red draconian monk", "species=Draconian"),
        ("name,won,runes,turns,deity\nAnn,y,3,9,TSO", "god=the Shining One"),
        ("name,won,runes,turns,dur\nAnn,y,3,9,18000", "time=18000"),
        ("name,game,theme,size,duration\nAnn,dungeoneering,occult,large,3:58", "theme=Occult"),
        ("name,game,theme,time\nAnn,dungeoneering,Abd 2,3:58", "theme=Abandoned 2"),
        ("name,game,theme,time\nAnn,dungeoneering,furn,3:58", "size=large"),
        ("name,game,theme,floor,size\nAnn,dungeoneering,occult,36,large", "floor=36"),
    ] {
        assert!(only(file).split("; ").any(|figure| figure == expected), "{}", only(file));
    }
    let floors = runs(include_str!("../../../../tests/fixtures/files/fraction-time.csv"));
    assert!(figures(&floors[0]).ends_with("time=413") && figures(&floors[1]).ends_with("time=414"));
}

#[test]
fn an_ending_tells_a_win_and_its_runes() {
    for (heading, ending, expected) in [
        ("Result", "Win", "won=true; turns=9"),
        ("Result", "15-rune win", "won=true; runes=15; turns=9"),
        ("Status", "Died", "won=false; runes=0; turns=9"),
        ("Outcome", "loss", "won=false; runes=0; turns=9"),
        ("End", "quit the game", "won=false; runes=0; turns=9"),
        ("End", "got out of the dungeon with 2 runes", "won=false; runes=2; turns=9"),
        (
            "End",
            "Escaped with the Orb and 4 runes and 1 gem!",
            "won=true; runes=4; turns=9; gems=1",
        ),
    ] {
        assert_eq!(only(&format!("Discord name,Turns,{heading}\nAnn,9,{ending}")), expected);
    }
}

#[test]
fn a_win_is_implied_only_by_a_score_that_no_loss_could_have() {
    // With 3 runes, a loss scores 45,000 to 1,519,999, and this win 1,108,559 or more.
    for (score, won) in [(2_000_000, Some(true)), (500_000, Some(false)), (1_200_000, None)] {
        let row = runs(format!("player,runes,gems,turns,score\nAnn,3,0,70000,{score}")).remove(0);
        assert_eq!(row.stats.get(dcss::WON), won, "{score}");
    }
}

#[test]
fn gems_are_implied_only_where_they_could_be_and_have_no_column() {
    for (heading, cell) in [("gems", ""), ("version", "0.30.1")] {
        let row = only(&format!(
            "player,won,runes,turns,score,{heading}\nAnn,yes,3,70000,2883558,{cell}"
        ));
        assert!(!row.contains("gems"), "{row}");
    }
}

#[test]
fn a_heading_with_two_meanings_goes_by_its_cells() {
    assert_eq!(
        readings("player,turns,End,Character,Result\nAnn,9,2026-11-03,Gandalf,17"),
        "player: player; turns: turns; End: date; Character: unused; Result: unused"
    );
    let faults = faults("player,turns,Combo,Status,won\nAnn,9,MiFi,removed,y\nBo,9,Gandalf,ok,y");
    assert!(faults[0].starts_with("2: `status`: “removed”"), "{faults:?}");
    assert_eq!(faults[1], "3: Combo: “Gandalf” isn't a character. Try MiFi.");
}

#[test]
fn a_fork_is_refused_by_its_version() {
    let faults = faults("player,turns,version\nAnn,9,bcrawl-1.42.1");
    assert!(faults[0].contains("from bcrawl, a fork"), "{faults:?}");
}

#[test]
fn columns_that_were_once_ignored_are_no_part_of_a_rows_identity() {
    let identity = |file: &str| {
        let Item::Row(row) = items(file).unwrap().remove(0) else { panic!("{file}") };
        let (stats, date) = row.identity();
        (stats.into_owned(), date)
    };
    let plain = identity("player,won,runes,turns,species\nAnn,y,3,9,Kenku");
    let rich = "player,won,runes,turns,species,XL,God,End\nAnn,y,3,9,Kenku,26,Trog,2026-11-03";
    assert_eq!(identity(rich), plain);
    assert_eq!(plain.0.value("species").unwrap().to_string(), "Kenku");
    // A row that needs the other headings has always had them.
    assert_ne!(
        identity("player,Result,turns,XL\nAnn,died,9,5"),
        identity("player,Result,turns,XL\nAnn,died,9,6")
    );
}

#[test]
fn an_ending_pasted_from_a_web_page_keeps_its_runes() {
    let sheet = "Player,End,Turns,Score\nAnn,escaped with the Orb and 3 runes!,99999,1567500";
    assert_eq!(runs(sheet.replace(' ', "\u{a0}")), runs(sheet));
}
