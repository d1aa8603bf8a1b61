mod community;
mod packed;

use std::io::Cursor;

use proptest::prelude::*;

use super::*;
use crate::games::{self, dcss};
use crate::model::{Status, UserId};
use crate::scoring::Field;
use crate::text::lines::ReadError;
use crate::text::{date, tidy};
use crate::time::Moment;

const CLEAN: &str = "player,game,levels,items,enemies,minutes,difficulty,date\n\
                     Zoë,rogue,5,20,1500,120.5,3,2024-02-01\n\
                     Bo,rogue,1,2,3,4,5,2024-06-13\n";
const LOG_LINE: &str = "v=0.28.0:lv=0.1:name=Ann:race=Minotaur:cls=Fighter:xl=2:place=D::1:\
                        start=20240004080000S:dur=62:turn=460:sc=23:ktyp=mon:killer=a rat:\
                        end=20240004080729S:seed=18446744073709551615";

fn items(file: impl AsRef<[u8]>) -> Result<Vec<Item>, String> {
    let read = |bytes| {
        let mut sheet = Sheet::open(games::built_in(), &Given::default(), "", Cursor::new(bytes))?;
        let items = sheet.items()?.collect::<Result<Vec<_>, _>>()?;
        assert_eq!(items.len() as u64, sheet.survey.rows);
        Ok(items)
    };
    read(file.as_ref()).map_err(|error: ReadError| error.to_string())
}

/// The rows of a file that has no bad one, without what only their place in it gives.
fn runs(file: impl AsRef<[u8]>) -> Vec<Row> {
    let run = |item| match item {
        Item::Row(row) => Row { line: 0, uncounted: Vec::new(), ..*row },
        other => panic!("{other:?}"),
    };
    items(file).unwrap().into_iter().map(run).collect()
}

fn faults(file: &str) -> Vec<String> {
    let fault = |item| match item {
        Item::Bad { line, cause } => Some(format!("{line}: {cause}")),
        _ => None,
    };
    items(file).unwrap().into_iter().filter_map(fault).collect()
}

fn export(rows: &[Row]) -> String {
    let mut writer = Writer::new(games::built_in(), Vec::new()).unwrap();
    rows.iter().try_for_each(|row| writer.write(row)).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn a_sheet_as_people_save_it_gives_the_same_runs() {
    let clean = runs(CLEAN);
    assert_eq!(
        (clean[0].player.as_str(), clean[0].date),
        ("Zoë", Some(Moment::from_unix(1_706_745_600)))
    );
    assert_eq!(clean[0].game.assess(&clean[0].stats, None).unwrap().headline(), "31,787.95");

    let german = "sep=;\r\n\"Our league\r\n;;\r\n\
                  Date;Player Name;LEVELS; Items ;Enemies;\"Minutes\n(total)\";Difficulty;Rank\r\n\
                  01/02/2024;Zoë;5;20;1.500;120,5;3;1\r\n;;;;;;;\r\n\r\n13/06/2024; \"Bo\";1;2;3;4;5\r\n";
    let tabbed = format!("\u{feff}{}", CLEAN.replace(',', "\t").replace("rogue", "Rogue N"));
    let (header, _) = CLEAN.split_once('\n').unwrap();
    for file in [
        german.into(),
        format!("```csv\n{CLEAN}```").into(),
        encoding_rs::WINDOWS_1252.encode(german).0.into_owned(),
        tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLEAN.replace("\nBo", &format!("\n{header}\nBo")).into(),
        CLEAN.replace("2024-02-01", "2/1/24").replace("2024-06-13", "6/13/24").into(),
    ] {
        assert_eq!(runs(&file), clean, "{}", String::from_utf8_lossy(&file));
    }
    let mut readings = Sheet::open(games::built_in(), &Given::default(), "", Cursor::new(german))
        .unwrap()
        .survey
        .readings();
    readings.retain(|reading| reading.meaning.is_none());
    assert_eq!(readings, [Reading { heading: "Rank".to_owned(), meaning: None }]);
}

#[test]
fn a_date_that_the_file_does_not_settle_is_a_bad_row() {
    for others in ["2024-01-31", "31/01/2024\nc,rogue,01/31/2024"] {
        let faults = faults(&format!("player,game,date\na,rogue,01/02/2024\nb,rogue,{others}"));
        assert_eq!(faults.len(), 1);
        assert!(faults[0].starts_with("2: `date`: “01/02/2024” is ambiguous"), "{faults:?}");
    }
}

#[test]
fn bad_rows_are_named_by_their_first_line() {
    let file = "Title\n\nplayer,game,player_id,note,runes,turns\n\
                a,dcss,,\"two\n\nlines\",16\n\n\
                ,dcss\nb,chess\nc\nd,dcss,1.23457E+17\ne,dcss,123456789012345000\n\
                f,dcss,,,3,50,000\n\"g\nh\",dcss\ni,dcss,x\nj,rogue,N/A,-,99\nTotal,,,,9";
    let expected = [
        "4: `runes`: 16 is out of range",
        "8: `player` is empty",
        "9: `game`: “chess” isn't a game",
        "10: `game` is empty",
        "11: `player_id`: “1.23457E+17” has lost digits",
        "12: `player_id`: “123456789012345000” has lost digits",
        "13: “000” is past the last column",
        "14: `player` runs over several lines",
        "16: `player_id`: “x” isn't a Discord user id",
        "18: This looks like a row of totals",
    ];
    let faults = faults(file);
    assert_eq!(faults.len(), expected.len(), "{faults:?}");
    for (fault, start) in faults.iter().zip(expected) {
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn the_columns_can_imply_the_game() {
    for (header, game) in [
        ("won,runes,turns", "dcss"),
        ("levels,items,enemies,minutes,difficulty,score", "rogue"),
        ("floor,size,floor xp", "dungeoneering"),
        ("floor,size,base xp", "dungeoneering-remaster"),
    ] {
        assert_eq!(runs(format!("name,{header}\nAnn"))[0].game.key, game);
    }
}

#[test]
fn a_file_that_cannot_be_imported_is_told_what_to_do() {
    let endless = format!("player,game\n\"a,dcss\n{}", "b,dcss\n".repeat(20_000));
    let long_line = format!("{CLEAN}{}{}", "\n".repeat(60), "x".repeat(70_000));
    for (file, advice) in [
        ("PK\x03\x04", "damaged, cut off"),
        ("%PDF-1.4", "PDF format, which can't be read here. Send a sheet as CSV"),
        ("", "empty"),
        (" Dungeon Crawl Stone Soup version 0.28.0 character file.", "/submit morgue"),
        ("Ann,dcss,true,3,50000", "no header"),
        ("game,won,runes,turns", "no `player` column"),
        ("player,floor,size", "Add a `game` column"),
        ("player,game,Turns,turns", "Two columns are headed `turns`"),
        ("player,game\n\nb,\"dcss\nc,dcss", "Line 3 opens a quote"),
        (&endless, "Line 2 opens a quote"),
        (&long_line, "Line 64 is over 64 kB"),
    ] {
        let refusal = items(file).unwrap_err();
        assert!(refusal.contains(advice), "{refusal}");
    }
}

#[test]
fn a_logfile_gives_its_ranked_games() {
    let sprint = LOG_LINE.replace("lv=0.1", "lv=0.1-sprint.1");
    let file = format!("\0\0{LOG_LINE}\n\n{sprint}\n{}", &LOG_LINE[..60]);
    let items = items(file).unwrap();
    let [Item::Row(row), Item::Unranked, Item::Bad { line: 4, .. }] = &items[..] else {
        panic!("{items:?}");
    };
    let game = dcss::read_named_game(LOG_LINE.as_bytes(), "").unwrap();
    assert_eq!((row.line, row.fingerprint), (1, Some(game.fingerprint())));
    assert_eq!(row.author, Author::Log);
    assert_eq!(row.date.map(date::spell).unwrap(), "2024-01-04T08:07:29Z");
    assert_eq!(row.started.map(date::spell).unwrap(), "2024-01-04T08:00:00Z");
    assert_eq!(row.seed.as_deref(), Some("18446744073709551615"));
}

#[test]
fn every_column_survives_an_export() {
    let rows = runs(
        "player,player_id,game,date,status,note,preset,weights,started,seed,banned,fingerprint,\
         minutes,version,time,cause,level_mod,size\n\
         'Tis,'123456789012345000,rogue,2024-01-04 08:07,void,\"a, \"\"b\"\"\",Hard,\
         \"Levels=1,5; minutes=-0.125\",,,yes,,0.125\n\
         '-,7,dcss,,pending,,Hard,,2024-01-03,18446744073709551615,,r00000000000000ff,,0.30,6:53,=1\n\
         Cy,,dungeoneering,,,,,,,,,,,,,,-10,Large",
    );
    let weights = games::built_in()
        .find("rogue")
        .unwrap()
        .read_weights([("levels", "1.5"), ("minutes", "-0.125")]);
    assert_eq!(rows[0].weights, Some(rows[0].game.default_weights().overlaid(&weights.unwrap())));
    assert_eq!((rows[0].player.as_str(), rows[0].banned), ("'Tis", true));
    assert_eq!(
        (rows[0].player_id, rows[0].status),
        (Some(UserId::new(123_456_789_012_345_000)), Some(Status::Void))
    );
    assert_eq!(
        (rows[1].player.as_str(), &rows[1].preset, rows[1].fingerprint),
        ("-", &None, Some(255))
    );

    assert_eq!((rows[0].author, rows[1].author), (Author::Person, Author::Export));

    let exported = export(&rows);
    for cell in [",'=1,", ",'18446744073709551615,", ",'0.30,", ",-10,"] {
        assert!(exported.contains(cell), "{cell} in {exported}");
    }
    assert_eq!(runs(exported), rows);
    assert_eq!(runs(export(&[])), []);
}

proptest! {
    #![proptest_config(crate::text::seeded_cases(128))]

    #[test]
    fn users_text_comes_back_and_is_never_a_formula(text in "[-=+@'\",;a1 ]{1,8}|N/A|\\PC{1,8}") {
        let text = tidy(&text);
        prop_assume!(!text.is_empty());
        let row = Row { player: text.clone(), note: Some(text.clone()), preset: Some(text), ..runs(CLEAN).remove(0) };
        let exported = export(std::slice::from_ref(&row));
        for record in csv::Reader::from_reader(exported.as_bytes()).records() {
            prop_assert!(!record.unwrap().iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])));
        }
        prop_assert_eq!(runs(exported), [row]);
    }

    #[test]
    fn a_damaged_sheet_never_panics(at in 0..CLEAN.len(), damage in "[\",;\n\r\0'é0-9/-]{0,6}") {
        let mut file = CLEAN.as_bytes().to_vec();
        file.splice(at..=at, damage.bytes());
        drop(items(file));
    }
}
