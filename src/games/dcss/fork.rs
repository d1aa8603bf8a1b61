//! Games that grew out of DCSS. Their files look like its own, but their scores don't compare.

use crate::error::{Refusal, refuse};
use crate::text;

/// What a fork's version, or its name in a morgue, contains.
const MARKS: [(&str, &str); 11] = [
    ("bcadren", "BcadrenCrawl"),
    ("bcrawl", "bcrawl"),
    ("stoat", "Stoat Soup"),
    ("-ish", "Stoat Soup"),
    ("chili", "Dungeon Crawl Chili"),
    ("1.0-a0-", "Dungeon Crawl Chili"),
    ("hellcrawl", "Hellcrawl"),
    ("gooncrawl", "Gooncrawl"),
    ("bloatcrawl", "Bloatcrawl"),
    ("kimchi", "KimchiCrawl"),
    ("xcrawl", "X-Crawl"),
];

/// Refuses a version, or a morgue's first line, that bears a known fork's mark.
pub fn refuse_if_marked(text: &str) -> Result<(), Refusal> {
    // The hyphen lets `1.0-a0` alone match, and the space keeps `0.21.0-a0` from matching.
    let text = format!(" {}-", text.to_lowercase());
    let bears = |mark: &str| match mark.starts_with(|c: char| c.is_ascii_digit()) {
        true => text.contains(&format!(" {mark}")),
        false => text.contains(mark),
    };
    match MARKS.iter().find(|(mark, _)| bears(mark)) {
        Some((_, name)) => refuse(format!("That game is from {name}, a fork of DCSS. {WHY}")),
        None => Ok(()),
    }
}

const WHY: &str = "Forks score differently, so boards don't take them.";

/// For a fork that is known only by a name or a version that DCSS never had.
pub fn unknown(name: &str) -> Refusal {
    Refusal::new(format!(
        "That game is from a fork of DCSS, {}. {WHY}",
        text::markdown::quote(name)
    ))
}
