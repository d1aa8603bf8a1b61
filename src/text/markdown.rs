//! Replies are written in Discord's markdown; users' text must stay text inside them.

use std::sync::LazyLock;

use jiff::Timestamp;
use regex_lite::{Captures, Regex};

use super::{clip, tidy};
use crate::time::Moment;

/// Discord finds invites and gifts by their addresses, whatever backslashes are in them.
/// [`tidy`] takes this character out of users' text, so any that is left is ours.
const LINK_BREAK: char = '\u{200b}';

/// Each ends in a no-break space, which [`tidy`] also takes out of users' text.
const MEDALS: [&str; 3] = ["🥇\u{a0}", "🥈\u{a0}", "🥉\u{a0}"];

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (index, c) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + c.len_utf8()..]);
        let needs_backslash = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '>' | '[' | ']' | '#' | '@' => true,
            '-' => starts_a_line(before),
            '.' => ends_a_list_number(before, after),
            ':' => after.starts_with("//") || opens_an_emoji(after),
            _ => false,
        };
        if needs_backslash {
            escaped.push('\\');
        }
        escaped.push(c);
        if c == '.' && ends_a_host(after) {
            escaped.push(LINK_BREAK);
        }
    }
    escaped
}

fn starts_a_line(before: &str) -> bool {
    let before = before.trim_end_matches(' ');
    before.is_empty() || before.ends_with('\n')
}

fn ends_a_list_number(before: &str, after: &str) -> bool {
    let before_digits = before.trim_end_matches(|c: char| c.is_ascii_digit());
    before_digits.len() < before.len()
        && starts_a_line(before_digits)
        && after.chars().next().is_none_or(char::is_whitespace)
}

/// As `skull:` does, after a colon.
fn opens_an_emoji(after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+-".contains(c));
    rest.len() < after.len() && rest.starts_with(':')
}

/// As `gg/abc` does, after a dot. A port or a last dot may come before the path.
fn ends_a_host(after: &str) -> bool {
    let rest = after.trim_start_matches(char::is_alphabetic);
    let path = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ".:".contains(c));
    rest.len() < after.len() && path.starts_with(['/', '\\'])
}

/// A user's input, repeated in a refusal.
pub fn quote(text: &str) -> String {
    format!("“{}”", escape(&clip(&tidy(text), 40)))
}

/// For what is secondary. Discord makes only whole lines small.
pub fn small(text: impl AsRef<str>) -> String {
    Vec::from_iter(text.as_ref().lines().map(|line| format!("-# {line}"))).join("\n")
}

/// How a board's row begins: a medal or a number, and a space.
pub fn place(rank: i64) -> String {
    let medal = MEDALS.iter().zip(1..).find(|&(_, place)| place == rank);
    medal.map_or_else(|| format!("**#{rank}** "), |(medal, _)| (*medal).to_owned())
}

/// A channel's mention, which shows its name and pings nobody.
pub fn channel(id: impl Into<i64>) -> String {
    format!("<#{}>", id.into())
}

/// A role's mention. The bot allows no mention to ping.
pub fn role(id: impl Into<i64>) -> String {
    format!("<@&{}>", id.into())
}

/// A moment that Discord shows in each reader's own time zone.
pub fn moment(moment: Moment) -> String {
    format!("<t:{}:f>", moment.unix())
}

/// The same text for a terminal, or anywhere else that shows markdown as it is.
pub fn plain(markdown: &str) -> String {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)\\(.)|<t:(-?\d+):f>|\*\*|`|\x{200b}|^-# |[🥇🥈🥉]\x{a0}")
            .expect("a valid pattern")
    });
    let unmark = |found: &Captures| {
        let time = found.get(2).and_then(|digits| digits.as_str().parse().ok());
        match (found.get(1), time.and_then(|time| Timestamp::from_second(time).ok())) {
            (Some(escaped), _) => escaped.as_str().to_owned(),
            (_, Some(time)) => time.strftime("%-d %b %Y %H:%M UTC").to_string(),
            _ => match MEDALS.iter().position(|medal| **medal == found[0]) {
                Some(index) => format!("#{} ", index + 1),
                None => String::new(),
            },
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
    fn lists_and_emoji_are_escaped_and_numbers_are_not() {
        assert_eq!(escape("1. a\n - b\n20."), "1\\. a\n \\- b\n20\\.");
        assert_eq!(escape(":skull: at Lair:3"), r"\:skull: at Lair:3");
        assert_eq!(escape("0.33.1 in 2. place, e.g. a-b"), "0.33.1 in 2. place, e.g. a-b");
    }

    #[test]
    fn invites_and_gifts_are_broken_with_or_without_a_scheme() {
        for (link, host) in [
            ("discord.gg/abc", "discord.gg"),
            ("join https://DISCORD.GG/abc now", "DISCORD.GG"),
            (r"discordapp.com/invite\abc", "discordapp.com"),
            (r"discord.gift:443\abc", "discord.gift"),
        ] {
            assert!(!escape(link).replace('\\', "").contains(host), "{link}");
            assert_eq!(plain(&escape(link)), link);
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::text::seeded_cases(500))]

        #[test]
        fn plain_text_undoes_any_escaping(text in r"[-.:/\\*`<>t1gé \n]{0,12}") {
            proptest::prop_assert_eq!(plain(&escape(&text)), text);
        }
    }

    #[test]
    fn plain_text_has_numbers_for_medals_and_no_small_print() {
        let rows = [1, 3, 4].map(|rank| format!("{}🥈 Ann", place(rank))).join("\n");
        assert_eq!(rows, "🥇\u{a0}🥈 Ann\n🥉\u{a0}🥈 Ann\n**#4** 🥈 Ann");
        assert_eq!(plain(&rows), "#1 🥈 Ann\n#3 🥈 Ann\n#4 🥈 Ann");
        assert_eq!(small("a\nb"), "-# a\n-# b");
        assert_eq!(plain(&small(escape("a\n-# b"))), "a\n-# b");
    }

    #[test]
    fn plain_text_undoes_escaping() {
        let name = r"`**\_<t:0:f>@everyone";
        assert_eq!(plain(&format!("**{}**", escape(name))), name);
        assert_eq!(plain(&moment(Moment::from_unix(86_400))), "2 Jan 1970 00:00 UTC");
    }
}
