//! Taking figures, and printing each beside its baseline and its target.

use std::time::Duration;

use crate::standin::Member;

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// As a multiple of the time of `/help`.
const EVERYDAY: Target = Target::AtMost(30.0);
/// As a multiple of the time for a tenth of the data.
pub const GROWTH: Target = Target::AtMost(20.0);
/// In MB.
pub const MEMORY: Target = Target::AtMost(150.0);

impl Target {
    /// For a rate that has been reached before, and may fall by a third.
    pub fn two_thirds_of(reached: f64) -> Self {
        Self::AtLeast((reached * 2.0 / 3.0 * 1_000.0).round() / 1_000.0)
    }

    fn verdict(self, figure: f64) -> String {
        let (bound, limit, met) = match self {
            Self::AtMost(limit) => ("at most", limit, figure <= limit),
            Self::AtLeast(limit) => ("at least", limit, figure >= limit),
        };
        format!("{bound} {limit}: {}", if met { "met" } else { "MISSED" })
    }
}

pub fn note(what: &str, figure: f64, unit: &str) {
    println!("  {what:<58} {figure:>10.2} {unit}");
}

pub fn judge(what: &str, figure: f64, unit: &str, target: Target) {
    note(what, figure, &format!("{unit:<6} ({})", target.verdict(figure)));
}

/// `relation` says what the ratio means: `that rate`.
pub fn compare(what: &str, figure: (f64, &str), ratio: f64, relation: &str, target: Target) {
    let (figure, unit) = figure;
    note(what, figure, &format!("{unit:<6} {ratio:.2}× {relation} ({})", target.verdict(ratio)));
}

/// Both times are in milliseconds.
pub fn everyday(what: &str, time: f64, help: f64) {
    compare(what, (time, "ms"), time / help, "/help", EVERYDAY);
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1_000.0
}

/// In milliseconds.
pub fn median(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    millis(times[times.len() / 2])
}

/// From the gateway's event to the whole reply. Refusals and faults, which are private, don't count.
pub async fn time(member: &Member, line: &str) -> Duration {
    let answer = member.run(line).await;
    assert!(!answer.private || line == "/help", "{line}: {}", answer.text());
    answer.answered_after
}

pub struct Memory {
    pub resident: f64,
    pub peak: f64,
}

/// In MB. None once the process has ended.
pub fn memory(process: u32) -> Option<Memory> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let megabytes = |name| {
        let line = status.lines().find_map(|line| line.strip_prefix(name))?;
        Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1_024.0 / 1e6)
    };
    Some(Memory { resident: megabytes("VmRSS:")?, peak: megabytes("VmHWM:")? })
}
