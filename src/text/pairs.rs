//! Named values as people type them: `turns:45k note:slain by an orc`, or `turns = 45k, runes=4`.

const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];

/// A word that may open a pair, such as `turns:45k`. It may as well be `Zot:5` inside a value.
pub struct Opening<'a> {
    pub name: &'a str,
    /// `:` or `=`.
    pub mark: char,
    /// All the text after the mark.
    pub rest: &'a str,
}

/// Each name and its value, which runs to its closing quote or to the next word that `opens` takes.
/// The error is a word that belongs to no pair.
pub fn read(mut text: &str, opens: impl Fn(&Opening) -> bool) -> Result<Vec<(&str, &str)>, &str> {
    let mut pairs = Vec::new();
    while !text.trim().is_empty() {
        let Opening { name, rest, .. } = opening(text).filter(&opens).ok_or(first_word(text).0)?;
        let (value, after) = quoted(rest).unwrap_or_else(|| bare(rest, &opens));
        pairs.push((name, value));
        text = after;
    }
    Ok(pairs)
}

/// A list of figures, such as `turns=51,200, cause=slain by an orc`. A colon will do after a name
/// that `is_figure` knows.
pub fn read_figures(
    text: &str,
    is_figure: impl Fn(&str) -> bool,
) -> Result<Vec<(String, String)>, &str> {
    let unquoted = text.trim_matches(['"', '“', '”']);
    let pairs = read(unquoted, |opening| opening.mark == '=' || is_figure(opening.name))?;
    let tidy = |(name, value): (&str, &str)| {
        (name.to_lowercase(), value.trim_matches([' ', ',', ';', '"']).to_owned())
    };
    Ok(pairs.into_iter().map(tidy).collect())
}

/// The first word, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

fn opening(text: &str) -> Option<Opening<'_>> {
    let text = text.trim_start();
    let (name, after) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let colon = after.strip_prefix(':').map(|rest| (':', rest));
    let (mark, rest) = colon.or_else(|| Some(('=', after.trim_start().strip_prefix('=')?)))?;
    (!name.is_empty()).then_some(Opening { name, mark, rest })
}

/// A quote that is never closed is part of the value.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (inside, close) =
        QUOTES.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))?;
    let mut endings =
        inside.match_indices(close).map(|(at, mark)| (&inside[..at], &inside[at + mark.len()..]));
    endings.find(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace))
}

fn bare(text: &str, opens: impl Fn(&Opening) -> bool) -> (&str, &str) {
    // Whatever touches the mark is the value's own, as in `place:zot:5`.
    let mut rest = text.trim_start_matches(|c: char| !c.is_whitespace());
    while !rest.trim_start().is_empty() && !opening(rest).is_some_and(|next| opens(&next)) {
        rest = first_word(rest).1;
    }
    (text[..text.len() - rest.len()].trim_start(), rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_split_between_pairs_and_not_inside_them() {
        let figures = |text| read_figures(text, |name| name == "turns");
        let expected = [("place", "died on Zot:5"), ("turns", "45,000")];
        for text in [
            "place=died on Zot:5 turns=45,000",
            "Place = died on Zot:5, turns: 45,000;",
            "“place='died on Zot:5' turns=45,000”",
            "place=\"died on Zot:5\", turns=\"45,000\"",
        ] {
            let expected = expected.map(|(name, value)| (name.to_owned(), value.to_owned()));
            assert_eq!(figures(text), Ok(expected.to_vec()), "{text}");
        }
        assert_eq!(figures("51200 turns=5"), Err("51200"));
    }
}
