//! Words of chat, such as `best` and `killed by`, and the terms that they mean.

use std::ops::RangeInclusive;

use crate::scoring::Rows;
use crate::text::pairs::first_word;

/// Terms that end with `=` take the next word as their value. The first phrase that fits is taken.
const PHRASES: [(&[&str], &str); 20] = [
    (&["top killers", "most common killers", "what kills me", "killers"], "s=ckiller"),
    (&["most wins"], "won s=name"),
    (&["most games"], "s=name"),
    (&["best god"], "won s=god"),
    (&["best species"], "won s=crace"),
    (
        &["best score", "top score", "high score", "highest score", "highscore", "best", "top"],
        "max=sc",
    ),
    (&["fastest", "quickest"], "won min=dur"),
    (&["fewest turns", "lowest turns"], "won min=turn"),
    (&["longest"], "max=dur"),
    (&["first", "oldest"], "1"),
    (&["killed by a unique", "died to a unique"], "killer=uniq"),
    (&["killed by a ghost", "died to a ghost"], "killer=player_ghost"),
    (&["killed by poison", "died to poison"], "pois"),
    (&["killed by", "died to", "deaths to"], "killer="),
    (&["by", "per"], "s="),
    (&["win rate", "winrate"], "/ won"),
    (&["today"], "{date}=today"),
    (&["yesterday"], "{date}=yesterday"),
    (&["last", "latest"], ""),
    (&["how many", "who has", "game", "games", "with", "in"], ""),
];
/// A number after one of these, as in `top 10`, asks for a list, which Next gives.
const LISTS: [&str; 6] = ["top", "best", "fastest", "first", "last", "latest"];
/// A number among these is a year, and no game's place in the order.
const YEARS: RangeInclusive<u16> = 2006..=2040;

/// Whether a phrase begins with it.
pub fn is_a_word(word: &str) -> bool {
    let mut phrases = PHRASES.iter().flat_map(|(phrases, _)| *phrases);
    phrases.any(|phrase| first_word(phrase).0.eq_ignore_ascii_case(word))
}

/// `best by god` as `max=sc s=god`.
pub fn in_terms(text: &str, rows: Rows) -> String {
    let (words, mut terms) = (Vec::from_iter(text.split_whitespace()), String::new());
    let (mut rest, mut is_quoted) = (&words[..], false);
    while let Some(&word) = rest.first() {
        // After an operator comes a value.
        let is_a_value = is_quoted || terms.trim_end().ends_with(['=', '<', '>', '~', ',']);
        let (mut length, meant) = phrase_at(rest).filter(|_| !is_a_value).unwrap_or((1, word));
        if !is_a_value && word.parse().is_ok_and(|year| YEARS.contains(&year)) {
            terms += &format!("{}=", rows.date());
        }
        let is_a_list = meant != word && LISTS.iter().any(|list| list.eq_ignore_ascii_case(word));
        if is_a_list && rest.get(length).is_some_and(|next| next.parse::<u8>().is_ok()) {
            length += 1;
        }
        terms += &meant.replace("{date}", rows.date());
        if !meant.is_empty() && (meant == word || !meant.ends_with('=')) {
            terms.push(' ');
        }
        is_quoted ^= word.matches(['"', '“', '”']).count() % 2 == 1;
        rest = &rest[length..];
    }
    terms.trim_end().to_owned()
}

/// How many of these words the phrase has, and its terms.
fn phrase_at(words: &[&str]) -> Option<(usize, &'static str)> {
    PHRASES.iter().find_map(|(phrases, terms)| {
        phrases.iter().find_map(|phrase| {
            let length = phrase.split(' ').count();
            words.get(..length)?.join(" ").eq_ignore_ascii_case(phrase).then_some((length, *terms))
        })
    })
}
