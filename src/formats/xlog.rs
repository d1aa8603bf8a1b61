//! Xlog lines: `key=value` pairs joined by tabs, or by colons with `::` for a real colon.

use std::borrow::Cow;

/// One line's pairs, to look up by key.
pub struct Line<'a> {
    /// In the order of their keys.
    pairs: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Line<'a> {
    pub fn read(line: &'a str) -> Self {
        let mut all = Vec::with_capacity(64);
        all.extend(pairs(line));
        all.sort_unstable_by_key(|(key, _)| rank(key));
        Self { pairs: all }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let index = self.pairs.binary_search_by_key(&rank(key), |(known, _)| rank(known)).ok()?;
        Some(&self.pairs[index].1)
    }

    /// A key that comes twice, as when a line was cut short and the next written straight after.
    pub fn repeated_key(&self) -> Option<&str> {
        self.pairs.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0)
    }
}

/// Length first, which settles most comparisons without reading the text.
fn rank(key: &str) -> (usize, &str) {
    (key.len(), key)
}

/// The pairs in the order of the line. Only a value with an escaped colon is copied.
pub fn pairs(line: &str) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    let tabbed = line.bytes().find(|byte| matches!(byte, b':' | b'\t')) == Some(b'\t');
    let mut rest = line;
    let pieces = std::iter::from_fn(move || {
        let (end, escaped) = if tabbed { (rest.find('\t'), false) } else { next_colon(rest) };
        let piece = (!rest.is_empty()).then(|| &rest[..end.unwrap_or(rest.len())])?;
        rest = end.map_or("", |end| &rest[end + 1..]);
        Some((piece, escaped))
    });
    pieces.filter_map(|(piece, escaped)| {
        let (key, value) = piece.split_once('=')?;
        Some((key, if escaped { value.replace("::", ":").into() } else { value.into() }))
    })
}

/// Where the next separator is, and whether an escaped colon comes before it.
fn next_colon(text: &str) -> (Option<usize>, bool) {
    let mut from = 0;
    loop {
        match text[from..].find(':').map(|at| from + at) {
            Some(at) if text[at + 1..].starts_with(':') => from = at + 2,
            separator => return (separator, from > 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Vec<String> {
        pairs(line).map(|(key, value)| format!("{key} is {value}")).collect()
    }

    #[test]
    fn colons_split_a_line_unless_they_are_doubled() {
        assert_eq!(
            read("place=D::1:sum=1=1:ends=so:::stray:empty=:é=é"),
            ["place is D:1", "sum is 1=1", "ends is so:", "empty is ", "é is é"]
        );
    }

    #[test]
    fn a_line_split_by_tabs_keeps_its_colons() {
        assert_eq!(
            read("points=12\tdeath=slain: again::\tname=Ann"),
            ["points is 12", "death is slain: again::", "name is Ann"]
        );
    }

    #[test]
    fn a_value_is_found_by_its_whole_key() {
        let line = Line::read("vlong=0.34.1-g:v=0.34:lv=0.1");
        assert_eq!(
            ["v", "lv", "vlong", "vl", "a"].map(|key| line.get(key)),
            [Some("0.34"), Some("0.1"), Some("0.34.1-g"), None, None]
        );
    }
}
