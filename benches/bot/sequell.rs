//! The same look-ups and the same games in our rebuild of Sequell's layout, on PostgreSQL.
//!
//! Sequell has 86 columns, most of them numbers that stand for texts, with an index each. Here
//! the columns that no query reads hold zeros and have no index, which a query never notices.
//! Texts are given by their numbers, which spares it Sequell's joins.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Instant;

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::harness::Database;
use crate::history::{self, PIECES, RELEASES, field};
use crate::lookups::{self, QUERIES, TRIES};
use crate::measure::{median, note, time};
use crate::{Bench, archive};

const TEXTS: [&str; 8] = ["name", "race", "cls", "char", "god", "ktyp", "killer", "br"];
const NUMBERS: [&str; 3] = ["xl", "turn", "dur"];
const COLUMNS: usize = 86;

pub async fn figures(bench: Bench) {
    let Ok(server) = std::env::var("TEST_DATABASE_URL") else {
        return println!("  This needs TEST_DATABASE_URL.");
    };
    let (site, games) = (bench.site().await, 1_000_000 / bench.shrink);
    archive::load(&site, history::games, games).await;
    let mut sequell = Sequell::build(&Database::postgres(&server).await, games).await;
    let _bot = site.start_with(&mut archive::command(&site)).await;
    let member = site.discord.member("Ann");

    for ((query, _), sql) in QUERIES.into_iter().zip(sequell.queries()) {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..TRIES {
            ours.push(time(&member, &lookups::line(query)).await);
            let started = Instant::now();
            sequell.run(&sql).await;
            theirs.push(started.elapsed());
        }
        let (ours, theirs) = (median(ours), median(theirs));
        note(
            query,
            ours,
            &format!("ms     Sequell's layout: {theirs:.0} ms, {:.1}×", theirs / ours),
        );
    }
    sequell.run("DROP TABLE games").await;
}

struct Sequell {
    connection: PgConnection,
    texts: HashMap<String, usize>,
}

impl Sequell {
    async fn build(database: &Database, games: u64) -> Self {
        let connection = PgConnection::connect(&database.url).await.unwrap();
        let mut this = Self { connection, texts: HashMap::new() };
        let read = [&TEXTS[..], &NUMBERS, &["place", "ended"]].concat();
        let kind = |name| if name == "ended" { "BIGINT" } else { "INTEGER" };
        let others = (read.len()..COLUMNS).map(|nth| format!("other_{nth} INTEGER DEFAULT 0"));
        let columns = read.iter().map(|&name| format!("{name} {}", kind(name))).chain(others);
        this.run(&format!("CREATE UNLOGGED TABLE games ({})", Vec::from_iter(columns).join(", ")))
            .await;

        let copy = format!("COPY games ({}) FROM STDIN CSV", read.join(", "));
        for release in RELEASES {
            let mut rows = String::new();
            history::games(release, games / PIECES)
                .for_each(|line| this.write_row(&line, &mut rows));
            let mut copy = this.connection.copy_in_raw(&copy).await.unwrap();
            copy.send(rows.into_bytes()).await.unwrap();
            copy.finish().await.unwrap();
        }
        this.run("VACUUM ANALYZE games").await;
        for name in read {
            this.run(&format!("CREATE INDEX ON games ({name})")).await;
        }
        this.run("SET jit = off").await;
        this
    }

    fn write_row(&mut self, line: &str, rows: &mut String) {
        for key in TEXTS {
            write!(rows, "{},", self.number_of(field(line, key))).unwrap();
        }
        for key in NUMBERS {
            write!(rows, "{},", field(line, key)).unwrap();
        }
        let place = self.number_of(&format!("{}:{}", field(line, "br"), field(line, "lvl")));
        writeln!(rows, "{place},{}", field(line, "end").trim_end_matches('S')).unwrap();
    }

    fn number_of(&mut self, text: &str) -> usize {
        let next = self.texts.len();
        *self.texts.entry(text.to_owned()).or_insert(next)
    }

    /// In the order of [`QUERIES`].
    fn queries(&mut self) -> [String; QUERIES.len()] {
        let [won, lair, octopode, troll, berserker] =
            ["winning", "Lair", "Octopode", "Troll", "Berserker"].map(|text| self.number_of(text));
        [
            groups("xl > 16", "name", ""),
            groups(&format!("xl = 27 AND ktyp <> {won}"), "killer", ""),
            groups(&format!("br = {lair}"), "killer", ""),
            game(&format!("race = {octopode}"), "turn"),
            groups("xl > 20", "char", ""),
            ratio("TRUE", "race", "xl >= 10"),
            ratio(&format!("race = {troll}"), "god", &format!("ktyp = {won}")),
            format!("SELECT COUNT(*), AVG(turn) FROM games WHERE cls = {berserker}"),
            game(&format!("dur > 18000 AND ktyp <> {won}"), "ended"),
            groups("ended >= 20260000000000", "place", ""),
            groups("TRUE", "god", ", AVG(xl)"),
        ]
    }

    async fn run(&mut self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connection).await.unwrap();
    }
}

/// Sequell counts the games, and then fetches one.
fn game(test: &str, greatest: &str) -> String {
    format!(
        "SELECT COUNT(*) FROM games WHERE {test};
        SELECT * FROM games WHERE {test} ORDER BY {greatest} DESC LIMIT 1"
    )
}

fn groups(test: &str, by: &str, values: &str) -> String {
    format!("SELECT {by}, COUNT(*){values} FROM games WHERE {test} GROUP BY {by} ORDER BY 2 DESC")
}

/// Sequell asks for each side of a ratio in turn.
fn ratio(test: &str, by: &str, above: &str) -> String {
    format!("{}; {}", groups(test, by, ""), groups(&format!("{test} AND {above}"), by, ""))
}
