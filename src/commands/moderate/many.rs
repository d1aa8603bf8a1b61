//! Approving or rejecting many waiting runs at once.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::rulings::REASON;
use crate::commands::common::options::RUN;
use crate::commands::kit::leading_number;
use crate::commands::{Call, Reply};
use crate::community::Ruling;
use crate::error::{Error, Result, refuse};
use crate::model::{RunNumber, RunsOf};
use crate::text::markdown::quote;
use crate::text::{capitalise, count};

/// Each is a transaction of its own.
const MAX_AT_ONCE: usize = 200;
const MAX_RANGES: usize = 50;
const REFUSALS_SHOWN: usize = 5;

type Ranges = Vec<RangeInclusive<RunNumber>>;

/// `all`, `12-30` or `12, 15, 20-25`. None for one run, or for what is none of these.
pub async fn ranges(call: &Call) -> Result<Option<Ranges>> {
    let typed = call.need(RUN)?.to_lowercase();
    if typed == "all" {
        return Ok(Some(vec![RunNumber::FIRST..=RunNumber::new(i64::MAX)]));
    }
    // `101,102` is two runs, unless the server has a Run 101,102.
    let is_grouped = typed.split(',').skip(1).all(|group| group.len() == 3);
    if let Some(number) = leading_number(&typed).filter(|_| is_grouped)
        && (!typed.contains(',') || call.db().await?.run(number).await?.is_some())
    {
        return Ok(None);
    }
    let spaced = typed.replace("runs", "").replace("run", "").replace(['#', ',', ';'], " ");
    let spaced = spaced.replace(" to ", "-").replace(" and ", " ");
    let joined = Vec::from_iter(spaced.split(['-', '–']).map(str::trim)).join("-");
    let range = |word: &str| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        Some(first.parse().ok()?..=last.parse().ok()?)
    };
    Ok(joined.split_whitespace().map(range).collect())
}

pub async fn rule(call: &Call, ruling: Ruling, ranges: Ranges) -> Result<Reply> {
    if ranges.len() > MAX_RANGES {
        return refuse(format!("`run`: give up to {MAX_RANGES} numbers or ranges, or `all`."));
    }
    let (mut db, mut numbers) = (call.db().await?, BTreeSet::new());
    for range in ranges {
        let waiting = db.runs_from(RunsOf::Waiting, *range.start(), MAX_AT_ONCE as i64).await?;
        numbers.extend(waiting.iter().map(|run| run.number).filter(|it| range.contains(it)));
    }
    drop(db);
    if numbers.is_empty() {
        return refuse(format!("No run among {} is waiting for review.", quote(&call.need(RUN)?)));
    }
    let (server, mut ruled, mut refusals) = (call.server()?, 0, Vec::new());
    for &number in numbers.iter().take(MAX_AT_ONCE) {
        match call.community().rule(server, call.member(), ruling, number, call.get(REASON)).await {
            Ok(_) => ruled += 1,
            Err(Error::Refusal(refusal)) => refusals.push(format!("Run {number}: {refusal}")),
            Err(fault) => return Err(fault),
        }
    }
    let left = call.db().await?.count_runs(RunsOf::Waiting).await?;
    let unshown = refusals.len().saturating_sub(REFUSALS_SHOWN);
    let limit = format!("One command takes up to {MAX_AT_ONCE} runs. Send it again for more.");
    Ok(Reply::card(format!("{} {}", capitalise(&ruling.verb().to_string()), count(ruled, "run")))
        .lines(refusals.into_iter().take(REFUSALS_SHOWN))
        .lines((unshown > 0).then(|| format!("…and {unshown} more were refused.")))
        .line(match left {
            0 => "The queue is empty.".to_owned(),
            _ => format!("Still waiting: {}.", count(left, "run")),
        })
        .lines((numbers.len() >= MAX_AT_ONCE && left > 0).then_some(limit)))
}
