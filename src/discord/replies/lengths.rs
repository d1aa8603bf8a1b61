//! Text as Discord measures it.

/// In UTF-16 units, which is never less than Discord's count.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn clip(text: &str, most: usize) -> String {
    if length(text) <= most {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.len_utf16();
        used < most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_counts_an_emoji_twice_and_never_splits_it() {
        assert_eq!(clip("🐉🐉", 4), "🐉🐉");
        assert_eq!(clip("🐉🐉a", 4), "🐉…");
    }
}
