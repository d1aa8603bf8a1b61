//! How the bot knows its own message again, when Discord's answer to posting it was lost.
//!
//! A channel's history has no nonces, so the post's number ends its footer, in characters that
//! have no width.

use crate::commands::Reply;
use crate::model::PostId;

/// A word joiner.
const START: char = '\u{2060}';
/// A space and a non-joiner.
const BITS: [char; 2] = ['\u{200b}', '\u{200c}'];

fn mark(post: PostId) -> String {
    let binary = format!("{:b}", post.get());
    [START].into_iter().chain(binary.chars().map(|bit| BITS[usize::from(bit == '1')])).collect()
}

pub fn marked(mut reply: Reply, post: PostId) -> Reply {
    let footer = reply.footer.take().unwrap_or_else(|| "Runeboard".to_owned());
    reply.footer(footer + &mark(post))
}

pub fn is_marked(footer: &str, post: PostId) -> bool {
    footer.ends_with(&mark(post))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_footer_shows_no_number_and_fits_only_its_own_post() {
        let posts = Vec::from_iter((1..=40).map(PostId::new));
        for &post in &posts {
            let footer = marked(Reply::card("Top").footer("Page 1"), post).footer.unwrap();
            assert_eq!(footer.replace(|it: char| !it.is_ascii(), ""), "Page 1");
            assert_eq!(Vec::from_iter(posts.iter().filter(|&&it| is_marked(&footer, it))), [&post]);
        }
    }
}
