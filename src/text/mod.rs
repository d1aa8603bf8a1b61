//! Reading what people type and save, and writing what they read.

pub mod date;
pub mod duration;
pub mod file_type;
pub mod lines;
pub mod markdown;
pub mod number;
pub mod pairs;
mod tidy;
pub mod when;
pub mod width;

pub use tidy::{clip, tidy};

use sha2::{Digest, Sha256};

/// Discord's limit for a member's name, which also bounds imported names and presets.
pub const MAX_NAME_LENGTH: usize = 32;
pub const MAX_SEED_LENGTH: usize = 40;
/// A run's note, or the reason for a ruling.
pub const MAX_REMARK_LENGTH: usize = 200;

/// The form in which names are compared.
pub fn fold(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// The same where a space, `_` and `-` are alike, as they are in the names on a team.
pub fn fold_separators(name: &str) -> String {
    fold(&name.replace(['_', '-'], " "))
}

/// The form in which keywords are compared: `Floor XP`, `floor_xp` and `floorxp` are one.
pub fn keyword(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// The known word that a misspelt one most likely meant.
pub fn nearest<T: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let likeness = |word: &T| strsim::jaro_winkler(&fold(typed), &fold(word.as_ref()));
    known.into_iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
}

/// The known word that a misspelt one meant, if any is close: a slip or two away, or begun by it.
pub fn close<T: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let is_lower_case = !typed.contains(char::is_uppercase);
    let (typed, length) = (fold_separators(typed), keyword(typed).chars().count());
    let most_slips = match length {
        0..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    let is_close = |word: &T| {
        // One slip turns almost any short word into an abbreviation such as MiFi.
        let is_abbreviated =
            word.as_ref().len() <= 4 && word.as_ref().matches(char::is_uppercase).count() > 1;
        let most_slips = if is_abbreviated && is_lower_case { 0 } else { most_slips };
        let word = fold_separators(word.as_ref());
        let begins_alike = word.chars().next() == typed.chars().next();
        (length > 3 && word.starts_with(&typed))
            || (slips(&typed, &word) <= most_slips && (begins_alike || length > 4))
    };
    nearest(&typed, known.into_iter().filter(is_close))
}

/// How many letters were added, dropped, changed or swapped, whatever their case.
pub fn slips(typed: &str, meant: &str) -> usize {
    strsim::osa_distance(&typed.to_lowercase(), &meant.to_lowercase())
}

pub fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// `1 day 06:37:46` as `1 day ` and `06:37:46`.
fn split_before_clock(text: &str) -> Option<(&str, &str)> {
    let before = text[..text.find(':')?].trim_end_matches(|c: char| c.is_ascii_digit());
    Some(text.split_at(before.len()))
}

/// The names in `Ann, Bo & Cy`. A name may have spaces in it.
pub fn names(list: &str) -> impl Iterator<Item = &str> {
    let parts = list.split([',', ';', '/', '&', '+', '\n']).flat_map(|part| part.split(" and "));
    parts.map(str::trim).filter(|name| !name.is_empty())
}

/// `1 rune`, `15 runes`.
pub fn count(amount: i64, noun: &str) -> String {
    let plural = if amount == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", number::show(amount))
}

/// `a, b or c`, given the word `or`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, last_joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {last_joint} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// `a · b · c`, without the parts that are empty.
pub fn dotted(parts: impl IntoIterator<Item = impl ToString>) -> String {
    let parts = parts.into_iter().map(|part| part.to_string());
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" · ")
}

/// A positive 63-bit digest. These are stored, so the method must never change.
pub fn digest(text: impl AsRef<[u8]>) -> i64 {
    let hash = Sha256::digest(text);
    let head: [u8; 8] = std::array::from_fn(|index| hash[index]);
    (i64::from_be_bytes(head) & i64::MAX).max(1)
}

/// Property tests that try the same cases on every run.
#[cfg(test)]
pub fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(27), failure_persistence: None, ..Config::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidy_text_is_one_visible_line() {
        assert_eq!(tidy(" a\0\n b\u{202e}c\u{a0}d "), "a bc d");
        assert_eq!(fold(" ÉLAN  Vital"), "élan vital");
        assert_eq!(keyword(" Floor-XP "), "floorxp");
    }

    #[test]
    fn phrases_read_naturally() {
        assert_eq!(count(1, "rune"), "1 rune");
        assert_eq!(count(1200, "turn"), "1,200 turns");
        assert_eq!(list(["a"], "or"), "a");
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(clip("ééééé", 5), "ééééé");
        assert_eq!(clip("éééééé", 5), "éééé…");
    }

    #[test]
    fn a_digest_is_the_head_of_sha256_without_its_sign() {
        // SHA-256("abc") begins ba7816bf8f01cfea (FIPS 180-4).
        assert_eq!(digest("abc"), 0x3a78_16bf_8f01_cfea);
    }
}
