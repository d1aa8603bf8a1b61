//! How an import's report reads.

use crate::commands::kit::Outcome;
use crate::commands::{File, Reply};
use crate::community::ImportReport;
use crate::formats::sheet::Reading;
use crate::text::markdown::{escape, plain, quote};
use crate::text::{self, count, number};

const BAD_ROWS_SHOWN: usize = 8;

pub fn import_reply(report: &ImportReport) -> Reply {
    let tally = |rows, what: &str| (rows > 0).then(|| format!("{what}: {}", number::show(rows)));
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
            .lines(tally(report.unranked, "Wizard, Sprint and other unranked games left out"))
            .lines(tally(report.bad_rows, "Bad rows skipped"))
            .lines(
                (report.unlinked > 0)
                    .then_some("`/mod link` gives an imported name's runs to a member."),
            ),
    };
    reply = reply.paragraph(readings(report));
    let causes: Vec<String> =
        report.bad.iter().map(|(line, cause)| format!("Line {line}: {cause}")).collect();
    reply = reply.paragraph(causes.iter().take(BAD_ROWS_SHOWN));
    if causes.len() <= BAD_ROWS_SHOWN {
        return reply;
    }
    let bytes = plain(&causes.join("\n")).into_bytes();
    reply
        .line(format!(
            "The file lists {} of {}.",
            number::show(causes.len() as i64),
            number::show(report.bad_rows)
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
