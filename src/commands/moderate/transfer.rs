//! `/mod import` and `/mod export`.

use crate::commands::{Call, File, Outcome, Reply};
use crate::community::{Effort, Import, ImportReport, MOST_IMPORT_BYTES};
use crate::error::Result;
use crate::formats::sheet::Reading;
use crate::refusal::refuse;
use crate::text::markdown::{escape, plain, quote};
use crate::text::{self, count, number};

const BAD_ROWS_SHOWN: usize = 8;

pub async fn import(call: Call) -> Result<Reply> {
    let Some(upload) = call.upload("file") else {
        return refuse("`file` must be a file.");
    };
    let arrival = call.arrival()?;
    let import = Import {
        source: call.download(upload, MOST_IMPORT_BYTES).await?.into_file().await?,
        file_name: upload.file_name(),
        actor: Some(call.member().clone()),
        skip_bad: call.flag("skip_bad"),
    };
    let _turn = call.transfer_turn().await;
    Ok(import_reply(&call.community().import(&arrival, import, |_, _| ()).await?))
}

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

pub async fn export(call: Call) -> Result<Reply> {
    call.spend(Effort::Upload)?;
    let _turn = call.transfer_turn().await;
    let mut sheet = Capped { bytes: Vec::new(), room: Some(call.request.upload_limit) };
    let runs = call.community().export(call.server()?, call.text("event"), &mut sheet).await;
    if sheet.room.is_none() {
        return refuse(format!(
            "The sheet is too large for Discord. The bot's operator can run `runeboard export --server {}`.",
            call.server()?
        ));
    }
    Ok(Reply::say(format!(
        "Exported {}. `/mod import` reads this file back.",
        count(runs?.cast_signed(), "run")
    ))
    .file(File { name: "runs.csv".to_owned(), bytes: sheet.bytes, description: None }))
}

/// Ends an export as soon as it can't be sent, rather than holding a million rows first.
struct Capped {
    bytes: Vec<u8>,
    room: Option<usize>,
}

impl std::io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.room = self.room.and_then(|room| room.checked_sub(bytes.len()));
        self.room.ok_or(std::io::ErrorKind::FileTooLarge)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
