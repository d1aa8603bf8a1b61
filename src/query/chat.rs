//! Words of chat, such as `best` and `killed by`, and the terms that they mean.

use crate::scoring::Rows;

/// Terms that end with `=` take the next word as their value. The first phrase that fits is taken.
const PHRASES: [(&[&str], &str); 12] = [
    (
        &["best score", "top score", "high score", "highest score", "highscore", "best", "top"],
        "max=sc",
    ),
    (&["fastest", "quickest"], "won min=dur"),
    (&["fewest turns", "lowest turns"], "won min=turn"),
    (&["longest"], "max=dur"),
    (&["first", "oldest"], "1"),
    (&["killed by", "died to", "deaths to"], "killer="),
    (&["by", "per"], "s="),
    (&["win rate", "winrate"], "/ won"),
    (&["killers"], "s=ckiller"),
    (&["today"], "{date}=today"),
    (&["yesterday"], "{date}=yesterday"),
    (&["how many", "last", "latest", "game", "games", "with", "in"], ""),
];

pub fn is_a_word(word: &str) -> bool {
    phrase_at(&[word]).is_some()
}

/// `best by god` as `max=sc s=god`.
pub fn in_terms(text: &str, rows: Rows) -> String {
    let (words, mut terms) = (Vec::from_iter(text.split_whitespace()), String::new());
    let (mut rest, mut is_quoted) = (&words[..], false);
    while let Some(&word) = rest.first() {
        // After an operator comes a value.
        let is_a_value = is_quoted || terms.trim_end().ends_with(['=', '<', '>', '~', ',']);
        let (length, meant) = phrase_at(rest).filter(|_| !is_a_value).unwrap_or((1, word));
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
