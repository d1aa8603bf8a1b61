//! Workbooks, which the real program reads in a child process that has limits.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::harness::Site;

const LINKS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const IMPORT: [&str; 4] = ["import", "--server", "1", "book"];

fn zip_of(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Its first tab is empty, and its second has these rows.
fn xlsx(rows: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let link = |id: &str, kind: &str, to: &str| {
        format!(r#"<Relationship Id="{id}" Type="{LINKS}/{kind}" Target="{to}"/>"#)
    };
    let root = link("r", "officeDocument", "xl/workbook.xml");
    let tabs =
        link("a", "worksheet", "worksheets/a.xml") + &link("b", "worksheet", "worksheets/b.xml");
    let names =
        r#"<sheet name="Notes" sheetId="1" r:id="a"/><sheet name="Runs" sheetId="2" r:id="b"/>"#;
    zip_of(
        &[
            &[
                ("_rels/.rels", &*format!("<Relationships>{root}</Relationships>")),
                (
                    "xl/workbook.xml",
                    &format!(r#"<workbook xmlns:r="{LINKS}"><sheets>{names}</sheets></workbook>"#),
                ),
                ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{tabs}</Relationships>")),
                ("xl/worksheets/a.xml", "<worksheet><sheetData></sheetData></worksheet>"),
                (
                    "xl/worksheets/b.xml",
                    &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
                ),
            ],
            more,
        ]
        .concat(),
    )
}

fn row(cells: &str) -> String {
    let cell = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    format!("<row>{}</row>", cells.split(',').map(cell).collect::<String>())
}

fn one_run() -> Vec<u8> {
    xlsx(&(row("levels,items,enemies,minutes,difficulty") + &row("5,0,0,0,1")), &[])
}

/// The same process must then read an ordinary workbook.
async fn is_refused_for_its_memory(workbook: Vec<u8>) {
    let site = Site::new().await;
    site.write("book", workbook);
    site.write("good", one_run());
    let lines = "/mod import file:book\n/submit custom game:rogue file:good\n";
    let shown = crate::shell::Ran::of(site.command().arg("console"), lines).await;
    shown.says("needs over 90 MB of memory").says("Recorded 1 run");
}

#[tokio::test]
async fn a_workbook_is_imported_under_the_player_that_is_named() {
    let site = Site::new().await;
    site.write("book", one_run());
    site.verb(&IMPORT).await.complains("no player column");
    let named = [&IMPORT[..], &["--player", "Old Hand"]].concat();
    site.verb(&named).await.succeeds().says("Read the tab “Runs”");
    site.console(&["/leaderboard rogue"]).await.says("#1 Old Hand · 600");
    site.write("book", zip_of(&[("xl/workbook.xml", "<")]));
    site.verb(&IMPORT).await.complains("damaged");
}

#[tokio::test]
async fn a_long_font_name_in_many_styles_is_refused() {
    let styles = format!(
        r#"<styleSheet><fonts><font><name val="{}"/></font></fonts><cellXfs>{}</cellXfs></styleSheet>"#,
        "x".repeat(100_000),
        r#"<xf numFmtId="0" fontId="0" applyFont="1"/>"#.repeat(30_000)
    );
    is_refused_for_its_memory(xlsx(&row("a"), &[("xl/styles.xml", &styles)])).await;
}

#[tokio::test]
async fn a_cell_of_many_paragraphs_in_a_repeated_row_is_refused() {
    let content = format!(
        r#"<office:spreadsheet><table:table table:name="Runs">
           <table:table-row table:number-rows-repeated="20000">
           <table:table-cell office:value-type="string">{}</table:table-cell>
           </table:table-row></table:table></office:spreadsheet>"#,
        "<text:p/>".repeat(100_000)
    );
    let workbook = zip_of(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ]);
    is_refused_for_its_memory(workbook).await;
}

#[tokio::test]
async fn one_huge_cell_is_refused() {
    is_refused_for_its_memory(xlsx(&row(&"x".repeat(95_000_000)), &[])).await;
}

#[tokio::test]
async fn huge_shared_texts_are_refused_however_their_part_is_spelt() {
    let texts =
        format!("<sst>{}</sst>", format!("<si><t>{}</t></si>", "x".repeat(9_500)).repeat(10_000));
    is_refused_for_its_memory(xlsx(&row("a"), &[("xl/sharedStrings.XML", &texts)])).await;
}
