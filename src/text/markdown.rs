//! Replies are written in Discord's markdown; users' text must stay text inside them.

use std::sync::LazyLock;

use chrono::DateTime;
use regex_lite::{Captures, Regex};

use super::{clip, tidy};

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (index, c) in text.char_indices() {
        let needs_backslash = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '>' | '[' | ']' | '#' | '@' => true,
            '-' => index == 0,
            ':' => text[index..].starts_with("://"),
            _ => false,
        };
        if needs_backslash {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// A user's input, repeated in a refusal.
pub fn quote(text: &str) -> String {
    format!("“{}”", escape(&clip(&tidy(text), 40)))
}

/// A moment that Discord shows in each reader's own time zone.
pub fn moment(timestamp: i64) -> String {
    format!("<t:{timestamp}:f>")
}

/// The same text for a terminal, or anywhere else that shows markdown as it is.
pub fn plain(markdown: &str) -> String {
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\(.)|<t:(-?\d+):f>|\*\*|`").expect("a valid pattern"));
    let unmark = |found: &Captures| {
        let time = found.get(2).and_then(|digits| digits.as_str().parse().ok());
        match (found.get(1), time.and_then(DateTime::from_timestamp_secs)) {
            (Some(escaped), _) => escaped.as_str().to_owned(),
            (_, Some(time)) => time.format("%-d %b %Y %H:%M UTC").to_string(),
            _ => String::new(),
        }
    };
    MARKUP.replace_all(markdown, unmark).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_mentions_and_links_are_escaped() {
        assert_eq!(escape("**a** <@1> D:3"), r"\*\*a\*\* \<\@1\> D:3");
        assert_eq!(escape("- [x](http://a-b)"), r"\- \[x\](http\://a-b)");
    }

    #[test]
    fn plain_text_undoes_escaping() {
        let name = r"`**\_<t:0:f>@everyone";
        assert_eq!(plain(&format!("**{}**", escape(name))), name);
        assert_eq!(plain(&moment(86_400)), "2 Jan 1970 00:00 UTC");
    }
}
