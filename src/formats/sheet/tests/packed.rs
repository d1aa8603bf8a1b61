//! Workbooks and gzipped files.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;
use crate::formats::packed::{open_zip, zip_of};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

/// A cell is text, or `number@style`. Styles 1 to 4 are a date, `[h]:mm:ss`, `h:mm` and a percentage.
fn xlsx(tabs: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.split_once('@') {
        Some((number, style)) => format!(r#"<c s="{style}"><v>{number}</v></c>"#),
        None => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (name, rows)) in (1..).zip(tabs) {
        names += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{id}" Type="{RELATIONSHIPS}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
        let rows = rows
            .lines()
            .map(|row| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>()));
        let rows: String = rows.collect();
        parts.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let styles: String = [0, 14, 46, 20, 9].map(|id| format!(r#"<xf numFmtId="{id}"/>"#)).concat();
    let root = format!(
        r#"<Relationship Id="r" Type="{RELATIONSHIPS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")),
    ]);
    zip_of(parts)
}

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:spreadsheet><table:table table:name="Runs">{rows}</table:table></office:spreadsheet>"#
    );
    zip_of([
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

fn ods_text(text: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    )
}

#[test]
fn a_gzipped_file_is_read_as_it_would_be_unpacked() {
    for file in [CLEAN, LOG_LINE] {
        assert_eq!(runs(gzip(file.as_bytes())), runs(file));
    }
    let packed = gzip(CLEAN.as_bytes());
    assert!(items(&packed[..packed.len() - 9]).unwrap_err().contains("damaged, cut off"));
    assert!(items(gzip(&packed)).unwrap_err().contains("compressed, not text"));
}

#[test]
fn a_workbooks_cells_are_read_as_they_are_shown() {
    let floors = "Our floors\n\nPlayer|Game|Floor|Size|Time|Date|Level mod|Note\n\
                  Zoë|dungeoneering|36@0|large|0.00478009259259259@2|45456.75@1|-0.14@4|a \"b\", c\n\
                  Bo|dungeoneering|36@0|large|0.286805555555556@3";
    let workbook = xlsx(&[("Read me", "Rules|Be kind"), ("Floors", floors)]);
    let csv = "player,game,floor,size,time,date,level_mod,note\n\
               Zoë,dungeoneering,36,large,6:53,2024-06-13 18:00,-14,\"a \"\"b\"\", c\"\n\
               Bo,dungeoneering,36,large,6:53";
    assert_eq!(runs(&workbook), runs(csv));
    assert_eq!(
        Sheet::open(games::built_in(), &Given::default(), "", Cursor::new(workbook)).unwrap().tabs,
        ["Floors", "Read me"]
    );

    let nameless = items(xlsx(&[("Read me", "Be kind"), ("Runs", "game|turns")])).unwrap_err();
    assert!(nameless.contains("Tab “Runs”: The header has no `player`"), "{nameless}");

    let rounded =
        items(xlsx(&[("Runs", "\nplayer|game|player_id\nAnn|dcss|400000000000000004@0")])).unwrap();
    assert!(
        matches!(&rounded[..], [Item::Bad { line: 3, cause }] if cause.to_string().contains("lost digits"))
    );
}

#[test]
fn an_ods_workbook_is_read_without_its_million_empty_rows() {
    let header: String = ["Player", "Result", "Turns", "Realtime", "Date"].map(ods_text).concat();
    let rows = format!(
        r#"<table:table-row>{header}</table:table-row><table:table-row>{}{}
           <table:table-cell office:value-type="float" office:value="70000"/>
           <table:table-cell office:value-type="time" office:time-value="PT30H37M46S"/>
           <table:table-cell office:value-type="date" office:date-value="2026-11-03"/></table:table-row>
           <table:table-row table:number-rows-repeated="1048000">
           <table:table-cell table:number-columns-repeated="1024"/></table:table-row>"#,
        ods_text("Ann"),
        ods_text("Died")
    );
    assert_eq!(
        runs(ods(&rows)),
        runs("player,won,runes,turns,time,date\nAnn,no,0,70000,30:37:46,2026-11-03")
    );
}

#[test]
fn what_would_unpack_to_too_much_is_refused() {
    let zeros = gzip(&vec![0; 10_000_000]).repeat(21);
    assert!(items(zeros).unwrap_err().contains("unpacks to over 200 MB"));

    let zip = zip_of([("a", "x".repeat(600_000)), ("b", "x".repeat(400_000))]);
    assert!(open_zip(Cursor::new(&zip), 1_000_000).is_ok());
    assert!(open_zip(Cursor::new(&zip), 999_999).is_err());
    let crowd = zip_of((0..=2_000).map(|name| (name.to_string(), "")));
    assert!(items(crowd).unwrap_err().contains("over 2,000 files"));
    assert!(items(zip).unwrap_err().contains("no XLSX or ODS workbook"));
}
