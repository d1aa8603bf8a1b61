//! Roughly how much of a phone's line a text takes, in hundredths of the font's size.

/// A line of a card, on a screen that is 390 pixels wide.
pub const CARD_LINE: usize = 1_520;

pub fn of(text: &str) -> usize {
    text.chars().map(of_character).sum()
}

fn of_character(c: char) -> usize {
    match c {
        ' ' | ',' | '.' | ':' | ';' | '!' | '\'' | '·' | 'i' | 'j' | 'l' => 28,
        'f' | 'r' | 't' | 'I' | '-' | '(' | ')' => 40,
        'm' | 'M' | 'W' | '@' | '%' | '…' => 94,
        'w' => 79,
        _ if c.is_ascii_uppercase() => 70,
        _ if c.is_ascii() => 59,
        _ if c < '\u{1100}' => 72,
        _ if c < '\u{10000}' => 100,
        _ => 125,
    }
}

/// As much of the text as fits in `room`, with an ellipsis if that isn't all.
pub fn fit(text: &str, room: usize) -> String {
    if of(text) <= room {
        return text.to_owned();
    }
    let mut used = of_character('…');
    let fits = |&c: &char| {
        used += of_character(c);
        used <= room
    };
    format!("{}…", String::from_iter(text.chars().take_while(fits)).trim_end_matches([' ', ',']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_wide_letters_fit_than_narrow_ones() {
        let room = of("Sigmund");
        assert_eq!(fit("Sigmund", room), "Sigmund");
        assert_eq!(fit("illillillill", room), "illillillill");
        assert_eq!(fit("WWWWWWW", room), "WWW…");
        assert_eq!(fit("冒険者です", room), "冒険者…");
    }
}
