//! Look-ups in a full archive, each beside a bare read of the columns that it names.

use std::fs::File;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use futures_util::future::join_all;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

use crate::archive;
use crate::harness::Site;
use crate::history::VETERAN;
use crate::measure::{MEMORY, Target, compare, judge, median, memory, millis, note};
use crate::standin::{Member, server};

/// Each with the columns that it names.
pub const QUERIES: [(&str, &[&str]); 11] = [
    ("* xl>16 s=name", &["level", "spelling"]),
    ("* xl=27 !won s=ckiller", &["level", "ending", "killer_group"]),
    ("* Lair s=ckiller", &["branch", "killer_group"]),
    ("* Op max=turn", &["species", "turns"]),
    ("* xl>20 s=char", &["level", "combination"]),
    ("* s=crace / xl>=10", &["species", "level"]),
    ("* Tr s=god / won", &["species", "god", "ending"]),
    ("* Be x=avg(turn)", &["background", "turns"]),
    ("* dur>5h !won", &["seconds", "ending"]),
    ("* end>=2026 s=place", &["ended", "place"]),
    ("* s=god x=avg(xl)", &["god", "level"]),
];
pub const TRIES: usize = 5;
const TRIES_BESIDE_HELP: usize = 31;
const BATCH_ROWS: usize = 8_192;
const AT_ONCE: usize = 10;

pub async fn figures(site: &Site) {
    let bot = site.start_with(&mut archive::command(site)).await;
    let mut asker = Asker { member: site.discord.member("Ann"), refused: 0 };

    asker.beside_bare_reads(&archive::column_files(site)).await;
    asker.beside_help().await;
    let stats = format!("/stats name:{VETERAN}");
    for line in
        [&stats, "/streaks scope:world", "/records scope:world", "/records scope:world where:oka"]
    {
        note(line, millis(asker.time(line).await), "ms");
    }
    asker.report_refusals();

    asker.refused = at_once(site).await;
    asker.report_refusals();
    judge("peak memory of the bot", memory(bot.id()).map_or(f64::NAN, |it| it.peak), "MB", MEMORY);

    for (query, _) in QUERIES {
        drop_from_cache(&[archive::column_files(site), archive::database_files(site)].concat());
        note(&format!("{query}, with a cold cache"), millis(asker.time(&line(query)).await), "ms");
    }
    asker.report_refusals();
}

/// Those that compute a fact for each row, or that join milestones to their games.
pub async fn computed_and_joined(site: &Site) {
    let bot = site.start_with(&mut archive::command(site)).await;
    let mut asker = Asker { member: site.discord.member("Ann"), refused: 0 };
    for query in [
        "* s=month(end)",
        "* ${ac+ev}>50 s=crace,cls",
        "* ikiller~~^[a-m] x=median(turn)",
        "!lm * uniq s=noun",
        "!lm * rune won min=turn",
        "!killratio Sigmund",
        &format!("!lm {VETERAN} won"),
    ] {
        note(query, millis(asker.time(&line(query)).await), "ms");
    }
    asker.report_refusals();
    judge("peak memory of the bot", memory(bot.id()).map_or(f64::NAN, |it| it.peak), "MB", MEMORY);
}

pub fn line(query: &str) -> String {
    format!("/lookup query:{query}")
}

/// Counts refusals instead of stopping at one, since the archive took minutes to load.
struct Asker {
    member: Member,
    refused: usize,
}

impl Asker {
    async fn time(&mut self, line: &str) -> Duration {
        let answer = self.member.run(line).await;
        if answer.private {
            println!("  {line} was refused: {}", answer.text());
            self.refused += 1;
        }
        answer.answered_after
    }

    fn report_refusals(&mut self) {
        judge("  refused", std::mem::take(&mut self.refused) as f64, "", Target::AtMost(0.0));
    }

    async fn beside_bare_reads(&mut self, files: &[PathBuf]) {
        for (query, columns) in QUERIES {
            let (mut reads, mut times) = (Vec::new(), Vec::new());
            // Taking turns spreads the machine's noise over a figure and its baseline alike.
            for _ in 0..TRIES {
                reads.push(bare_read(files, columns));
                times.push(self.time(&line(query)).await);
            }
            let (time, read) = (median(times), median(reads));
            let relation = format!("a bare read of {read:.0} ms");
            compare(query, (time, "ms"), time / read, &relation, Target::AtMost(3.0));
        }
    }

    async fn beside_help(&mut self) {
        for query in [VETERAN, &format!("{VETERAN} s=ckiller")] {
            let (mut helps, mut times) = (Vec::new(), Vec::new());
            for _ in 0..TRIES_BESIDE_HELP {
                helps.push(self.member.run("/help").await.answered_after);
                times.push(self.time(&line(query)).await);
            }
            let (time, help) = (median(times), median(helps));
            compare(query, (time, "ms"), time / help, "/help", Target::AtMost(100.0));
        }
    }
}

/// Each is from another server. Returns how many were refused.
async fn at_once(site: &Site) -> usize {
    let asked = (1..).zip(&QUERIES[..AT_ONCE]).map(async |(nth, (query, _))| {
        site.discord.member("Ann").in_server(server(nth)).run(&line(query)).await
    });
    let answers = join_all(asked).await;
    let slowest = answers.iter().map(|answer| answer.answered_after).max().unwrap();
    note(&format!("slowest of {AT_ONCE} look-ups at once"), millis(slowest), "ms");
    answers.iter().filter(|answer| answer.private).count()
}

/// Sums the columns, one file after another on one thread.
fn bare_read(files: &[PathBuf], columns: &[&str]) -> Duration {
    let (started, mut sum) = (Instant::now(), 0_i64);
    for path in files {
        let file = ParquetRecordBatchReaderBuilder::try_new(File::open(path).unwrap()).unwrap();
        let places = columns.iter().map(|column| file.schema().index_of(column).unwrap());
        let wanted = ProjectionMask::roots(file.parquet_schema(), places);
        for batch in file.with_projection(wanted).with_batch_size(BATCH_ROWS).build().unwrap() {
            for column in batch.unwrap().columns() {
                let values = column.as_primitive::<Int64Type>().values();
                sum = values.iter().fold(sum, |sum, &value| sum.wrapping_add(value));
            }
        }
    }
    black_box(sum);
    started.elapsed()
}

/// Needs GNU `dd`. Only pages that have been written out can be dropped.
fn drop_from_cache(files: &[PathBuf]) {
    for path in files {
        let Ok(file) = File::open(path) else { continue };
        file.sync_all().unwrap();
        let mut dd = Command::new("dd");
        dd.args(["iflag=nocache", "count=0", "status=none"]).stdin(file);
        assert!(dd.status().unwrap().success());
    }
}
