//! How an import's report reads.

use super::own_file;
use super::run::{run_title, score};
use crate::commands::kit::Outcome;
use crate::commands::{File, Reply};
use crate::community::{BundleReport, ImportReport, Submitted};
use crate::formats::sheet::Reading;
use crate::text::markdown::{escape, plain, quote};
use crate::text::{self, count, number};

const BAD_ROWS_SHOWN: usize = 8;

pub fn import_reply(report: &ImportReport) -> Reply {
    let mut reply = match report.refused {
        true => Reply { outcome: Outcome::Refused, ..Reply::card("Nothing was imported") }.line(
            format!(
                "Mend the {}, or set `skip_bad` to import the rest.",
                count(report.bad_rows, "bad row")
            ),
        ),
        false => Reply::card(format!("Imported {}", count(report.added, "run")))
            .lines(tally(report.waiting, "Waiting in `/mod queue`"))
            .lines(tally(report.banned, "Hidden by a ban"))
            .lines(tally(report.known, "Already here"))
            .lines(tally(report.unranked, "Games in wizard mode and other unranked modes left out"))
            .lines(tally(report.strangers, "Left out, because no member has linked their names"))
            .lines(tally(report.bad_rows, "Bad rows skipped"))
            .lines(
                (report.unlinked > 0)
                    .then_some("`/mod link` gives an imported name's runs to a member."),
            )
            .lines(
                report
                    .first_run
                    .map(|run| format!("`/mod undo run:{run}` takes this import back.")),
            ),
    };
    let warning = report.first_warning.as_ref().map(|(line, warning)| match report.warned {
        1 => format!("⚠ Line {line}: {warning}"),
        rows => {
            format!("⚠ {} have warnings. The first is line {line}: {warning}", count(rows, "row"))
        }
    });
    reply = reply.paragraph(warning).paragraph(readings(report));
    let causes: Vec<String> =
        report.bad.iter().map(|(line, cause)| format!("Line {line}: {cause}")).collect();
    listing(reply, &causes, report.bad_rows)
}

pub fn bundle_reply(mut report: BundleReport) -> Reply {
    let reply = Reply::card(format!("Recorded {}", count(report.added, "run")));
    let reply = match report.receipt.take() {
        Some(receipt) => {
            let whole = own_file::submitted(Submitted::Recorded(Box::new(receipt)));
            let lines = Vec::from_iter(whole.title.iter().chain(&whole.lines).cloned());
            Reply { title: reply.title, lines, ..whole }
        }
        None => reply.lines(highlights(&report)),
    };
    let reply = reply
        .lines(tally(report.attached, "Morgues attached to runs that were here"))
        .lines(tally(report.known, "Already here"))
        .lines(tally(report.unranked, "Unfinished, wizard and other unranked games left out"))
        .lines(tally(report.of_others, "Left out, under names that aren't yours (see `names`)"))
        .lines(tally(report.passed_over, "Other files passed over"))
        .lines(tally(report.evidence_dropped, "Morgues not kept, for lack of room in this server"))
        .lines(tally(report.bad.len() as i64, "Not read"));
    let causes: Vec<String> =
        report.bad.iter().map(|(place, cause)| format!("{place}: {cause}")).collect();
    listing(reply, &causes, causes.len() as i64)
}

fn highlights(report: &BundleReport) -> Vec<String> {
    let mut lines = Vec::new();
    for run in report.best.values() {
        lines.push(format!("Best in {}: {} · **{}**", run.game.title, run_title(run), score(run)));
    }
    for (name, &runs) in &report.events {
        lines.push(format!("Entered in {}: {}", escape(name), count(runs, "run")));
    }
    lines.extend(tally(report.waiting, "Waiting for a moderator"));
    lines
}

/// Nothing for none.
pub fn tally(amount: i64, what: &str) -> Option<String> {
    (amount > 0).then(|| format!("{what}: {}", number::show(amount)))
}

/// Shows the first causes, and attaches the rest as a file.
fn listing(reply: Reply, causes: &[String], in_all: i64) -> Reply {
    let reply = reply.paragraph(causes.iter().take(BAD_ROWS_SHOWN));
    if causes.len() <= BAD_ROWS_SHOWN {
        return reply;
    }
    let bytes = plain(&causes.join("\n")).into_bytes();
    reply
        .line(format!(
            "The file lists {} of {}.",
            number::show(causes.len() as i64),
            number::show(in_all)
        ))
        .file(File { name: "bad-rows.txt".to_owned(), bytes, description: None })
}

/// How the file was understood, so that a misreading shows at once.
fn readings(report: &ImportReport) -> Vec<String> {
    let some = |items: Vec<String>, most: usize| {
        let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
        text::list(items.into_iter().take(most).chain(more), "and")
    };
    let (mut as_headed, mut otherwise, mut unused) = (Vec::new(), Vec::new(), Vec::new());
    for Reading { heading, meaning } in &report.columns {
        match meaning {
            Some(name) if text::keyword(name) == text::keyword(heading) => {
                as_headed.push(escape(name))
            }
            Some(meaning) => otherwise.push(format!("{} → {}", quote(heading), escape(meaning))),
            None => unused.push(quote(heading)),
        }
    }
    // An export has every game's columns, and each is read as it is headed.
    if as_headed.iter().any(|name| name == "fingerprint") {
        (as_headed, otherwise) = (Vec::new(), Vec::new());
    }
    let tabs = report.tabs.split_first().filter(|(_, others)| !others.is_empty());
    let tabs = tabs.map(|(read, others)| {
        let others = some(others.iter().map(|tab| quote(tab)).collect(), 3);
        format!("Read the tab {}, and not {others}.", quote(read))
    });
    let game = report.implied_game.iter().map(|game| format!("The columns are those of {game}."));
    let listed = |label, items: Vec<String>, most| {
        (!items.is_empty()).then(|| format!("{label}: {}", some(items, most)))
    };
    let lines = tabs.into_iter().chain(game).chain(listed("Read as headed", as_headed, 60));
    lines
        .chain(otherwise.into_iter().take(20))
        .chain(listed("Columns not used", unused, 10))
        .collect()
}
