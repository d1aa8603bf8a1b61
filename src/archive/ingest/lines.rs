//! Cuts a log that is still being written, and may be damaged, into whole lines.

use crate::text;
use crate::text::lines::MAX_LINE_LENGTH;

/// In characters, for any text of a line. More than a run keeps, and few enough for any index.
pub const MAX_TEXT_LENGTH: usize = 200;
/// How many bytes are asked for again, to see that a file is still the one that was read.
pub const TAIL: usize = 1_024;

/// How far a file has been read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bookmark {
    pub position: u64,
    /// A digest of the [`TAIL`] bytes before, or of as many as there are.
    pub tail: i64,
}

impl Bookmark {
    pub fn beginning() -> Self {
        Cutter::default().bookmark()
    }
}

#[derive(Default)]
pub struct Cutter {
    position: u64,
    tail: Vec<u8>,
    /// What has been read past the position. The caller adds to it.
    pub uncut: Vec<u8>,
}

impl Cutter {
    /// Begins at a position that the given bytes lead up to.
    pub fn after(tail: Vec<u8>, position: u64) -> Self {
        Self { position, tail, uncut: Vec::new() }
    }

    /// Takes everything through the last newline, and whatever is too far back to be in a line.
    pub fn cut(&mut self) -> Vec<u8> {
        let whole = self.uncut.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        self.cut_at(whole.max(self.uncut.len().saturating_sub(MAX_LINE_LENGTH)))
    }

    pub fn cut_all(&mut self) -> Vec<u8> {
        self.cut_at(self.uncut.len())
    }

    fn cut_at(&mut self, length: usize) -> Vec<u8> {
        let rest = self.uncut.split_off(length);
        let lines = std::mem::replace(&mut self.uncut, rest);
        self.position += lines.len() as u64;
        self.tail.extend(&lines[lines.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
        lines
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { position: self.position, tail: text::digest(&self.tail) }
    }
}

/// What a line turned out to be.
pub enum Reading<T> {
    Kept(T),
    /// Sound, but of a kind that the archive doesn't hold.
    Unwanted,
    Bad,
}

pub struct Batch<T> {
    pub kept: Vec<T>,
    pub unwanted: u64,
    pub bad: u64,
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self { kept: Vec::new(), unwanted: 0, bad: 0 }
    }
}

impl<T> Batch<T> {
    pub fn add(&mut self, reading: Reading<T>) {
        match reading {
            Reading::Kept(item) => self.kept.push(item),
            Reading::Unwanted => self.unwanted += 1,
            Reading::Bad => self.bad += 1,
        }
    }
}

pub fn read<T>(bytes: &[u8], read_line: impl Fn(&str) -> Reading<T>) -> Batch<T> {
    let mut batch = Batch::default();
    each(bytes, |line| batch.add(line.map_or(Reading::Bad, &read_line)));
    batch
}

/// Hands over each line, or None for one that is too long.
pub fn each(bytes: &[u8], mut take: impl FnMut(Option<&str>)) {
    let mut text = String::from_utf8_lossy(bytes);
    // A server that crashed leaves NULs in its log.
    if text.contains('\0') {
        text = text.replace('\0', "").into();
    }
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(unjoined).map(str::trim);
    for line in lines.filter(|line| !line.is_empty()) {
        take((line.len() <= MAX_LINE_LENGTH).then_some(line));
    }
}

/// A line that was never finished has the next one written straight after it. Every line has
/// `lv` once, just after the `v` that it starts with.
fn unjoined(mut line: &str) -> impl Iterator<Item = &str> {
    const MARK: &str = ":lv=";
    std::iter::from_fn(move || {
        let second = line.find(MARK).and_then(|first| {
            let after = first + MARK.len();
            let between = line[after..].split_once(MARK)?.0;
            Some(after + between.rfind("v=")?)
        });
        let piece;
        (piece, line) = line.split_at(second.unwrap_or(line.len()));
        (!piece.is_empty()).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        read(bytes, |line| Reading::Kept(line.to_owned())).kept
    }

    #[test]
    fn a_whole_line_is_saved_from_the_damage_around_it() {
        let damaged = b"v=1:lv=1:name=A\0\0v=2:vlong=2:lv=1:name=B\r\n\n\0\0v=3:lv=1:name=C\xff\n";
        let expected = ["v=1:lv=1:name=A", "v=2:vlong=2:lv=1:name=B", "v=3:lv=1:name=C\u{fffd}"];
        assert_eq!(lines(damaged), expected);
    }

    #[test]
    fn an_endless_line_is_passed_without_losing_the_one_after_it() {
        let mut cutter = Cutter::after(Vec::new(), 0);
        cutter.uncut = [&vec![0; 3 * MAX_LINE_LENGTH][..], b"v=1:na"].concat();
        assert!(lines(&cutter.cut()).is_empty());
        assert_eq!(cutter.uncut.len(), MAX_LINE_LENGTH);
        cutter.uncut.extend(b"me=A\n");
        assert_eq!(lines(&cutter.cut()), ["v=1:name=A"]);
    }

    proptest! {
        #![proptest_config(text::seeded_cases(200))]

        #[test]
        fn the_bookmark_is_the_same_however_the_bytes_arrive(
            pieces in prop::collection::vec("[a-z\n]{0,700}", 0..8),
        ) {
            let (mut cutter, mut cut) = (Cutter::default(), Vec::new());
            for piece in &pieces {
                cutter.uncut.extend(piece.as_bytes());
                cut.extend(cutter.cut());
            }
            let file = pieces.concat();
            let whole = file.trim_end_matches(|c| c != '\n');
            prop_assert_eq!(cut, whole.as_bytes());
            let tail = text::digest(&whole[whole.len().saturating_sub(TAIL)..]);
            prop_assert_eq!(cutter.bookmark(), Bookmark { position: whole.len() as u64, tail });
        }
    }
}
